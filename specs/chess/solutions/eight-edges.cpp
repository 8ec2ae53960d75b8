// Wrong: leaves room for 8 edges a cell. A cell with four blank neighbours needs 12, three
// across each. The bounds check turns the overflow into a certain crash.
#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <iterator>
#include <queue>
#include <utility>
#include <vector>

constexpr int kMaxSide = 100, kBlank = -1, kInfinity = 1000000000;
constexpr int kDx[4] = {0, 1, 0, -1}, kDy[4] = {1, 0, -1, 0};

int m, n;
int colour[kMaxSide + 1][kMaxSide + 1];

bool inside(int x, int y) { return 1 <= x && x <= m && 1 <= y && y <= m; }

bool readBoard() {
  // A judge that uses files provides chess.in; any other uses the standard streams.
  if (FILE *file = std::fopen("chess.in", "r")) {
    std::fclose(file);
    if (!std::freopen("chess.in", "r", stdin) || !std::freopen("chess.out", "w", stdout)) return false;
  }
  if (std::scanf("%d %d", &m, &n) != 2) return false;
  for (auto &row : colour) std::fill(std::begin(row), std::end(row), kBlank);
  for (int i = 0; i < n; i++) {
    int x, y, c;
    if (std::scanf("%d %d %d", &x, &y, &c) != 3) return false;
    colour[x][y] = c;
  }
  return true;
}

struct Edge {
  int to, price, next;
};
std::array<Edge, 8 * 1000 + 1> edges;
int edgeCount = 0;
constexpr int kCells = (kMaxSide + 1) * (kMaxSide + 1);
int firstEdge[kCells];

int number(int x, int y) { return x * (kMaxSide + 1) + y; }

void addEdge(int from, int to, int price) {
  edges.at(++edgeCount) = {to, price, firstEdge[from]};
  firstEdge[from] = edgeCount;
}

void addEdgesFrom(int x, int y) {
  for (int d = 0; d < 4; d++) {
    int nx = x + kDx[d], ny = y + kDy[d];
    if (!inside(nx, ny)) continue;
    if (colour[nx][ny] != kBlank) {
      addEdge(number(x, y), number(nx, ny), colour[nx][ny] != colour[x][y]);
      continue;
    }
    if (nx == m && ny == m) addEdge(number(x, y), number(m, m), 2);
    for (int e = 0; e < 4; e++) {
      int fx = nx + kDx[e], fy = ny + kDy[e];
      if (!inside(fx, fy) || colour[fx][fy] == kBlank || (fx == x && fy == y)) continue;
      addEdge(number(x, y), number(fx, fy), 2 + (colour[fx][fy] != colour[x][y]));
    }
  }
}

int main() {
  if (!readBoard()) return 1;
  for (int x = 1; x <= m; x++)
    for (int y = 1; y <= m; y++)
      if (colour[x][y] != kBlank) addEdgesFrom(x, y);
  std::vector<int> best(kCells, -1);
  using Entry = std::pair<int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> queue;
  queue.push({0, number(1, 1)});
  while (!queue.empty()) {
    Entry top = queue.top();
    queue.pop();
    if (best[top.second] >= 0) continue;
    best[top.second] = top.first;
    for (int e = firstEdge[top.second]; e != 0; e = edges[e].next) queue.push({top.first + edges[e].price, edges[e].to});
  }
  std::printf("%d\n", best[number(m, m)]);
}

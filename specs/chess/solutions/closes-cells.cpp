// Wrong: breadth-first search that closes a cell for good when it leaves the queue, in spite of
// the weights.
#include <algorithm>
#include <cstdio>
#include <iterator>
#include <queue>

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

struct Entry {
  int x, y;
};
int best[kMaxSide + 1][kMaxSide + 1];
int under[kMaxSide + 1][kMaxSide + 1];
bool closed[kMaxSide + 1][kMaxSide + 1];

int main() {
  if (!readBoard()) return 1;
  for (auto &row : best) std::fill(std::begin(row), std::end(row), kInfinity);
  best[1][1] = 0;
  under[1][1] = colour[1][1];
  std::queue<Entry> queue;
  for (queue.push({1, 1}); !queue.empty(); queue.pop()) {
    Entry at = queue.front();
    if (closed[at.x][at.y]) continue;
    closed[at.x][at.y] = true;
    for (int d = 0; d < 4; d++) {
      int x = at.x + kDx[d], y = at.y + kDy[d];
      if (!inside(x, y) || closed[x][y]) continue;
      bool spell = colour[x][y] == kBlank;
      if (spell && colour[at.x][at.y] == kBlank) continue;
      int next = spell ? under[at.x][at.y] : colour[x][y];
      int total = best[at.x][at.y] + (spell ? 2 : next != under[at.x][at.y]);
      if (total >= best[x][y]) continue;
      best[x][y] = total;
      under[x][y] = next;
      queue.push({x, y});
    }
  }
  std::printf("%d\n", best[m][m] == kInfinity ? -1 : best[m][m]);
}

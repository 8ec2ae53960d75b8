// Wrong: breadth-first search that expands each coloured cell once, in spite of the weights.
// A cheaper route that arrives later lowers the cell's distance, but goes no further.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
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

int main() {
  if (!readBoard()) return 1;
  for (auto &row : best) std::fill(std::begin(row), std::end(row), kInfinity);
  best[1][1] = 0;
  std::queue<Entry> queue;
  for (queue.push({1, 1}); !queue.empty(); queue.pop()) {
    Entry at = queue.front();
    for (int reach = 1; reach <= 2; reach++) {
      for (int x = at.x - reach; x <= at.x + reach; x++) {
        for (int y = at.y - reach; y <= at.y + reach; y++) {
          if (!inside(x, y) || std::abs(x - at.x) + std::abs(y - at.y) != reach) continue;
          bool blank = colour[x][y] == kBlank;
          if (blank && (reach == 2 || x != m || y != m)) continue;
          int price = blank ? 2 : 2 * (reach - 1) + (colour[x][y] != colour[at.x][at.y]);
          if (best[x][y] == kInfinity && !blank) queue.push({x, y});
          best[x][y] = std::min(best[x][y], best[at.x][at.y] + price);
        }
      }
    }
  }
  std::printf("%d\n", best[m][m] == kInfinity ? -1 : best[m][m]);
}

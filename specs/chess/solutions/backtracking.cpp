// Too slow: tries every route that is cheaper than the best so far, and remembers nothing.
#include <algorithm>
#include <cstdio>
#include <iterator>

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

bool onRoute[kMaxSide + 1][kMaxSide + 1];
int answer = kInfinity;

void search(int x, int y, int under, int coins) {
  if (coins >= answer) return;
  if (x == m && y == m) {
    answer = coins;
    return;
  }
  onRoute[x][y] = true;
  for (int d = 0; d < 4; d++) {
    int nx = x + kDx[d], ny = y + kDy[d];
    if (!inside(nx, ny) || onRoute[nx][ny]) continue;
    if (colour[nx][ny] != kBlank) {
      search(nx, ny, colour[nx][ny], coins + (colour[nx][ny] != under));
    } else if (colour[x][y] != kBlank) {
      search(nx, ny, under, coins + 2);
    }
  }
  onRoute[x][y] = false;
}

int main() {
  if (!readBoard()) return 1;
  search(1, 1, colour[1][1], 0);
  std::printf("%d\n", answer == kInfinity ? -1 : answer);
}

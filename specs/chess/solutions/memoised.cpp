// Wrong: memoised recursion on a graph with cycles. A result is stored although it was found
// with the cells of the current route shut.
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

int memo[kMaxSide + 1][kMaxSide + 1][2];
bool known[kMaxSide + 1][kMaxSide + 1][2], onRoute[kMaxSide + 1][kMaxSide + 1];

int toGoal(int x, int y, int under) {
  if (x == m && y == m) return 0;
  if (known[x][y][under]) return memo[x][y][under];
  onRoute[x][y] = true;
  int least = kInfinity;
  for (int d = 0; d < 4; d++) {
    int nx = x + kDx[d], ny = y + kDy[d];
    if (!inside(nx, ny) || onRoute[nx][ny]) continue;
    if (colour[nx][ny] != kBlank) {
      least = std::min(least, (colour[nx][ny] != under) + toGoal(nx, ny, colour[nx][ny]));
    } else if (colour[x][y] != kBlank) {
      least = std::min(least, 2 + toGoal(nx, ny, under));
    }
  }
  onRoute[x][y] = false;
  known[x][y][under] = true;
  return memo[x][y][under] = least;
}

int main() {
  if (!readBoard()) return 1;
  int answer = toGoal(1, 1, colour[1][1]);
  std::printf("%d\n", answer == kInfinity ? -1 : answer);
}

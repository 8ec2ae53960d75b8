// Wrong: overwrites the distance of a blank cell without comparing.
#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <iterator>
#include <queue>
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

int best[kMaxSide + 1][kMaxSide + 1];

int main() {
  if (!readBoard()) return 1;
  for (auto &row : best) std::fill(std::begin(row), std::end(row), kInfinity);
  // An entry is the coins spent, the cell, and the colour stood on.
  using Entry = std::array<int, 4>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> queue;
  best[1][1] = 0;
  queue.push({0, 1, 1, colour[1][1]});
  while (!queue.empty()) {
    Entry top = queue.top();
    queue.pop();
    int coins = top[0], x = top[1], y = top[2], under = top[3];
    if (coins > best[x][y]) continue;
    for (int d = 0; d < 4; d++) {
      int nx = x + kDx[d], ny = y + kDy[d];
      if (!inside(nx, ny)) continue;
      bool spell = colour[nx][ny] == kBlank;
      if (spell && colour[x][y] == kBlank) continue;
      int next = spell ? under : colour[nx][ny];
      int total = coins + (spell ? 2 : next != under);
      if (spell || total < best[nx][ny]) {
        best[nx][ny] = total;
        queue.push({total, nx, ny, next});
      }
    }
  }
  int answer = best[m][m];
  std::printf("%d\n", answer == kInfinity ? -1 : answer);
}

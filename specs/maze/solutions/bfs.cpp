// Breadth-first search from A. The tests are built without it; it shows what a contestant writes.
#include <cstdio>
#include <queue>
#include <utility>

constexpr int kMaxSide = 1000;
constexpr int kDr[4] = {0, 1, 0, -1}, kDc[4] = {1, 0, -1, 0};

int h, w;
char maze[kMaxSide][kMaxSide + 1];
int moves[kMaxSide][kMaxSide];

int main() {
  if (std::scanf("%d %d", &h, &w) != 2) return 1;
  std::queue<std::pair<int, int>> queue;
  for (int r = 0; r < h; r++) {
    if (std::scanf("%s", maze[r]) != 1) return 1;
    for (int c = 0; c < w; c++) {
      moves[r][c] = maze[r][c] == 'A' ? 0 : -1;
      if (maze[r][c] == 'A') queue.push({r, c});
    }
  }
  int answer = -1;
  for (; !queue.empty(); queue.pop()) {
    int r = queue.front().first, c = queue.front().second;
    if (maze[r][c] == 'B') answer = moves[r][c];
    for (int d = 0; d < 4; d++) {
      int nr = r + kDr[d], nc = c + kDc[d];
      if (nr < 0 || nr >= h || nc < 0 || nc >= w) continue;
      if (maze[nr][nc] == '#' || moves[nr][nc] >= 0) continue;
      moves[nr][nc] = moves[r][c] + 1;
      queue.push({nr, nc});
    }
  }
  std::printf("%d\n", answer);
}

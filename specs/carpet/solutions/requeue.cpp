// Too slow: queues a neighbour unless its distance is below the current cell's, so a cell is
// queued once for each shortest route to it.
#include <cstdio>
#include <queue>
#include <utility>

constexpr int kMaxSide = 500;
constexpr int kDr[4] = {0, 1, 0, -1}, kDc[4] = {1, 0, -1, 0};

int h, w;
char carpet[kMaxSide][kMaxSide + 1];
int moves[kMaxSide][kMaxSide];

int main() {
  if (std::scanf("%d %d", &h, &w) != 2) return 1;
  for (int r = 0; r < h; r++) {
    if (std::scanf("%s", carpet[r]) != 1) return 1;
    for (int c = 0; c < w; c++) moves[r][c] = -1;
  }
  std::queue<std::pair<int, int>> queue;
  moves[0][0] = 0;
  for (queue.push({0, 0}); !queue.empty(); queue.pop()) {
    int r = queue.front().first, c = queue.front().second;
    for (int d = 0; d < 4; d++) {
      int nr = r + kDr[d], nc = c + kDc[d];
      if (nr < 0 || nr >= h || nc < 0 || nc >= w) continue;
      if (carpet[nr][nc] == carpet[r][c]) continue;
      if (moves[nr][nc] >= 0 && moves[nr][nc] < moves[r][c]) continue;
      moves[nr][nc] = moves[r][c] + 1;
      queue.push({nr, nc});
    }
  }
  std::printf("%d\n", moves[h - 1][w - 1]);
}

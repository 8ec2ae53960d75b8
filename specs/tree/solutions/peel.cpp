// Removes leaves one by one, and keeps the longest way down from each vertex.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n;
    std::scanf("%d", &n);
    // Once a vertex is a leaf, the xor of its neighbours is the only one that it has left.
    std::vector<int> degree(n + 1), neighbour(n + 1), length(n + 1);
    long long total = 0, diameter = 0;
    for (int i = 1; i < n; i++) {
        int u, v, w;
        std::scanf("%d %d %d", &u, &v, &w);
        degree[u]++, neighbour[u] ^= v, length[u] ^= w;
        degree[v]++, neighbour[v] ^= u, length[v] ^= w;
        total += w;
    }
    std::vector<long long> down(n + 1);
    for (int first = 2; first <= n; first++) {
        for (int leaf = first; leaf != 1 && degree[leaf] == 1; leaf = neighbour[leaf]) {
            int parent = neighbour[leaf];
            long long way = down[leaf] + length[leaf];
            diameter = std::max(diameter, down[parent] + way);
            down[parent] = std::max(down[parent], way);
            degree[leaf]--, degree[parent]--;
            neighbour[parent] ^= leaf, length[parent] ^= length[leaf];
        }
    }
    std::printf("%lld\n", 2 * total - diameter);
}

// Wrong: the total length does not fit 32 bits.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

std::vector<std::vector<std::pair<int, int>>> paths;

// The vertex furthest from start, after its distance.
std::pair<long long, int> furthest(int start) {
    std::vector<long long> distance(paths.size(), -1);
    std::vector<int> order = {start};
    std::pair<long long, int> best = {0, start};
    distance[start] = 0;
    for (size_t i = 0; i < order.size(); i++) {
        int u = order[i];
        best = std::max(best, {distance[u], u});
        for (auto path : paths[u]) {
            if (distance[path.first] >= 0) continue;
            distance[path.first] = distance[u] + path.second;
            order.push_back(path.first);
        }
    }
    return best;
}

int main() {
    int n;
    std::scanf("%d", &n);
    paths.resize(n + 1);
    unsigned total = 0;
    for (int i = 1; i < n; i++) {
        int u, v, w;
        std::scanf("%d %d %d", &u, &v, &w);
        paths[u].push_back({v, w});
        paths[v].push_back({u, w});
        total += w;
    }
    long long diameter = furthest(furthest(1).second).first;
    std::printf("%lld\n", 2LL * total - diameter);
}

// Dijkstra's algorithm on two copies of the towns: before the voucher is used, and after.
#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

int main() {
    int n, m;
    std::scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> roads(n + 1);
    while (m--) {
        int u, v, w;
        std::scanf("%d %d %d", &u, &v, &w);
        roads[u].push_back({v, w});
        roads[v].push_back({u, w});
    }
    // A state is twice the town, plus one if the voucher is used. Costs are negated, so
    // that the cheapest comes first.
    std::vector<bool> done(2 * n + 2);
    std::priority_queue<std::pair<long long, int>> queue;
    queue.push({0, 2});
    while (!queue.empty()) {
        long long cost = -queue.top().first;
        int state = queue.top().second, town = state / 2, used = state % 2;
        queue.pop();
        if (town == n) {
            std::printf("%lld\n", cost);
            return 0;
        }
        if (done[state]) continue;
        done[state] = true;
        for (auto road : roads[town]) {
            int next = 2 * road.first;
            if (!done[next + used]) queue.push({-(cost + road.second), next + used});
            if (!used && !done[next + 1]) queue.push({-(cost + road.second / 2), next + 1});
        }
    }
    std::puts("-1");
}

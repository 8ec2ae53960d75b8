// Too slow: it scans a town again for each out-of-date entry in the queue.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

const long long never = 1e18;
std::vector<std::vector<std::pair<int, int>>> roads;

std::vector<long long> costsFrom(int start) {
    std::vector<long long> cost(roads.size(), never);
    typedef std::pair<long long, int> Entry;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> queue;
    cost[start] = 0;
    queue.push({0, start});
    while (!queue.empty()) {
        Entry nearest = queue.top();
        queue.pop();
        int u = nearest.second;
        for (auto road : roads[u]) {
            if (cost[u] + road.second >= cost[road.first]) continue;
            cost[road.first] = cost[u] + road.second;
            queue.push({cost[road.first], road.first});
        }
    }
    return cost;
}

int main() {
    int n, m;
    std::scanf("%d %d", &n, &m);
    roads.resize(n + 1);
    while (m--) {
        int u, v, w;
        std::scanf("%d %d %d", &u, &v, &w);
        roads[u].push_back({v, w});
        roads[v].push_back({u, w});
    }
    std::vector<long long> before = costsFrom(1), after = costsFrom(n);
    long long best = never;
    for (int u = 1; u <= n; u++) {
        for (auto road : roads[u]) best = std::min(best, before[u] + road.second / 2 + after[road.first]);
    }
    std::printf("%lld\n", best == never ? -1 : best);
}

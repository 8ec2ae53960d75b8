// Right: from the leaves up, takes the parent wherever an edge is still uncovered.
#include <cstdio>
#include <vector>

int main() {
    int n;
    std::scanf("%d", &n);
    std::vector<std::vector<int>> next(n + 1);
    for (int i = 1, u, v; i < n; i++) {
        std::scanf("%d %d", &u, &v);
        next[u].push_back(v), next[v].push_back(u);
    }
    std::vector<int> order = {1}, parent(n + 1), cover;
    for (int i = 0; i < n; i++)
        for (int child : next[order[i]])
            if (child != parent[order[i]]) parent[child] = order[i], order.push_back(child);
    std::vector<bool> chosen(n + 1);
    for (int i = n - 1; i > 0; i--) {
        int above = parent[order[i]];
        if (!chosen[order[i]] && !chosen[above]) chosen[above] = true, cover.push_back(above);
    }
    std::printf("%zu\n", cover.size());
    for (size_t i = 0; i < cover.size(); i++) std::printf("%d%c", cover[i], i + 1 < cover.size() ? ' ' : '\n');
}

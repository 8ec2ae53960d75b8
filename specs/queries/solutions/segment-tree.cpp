// A segment tree in which an addition waits at a node until its children are needed.
#include <cstdio>
#include <vector>

struct Node {
    long long sum;
    long long waiting;
};
std::vector<Node> nodes;

void apply(int node, int length, long long x) {
    nodes[node].sum += x * length;
    nodes[node].waiting += x;
}

// Adds x from l to r, and gives the sum there. The node covers first to last.
long long add(int node, int first, int last, int l, int r, int x) {
    if (r < first || last < l) return 0;
    if (l <= first && last <= r) {
        if (x != 0) apply(node, last - first + 1, x);
        return nodes[node].sum;
    }
    int middle = (first + last) / 2;
    if (nodes[node].waiting != 0) {
        apply(2 * node, middle - first + 1, nodes[node].waiting);
        apply(2 * node + 1, last - middle, nodes[node].waiting);
        nodes[node].waiting = 0;
    }
    long long sum = add(2 * node, first, middle, l, r, x) + add(2 * node + 1, middle + 1, last, l, r, x);
    nodes[node].sum = nodes[2 * node].sum + nodes[2 * node + 1].sum;
    return sum;
}

int main() {
    int n, q, tag, l, r, x;
    std::scanf("%d %d", &n, &q);
    nodes.resize(4 * n);
    for (int i = 1; i <= n; i++) {
        std::scanf("%d", &x);
        add(1, 1, n, i, i, x);
    }
    while (q--) {
        std::scanf("%d %d %d", &tag, &l, &r);
        if (tag == 1) {
            std::scanf("%d", &x);
            add(1, 1, n, l, r, x);
        } else {
            std::printf("%lld\n", add(1, 1, n, l, r, 0));
        }
    }
}

// Wrong: its loop stops one short, which shows only at the last element.
#include <cstdio>
#include <vector>

int n;
std::vector<long long> slope, offset;

// Adds x to every element from first on.
void add(int first, long long x) {
    for (int i = first; i < n; i += i & -i) slope[i] += x, offset[i] += x * (first - 1);
}

long long sumUpTo(int last) {
    long long sum = 0;
    for (int i = last; i > 0; i -= i & -i) sum += slope[i] * last - offset[i];
    return sum;
}

int main() {
    int q, tag, l, r, x;
    std::scanf("%d %d", &n, &q);
    slope.resize(n + 1), offset.resize(n + 1);
    for (int i = 1; i <= n; i++) {
        std::scanf("%d", &x);
        add(i, x), add(i + 1, -x);
    }
    while (q--) {
        std::scanf("%d %d %d", &tag, &l, &r);
        if (tag == 1) {
            std::scanf("%d", &x);
            add(l, x), add(r + 1, -x);
        } else {
            std::printf("%lld\n", sumUpTo(r) - sumUpTo(l - 1));
        }
    }
}

// Too slow: it visits every element of every range.
#include <cstdio>
#include <vector>

int main() {
    int n, q, tag, l, r, x;
    std::scanf("%d %d", &n, &q);
    std::vector<long long> a(n + 1);
    for (int i = 1; i <= n; i++) std::scanf("%lld", &a[i]);
    while (q--) {
        std::scanf("%d %d %d", &tag, &l, &r);
        if (tag == 1) {
            std::scanf("%d", &x);
            for (int i = l; i <= r; i++) a[i] += x;
        } else {
            long long sum = 0;
            for (int i = l; i <= r; i++) sum += a[i];
            std::printf("%lld\n", sum);
        }
    }
}

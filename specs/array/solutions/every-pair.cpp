// Too slow: it tries every pair.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    int cases;
    std::scanf("%d", &cases);
    while (cases--) {
        int n;
        long long d;
        std::scanf("%d %lld", &n, &d);
        std::vector<long long> a(n);
        for (long long &value : a) std::scanf("%lld", &value);
        long long pairs = 0;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) pairs += std::llabs(a[i] - a[j]) <= d;
        }
        std::printf("%lld\n", pairs);
    }
}

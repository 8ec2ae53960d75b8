// Wrong: the number of pairs does not fit 32 bits.
#include <algorithm>
#include <cstdio>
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
        std::sort(a.begin(), a.end());
        unsigned pairs = 0;
        int first = 0;
        for (int last = 0; last < n; last++) {
            while (a[last] - a[first] > d) first++;
            pairs += last - first;
        }
        std::printf("%u\n", pairs);
    }
}

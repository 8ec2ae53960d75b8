// Sorts, then finds the last partner of each value by binary search.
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
        long long pairs = 0;
        for (auto at = a.begin(); at != a.end(); ++at) {
            pairs += std::upper_bound(at, a.end(), *at + d) - at - 1;
        }
        std::printf("%lld\n", pairs);
    }
}

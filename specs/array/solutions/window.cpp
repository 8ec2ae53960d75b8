// Sorts, then slides a window whose values are all within d of its last one.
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
        int first = 0;
        for (int last = 0; last < n; last++) {
            while (a[last] - a[first] > d) first++;
            pairs += last - first;
        }
        std::printf("%lld\n", pairs);
    }
}

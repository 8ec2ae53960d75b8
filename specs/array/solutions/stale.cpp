// Wrong: the start of the window is left over from the case before.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int cases, first = 0;
    std::scanf("%d", &cases);
    while (cases--) {
        int n;
        long long d;
        std::scanf("%d %lld", &n, &d);
        std::vector<long long> a(n);
        for (long long &value : a) std::scanf("%lld", &value);
        std::sort(a.begin(), a.end());
        long long pairs = 0;
        if (first >= n) first = 0;
        for (int last = 0; last < n; last++) {
            while (a[last] - a[first] > d) first++;
            pairs += last - first;
        }
        std::printf("%lld\n", pairs);
    }
}

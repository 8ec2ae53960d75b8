// Sorts the values and closes in from both ends. No value outside [low, high] is in any pair.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

int main() {
    int n;
    long long s;
    if (std::scanf("%d %lld", &n, &s) != 2) return 1;
    std::vector<std::pair<long long, int>> a(n);
    for (int i = 0; i < n; i++) {
        if (std::scanf("%lld", &a[i].first) != 1) return 1;
        a[i].second = i + 1;
    }
    std::sort(a.begin(), a.end());
    for (int low = 0, high = n - 1; low < high;) {
        long long sum = a[low].first + a[high].first;
        if (sum == s) {
            std::printf("%d %d\n", a[low].second, a[high].second);
            return 0;
        }
        sum < s ? low++ : high--;
    }
    std::puts("-1");
}

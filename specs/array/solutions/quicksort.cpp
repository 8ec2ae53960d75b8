// Too slow on one order of the values: its quicksort has no fallback.
#include <algorithm>
#include <cstdio>
#include <vector>

void quicksort(std::vector<long long> &a, int first, int last) {
    if (first >= last) return;
    long long x = a[first], y = a[(first + last) / 2], z = a[last];
    long long pivot = std::max(std::min(x, y), std::min(std::max(x, y), z));
    int i = first, j = last;
    while (i <= j) {
        while (a[i] < pivot) i++;
        while (a[j] > pivot) j--;
        if (i <= j) std::swap(a[i++], a[j--]);
    }
    quicksort(a, first, j);
    quicksort(a, i, last);
}

int main() {
    int cases;
    std::scanf("%d", &cases);
    while (cases--) {
        int n;
        long long d;
        std::scanf("%d %lld", &n, &d);
        std::vector<long long> a(n);
        for (long long &value : a) std::scanf("%lld", &value);
        quicksort(a, 0, n - 1);
        long long pairs = 0;
        int first = 0;
        for (int last = 0; last < n; last++) {
            while (a[last] - a[first] > d) first++;
            pairs += last - first;
        }
        std::printf("%lld\n", pairs);
    }
}

// Too slow: tries every pair.
#include <cstdio>
#include <vector>

int main() {
    int n;
    long long s;
    if (std::scanf("%d %lld", &n, &s) != 2) return 1;
    std::vector<long long> a(n);
    for (long long& value : a)
        if (std::scanf("%lld", &value) != 1) return 1;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            if (a[i] + a[j] == s) {
                std::printf("%d %d\n", i + 1, j + 1);
                return 0;
            }
    std::puts("-1");
}

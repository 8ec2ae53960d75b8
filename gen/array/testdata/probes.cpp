// Counts the keys that std::unordered_map passes to place or find each integer it reads.
#include <cstdio>
#include <unordered_map>

int main() {
    std::unordered_map<long long, int> counts;
    long long key, probes = 0;
    while (std::scanf("%lld", &key) == 1) {
        if (!counts.empty()) {
            size_t bucket = counts.bucket(key);
            for (auto it = counts.begin(bucket); it != counts.end(bucket) && it->first != key; ++it) probes++;
        }
        counts[key]++;
    }
#ifdef __GLIBCXX__
    std::printf("%d %lld\n", __GNUC__, probes);
#else
    std::printf("0 0\n");
#endif
}

// Too slow on some values: it counts the equal ones in a hash table with the default hash.
#include <algorithm>
#include <cstdio>
#include <unordered_map>
#include <vector>

int main() {
    int cases;
    std::scanf("%d", &cases);
    while (cases--) {
        int n;
        long long d, value;
        std::scanf("%d %lld", &n, &d);
        std::unordered_map<long long, int> times;
        std::vector<long long> values;
        while (n--) {
            std::scanf("%lld", &value);
            if (times[value]++ == 0) values.push_back(value);
        }
        std::sort(values.begin(), values.end());
        long long pairs = 0, inWindow = 0;
        int first = 0;
        for (long long last : values) {
            while (last - values[first] > d) inWindow -= times[values[first++]];
            long long equal = times[last];
            pairs += equal * inWindow + equal * (equal - 1) / 2;
            inWindow += equal;
        }
        std::printf("%lld\n", pairs);
    }
}

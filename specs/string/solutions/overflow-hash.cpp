// Wrong: whatever its base, a hash modulo 2^64 confuses blocks of the Thue-Morse word.
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::string s;
    std::cin >> s;
    int n = s.size();
    const unsigned long long base = 1000003;
    std::vector<unsigned long long> hash(n + 1), power(n + 1, 1);
    for (int i = 0; i < n; i++) hash[i + 1] = hash[i] * base + s[i], power[i + 1] = power[i] * base;
    long long total = 0;
    for (int i = 1; i < n; i++) {
        int echo = 0;
        for (int step = 1 << 20; step > 0; step /= 2) {
            int length = echo + step;
            if (i + length <= n && hash[i + length] - hash[i] * power[length] == hash[length]) echo = length;
        }
        total += echo;
    }
    std::cout << total << "\n";
}

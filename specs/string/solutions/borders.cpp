// Each letter of an echo ends a border of a prefix, so this counts those borders.
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::string s;
    std::cin >> s;
    int n = s.size();
    // For the prefix of each length: its longest border, and how many borders it has.
    std::vector<int> longest(n + 1), borders(n + 1);
    long long total = 0;
    for (int length = 2; length <= n; length++) {
        int k = longest[length - 1];
        while (k > 0 && s[k] != s[length - 1]) k = longest[k];
        if (s[k] == s[length - 1]) k++;
        longest[length] = k;
        borders[length] = k > 0 ? borders[k] + 1 : 0;
        total += borders[length];
    }
    std::cout << total << "\n";
}

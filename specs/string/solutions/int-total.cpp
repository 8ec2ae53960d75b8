// Wrong: the total does not fit 32 bits.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::string s;
    std::cin >> s;
    int n = s.size();
    std::vector<int> echo(n);
    unsigned total = 0;
    for (int i = 1, from = 0, to = 0; i < n; i++) {
        if (i < to) echo[i] = std::min(echo[i - from], to - i);
        while (i + echo[i] < n && s[echo[i]] == s[i + echo[i]]) echo[i]++;
        if (i + echo[i] > to) from = i, to = i + echo[i];
        total += echo[i];
    }
    std::cout << total << "\n";
}

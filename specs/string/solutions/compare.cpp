// Too slow: it compares letter by letter from every place.
#include <iostream>
#include <string>

int main() {
    std::string s;
    std::cin >> s;
    long long total = 0;
    for (size_t i = 1; i < s.size(); i++) {
        size_t echo = 0;
        while (i + echo < s.size() && s[echo] == s[i + echo]) echo++;
        total += echo;
    }
    std::cout << total << "\n";
}

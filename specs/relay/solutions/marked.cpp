// Right: puts 1 before the bits and 0 after them, so that the two ends differ.
#include <algorithm>
#include <bitset>
#include <iostream>
#include <string>

int main() {
    std::string task, given;
    std::cin >> task >> given;
    if (task == "send") {
        std::cout << '1' << std::bitset<30>(std::stoul(given)) << "0\n";
        return 0;
    }
    if (given[0] == '0') std::reverse(given.begin(), given.end());
    std::cout << std::stoul(given.substr(1, 30), nullptr, 2) << '\n';
}

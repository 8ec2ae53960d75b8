// Binary search: the hidden number stays within [low, high].
#include <iostream>

int main() {
    long long low = 1, high;
    std::cin >> high;
    while (low < high) {
        long long middle = (low + high) / 2;
        std::cout << "? " << middle << std::endl;
        char reply;
        if (!(std::cin >> reply)) return 0;
        if (reply == '>') low = middle + 1;
        else if (reply == '<') high = middle - 1;
        else low = high = middle;
    }
    std::cout << "! " << low << std::endl;
}

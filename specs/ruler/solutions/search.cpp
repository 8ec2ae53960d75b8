// Right: tries each length in turn, placing marks from the left.
#include <bitset>
#include <cstdio>
#include <vector>

int n;
std::vector<int> marks = {0};

// Bit d of behind is set if a mark lies d before the last one, and bit d of used if two marks are d apart.
bool place(int length, std::bitset<128> behind, std::bitset<128> used) {
    int left = n - static_cast<int>(marks.size()), last = marks.back();
    if (left == 0) return true;
    behind[0] = true;
    for (int step = 1; last + step + left * (left - 1) / 2 <= length; step++) {
        if (((behind << step) & used).any()) continue;
        marks.push_back(last + step);
        if (place(length, behind << step, used | behind << step)) return true;
        marks.pop_back();
    }
    return false;
}

int main() {
    std::scanf("%d", &n);
    for (int length = 1; !place(length, {}, {});) length++;
    for (int i = 0; i < n; i++) std::printf("%d%c", marks[i], i + 1 < n ? ' ' : '\n');
}

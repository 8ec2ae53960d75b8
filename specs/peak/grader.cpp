// Is linked with each C++ solution. It prints the same for every right one, so no checker is needed.
// A solution shares its process, and could cheat; where that matters, let it talk to an interactor.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "peak.h"

namespace peak_grader {

const int MOST_CALLS = 40;
std::vector<int> heights;
int calls = 0;

void finish(const char* words) {
    std::puts(words);
    std::exit(0);
}

bool exists(int point) { return 0 <= point && point < static_cast<int>(heights.size()); }

}  // namespace peak_grader

int height(int point) {
    using namespace peak_grader;
    if (!exists(point)) finish("no-such-point");
    if (++calls > MOST_CALLS) finish("too-many-calls");
    return heights[point];
}

int main() {
    using namespace peak_grader;
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    heights.resize(n);
    for (int i = 0; i < n; i++)
        if (std::scanf("%d", &heights[i]) != 1) return 1;
    int point = find_peak(n);
    if (!exists(point)) finish("no-such-point");
    for (int other = point - 1; other <= point + 1; other += 2)
        if (exists(other) && heights[other] > heights[point]) finish("not-a-peak");
    finish("peak");
}

// Wrong: climbs from the left, which takes too many calls on a long slope.
#include "peak.h"

int find_peak(int n) {
    int point = 0;
    for (int here = height(0); point + 1 < n; point++) {
        int next = height(point + 1);
        if (next < here) break;
        here = next;
    }
    return point;
}

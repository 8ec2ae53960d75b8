// Wrong: halves towards the side to which the ridge falls.
#include "peak.h"

int find_peak(int n) {
    int low = 0, high = n - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (height(middle) > height(middle + 1)) low = middle + 1;
        else high = middle;
    }
    return low;
}

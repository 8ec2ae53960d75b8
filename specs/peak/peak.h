#ifndef PEAK_H
#define PEAK_H

// The solution defines this.
int find_peak(int n);

// The grader defines this.
int height(int point);

#endif

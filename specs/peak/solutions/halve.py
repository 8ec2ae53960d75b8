# Right: there is always a peak on the side to which the ridge rises.
from typing import Callable


def find_peak(n: int, height: Callable[[int], int]) -> int:
    low, high = 0, n - 1
    while low < high:
        middle = (low + high) // 2
        if height(middle) < height(middle + 1):
            low = middle + 1
        else:
            high = middle
    return low

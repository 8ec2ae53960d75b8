package array

import (
	"fmt"

	"github.com/setter/setter/gen/random"
)

// Identity fills dst with first, first+1 and so on.
func Identity(dst []int64, first int64) {
	for i := range dst {
		dst[i] = first + int64(i)
	}
}

// Cycles makes a permutation of first, first+1, ... with exactly k cycles, whose lengths
// differ by at most one. Every such permutation is as likely as any other.
func Cycles(r *random.Source, dst []int64, first int64, k int) error {
	n := len(dst)
	if n == 0 {
		return nil
	}
	if k < 1 || k > n {
		return fmt.Errorf("a permutation of %d cannot have %d cycles", n, k)
	}
	order := make([]int64, n)
	r.Distinct(order, 0, int64(n-1))
	for ; k > 0; k-- {
		cycle := order[:len(order)/k]
		order = order[len(cycle):]
		previous := cycle[len(cycle)-1]
		for _, at := range cycle {
			dst[previous], previous = first+at, at
		}
	}
	return nil
}

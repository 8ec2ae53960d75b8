package array

import (
	"slices"

	"github.com/setter/setter/gen/random"
)

// Sort puts the values in ascending order. On long arrays it is several times quicker
// than slices.Sort.
func Sort(values []int64) {
	const digit = 11
	if len(values) < 1<<digit {
		slices.Sort(values)
		return
	}
	least := slices.Min(values)
	last := uint64(slices.Max(values) - least)
	// After each pass, from is sorted by the bits of value - least below shift.
	from, to := values, make([]int64, len(values))
	for shift := 0; last>>shift > 0; shift += digit {
		var next [1 << digit]int
		for _, value := range from {
			next[uint64(value-least)>>shift%(1<<digit)]++
		}
		total := 0
		for key, count := range next {
			next[key], total = total, total+count
		}
		for _, value := range from {
			key := uint64(value-least) >> shift % (1 << digit)
			to[next[key]] = value
			next[key]++
		}
		from, to = to, from
	}
	copy(values, from)
}

// NearlySort sorts the values, then swaps that many uniform pairs of positions.
func NearlySort(r *random.Source, values []int64, swaps int) {
	Sort(values)
	n := len(values)
	if n < 2 {
		return
	}
	for range swaps {
		i := r.Int(n)
		j := (i + 1 + r.Int(n-1)) % n
		values[i], values[j] = values[j], values[i]
	}
}

// Mountain makes the values rise and then fall. Each goes to either slope by the toss
// of a coin.
func Mountain(r *random.Source, values []int64) {
	sorted := slices.Clone(values)
	Sort(sorted)
	left, right := 0, len(values)-1
	for _, value := range sorted {
		if r.Int(2) == 0 {
			values[left] = value
			left++
		} else {
			values[right] = value
			right--
		}
	}
}

// AntiQuicksort orders the values so that a quicksort whose pivot is the median of the
// first, middle and last elements takes quadratic time. With middle set, the victim's
// pivot is a[(first+last)/2] itself. It is as strong as the share of values that occur
// only once.
func AntiQuicksort(values []int64, middle bool) {
	sorted := slices.Clone(values)
	Sort(sorted)
	last := len(values) - 1
	// lone finds, in steps of two, a rank whose value has no equal. Programs differ in what
	// they do with a value equal to the pivot, and one wrong guess would undo the rest.
	lone := func(rank int) int {
		for rank < last && (sorted[rank] == sorted[rank-1] || sorted[rank] == sorted[rank+1]) {
			rank += 2
		}
		return rank
	}
	// This plays the victim's partitions without its comparisons. origin[i] is where the
	// element now at i began, and it will get the value of rank i. Each pass over the whole
	// array finds a few small values at the front and its pivot in the middle, so it makes
	// one swap and removes only those.
	origin := make([]int32, len(values))
	for i := range origin {
		origin[i] = int32(i)
	}
	first := 0
	if pivot := lone(2); !middle && len(values)%2 == 0 && pivot < last/2 {
		// Programs disagree about the middle of an even count, so the first pass takes the
		// last element as its pivot and removes an odd number. The rest remove even numbers.
		origin[pivot], origin[last] = origin[last], origin[pivot]
		first = pivot + 1
	}
	for pivot := lone(first + 1); pivot < (first+last)/2; pivot = lone(first + 1) {
		mid := (first + last) / 2
		origin[pivot], origin[mid] = origin[mid], origin[pivot]
		first = pivot + 1
	}
	for rank, at := range origin {
		values[at] = sorted[rank]
	}
}

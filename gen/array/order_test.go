package array_test

import (
	"math"
	"slices"
	"testing"

	"github.com/setter/setter/gen/array"
	"github.com/setter/setter/gen/random"
)

func TestSortAgreesWithTheStandardLibrary(t *testing.T) {
	for _, bounds := range [][2]int64{{7, 7}, {-5, 5}, {0, 2048}, {1, 1e9}, {math.MinInt64, math.MaxInt64}} {
		values := make([]int64, 5000)
		random.New(1).Fill(values, bounds[0], bounds[1])
		want := slices.Sorted(slices.Values(values))
		if array.Sort(values); !slices.Equal(values, want) {
			t.Errorf("values in %v are not sorted", bounds)
		}
	}
}

// quicksort is the usual ways of writing one, with a count of comparisons.
type quicksort struct {
	// roundUp takes the later of two middles, middle uses it without a median, and lomuto
	// moves the pivot to the end in place of scanning from both sides.
	roundUp, middle, lomuto bool
	comparisons             int
}

func (q *quicksort) less(a, b int64) bool {
	q.comparisons++
	return a < b
}

func (q *quicksort) sort(a []int64) {
	if len(a) < 2 {
		return
	}
	last := len(a) - 1
	at := last / 2
	if q.roundUp {
		at = len(a) / 2
	}
	if !q.middle {
		three := []int{0, at, last}
		slices.SortStableFunc(three, func(i, j int) int { return int(a[i] - a[j]) })
		at = three[1]
	}
	pivot, i, j := a[at], 0, last
	if q.lomuto {
		a[at], a[last] = a[last], a[at]
		for k := range last {
			if q.less(a[k], pivot) {
				a[i], a[k] = a[k], a[i]
				i++
			}
		}
		a[i], a[last] = a[last], a[i]
		i, j = i+1, i-1
	}
	for i <= j {
		for q.less(a[i], pivot) {
			i++
		}
		for q.less(pivot, a[j]) {
			j--
		}
		if i <= j {
			a[i], a[j] = a[j], a[i]
			i, j = i+1, j-1
		}
	}
	q.sort(a[:j+1])
	q.sort(a[i:])
}

func TestAntiQuicksortIsQuadratic(t *testing.T) {
	for _, victim := range []quicksort{{}, {roundUp: true}, {lomuto: true}, {lomuto: true, roundUp: true}, {middle: true}, {middle: true, lomuto: true}} {
		for n := 4000; n < 4004; n++ {
			values := make([]int64, n)
			random.New(1).Distinct(values, 1, 1e9)
			usual, killed := victim, victim
			usual.sort(slices.Clone(values))
			array.AntiQuicksort(values, victim.middle)
			killed.sort(values)
			t.Logf("%+v on %d elements, against %d comparisons in a random order", killed, n, usual.comparisons)
			if killed.comparisons < n*n/6 || killed.comparisons < 30*usual.comparisons || !slices.IsSorted(values) {
				t.Error("that is not quadratic")
			}
		}
	}
}

func TestAntiQuicksortSurvivesEqualValues(t *testing.T) {
	const n = 4000
	for _, victim := range []quicksort{{}, {roundUp: true}, {lomuto: true}, {middle: true}} {
		for kinds, least := range map[int64]int{100 * n: n * n / 6, n: n * n / 30} {
			values, killed := make([]int64, n), victim
			random.New(1).Fill(values, 1, kinds)
			array.AntiQuicksort(values, victim.middle)
			if killed.sort(values); killed.comparisons < least {
				t.Errorf("%+v on values up to %d", killed, kinds)
			}
		}
	}
}

package array

import (
	"math/bits"

	"github.com/setter/setter/gen/internal/span"
	"github.com/setter/setter/gen/random"
)

// growth lists the bucket counts that a libstdc++ hash table passes through as keys are
// added. It moves on to the next at about as many keys as buckets.
type growth []uint64

func growthOf(gcc int) growth {
	switch {
	case gcc <= 6 || gcc == 9:
		return growth{11, 23, 47, 97, 199, 409, 823, 1741, 3739, 7517, 15173, 30727, 62233, 126271,
			256279, 520241, 1056323, 2144977, 4355707, 8844859, 17961079}
	case gcc <= 8:
		return growth{7, 17, 37, 79, 167, 337, 709, 1493, 3209, 6427, 12983, 26267, 53201, 107897,
			218971, 444487, 902483, 1832561, 3721303, 7556579, 15345007}
	}
	return growth{13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933,
		351061, 712697, 1447153, 2938679, 5967347, 12117689}
}

// buckets is the size of the table once it holds that many keys.
func (g growth) buckets(keys uint64) uint64 {
	for _, count := range g {
		if count > keys {
			return count
		}
	}
	return g[len(g)-1]
}

// attack picks the bucket count at which n insertions of values in [0, last] walk the
// most nodes, and how many different keys to use. Repeats keep the table from growing
// past that count, and each walks half a chain.
func (g growth) attack(n, last uint64, distinct bool) (buckets, keys uint64) {
	buckets, keys = g[0], min(n-1, last)+1
	var best, previous uint64
	for _, count := range g {
		if previous >= n || previous > last {
			break
		}
		chain := min(last/count, count-2) + 1
		used, cost := n, (min(n, count)-previous)*min(chain, n)
		if !distinct {
			used = min(max(previous+1, chain), n)
			cost = (n - previous) * min(chain, used)
		}
		if cost > best {
			best, buckets, keys = cost, count, used
		}
		previous = count
	}
	return buckets, keys
}

// AntiHash makes values that share a bucket of the std::unordered_map and unordered_set
// of that major version of GCC, which hash an integer to itself. If the range is wide
// enough, they share one in the other versions too.
func AntiHash(r *random.Source, dst []int64, lo, hi int64, distinct bool, gcc int) error {
	if err := span.Check(len(dst), lo, hi, distinct); err != nil || len(dst) == 0 {
		return err
	}
	// A negative key hashes to itself plus 2^64, which is another bucket: keep to one sign.
	if lo < 0 && hi >= 0 {
		from, to := int64(0), hi
		if hi < -(lo + 1) {
			from, to = lo, -1
		}
		if span.Size(from, to, len(dst)) == len(dst) {
			lo, hi = from, to
		}
	}
	last := span.Last(lo, hi)
	step, keys := growthOf(gcc).attack(uint64(len(dst)), last, distinct)
	for _, other := range []int{10, 9, 7} {
		buckets := growthOf(other).buckets(keys)
		if high, wider := bits.Mul64(step, buckets); step%buckets != 0 && high == 0 && wider <= last/keys {
			step = wider
		}
	}
	// Fill one bucket after another. Together they hold the whole range, so this ends.
	filled, chain := uint64(0), uint64(0)
	for residue := uint64(0); filled < keys; residue++ {
		count := min((last-residue)/step+1, keys-filled)
		r.Distinct(dst[filled:filled+count], 0, int64((last-residue)/step))
		for i := filled; i < filled+count; i++ {
			dst[i] = lo + int64(residue+uint64(dst[i])*step)
		}
		filled, chain = filled+count, max(chain, count)
	}
	for i := int(keys); i < len(dst); i++ {
		dst[i] = random.Pick(r, dst[:chain])
	}
	return nil
}

// Package text makes strings. Every function fills the whole of dst, and an alphabet
// must not be empty.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/setter/setter/gen/random"
)

// Uniform draws every character on its own.
func Uniform(r *random.Source, dst, alphabet []byte) {
	// One draw gives several letters: they are the leading digits, in base len(alphabet), of a
	// 64-bit fraction. The few fractions that would favour some word are drawn again.
	base, words, letters := uint64(len(alphabet)), uint64(1), 0
	for ; letters < min(len(dst), 64) && words <= 1<<58/base; letters++ {
		words *= base
	}
	for reject := -words % words; len(dst) > 0; {
		fraction := r.Uint64()
		if fraction*words < reject {
			continue
		}
		word := dst[:min(len(dst), letters)]
		for i := range word {
			var digit uint64
			digit, fraction = bits.Mul64(fraction, base)
			word[i] = alphabet[digit]
		}
		dst = dst[len(word):]
	}
}

// Periodic repeats a uniform word of that length which is not itself a repetition, unless
// the alphabet has one letter.
func Periodic(r *random.Source, dst, alphabet []byte, period int) {
	word := dst[:min(max(period, 1), len(dst))]
	Uniform(r, word, alphabet)
	// At most half of all words are repetitions.
	for len(word) > 1 && slices.Min(alphabet) != slices.Max(alphabet) && isRepetition(word) {
		Uniform(r, word, alphabet)
	}
	for done := len(word); done < len(dst); {
		done += copy(dst[done:], dst[:done])
	}
}

func isRepetition(word []byte) bool {
	for period := 1; period <= len(word)/2; period++ {
		if len(word)%period == 0 && bytes.Equal(word[period:], word[:len(word)-period]) {
			return true
		}
	}
	return false
}

// Palindrome makes every palindrome as likely as any other.
func Palindrome(r *random.Source, dst, alphabet []byte) {
	Uniform(r, dst[:(len(dst)+1)/2], alphabet)
	for i := range len(dst) / 2 {
		dst[len(dst)-1-i] = dst[i]
	}
}

// Runs makes runs of one letter, each of a uniform length from 1 to longest and of
// another letter than the run before.
func Runs(r *random.Source, dst, alphabet []byte, longest int) {
	letter := r.Int(len(alphabet))
	for len(dst) > 0 {
		run := dst[:min(1+r.Int(max(longest, 1)), len(dst))]
		for i := range run {
			run[i] = alphabet[letter]
		}
		dst = dst[len(run):]
		letter = (letter + 1 + r.Int(max(len(alphabet)-1, 1))) % len(alphabet)
	}
}

// Fibonacci writes the start of the Fibonacci word, abaababaabaab...
func Fibonacci(dst []byte, a, b byte) {
	// dst[:done] is a Fibonacci word, and the one before it is its prefix dst[:before].
	for before, done := 1, copy(dst, []byte{a, b}); done < len(dst); before, done = done, done+before {
		copy(dst[done:], dst[:before])
	}
}

// ThueMorse writes the start of the Thue-Morse word, abbabaab... Its aligned blocks of
// 1,024 letters come in two kinds, which every polynomial hash modulo 2^64 confuses.
func ThueMorse(dst []byte, a, b byte) {
	letters := [2]byte{a, b}
	for i := range dst {
		dst[i] = letters[bits.OnesCount(uint(i))%2]
	}
}

// Zimin writes the start of abacabadabacaba..., with the last letter in place of any
// that the alphabet lacks.
func Zimin(dst, alphabet []byte) {
	for i := range dst {
		dst[i] = alphabet[min(bits.TrailingZeros(uint(i+1)), len(alphabet)-1)]
	}
}

// Nesting says how the brackets of a balanced string nest.
type Nesting int

// The kinds of nesting.
const (
	// Any makes every balanced string as likely as any other.
	Any Nesting = iota
	// Deep opens every bracket before it closes one.
	Deep
	// Flat closes each bracket at once.
	Flat
)

// Brackets makes a balanced string. Pairs lists opening and closing characters in turn,
// such as "()[]", and each bracket is of a uniform kind.
func Brackets(r *random.Source, dst []byte, pairs string, nesting Nesting) error {
	if len(pairs) == 0 || len(pairs)%2 != 0 {
		return errors.New("brackets need an opening and a closing character of each kind")
	}
	if len(dst)%2 != 0 {
		return fmt.Errorf("balanced brackets need an even length, not %d", len(dst))
	}
	var closers []byte
	for i, opens := range openings(r, len(dst)/2, nesting) {
		if opens {
			kind := 2 * r.Int(len(pairs)/2)
			dst[i], closers = pairs[kind], append(closers, pairs[kind+1])
		} else {
			dst[i], closers = closers[len(closers)-1], closers[:len(closers)-1]
		}
	}
	return nil
}

// openings says which positions of a balanced string of n pairs open a bracket.
func openings(r *random.Source, n int, nesting Nesting) []bool {
	opens := make([]bool, 2*n+1)
	for i := range n {
		if nesting == Flat {
			i *= 2
		}
		opens[i] = true
	}
	if nesting != Any {
		return opens[:2*n]
	}
	// Of the rotations of n openings and n+1 closings, exactly one is a balanced string
	// and then a closing: the one that starts after the first lowest point.
	random.Shuffle(r, opens)
	depth, lowest, cut := 0, 0, 0
	for i, open := range opens {
		if open {
			depth++
		} else if depth--; depth < lowest {
			lowest, cut = depth, i
		}
	}
	return slices.Concat(opens[cut+1:], opens[:cut])
}

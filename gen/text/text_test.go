package text

import (
	"math"
	"testing"

	"github.com/setter/setter/gen/random"
)

// Letters that share a draw must be as independent as those that do not.
func TestUniformPairsAreEvenAtEveryPlace(t *testing.T) {
	const length, strings = 70, 20_000
	for _, alphabet := range []string{"a", "ab", "abc", "abcdefg"} {
		r, text := random.New(1), make([]byte, length)
		var pairs [length - 1][7][7]float64
		for range strings {
			Uniform(r, text, []byte(alphabet))
			for i := range pairs {
				pairs[i][text[i]-'a'][text[i+1]-'a']++
			}
		}
		want := strings / float64(len(alphabet)*len(alphabet))
		for i := range pairs {
			for pair := range len(alphabet) * len(alphabet) {
				if got := pairs[i][pair/len(alphabet)][pair%len(alphabet)]; math.Abs(got-want) > 5*math.Sqrt(want) {
					t.Errorf("alphabet %s, place %d: pair %d came %v times, want about %v", alphabet, i, pair, got, want)
				}
			}
		}
	}
}

package generator

import (
	"flag"
	"fmt"
	"testing"

	"github.com/setter/setter/internal/dev/testspec"
	"github.com/setter/setter/internal/support/diag"

	"github.com/setter/setter/internal/dev/testenv"
)

var firstMixture = flag.Uint64("mixture", 0, "the first seed of the mixed themes")

// Retrying could not reach these sizes, so each guarantee must be built.
func TestEachGuaranteeIsMetAtFullSize(t *testing.T) {
	const full = 2047
	for _, theme := range testspec.Themes() {
		for _, guarantee := range theme.Guarantees {
			t.Run(theme.Name+"/"+testspec.Unmarked(guarantee), func(t *testing.T) {
				t.Parallel()
				s := theme.Spec(t, fmt.Sprint(full), guarantee)
				for k, size := range everySize {
					data, err := generate(t, s, Written{Size: size}, uint64(k))
					if err != nil {
						t.Fatalf("size %s: %v", size, err)
					}
					want := map[bool]int64{true: 31, false: full}[theme.Name == "matrix"]
					if n := data.Columns[s.Format.Var("n").ID].Ints[0]; size == "max" && n != want {
						t.Errorf("n is %d, want %d", n, want)
					}
				}
			})
		}
	}
}

// To try other specs: go test -run MixedGuarantees -mixture N.
func TestMixedGuaranteesGiveValidInputOrARefusal(t *testing.T) {
	t.Parallel()
	testenv.Slow(t, "a refusal takes all the retries")
	const mixtures = 80
	made := 0
	for seed := *firstMixture; seed < *firstMixture+mixtures; seed++ {
		mixture := testspec.Mixture(seed)
		s := mixture.Spec(t, "127")
		for _, size := range []string{"small", "max"} {
			if _, err := generate(t, s, Written{Size: size}, seed); err == nil {
				made++
			} else if t.Logf("%d, %s: %v\n%s", seed, size, err, mixture.Constraints); diag.From(err).Blame != diag.Request {
				t.Errorf("mixture %d: %v", seed, err)
			}
		}
	}
	if made < 2*mixtures*85/100 {
		t.Errorf("only %d of %d requests were met", made, 2*mixtures)
	}
}

func TestShapesKeepTheGuarantees(t *testing.T) {
	for _, theme := range testspec.Themes() {
		t.Run(theme.Name, func(t *testing.T) {
			t.Parallel()
			for k, guarantee := range theme.Guarantees {
				if testenv.Quick() && k > 0 {
					break
				}
				s := theme.Spec(t, "15", guarantee)
				for j, set := range Shapes(s) {
					if (j+k)%4 != 0 {
						continue
					}
					if _, err := generate(t, s, Written{Shape: set.String()}, 1); err != nil && diag.From(err).Blame != diag.Request {
						t.Errorf("%s, %s: %v", guarantee, set, err)
					}
				}
			}
		})
	}
}

package shrink

import (
	"context"
	"testing"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/dev/testspec"
	"github.com/setter/setter/internal/input/edit"
	"github.com/setter/setter/internal/input/generator"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/pool"

	"github.com/setter/setter/internal/dev/testenv"
)

// shrinkAnything shrinks a full input of which every version fails, and gives both lengths, or zeros if there is no input.
func shrinkAnything(t *testing.T, s *spec.Spec) (before, after int) {
	t.Helper()
	g, err := generator.New(s, generator.Request{Size: "max"})
	if err != nil {
		return 0, 0
	}
	data, err := g.Draw(1)
	if err != nil {
		return 0, 0
	}
	check := func(_ context.Context, in edit.Input) (bool, error) {
		if breach := in.Data.Check(s.Format.Rules); breach != nil {
			t.Errorf("%s\nan invalid input was made:\n%s", s.Constraints.Text, in.Text)
		}
		return true, nil
	}
	m, start := &edit.Mutator{Editor: edit.New(s.Format)}, edit.Input{Data: data, Text: data.Bytes()}
	for r, at, turn := random.New(1), start, 0; turn < 10; turn++ {
		if next, ok := m.Neighbour(r, at); ok {
			at = next
			_, _ = check(t.Context(), at)
		}
	}
	result, err := Shrink(t.Context(), m, pool.New(1), start, check)
	if err != nil {
		t.Fatal(err)
	}
	return len(start.Text), len(result.Text)
}

func TestShrinkingKeepsEachGuarantee(t *testing.T) {
	for _, theme := range testspec.Themes() {
		if testenv.Quick() {
			theme.Guarantees = theme.Guarantees[:1]
		}
		for _, guarantee := range theme.Guarantees {
			if before, after := shrinkAnything(t, theme.Spec(t, "63", guarantee)); before == 0 || after > 40 {
				t.Errorf("%s, %s: %d bytes shrank to %d", theme.Name, guarantee, before, after)
			}
		}
	}
}

func TestShrinkingKeepsMixedGuarantees(t *testing.T) {
	testenv.Slow(t, "shrinks many inputs")
	const mixtures = 40
	halved := 0
	for seed := range uint64(mixtures) {
		if before, after := shrinkAnything(t, testspec.Mixture(seed).Spec(t, "31")); 2*after < before {
			halved++
		}
	}
	if halved < mixtures*3/4 {
		t.Errorf("only %d of %d inputs were halved", halved, mixtures)
	}
}

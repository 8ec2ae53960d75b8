package mutate

import (
	"bytes"
	"context"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/diag"
	"github.com/setter/setter/internal/edit"
	"github.com/setter/setter/internal/notation"
	"github.com/setter/setter/internal/spec"
)

// Oracle gives the reference's answer to an input, unless an outside validator refuses it.
type Oracle func(d *notation.Data, input []byte) (answer []byte, valid bool, err error)

// Maximize searches from start for an input of the test with a larger answer. It keeps the
// test's subtask, where and want, and start's sizes. The number of steps depends only on
// the spec and on start, so a seed always gives the same input.
func Maximize(ctx context.Context, s *spec.Spec, t *spec.Test, start *notation.Data, seed uint64, answer Oracle) (*notation.Data, error) {
	m := &Mutator{Editor: edit.New(s.Format.With(t.AllRules()...)), Board: s.Board, KeepSizes: true}
	best := &summit{test: t, oracle: answer}
	if err := best.offer(edit.Input{Data: start, Text: start.Bytes()}); err != nil || best.Data == nil {
		return start, err
	}
	r := random.New(random.Derive(seed, "maximize"))
	for range steps(s, len(best.Text)) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if next, ok := m.Neighbour(r, best.Input); ok {
			if err := best.offer(next); err != nil {
				return nil, err
			}
		}
	}
	return best.Data, nil
}

// steps keeps the work about the same at any size. A step that starts a program costs as
// much as some tens of kilobytes.
func steps(s *spec.Spec, size int) int {
	const work, least = 40 << 20, 40
	overhead := 2 << 10
	if s.Validator != nil || len(s.References) != 1 || s.References[0].Builtin == "" {
		overhead = 40 << 10
	}
	return max(least, work/(size+overhead))
}

// summit is the best input so far.
type summit struct {
	edit.Input
	answer notation.Number
	test   *spec.Test
	oracle Oracle
}

// offer also takes an input that is only as good, so that the search can cross a plateau.
func (best *summit) offer(in edit.Input) error {
	output, valid, err := best.oracle(in.Data, in.Text)
	if err != nil || !valid {
		return err
	}
	token := FirstToken(output)
	if best.test.Want != nil {
		if met, _ := best.test.Want.Check(in.Data, token); !met {
			return nil
		}
	}
	value, numeric := notation.ParseNumber(token)
	switch {
	case !numeric && best.Data == nil:
		return diag.Fail(diag.Request, "maximize", best.test.Pos, "the answer starts with %q, which is no number to maximize", diag.Shorten(token, 30)).
			Hint("maximize looks at the first token that the reference prints; want can rule out words such as NO")
	case numeric && (best.Data == nil || value.Cmp(best.answer) >= 0):
		best.Input, best.answer = in, value
	}
	return nil
}

// FirstToken gives what a spec calls the answer: the first token of the reference's output.
func FirstToken(output []byte) string {
	for token := range bytes.FieldsSeq(output) {
		return string(token)
	}
	return ""
}

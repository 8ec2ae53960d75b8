package jury

import (
	"context"
	"strconv"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// validatorDraws is how many inputs are offered to an outside validator before giving up.
const validatorDraws = 100

// RequireValid is Validate for an input that a user named. A refusal is a failure with that blame.
func (j *Jury) RequireValid(ctx context.Context, name string, input []byte, blame diag.Blame) error {
	ruling, err := j.Validate(ctx, input)
	if err != nil || ruling.Accepted {
		return err
	}
	return diag.Fail(blame, "validator-refused", diag.Pos{File: name}, "%s refuses this input", j.spec.Validator.Path).Detail(ruling.Message)
}

// DrawValid draws inputs, from a seed and then from seeds derived from it, until the outside
// validator accepts one whose answer keeps the promises of the spec and of a subtask, which may be nil.
func (j *Jury) DrawValid(ctx context.Context, subtask *spec.Subtask, seed uint64, draw func(seed uint64) (*notation.Data, error)) ([]byte, error) {
	for count := 1; ; count++ {
		data, err := draw(seed)
		if err != nil {
			return nil, err
		}
		input := data.Bytes()
		ruling, err := j.Validate(ctx, input)
		var broken *notation.Want
		if err == nil && ruling.Accepted && j.spec.HasPromises() {
			var answer []byte
			answer, err = j.FirstAnswer(ctx, input, data)
			broken = j.spec.BrokenPromise(subtask, data, answer)
		}
		switch {
		case err != nil:
			return nil, err
		case ruling.Accepted && broken == nil:
			return input, nil
		case count == validatorDraws && broken != nil:
			return nil, diag.Fail(diag.Request, "want-unmet", broken.Fact.Pos, "none of %d generated inputs meets `%s`", count, broken.Fact.Text).
				Hint("narrow the request with --where or --shape; setter build searches harder")
		case count == validatorDraws:
			return nil, diag.Fail(diag.Request, "validator-refused", j.spec.Validator.Pos, "%s refuses all of %d generated inputs", j.spec.Validator.Path, count).
				Hint("narrow the request with --where or --shape, or state more of its rules in constraints").Detail(ruling.Message)
		}
		seed = random.Derive(seed, strconv.Itoa(count))
	}
}

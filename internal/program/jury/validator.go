package jury

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/run"
)

// Validate asks the validator about an input that is none of the spec's tests. It is
// valid if the arguments of some subtask or test make it so.
func (j *Jury) Validate(ctx context.Context, input []byte) (Ruling, error) {
	var first Ruling
	for _, args := range j.spec.EveryValidatorCall() {
		ruling, err := j.ValidateWith(ctx, input, args)
		if err != nil || ruling.Accepted {
			return ruling, err
		}
		first = cmp.Or(first, ruling)
	}
	return first, nil
}

// ValidateWith runs the spec's outside validator with some arguments. Without one it accepts.
func (j *Jury) ValidateWith(ctx context.Context, input []byte, args []string) (Ruling, error) {
	if j.spec.Validator == nil {
		return Ruling{Accepted: true}, nil
	}
	program, err := j.program(ctx, "validator", j.spec.Validator.Path)
	if err != nil {
		return Ruling{}, err
	}
	command := program.Command(j.ownLimits(), false, args...)
	command.Input = input
	result, err := j.runner.Run(ctx, command)
	if err != nil {
		return Ruling{}, err
	}
	return j.validatorRuling(result, command.Limits)
}

func (j *Jury) validatorRuling(result run.Result, limits run.Limits) (Ruling, error) {
	path, kattis := j.spec.Validator.Path, j.spec.Protocol == spec.Kattis
	switch {
	// A failed assertion is a common way to reject. Any other crash is the validator's own fault.
	case result.Exceeded != run.NoLimit || result.Crash != "" && !result.Aborted():
		return Ruling{}, j.fault("validator", path, result.Ending(limits), result)
	case kattis && result.Exit == kattisAccept || !kattis && result.Succeeded():
		return Ruling{Accepted: true}, nil
	case !kattis && result.Exit == kattisAccept:
		return Ruling{}, j.unknownExit("validator", path, result)
	}
	ending := "it " + result.Ending(limits)
	if result.Succeeded() {
		ending += ", and only 42 accepts under the kattis protocol"
	}
	return Ruling{Message: cmp.Or(strings.TrimPrefix(reason(result.Stderr), "FAIL "), reason(result.Output), ending)}, nil
}

// DraftValidator is Draft for the outside validator. It gives nil if there is none.
func (j *Jury) DraftValidator(ctx context.Context) (*Traced, error) {
	if j.spec.Validator == nil {
		return nil, nil
	}
	source, err := j.ownSource("validator", j.spec.Validator.Path)
	if err != nil {
		return nil, err
	}
	draft, _, err := j.draft(ctx, source)
	if draft != nil {
		draft.confined, draft.args = false, j.spec.EveryValidatorCall()[0]
	}
	return draft, err
}

// Validate is Jury.Validate for a small input. It asks the ordinary build whatever the draft leaves in doubt.
func (t *Traced) Validate(ctx context.Context, input []byte) (Ruling, error) {
	box, err := t.box()
	if err != nil {
		return Ruling{}, err
	}
	defer t.release(box)
	command := box.Command
	command.Input, command.Limits.CPU = input, time.Second/2
	result, err := box.Box.Run(ctx, command)
	if err != nil {
		return Ruling{}, err
	}
	if ruling, err := t.jury.validatorRuling(result, command.Limits); err == nil && (ruling.Accepted || len(t.jury.spec.EveryValidatorCall()) == 1) {
		return ruling, nil
	}
	return t.jury.Validate(ctx, input)
}

package jury

import (
	"context"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/run"
)

// procedure is how one kind of problem runs a solution and reaches a verdict.
type procedure interface {
	// run runs a solution or a reference on one test, in the box that it is given. The answer is
	// nil while the first reference writes it.
	run(ctx context.Context, solution contestant, input, answer []byte) (trial, error)
	// check rules on the output of a run that succeeded.
	check(ctx context.Context, input, output, answer []byte) (Ruling, error)
}

func (j *Jury) procedure() procedure {
	switch {
	case j.spec.HasPasses():
		return passes{j}
	case j.spec.Kind == spec.Interactive:
		return interactive{j}
	}
	return batch{j}
}

// contestant is a solution or a reference, ready to run.
type contestant struct {
	run.Party
	// watched says that the box holds what an instrument has recorded, and must not be emptied.
	watched bool
	// strict says that it gets no standard streams where the spec names files.
	strict bool
}

// trial is one run of a solution or a reference, before its output is checked.
type trial struct {
	run.Result
	// ruling is set if the run itself has settled the verdict: an interactor or an earlier pass gave
	// less than full marks before the program failed in any other way.
	ruling *Ruling
	// pass is the number of the last pass, in a problem that has several.
	pass int
	// usedStreams says that the program used standard streams where the spec names files.
	usedStreams bool
	// waitingHint follows the message of a run that was stopped while it was not computing.
	waitingHint string
}

// try runs a program on one test, in a box of its own.
func (j *Jury) try(ctx context.Context, program *compile.Program, limits run.Limits, confined bool, input, answer []byte) (trial, error) {
	box, err := j.runner.Box(confined)
	if err != nil {
		return trial{}, err
	}
	defer box.Release()
	return j.procedure().run(ctx, contestant{Party: run.Party{Box: box, Command: program.Command(limits, confined)}, strict: program.Submitted}, input, answer)
}

package jury

import (
	"context"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/run"
)

// interactive connects a solution to the interactor. The output of the run is what the
// interactor writes to its output file.
type interactive struct{ *Jury }

func (i interactive) run(ctx context.Context, solution contestant, input, answer []byte) (trial, error) {
	box, err := i.runner.Box(false)
	if err != nil {
		return trial{}, err
	}
	defer box.Release()
	return i.runIn(ctx, box, solution, input, answer)
}

// runIn has the interactor in a box of the caller's.
func (i interactive) runIn(ctx context.Context, box *run.Box, solution contestant, input, answer []byte) (trial, error) {
	interactor, err := i.prepareUmpire(ctx, i.umpire(), box, input, nil, answer)
	if err != nil {
		return trial{}, err
	}
	dialogue, err := run.Converse(ctx, solution.Party, interactor, func(result run.Result) bool {
		ruling, _ := i.ruling(i.umpire(), interactor, result) // A fault is reported below.
		return ruling.Share > 0
	})
	if err != nil {
		return trial{}, err
	}
	t := trial{Result: dialogue.Solution, waitingHint: "; is its output flushed?"}
	// A solution that failed first keeps its own verdict, and the interactor's is ignored, unless
	// the solution was only waiting for an interactor that hung.
	hung := t.Exceeded == run.WallLimit && dialogue.Interactor.Exceeded != run.NoLimit
	if !dialogue.InteractorFirst && !t.Succeeded() && !hung {
		return t, nil
	}
	ruling, err := i.ruling(i.umpire(), interactor, dialogue.Interactor)
	if err != nil {
		return trial{}, err
	}
	if ruling.Share == 0 && t.Exceeded == run.NoLimit || !ruling.isFull() && t.Succeeded() {
		t.ruling = &ruling
	}
	_, err = interactor.Box.TakeOutput(outputFile, interactor.Command.Limits.Output, &dialogue.Interactor)
	t.Output = dialogue.Interactor.Output
	return t, err
}

// check accepts, as the interactor has done, unless a testlib checker is there to read what it wrote.
func (i interactive) check(ctx context.Context, input, output, answer []byte) (Ruling, error) {
	if i.spec.Checker.Path == "" || i.spec.Protocol == spec.Kattis {
		return withShare(1, ""), nil
	}
	return i.askChecker(ctx, input, output, answer)
}

package jury

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/run"
)

// nextPassFile is where a checker or an interactor puts the input of a further pass.
const nextPassFile = "nextpass.in"

// passes runs a solution again for as long as the checker or the interactor asks. That program
// keeps its files from pass to pass, and the solution keeps none. Each pass has the whole limits.
type passes struct{ *Jury }

func (p passes) run(ctx context.Context, solution contestant, input, answer []byte) (trial, error) {
	box, err := p.runner.Box(false)
	if err != nil {
		return trial{}, err
	}
	defer box.Release()
	var earlier trial
	for number := 1; ; number++ {
		t, err := p.runOne(ctx, box, solution, input, answer)
		if err != nil {
			return trial{}, err
		}
		t.CPU, t.Wall, t.Memory = max(t.CPU, earlier.CPU), max(t.Wall, earlier.Wall), max(t.Memory, earlier.Memory)
		t.usedStreams, t.pass = t.usedStreams || earlier.usedStreams, number
		next, asked, err := p.takeNextInput(box)
		u := p.umpire()
		switch {
		case err != nil:
			return trial{}, err
		case t.ruling != nil && !t.ruling.Accepted, !t.Succeeded():
			return t, nil
		case !asked:
			return p.finish(ctx, t, input, answer)
		case number == p.spec.Passes:
			return trial{}, p.fault(u.role, u.path, fmt.Sprintf("asks for pass %d, and the spec allows %d", number+1, number), run.Result{}).
				Hint("it must not write %s in the last pass", nextPassFile)
		case !solution.watched:
			if err := solution.Box.Empty(); err != nil {
				return trial{}, err
			}
		}
		earlier, input = t, next
	}
}

func (p passes) runOne(ctx context.Context, box *run.Box, solution contestant, input, answer []byte) (trial, error) {
	if p.spec.Kind == spec.Interactive {
		return interactive(p).runIn(ctx, box, solution, input, answer)
	}
	t, err := batch(p).run(ctx, solution, input, answer)
	if err != nil || !t.Succeeded() || t.ruling != nil {
		return t, err
	}
	if answer == nil {
		answer = t.Output
	}
	ruling, err := p.checkIn(ctx, box, input, t.Output, answer)
	if !ruling.isFull() {
		t.ruling = &ruling
	}
	return t, err
}

// takeNextInput also removes what the program said of this pass, so that it is not read again after the next.
func (p passes) takeNextInput(box *run.Box) (input []byte, asked bool, err error) {
	folder, spent := box.Dir, []string{nextPassFile}
	if p.spec.Protocol == spec.Kattis {
		folder, spent = filepath.Join(box.Dir, feedbackFolder), append(spent, multiplierFile, pointsFile, "judgemessage.txt", "teammessage.txt")
	}
	input, err = os.ReadFile(filepath.Join(folder, nextPassFile))
	if errors.Is(err, os.ErrNotExist) {
		return nil, false, nil
	}
	for _, name := range spent {
		err = errors.Join(err, os.RemoveAll(filepath.Join(folder, name)))
	}
	return run.AsWritten(input), true, err
}

// finish lets a checker read what an interactor wrote in the last pass.
func (p passes) finish(ctx context.Context, t trial, input, answer []byte) (trial, error) {
	if p.spec.Kind != spec.Interactive || t.ruling != nil || answer == nil {
		return t, nil
	}
	ruling, err := interactive(p).check(ctx, input, t.Output, answer)
	if !ruling.isFull() {
		t.ruling = &ruling
	}
	return t, err
}

// check accepts, as the last pass has done.
func (passes) check(context.Context, []byte, []byte, []byte) (Ruling, error) {
	return withShare(1, ""), nil
}

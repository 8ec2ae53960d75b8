package jury

import (
	"context"
	"os"
	"path/filepath"
)

// batch gives a solution the input, and has the checker rule on its output.
type batch struct{ *Jury }

// run offers the input on standard input too where the spec names files, and takes either output,
// unless the solution is held strictly to the files.
func (b batch) run(ctx context.Context, solution contestant, input, _ []byte) (trial, error) {
	box, command := solution.Box, solution.Command
	stem := b.spec.Files
	if stem != "" {
		if err := os.WriteFile(filepath.Join(box.Dir, stem+".in"), input, 0o600); err != nil {
			return trial{}, err
		}
	}
	if stem == "" || !solution.strict {
		command.Input = input
	}
	result, err := box.Run(ctx, command)
	if err != nil {
		return trial{}, err
	}
	t := trial{Result: result}
	if stem != "" {
		printed := t.Output
		found, err := box.TakeOutput(stem+".out", command.Limits.Output, &t.Result)
		if err != nil {
			return trial{}, err
		}
		t.usedStreams = t.ReadInput
		switch {
		case solution.strict && !found && t.Succeeded():
			t.ruling = &Ruling{Message: "wrote no file " + stem + ".out"}
		case !solution.strict && (!found || len(t.Output) == 0) && len(printed) > 0:
			t.Output, t.usedStreams = printed, true
		}
	}
	return t, nil
}

func (b batch) check(ctx context.Context, input, output, answer []byte) (Ruling, error) {
	return b.askChecker(ctx, input, output, answer)
}

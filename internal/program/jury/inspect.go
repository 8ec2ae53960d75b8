package jury

import (
	"context"
	"time"

	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
)

// ReferenceSource reads the first reference that is not a built-in, and reports whether there is one.
func (j *Jury) ReferenceSource() (source compile.Source, found bool, err error) {
	for _, reference := range j.spec.References {
		if reference.Path != "" {
			source, err = j.ownSource("reference", reference.Path)
			return source, true, err
		}
	}
	return source, false, nil
}

// TimeLimit gives the spec's time limit for a program of that name, by its language.
func (j *Jury) TimeLimit(name string) time.Duration {
	languages, _ := language.ForSpec(j.spec) // A mistake there is reported when a program is compiled.
	l, _ := languages.Detect(name, nil)
	return l.TimeLimit(j.spec.Limits.Time)
}

// Remark tells the setter something about a program, once, through Options.Warn.
func (j *Jury) Remark(d diag.Diagnostic) { j.warn(d) }

// Folder holds the compiled program, and whatever else its compiler wrote.
func (s *Solution) Folder() string { return s.program.Dir }

// RunAlone runs a solution that compiled with no input and no interactor, for a launcher that
// only describes its source.
func (j *Jury) RunAlone(ctx context.Context, solution *Solution, args ...string) (run.Result, error) {
	return j.runAmong(ctx, nil, solution.program.Command(j.ownLimits(), false, args...))
}

// RunTool runs an installed program in a scratch folder that holds the files.
func (j *Jury) RunTool(ctx context.Context, files []compile.File, args ...string) (run.Result, error) {
	return j.runAmong(ctx, files, run.Command{Args: args, Env: compile.ToolEnv(), Limits: j.ownLimits()})
}

func (j *Jury) runAmong(ctx context.Context, files []compile.File, command run.Command) (run.Result, error) {
	box, err := j.runner.Box(false)
	if err != nil {
		return run.Result{}, err
	}
	defer box.Release()
	if err := compile.WriteFiles(box.Dir, files); err != nil {
		return run.Result{}, err
	}
	// The spec's limit is on answers, and may be far less than a listing of the source.
	command.Observer, command.Limits.Output = nil, 256<<20
	return box.Run(ctx, command)
}

package jury

import (
	"context"
	"time"

	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/run"
)

// Instruments are the settings of a run that is watched from inside, and not judged.
type Instruments struct {
	// Env is added to the program's environment.
	Env []string
	// CPU, if set, replaces the time that the jury's own programs get.
	CPU time.Duration
	// Collect, if set, is given the scratch folder after a run that succeeded.
	Collect func(dir string) error
}

// Toolchain says how a source would be built.
func (j *Jury) Toolchain(ctx context.Context, source compile.Source) (*compile.Toolchain, error) {
	return j.compiler.Toolchain(ctx, graded(source))
}

const instrumentedStack = 1 << 30

// CompileInstrumented is Compile for a source that RunInstrumented is to run.
func (j *Jury) CompileInstrumented(ctx context.Context, source compile.Source) (*Solution, error) {
	source.Stack = instrumentedStack
	return j.Compile(ctx, source)
}

// RunInstrumented runs a solution that compiled, confined, and does not check its output.
// Instruments make a program slower and its frames larger, so the limits are generous.
func (j *Jury) RunInstrumented(ctx context.Context, solution *Solution, input, answer []byte, with Instruments) (run.Result, error) {
	box, err := j.runner.Box(true)
	if err != nil {
		return run.Result{}, err
	}
	defer box.Release()
	limits := j.ownLimits()
	limits.Stack = max(limits.Stack, instrumentedStack)
	if with.CPU > 0 {
		limits.CPU, limits.Wall = with.CPU, with.CPU+time.Second
	}
	command := solution.program.Command(limits, true)
	command.Env = run.SetEnv(command.Env, with.Env...)
	t, err := j.procedure().run(ctx, contestant{Party: run.Party{Box: box, Command: command}, watched: true}, input, answer)
	if err == nil && t.Succeeded() && with.Collect != nil {
		err = with.Collect(box.Dir)
	}
	return t.Result, err
}

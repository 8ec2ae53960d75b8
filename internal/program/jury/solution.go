package jury

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"
)

// Verdict is how a solution did.
type Verdict string

// The verdicts.
const (
	AC Verdict = "AC"
	// PC, partially correct, earns a share of the test's points.
	PC  Verdict = "PC"
	WA  Verdict = "WA"
	TLE Verdict = "TLE"
	MLE Verdict = "MLE"
	OLE Verdict = "OLE"
	RE  Verdict = "RE"
	CE  Verdict = "CE"
)

// Solution is a contestant's program, compiled.
type Solution struct {
	// Name is its source's.
	Name string
	// CompileError is the compiler's complaint. If there is one, every run gives CE.
	CompileError string
	// Invented marks a program that nobody will submit, such as a mutant. It gets no warnings.
	Invented bool

	program *compile.Program
}

// TimeLimit gives what a time limit becomes in the solution's language.
func (s *Solution) TimeLimit(limit time.Duration) time.Duration {
	return s.program.Language.TimeLimit(limit)
}

// Discard removes a contestant's program, which nothing else has a use for.
func (s *Solution) Discard() {
	if s.program.Submitted && s.program.Dir != "" {
		_ = os.RemoveAll(s.program.Dir) // What is left goes when the jury is closed.
	}
}

// SourceKey changes whenever a source might compile to another program.
func (j *Jury) SourceKey(ctx context.Context, source compile.Source) (cache.Key, error) {
	return j.compiler.Key(ctx, graded(source))
}

// Test is what a solution is judged on.
type Test struct {
	Input, Answer []byte
	// Worth is the points that a checker may give for it, or 0 if that is not known.
	Worth float64
}

// Outcome is how a solution did on one input.
type Outcome struct {
	Verdict Verdict
	// Share is the part of the test's points that is earned.
	Share     float64
	CPU, Wall time.Duration
	// Memory is the peak resident size in bytes.
	Memory int64
	// Output is what the solution printed, or in an interactive problem what the interactor wrote
	// to its output file.
	Output, Stderr []byte
	// Message gives the reason for the verdict, on one line.
	Message string
	// Waiting marks a TLE that the wall-time limit gave to a program that was not computing.
	Waiting bool
}

// Compile compiles a solution. A source that does not compile is not an error.
func (j *Jury) Compile(ctx context.Context, source compile.Source) (*Solution, error) {
	program, err := j.compile(ctx, graded(source))
	if err != nil {
		return nil, err
	}
	return &Solution{Name: source.Name, CompileError: program.CompileError, program: program}, nil
}

// Run judges a solution on one input, confined and under the spec's limits.
func (j *Jury) Run(ctx context.Context, solution *Solution, input, answer []byte) (Outcome, error) {
	return j.RunWithin(ctx, solution, input, answer, j.spec.Limits)
}

// RunWithin is Run under other limits. The language's factor still multiplies the time.
func (j *Jury) RunWithin(ctx context.Context, solution *Solution, input, answer []byte, within spec.Limits) (Outcome, error) {
	return j.RunTest(ctx, solution, Test{Input: input, Answer: answer}, within)
}

// RunTest is RunWithin for a test whose worth may be known.
func (j *Jury) RunTest(ctx context.Context, solution *Solution, test Test, within spec.Limits) (Outcome, error) {
	if solution.CompileError != "" {
		return Outcome{Verdict: CE, Message: "does not compile", Stderr: []byte(solution.CompileError)}, nil
	}
	within.Time = solution.TimeLimit(within.Time)
	limits := solutionLimits(within)
	if test.Answer == nil {
		test.Answer = []byte{}
	}
	t, err := j.try(ctx, solution.program, limits, true, test.Input, test.Answer)
	if err != nil {
		return Outcome{}, err
	}
	j.warnAbout(solution, t, limits)
	o := Outcome{CPU: t.CPU, Wall: t.Wall, Memory: t.Memory, Output: t.Output, Stderr: t.Stderr, Waiting: t.Exceeded == run.WallLimit}
	switch {
	case t.ruling != nil:
		err = o.take(j.weigh(ctx, *t.ruling, test))
	case !t.Succeeded():
		o.Verdict, o.Message = failure(t.Result, limits)
	default:
		err = o.take(j.rule(ctx, t.Output, test))
	}
	if err != nil {
		return Outcome{}, err
	}
	// A runtime that stops at the stack's limit does so before the memory is seen to be over.
	if (o.Verdict == WA || o.Verdict == RE) && t.Memory > limits.Memory && language.RanOutOfStack(t.Stderr) {
		o.Verdict, o.Message = MLE, "used more than "+diag.LimitSize(limits.Memory)+" of memory"
	}
	if o.Waiting {
		o.Message += t.waitingHint
	}
	if t.pass > 0 && o.Verdict != AC {
		o.Message += fmt.Sprintf(" (pass %d)", t.pass)
	}
	return o, nil
}

// JudgeOutput judges a file that was handed in for a test.
func (j *Jury) JudgeOutput(ctx context.Context, output []byte, test Test) (Outcome, error) {
	o := Outcome{Output: output}
	err := o.take(j.rule(ctx, output, test))
	return o, err
}

// rule rules on the output of a run that succeeded.
func (j *Jury) rule(ctx context.Context, output []byte, test Test) (Ruling, error) {
	ruling, err := j.procedure().check(ctx, test.Input, output, test.Answer)
	if err != nil {
		return Ruling{}, err
	}
	return j.weigh(ctx, ruling, test)
}

// take sets the verdict that a ruling comes to, and passes its error on.
func (o *Outcome) take(ruling Ruling, err error) error {
	switch o.Verdict, o.Share, o.Message = WA, ruling.Share, ruling.Message; {
	case ruling.Accepted:
		o.Verdict = AC
	case ruling.Share > 0:
		o.Verdict, o.Message = PC, strings.TrimSuffix(fmt.Sprintf("earns %.4g%%: %s", 100*ruling.Share, ruling.Message), ": ")
	}
	return err
}

func solutionLimits(within spec.Limits) run.Limits {
	return run.Limits{CPU: within.Time, Wall: 2*within.Time + time.Second, Memory: within.Memory, Output: within.Output, Stack: within.Memory}
}

// failure gives the verdict of a run that did not succeed.
func failure(result run.Result, limits run.Limits) (Verdict, string) {
	ending := result.Ending(limits)
	switch result.Exceeded {
	case run.CPULimit, run.WallLimit:
		return TLE, ending
	case run.MemoryLimit:
		return MLE, ending
	case run.OutputLimit:
		return OLE, ending
	}
	// An allocation that is refused outright never shows in the resident size.
	if language.RanOutOfMemory(result.Stderr) {
		return MLE, "asked for more memory than it could have"
	}
	return RE, ending
}

// warnAbout says where a real judge may treat a solution otherwise than this run did.
func (j *Jury) warnAbout(solution *Solution, t trial, limits run.Limits) {
	if solution.Invented || solution.program.Submitted {
		return
	}
	if t.usedStreams {
		j.warn(j.streamsWarning(solution.Name, diag.Warning))
	}
	if solution.program.Language.Native && limits.Memory == j.spec.Limits.Memory && t.Reserved > limits.Memory && t.Succeeded() {
		j.warn(diag.Diagnostic{
			Level: diag.Warning, Code: "reserved-memory", Pos: diag.Pos{File: solution.Name},
			Message: fmt.Sprintf("this reserves more than %s of memory but touches less, and only what it touches counts here", diag.LimitSize(limits.Memory)),
			Hint:    "a judge that limits address space would refuse it; make its arrays smaller",
		})
	}
	if stack := solution.program.Stack(t.Result); 0 < stack && stack < j.spec.Limits.Memory {
		j.warn(diag.Diagnostic{
			Level: diag.Warning, Code: "small-stack",
			Message: fmt.Sprintf("this system allows a stack of only %s, below the memory limit of %s", diag.LimitSize(stack), diag.LimitSize(j.spec.Limits.Memory)),
			Hint:    "deep recursion may crash here and pass on the judge; on Linux, see ulimit -Hs",
		})
	}
	if !t.Confined && runtime.GOOS == "linux" {
		j.warn(diag.Diagnostic{
			Level: diag.Note, Code: "not-confined",
			Message: "this kernel has no Landlock, so solutions can read and write your files",
		})
	}
}

func (j *Jury) streamsWarning(name string, level diag.Level) diag.Diagnostic {
	return diag.Diagnostic{
		Level: level, Code: "standard-streams", Pos: diag.Pos{File: name},
		Message: fmt.Sprintf("this uses the standard streams, but the judge wants %[1]s.in and %[1]s.out and would refuse it", j.spec.Files),
		Hint:    "it is accepted here either way; open the two files before you submit it",
	}
}

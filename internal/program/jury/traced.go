package jury

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/probe"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
)

// Traced is a program with a probe in it. Its runs are quick and say what it did, but they only
// guide a search: verdicts come from the ordinary build. It is safe for concurrent use, and must be closed.
type Traced struct {
	*probe.Program
	jury     *Jury
	confined bool
	args     []string
	variant  int

	mu   sync.Mutex
	idle []*tracingBox
}

type tracingBox struct {
	run.Party
	traces *probe.File
}

// Glimpse is a run of a traced program. One that did not succeed has no trace.
type Glimpse struct {
	Trace  *probe.Trace
	Output []byte
	CPU    time.Duration
}

// Trace builds a solution with a probe. It gives nil, and a note, if that cannot be done.
func (j *Jury) Trace(ctx context.Context, source compile.Source) (*Traced, error) {
	return j.trace(ctx, graded(source), true)
}

// Draft builds a solution quickly, for many runs on small inputs. Its traces are empty. If the source
// does not compile that way, it gives only the complaint.
func (j *Jury) Draft(ctx context.Context, source compile.Source) (draft *Traced, complaint string, err error) {
	return j.draft(ctx, graded(source))
}

func (j *Jury) draft(ctx context.Context, source compile.Source) (*Traced, string, error) {
	program, complaint, err := probe.Build(ctx, j.compiler, source, probe.Blind)
	if program == nil {
		return nil, complaint, err
	}
	return &Traced{Program: program, jury: j, confined: true}, "", nil
}

// Variant gives the same program with another value of probe.VariantName. It is closed apart.
func (t *Traced) Variant(variant int) *Traced {
	return &Traced{Program: t.Program, jury: t.jury, confined: t.confined, args: t.args, variant: variant}
}

// TraceReference is Trace for the first reference. A built-in one gives nil.
func (j *Jury) TraceReference(ctx context.Context) (*Traced, error) {
	path := j.spec.References[0].Path
	if path == "" {
		return nil, nil
	}
	source, err := j.ownSource("reference", path)
	if err != nil {
		return nil, err
	}
	return j.trace(ctx, source, false)
}

func (j *Jury) trace(ctx context.Context, source compile.Source, confined bool) (*Traced, error) {
	program, whyNot, err := probe.Build(ctx, j.compiler, source, probe.Watching)
	if whyNot != "" {
		j.warn(diag.Diagnostic{
			Level: diag.Note, Code: "no-feedback", Pos: diag.Pos{File: source.Name},
			Message: "the search cannot see inside this program, since " + whyNot,
		})
	}
	if program == nil {
		return nil, err
	}
	return &Traced{Program: program, jury: j, confined: confined}, nil
}

// Run runs the program on one input, under the spec's limits but for the time. The answer is for an interactor.
func (t *Traced) Run(ctx context.Context, input, answer []byte, within time.Duration) (Glimpse, error) {
	box, err := t.box()
	if err != nil {
		return Glimpse{}, err
	}
	defer t.release(box)
	party := box.Party
	party.Command.Limits.CPU, party.Command.Limits.Wall = within, 2*within+time.Second
	result, err := t.jury.procedure().run(ctx, contestant{Party: party, watched: true}, input, answer)
	glimpse := Glimpse{box.traces.Take(), result.Output, result.CPU}
	if !result.Succeeded() || result.ruling != nil {
		glimpse.Trace = nil
	}
	return glimpse, err
}

func (t *Traced) release(box *tracingBox) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.idle = append(t.idle, box)
}

func (t *Traced) box() (*tracingBox, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if last := len(t.idle) - 1; last >= 0 {
		box := t.idle[last]
		t.idle = t.idle[:last]
		return box, nil
	}
	box, err := t.jury.runner.Box(t.confined)
	if err != nil {
		return nil, err
	}
	traces, err := probe.NewFile(box.Dir)
	if err != nil {
		box.Release()
		return nil, err
	}
	limits := t.jury.ownLimits()
	if t.confined {
		limits = solutionLimits(t.jury.spec.Limits)
	}
	command := t.Command(limits, t.confined, t.args...)
	command.Env, command.Resident, command.Observer = run.SetEnv(command.Env, append(t.Env(t.variant), traces.Variable())...), true, nil
	return &tracingBox{run.Party{Box: box, Command: command}, traces}, nil
}

// Close ends the program's resident copies. No run may be under way. A later run starts another.
func (t *Traced) Close() error {
	if t == nil {
		return nil
	}
	var err error
	for _, box := range t.idle {
		err = errors.Join(err, box.traces.Close())
		box.Box.Release()
	}
	t.idle = nil
	return err
}

// Accepts reports whether an output is right. It spares the checker one that is the answer itself.
func (j *Jury) Accepts(ctx context.Context, input, output, answer []byte) (bool, error) {
	if bytes.Equal(output, answer) {
		return true, nil
	}
	ruling, err := j.rule(ctx, output, Test{Input: input, Answer: answer})
	return ruling.Accepted, err
}

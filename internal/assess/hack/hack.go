// Package hack searches for a valid input that breaks a solution, and shrinks it. It knows the
// problem only through its spec.
//
// A search divides its time among strategies (strategy.go). Some draw inputs blindly, from tiny to
// the largest (maker.go, recipe.go), with numbers and words from the sources (clues.go). Some go on
// from the inputs with the most time or memory (records.go). The rest are steered by probes inside
// both programs (probes.go): package guide edits small inputs, and rehearsals look for slow ones
// (rehearse.go).
//
// The search opens with a fixed order of mostly small inputs, so that an easy mistake gives the
// same hack on any machine. Then each worker takes the strategy that is furthest behind its share
// (search.go), and plays a turn of it (turn.go). Only the ordinary builds give verdicts (target.go),
// and a timeout counts only once it has been repeated with nothing else running.
//
// The first failure ends the search. It is drawn again at smaller sizes, shrunk by edits while
// it keeps its verdict, and run once more under the spec's limits (reduce.go).
package hack

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/setter/setter/internal/assess/guide"
	"github.com/setter/setter/internal/assess/mutant"
	"github.com/setter/setter/internal/input/edit"
	"github.com/setter/setter/internal/input/generator"
	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/problem/spec/amend"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/program/probe"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
)

// Hacker attacks the solutions of one problem.
type Hacker struct {
	spec    *spec.Spec
	jury    *jury.Jury
	workers *pool.Pool
	editor  *edit.Editor
	reader  *reader.Reader
	// within, if set, is the subtask that every input must meet.
	within *spec.Subtask
}

// New refuses a spec that lacks what a search needs.
func New(s *spec.Spec, j *jury.Jury, workers *pool.Pool) (*Hacker, error) {
	switch {
	case s.Kind.TakesOutputs():
		return nil, diag.Fail(diag.Request, "output-only", s.KindPos, "contestants hand in outputs for these very tests, so no other input can break a solution").
			Hint("to search for the faults of a program, hack it with a copy of the spec that has no kind")
	case s.Format == nil:
		return nil, diag.Fail(diag.Request, "no-input", diag.Pos{File: s.Path}, "the spec does not describe its input, so none can be made").
			Hint("add the input and constraints blocks")
	case len(s.References) == 0:
		return nil, diag.Fail(diag.Request, "no-reference", diag.Pos{File: s.Path}, "the spec has no reference to compare a solution with").
			Hint("add a line such as reference: solution.cpp")
	}
	return &Hacker{s, j, workers, edit.New(s.Format), reader.New(s.Format), nil}, nil
}

// Within gives a hacker that keeps to the constraints of a subtask.
func (h *Hacker) Within(subtask *spec.Subtask) *Hacker {
	narrowed := *h
	narrowed.within, narrowed.editor = subtask, edit.New(h.spec.Format.With(subtask.Rules...))
	return &narrowed
}

// Options steer one search.
type Options struct {
	// Budget covers compiling, searching and shrinking. Compiling is charged for at most half.
	Budget time.Duration
	// Seed fixes the unguided inputs.
	Seed uint64
	// From, if set, is tried first. The search goes on only if the solution passes it.
	From *edit.Input
	// Slowest looks for the input that takes the most time, and does not shrink it.
	Slowest bool
	// Sanitize also counts a memory error or undefined behaviour as a failure.
	Sanitize bool
	// WholeTimeout keeps a timeout as it was found, since shrinking takes away its margin.
	WholeTimeout bool
	// Seeds are small inputs to guide the search from, beside those that it draws.
	Seeds []edit.Input
	// Faulted, if set, is told of each input on which one of the jury's programs fails, and the
	// search goes on. It is called from any goroutine.
	Faulted func(*Fault)
	// Found, if set, is told of a failure before it is shrunk.
	Found func(*Trial)

	// mostFaults, if set, ends the search at a fault once the faults are that many more than the answers.
	mostFaults int64
}

// Trial is a solution's run on one valid input.
type Trial struct {
	edit.Input
	jury.Outcome
	// Answer is the reference's.
	Answer []byte
	// Origin says how the input was made.
	Origin string
	// Defect is what a sanitizer met, whatever the verdict.
	Defect *jury.Defect

	recipe   recipe
	settings *settings
	traces   [guide.Programs]*probe.Trace
	run      *guide.Run
}

// AsRequest gives a test that asks the generator for what it was asked, if it drew this very input.
// It has no name yet.
func (t *Trial) AsRequest() (test amend.Test, ok bool) {
	how := t.settings
	if how == nil {
		return test, false
	}
	if how.subtask != nil {
		test.Subtask = how.subtask.Name
	}
	test.Request = &amend.Request{Size: how.size, Shape: how.shapeSet().String(), Where: slices.Concat(how.sizes, how.values)}
	return test, true
}

// symptom says how a trial failed, and is empty if it passed. Shrinking keeps the symptom.
func (t *Trial) symptom() string {
	switch {
	case t.Verdict != jury.AC:
		return string(t.Verdict)
	case t.Defect != nil:
		return fmt.Sprint(t.Defect.Kind, t.Defect.Pos)
	}
	return ""
}

// Result is what a search found.
type Result struct {
	// Limit is the time limit in the solution's language.
	Limit time.Duration
	// Hack is the smallest failure, or nil if the solution never failed. Its verdict is AC if only
	// a sanitizer objects.
	Hack *Trial
	// First is the hack before it was shrunk, and Minimal says that no single edit makes it smaller.
	First   *Trial
	Minimal bool
	// Slowest and Hungriest took the most time and memory. They are nil if nothing was run.
	Slowest, Hungriest *Trial
	// SlowRequests are the few slowest trials that a request can ask for, slowest first.
	SlowRequests []*Trial
	// Tried counts the different inputs that were run, by kind.
	Tried []Count
	// Shapes is the number of different shapes among them, and LargestBytes their largest size.
	Shapes, LargestBytes int
	// Exhausted says that the search ended early, since it could make no new input.
	Exhausted bool
	// FoundAfter and Elapsed count from the start of the budget.
	FoundAfter, Elapsed time.Duration
	// Fault, if set, is an input on which one of the jury's programs failed on the way to the hack.
	Fault *Fault
	// Findings are what else the setter should know.
	Findings []diag.Diagnostic
}

// Count is the number of inputs of one kind.
type Count struct {
	Kind   string `json:"kind"`
	Inputs int    `json:"inputs"`
}

// Inputs is the number of inputs that were tried before shrinking.
func (r *Result) Inputs() (total int) {
	for _, count := range r.Tried {
		total += count.Inputs
	}
	return total
}

// Fault is the failure of one of the jury's own programs on a valid input.
type Fault struct {
	*diag.Failure
	Input []byte
}

// Unwrap gives the failure.
func (f *Fault) Unwrap() error { return f.Failure }

// Searching and shrinking must end by these percentages of the budget. The rest is for the
// runs that confirm the hack.
const searchPercent, shrinkPercent = 88, 96

// Hack compiles a solution, and searches for a small input that breaks it. Options.Faulted is told of the
// first fault of the jury alone, which is the error if no hack is found.
func (h *Hacker) Hack(ctx context.Context, source compile.Source, options Options) (*Result, error) {
	start := time.Now()
	solution, err := h.Compile(ctx, source)
	if err != nil {
		return nil, err
	}
	if latest := time.Now().Add(-options.Budget / 2); start.Before(latest) {
		start = latest
	}
	// A reference that fails on a corner of the constraints can still judge the rest.
	var first atomic.Pointer[Fault]
	tell := options.Faulted
	options.Faulted = func(fault *Fault) {
		if first.CompareAndSwap(nil, fault) && tell != nil {
			tell(fault)
		}
	}
	options.mostFaults = mostFaults
	result, err := h.Attack(ctx, solution, source, start, options)
	switch {
	case err != nil:
		return nil, err
	case first.Load() != nil && result.Hack == nil:
		return nil, first.Load()
	case result.Inputs() == 0:
		return nil, h.nothingRan(result)
	}
	result.Fault = first.Load()
	return result, nil
}

// mostFaults is how many more inputs may fail the jury than it has judged, before it is taken to be broken.
const mostFaults = 20

// nothingRan explains a search that tried nothing, which must not look like a pass.
func (h *Hacker) nothingRan(result *Result) error {
	if len(result.Findings) > 0 {
		failure := diag.Fail(diag.Request, "no-inputs", diag.Pos{File: h.spec.Path}, "the solution could not be tried on any input").
			Hint("give a valid input to start from, with --from or in the spec's tests")
		failure.Diagnostics = append(failure.Diagnostics, result.Findings...)
		return failure
	}
	g, err := generator.New(h.spec, generator.Request{Size: "small"})
	if err == nil {
		_, err = g.Draw(0)
	}
	return cmp.Or(err, error(diag.Fail(diag.Request, "budget", diag.Pos{}, "the budget ended before one input was run").Hint("raise --budget")))
}

// Compile compiles a solution and the jury's programs. A source that does not compile is an error.
func (h *Hacker) Compile(ctx context.Context, source compile.Source) (solution *jury.Solution, err error) {
	var both errgroup.Group
	both.SetLimit(h.workers.Size())
	both.Go(func() error { return h.jury.Prepare(ctx) })
	both.Go(func() (err error) {
		solution, err = h.jury.Compile(ctx, source)
		return err
	})
	if err := both.Wait(); err != nil {
		return nil, err
	}
	if solution.CompileError != "" {
		return nil, diag.Fail(diag.Request, "compile-error", diag.Pos{File: source.Name}, "this does not compile, so there is nothing to run").
			Detail(jury.Excerpt([]byte(solution.CompileError)))
	}
	return solution, nil
}

// Attack is Hack for a solution that is compiled already, with a budget that counts from start.
func (h *Hacker) Attack(ctx context.Context, solution *jury.Solution, source compile.Source, start time.Time, options Options) (*Result, error) {
	t := &target{Hacker: h, solution: solution, source: source, maxWait: options.Budget / 4, faulted: options.Faulted, mostFaults: options.mostFaults}
	if options.Sanitize {
		var err error
		if t.sanitized, err = h.jury.Sanitize(ctx, source); err != nil {
			return nil, err
		}
	}
	// A case that the solution forgot shows only in a right one's source, if the spec has any.
	right, _ := mutant.Original(h.spec)
	s := newSearch(t, h.newInputMaker(source, right), options)
	s.result.Limit = solution.TimeLimit(h.spec.Limits.Time)
	if solution.Invented {
		s.maker.spareHashes()
	}
	deadline := func(percent int) time.Time { return start.Add(options.Budget / 100 * time.Duration(percent)) }

	found, err := s.find(ctx, deadline(searchPercent))
	if err != nil {
		return nil, err
	}
	result := s.summary()
	result.FoundAfter = time.Since(start)
	if found != nil {
		result.Hack, result.First = found, found
		if options.Found != nil {
			options.Found(found)
		}
		if !options.Slowest && (!options.WholeTimeout || found.Verdict != jury.TLE) {
			err = s.reduce(ctx, deadline(shrinkPercent), result)
		}
		if err == nil {
			err = s.crossCheck(ctx, result.Hack)
		}
	}
	result.Elapsed = time.Since(start)
	return result, err
}

package jury

import (
	"cmp"
	"context"

	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// Answer gives the first reference's answer, once the others have agreed with it. Data is the
// parsed input; if it is nil and a built-in needs it, the input is parsed here.
//
// In an interactive problem, the answer is what the interactor wrote to its output file while
// it accepted the reference. With several passes, it is the last one's.
func (j *Jury) Answer(ctx context.Context, input []byte, data *notation.Data) ([]byte, error) {
	references := j.spec.References
	if len(references) == 0 {
		return nil, diag.Fail(diag.Request, "no-reference", diag.Pos{File: j.spec.Path}, "the spec has no reference, so there are no answers").
			Hint("add a line such as reference: solution.cpp")
	}
	var answer []byte
	for i, reference := range references {
		var err error
		if reference.Builtin != "" && data == nil {
			if data, err = j.parse(input); err != nil {
				return nil, err
			}
		}
		outcome, err := j.runReference(ctx, reference, input, data, answer)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			answer = outcome.Output
		} else if err := j.crossCheck(ctx, reference, input, outcome.Output, answer); err != nil {
			return nil, err
		}
	}
	return answer, nil
}

// FirstAnswer is Answer without the cross-check, for a search that tries many inputs and keeps
// one. The spec must have a reference, and data must be the parsed input.
func (j *Jury) FirstAnswer(ctx context.Context, input []byte, data *notation.Data) ([]byte, error) {
	outcome, err := j.FirstRun(ctx, input, data)
	return outcome.Output, err
}

// FirstRun is FirstAnswer with the time and the memory that a program took. A built-in takes none.
func (j *Jury) FirstRun(ctx context.Context, input []byte, data *notation.Data) (Outcome, error) {
	return j.runReference(ctx, j.spec.References[0], input, data, nil)
}

// runReference runs one reference. An interactor is given the first reference's answer, if there is one yet.
func (j *Jury) runReference(ctx context.Context, reference spec.Program, input []byte, data *notation.Data, first []byte) (Outcome, error) {
	if reference.Builtin != "" {
		answer, err := j.builtinAnswer(reference, data)
		return Outcome{Verdict: AC, Output: answer}, err
	}
	t, err := j.runReferenceProgram(ctx, reference.Path, input, first)
	return Outcome{Verdict: AC, CPU: t.CPU, Wall: t.Wall, Memory: t.Memory, Output: t.Output}, err
}

func (j *Jury) parse(input []byte) (*notation.Data, error) {
	result := j.reader().Bytes(input, reader.Options{Keep: true, Lenient: true})
	if !result.Valid() {
		return nil, &diag.Failure{Blame: diag.Data, Diagnostics: result.Findings}
	}
	return result.Data, nil
}

func (j *Jury) builtinAnswer(reference spec.Program, data *notation.Data) ([]byte, error) {
	solver, err := j.builtins.Get(context.Background(), reference.Builtin, func() (*Builtin, error) {
		return FindBuiltin(reference.Builtin, reference.Pos, j.spec.Format, j.spec.AnyBoard)
	})
	if err != nil {
		return nil, err
	}
	return solver.Answer(data)
}

func (j *Jury) runReferenceProgram(ctx context.Context, path string, input, answer []byte) (trial, error) {
	program, err := j.program(ctx, "reference", path)
	if err != nil {
		return trial{}, err
	}
	limits := j.ownLimits()
	t, err := j.try(ctx, program, limits, false, input, answer)
	switch {
	case err != nil:
		return trial{}, err
	case t.ruling != nil && t.ruling.Share == 0:
		return trial{}, j.fault("reference", path, "is rejected by the "+j.umpire().role+": "+t.ruling.Message, t.Result)
	case !t.Succeeded():
		return trial{}, j.fault("reference", path, t.Ending(limits), t.Result)
	}
	if t.ruling != nil && t.ruling.Share < 1 {
		j.warn(diag.Diagnostic{
			Level: diag.Warning, Code: "partial-reference", Pos: diag.Pos{File: j.spec.Locate(path)},
			Message: "the reference earns only part of some test's points", Hint: "setter judge shows which",
		})
	}
	if t.usedStreams {
		j.warn(j.streamsWarning(j.spec.Locate(path), diag.Note))
	}
	return t, nil
}

func (j *Jury) crossCheck(ctx context.Context, other spec.Program, input, output, answer []byte) error {
	ruling, err := j.rule(ctx, output, Test{Input: input, Answer: answer})
	if err != nil || ruling.Accepted {
		return err
	}
	name := func(p spec.Program) string { return cmp.Or(p.Path, "builtin:"+p.Builtin) }
	return diag.Fail(diag.Data, "references-disagree", other.Pos, "the reference %s disagrees with %s: %s", name(other), name(j.spec.References[0]), ruling.Message).
		Hint("one of them is wrong; if several answers are right, the spec needs a checker")
}

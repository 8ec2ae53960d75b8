// Package jury runs a problem's own programs, and judges solutions with them.
package jury

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
)

// Options are a jury's surroundings.
type Options struct {
	// Cache keeps compiled programs. It may be nil.
	Cache *cache.Cache
	// Warn, if set, is told once of each thing that the setter should know about this machine or
	// about a program. It is never called twice at once.
	Warn func(diag.Diagnostic)
}

// Jury is a problem's references, validator, generators, checker and interactor. Each is
// compiled when it is first needed, so a spec with only built-ins starts no process. A Jury is
// safe for concurrent use.
//
// A fault of one of these programs is an error, with the program's standard error as its
// detail, and never a verdict.
type Jury struct {
	spec     *spec.Spec
	options  Options
	runner   run.Runner
	compiler *compile.Compiler
	sources  pool.Lazy[string, compile.Source]
	programs pool.Lazy[[2]string, *compile.Program]
	builtins pool.Lazy[string, *Builtin]
	reader   func() *reader.Reader

	mu     sync.Mutex
	warned map[diag.Diagnostic]bool
	// overruns counts, for each role, the runs that went over a limit.
	overruns map[string]int
}

// New gives the jury of a problem. It must be closed.
func New(s *spec.Spec, options Options) *Jury {
	j := &Jury{spec: s, options: options, warned: map[diag.Diagnostic]bool{}, overruns: map[string]int{}}
	j.compiler = compile.New(s, &j.runner, options.Cache)
	j.reader = sync.OnceValue(func() *reader.Reader { return reader.New(s.Format) })
	return j
}

// Close removes the compiled programs and ends the processes that ran them.
func (j *Jury) Close() error { return j.runner.Close() }

// Prepare compiles the programs that judging needs, so that no later call waits for a compiler.
func (j *Jury) Prepare(ctx context.Context) error {
	s := j.spec
	programs := [][2]string{{"checker", s.Checker.Path}}
	for _, reference := range s.References {
		programs = append(programs, [2]string{"reference", reference.Path})
	}
	if s.Validator != nil {
		programs = append(programs, [2]string{"validator", s.Validator.Path})
	}
	if s.Interactor != nil {
		programs = append(programs, [2]string{"interactor", s.Interactor.Path})
	}
	for _, p := range programs {
		if role, path := p[0], p[1]; path != "" {
			if _, err := j.program(ctx, role, path); err != nil {
				return err
			}
		}
	}
	return nil
}

// Source reads a program that the spec names. The file is read once, so a fingerprint and a
// run agree even if it is edited between them.
func (j *Jury) Source(path string) (compile.Source, error) {
	return j.sources.Get(context.Background(), path, func() (compile.Source, error) { return compile.SpecSource(j.spec, path) })
}

// Fingerprint changes whenever Answer, Validate or Check might give another result for the
// same input and the same notation. It compiles nothing.
func (j *Jury) Fingerprint(ctx context.Context) (string, error) {
	s := j.spec
	parts := []string{string(s.Protocol), s.Files, fmt.Sprint(s.Limits, s.Checker.Tolerance, len(s.References), s.Partial, s.Passes)}
	programs := append([]spec.Program{{Builtin: s.Checker.Builtin, Path: s.Checker.Path}}, s.References...)
	for _, optional := range []*spec.Program{s.Validator, s.Interactor} {
		programs = append(programs, *cmp.Or(optional, &spec.Program{}))
	}
	for i, program := range programs {
		part, role := program.Builtin, ""
		if 0 < i && i <= len(s.References) {
			role = "reference"
		}
		if program.Path != "" {
			var err error
			if part, err = j.fingerprint(ctx, role, program.Path); err != nil {
				return "", err
			}
		}
		parts = append(parts, part)
	}
	return cache.Sum(parts...).String(), nil
}

// ownSource reads one of the jury's own programs, which may use data files.
func (j *Jury) ownSource(role, path string) (compile.Source, error) {
	source, err := j.Source(path)
	source.WithData, source.Graded, source.Stack = true, role == "reference", j.ownLimits().Stack
	return source, err
}

// graded marks a source as a solution.
func graded(source compile.Source) compile.Source {
	source.Graded = true
	return source
}

func (j *Jury) fingerprint(ctx context.Context, role, path string) (string, error) {
	source, err := j.ownSource(role, path)
	if err != nil {
		return "", err
	}
	key, err := j.compiler.Fingerprint(ctx, source)
	return key.String(), err
}

// program compiles one of the jury's own programs. The role names it in messages.
func (j *Jury) program(ctx context.Context, role, path string) (*compile.Program, error) {
	return j.programs.Get(ctx, [2]string{role, path}, func() (*compile.Program, error) {
		source, err := j.ownSource(role, path)
		if err != nil {
			return nil, err
		}
		p, err := j.compile(ctx, source)
		if err == nil && p.CompileError != "" {
			return nil, diag.Fail(diag.Data, "compile-error", diag.Pos{File: source.Name}, "the %s does not compile", role).Detail(Excerpt([]byte(p.CompileError)))
		}
		return p, err
	})
}

func (j *Jury) compile(ctx context.Context, source compile.Source) (*compile.Program, error) {
	p, err := j.compiler.Compile(ctx, source)
	if err == nil && p.Standard != "" {
		j.warn(diag.Diagnostic{
			Level: diag.Note, Code: "standard", Pos: diag.Pos{File: source.Name},
			Message: "this does not compile as C++17, so it was compiled with -std=" + p.Standard,
			Hint:    fmt.Sprintf("to hold every program to one standard, write languages: {cpp: {flags: -std=%s}}", p.Standard),
		})
	}
	return p, err
}

// ownLimits are those of the jury's programs, which need not be fast but must end.
func (j *Jury) ownLimits() run.Limits {
	limits := j.spec.Limits
	cpu := max(10*limits.Time, 10*time.Second)
	return run.Limits{CPU: cpu, Wall: cpu + time.Second, Memory: max(4*limits.Memory, 2<<30), Stack: max(limits.Memory, 256<<20), Output: limits.Output}
}

// fault is the error for one of the jury's programs that did not end as it should.
func (j *Jury) fault(role, path, ending string, result run.Result) *diag.Failure {
	if result.Exceeded != run.NoLimit {
		j.mu.Lock()
		j.overruns[role]++
		j.mu.Unlock()
	}
	return diag.Fail(diag.Data, role+"-failed", diag.Pos{File: j.spec.Locate(path)}, "the %s %s", role, ending).Detail(Excerpt(result.Stderr))
}

// KeepsOverrunning reports whether the program in a role, such as "checker", has gone over a limit
// more than once. One that never ends would cost that limit on every further run.
func (j *Jury) KeepsOverrunning(role string) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.overruns[role] > 1
}

func (j *Jury) warn(d diag.Diagnostic) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.options.Warn != nil && !j.warned[d] {
		j.warned[d] = true
		j.options.Warn(d)
	}
}

// Excerpt shortens what a program wrote to a screenful, keeping both ends.
func Excerpt(text []byte) string {
	const head, tail, width = 14, 10, 240
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	if left := len(lines) - head - tail; left > 1 {
		lines = append(append(lines[:head:head], fmt.Sprintf("[%d lines left out]", left)), lines[len(lines)-tail:]...)
	}
	for i, line := range lines {
		lines[i] = diag.Shorten(strings.TrimRight(line, "\r"), width)
	}
	return strings.Join(lines, "\n")
}

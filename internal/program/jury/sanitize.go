package jury

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
)

// undefinedChecks leave out what right solutions do and every judge's compiler allows: shifting
// bits into the sign, unaligned loads, arrays of length 0, and a null pointer with a length of 0.
const undefinedChecks = "-fsanitize=bounds,signed-integer-overflow,shift-exponent,integer-divide-by-zero,float-cast-overflow,null,builtin,return,unreachable"

// sanitizerOptions keep a report short enough to survive in a run's standard error, and turn off
// the checks for what does no harm in a contest. Looking for a use after return makes deep
// recursion quadratic.
const sanitizerOptions = "exitcode=86:print_summary=1:allow_addr2line=1:color=never:stack_trace_format='    #%n %L'"

var sanitizerEnv = []string{
	"UBSAN_OPTIONS=" + sanitizerOptions + ":print_stacktrace=1:report_error_type=1",
	"ASAN_OPTIONS=" + sanitizerOptions + ":handle_abort=1:handle_sigill=1:print_legend=0:malloc_context_size=12:quarantine_size_mb=64" +
		":detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0:detect_stack_use_after_return=0" +
		":allocator_may_return_null=1:verify_asan_link_order=0",
}

// sanitizerExit is the exit code after a report, as sanitizerOptions set it.
const sanitizerExit = 86

// Sanitized is a C or C++ solution, built so that it stops at a memory error or at undefined
// behaviour. It is safe for concurrent use.
type Sanitized struct {
	jury      *Jury
	solution  *Solution
	toolchain *compile.Toolchain
	// trapping says that the build has no sanitizer library, so a failed check only kills it.
	trapping   bool
	unfinished atomic.Int64
}

// Sanitize builds a source with sanitizers. Where that cannot be done it gives nil, and a note
// through Options.Warn.
func (j *Jury) Sanitize(ctx context.Context, source compile.Source) (*Sanitized, error) {
	note := func(code, message, detail string) {
		j.warn(diag.Diagnostic{Level: diag.Note, Code: code, Pos: diag.Pos{File: source.Name}, Message: message, Detail: Excerpt([]byte(detail))})
	}
	toolchain, err := j.Toolchain(ctx, source)
	if err != nil {
		return nil, err
	}
	if name := toolchain.Language.Name; name != language.C && name != language.CPP {
		note("not-sanitized", "this is not checked by sanitizers, which are for C and C++", "")
		return nil, nil
	}
	s := &Sanitized{jury: j, toolchain: toolchain}
	if err := s.build(ctx, source, "-fsanitize=address", "-fno-sanitize-recover=all", "-D_GLIBCXX_SANITIZE_VECTOR"); err != nil {
		return nil, err
	}
	complaint := s.solution.CompileError
	if complaint == "" {
		return s, nil
	}
	s.trapping = true
	if err := s.build(ctx, source, "-fsanitize-undefined-trap-on-error"); err != nil {
		return nil, err
	}
	if s.solution.CompileError != "" {
		note("not-sanitized", "this is not checked, since it does not compile with sanitizers", complaint)
		return nil, nil
	}
	note("partly-sanitized", "AddressSanitizer cannot be had, so this is checked for undefined behaviour and bad indices but not for bad pointers", complaint)
	return s, nil
}

func (s *Sanitized) build(ctx context.Context, source compile.Source, flags ...string) (err error) {
	// The library's debug mode would find more, but makes a binary search take linear time.
	checks := strings.Fields("-g -fno-omit-frame-pointer -fno-optimize-sibling-calls -U_FORTIFY_SOURCE " +
		"-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG " + undefinedChecks)
	if s.toolchain.Clang {
		checks = append(checks, "-O0") // At -O1 it folds some faults away, and merges the lines of others.
	} else {
		checks = append(checks, "-O1", "-fsanitize=bounds-strict") // Strict covers an array that ends a struct.
	}
	source.Flags = slices.Concat(source.Flags, checks, flags)
	s.solution, err = s.jury.CompileInstrumented(ctx, source)
	return err
}

// Run runs the solution on one input, confined, and gives the defect that stopped it, or nil.
// The output is not checked. The answer is for an interactor, and may be nil.
func (s *Sanitized) Run(ctx context.Context, input, answer []byte) (*Defect, error) {
	defect, _, err := s.RunWithin(ctx, input, answer, 0)
	return defect, err
}

// RunWithin is Run with a limit on CPU time, if that is not 0. It also reports whether the
// program came to a normal end.
func (s *Sanitized) RunWithin(ctx context.Context, input, answer []byte, cpu time.Duration) (defect *Defect, finished bool, err error) {
	result, err := s.jury.RunInstrumented(ctx, s.solution, input, answer, Instruments{Env: sanitizerEnv, CPU: cpu})
	if err != nil || result.Succeeded() {
		return nil, err == nil, err
	}
	if defect = s.defect(result); defect == nil {
		s.unfinished.Add(1)
	}
	return defect, false, nil
}

// Unfinished counts the runs that found no defect but did not reach their end either, as when
// they went over a limit.
func (s *Sanitized) Unfinished() int { return int(s.unfinished.Load()) }

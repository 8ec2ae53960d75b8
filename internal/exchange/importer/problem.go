package importer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/testfiles"
)

// problem is what a package says, in the spec's terms. Each judge's file fills one in.
type problem struct {
	set   *testfiles.Set
	title string
	// files is the stem of the input and output files, if solutions use files.
	files string
	// times (in milliseconds) and memories (in bytes) hold every limit stated for a test.
	times, memories []float64
	output          float64

	// Programs are paths in the new folder; the checker may be a built-in's name.
	checker, interactor, validator, main string
	protocol                             spec.Protocol
	solutions                            []solution
	validatorArgs, checkerArgs           []string
	// dialects has the language that the package states for a source, in its own words.
	dialects map[*testfiles.File]string
	// kattisTests has the settings of each test of a Kattis package.
	kattisTests map[*test]kattisArguments
	kind
	// isOurs says that pack wrote the package's programs, so that nothing about them need be guessed.
	isOurs bool

	tests    []*test
	subtasks []*subtask
	// copies maps a path in the new folder to the file that goes there.
	copies map[string]*testfiles.File
	// read holds the files whose meaning the spec has, and others gives all that are no part of a test.
	read   map[*testfiles.File]bool
	others func() []*testfiles.File
	// unlisted holds, by reason, the solutions that are copied and not used. originals are such folders of statements.
	unlisted  map[string][]string
	originals []string
	// constants replace their {{names}} in every copy, and dialogues end every statement.
	constants map[string]string
	dialogues []string
	findings  []diag.Diagnostic
}

// test is a test of the package, or the command that makes one that it lacks.
type test struct {
	name   string
	sample bool
	source *testfiles.Test
	run    []string
	// args are the validator's. shown has, for each side, what contestants see in place of the file.
	args  []string
	shown [2]*string
	// sums is set once the files have been read for it.
	sums *content
}

const megabyte = 1 << 20

func newProblem(set *testfiles.Set) *problem {
	p := &problem{
		set: set, copies: map[string]*testfiles.File{}, read: map[*testfiles.File]bool{}, others: sync.OnceValue(set.Others),
		unlisted: map[string][]string{}, dialects: map[*testfiles.File]string{},
		kind: kind{graders: map[string][]string{}, timeFactors: map[string]float64{}},
	}
	for _, t := range set.Tests {
		p.tests = append(p.tests, &test{name: t.Name, sample: t.Sample, source: t})
	}
	return p
}

// byInput finds tests by their input files.
func (p *problem) byInput() map[*testfiles.File]*test {
	index := map[*testfiles.File]*test{}
	for _, t := range p.tests {
		if t.source != nil {
			index[t.source.Input] = t
		}
	}
	return index
}

// warnLost warns of something in the package that the spec does not say.
func (p *problem) warnLost(format string, args ...any) {
	p.tell(diag.Warning, "not-carried", format, args...)
}

// noteAssumed notes a choice made where the package is silent.
func (p *problem) noteAssumed(format string, args ...any) {
	p.tell(diag.Note, "assumed", format, args...)
}

func (p *problem) tell(level diag.Level, code, format string, args ...any) {
	found := diag.Diagnostic{Level: level, Code: code, Message: fmt.Sprintf(format, args...)}
	if !slices.Contains(p.findings, found) {
		p.findings = append(p.findings, found)
	}
}

// limit settles on one limit for all tests, in the range that a spec allows; 0 means none.
func (p *problem) limit(what string, stated []float64, least, most float64, show func(int64) string) int64 {
	if len(stated) == 0 {
		return 0
	}
	largest := slices.Max(stated)
	if !(least <= largest && largest <= most) {
		p.warnLost("the %s limit is not between %s and %s, so the spec has the default", what, show(int64(least)), show(int64(most)))
		return 0
	}
	limit := int64(math.Ceil(largest - 1e-6))
	if slices.Min(stated) != largest {
		p.warnLost("the %s limit differs between tests; the spec has one for all, the largest: %s", what, show(limit))
	}
	return limit
}

func showTime(milliseconds int64) string {
	if milliseconds%1000 == 0 {
		return fmt.Sprint(milliseconds/1000, "s")
	}
	return fmt.Sprint(milliseconds, "ms")
}

// setFiles takes the names of a solution's input and output files.
func (p *problem) setFiles(input, output string) {
	stem, ok := strings.CutSuffix(input, ".in")
	switch {
	case (input == "" || input == "stdin") && (output == "" || output == "stdout"):
	case ok && output == stem+".out" && spec.PortableName(stem) == stem && !strings.HasSuffix(stem, ".in") && !strings.HasSuffix(stem, ".out"):
		p.files = stem
	default:
		p.warnLost("solutions read %q and write %q; a spec can only say NAME.in and NAME.out, so it has the standard streams", input, output)
	}
}

// uniqueNames hands out names that differ in more than letter case, and that mean nothing
// special in a glob.
type uniqueNames map[string]bool

func (taken uniqueNames) take(wanted string) string {
	wanted = strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '.' {
			return r
		}
		return '-'
	}, diag.Shorten(wanted, 60)), "-")
	wanted = cmp.Or(wanted, "unnamed")
	name := wanted
	for k := 2; taken[strings.ToLower(name)]; k++ {
		name = fmt.Sprint(wanted, "-", k)
	}
	taken[strings.ToLower(name)] = true
	return name
}

// oneLine makes a package's text fit a key that takes one line.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, ""), func(r rune) bool {
		return r == ' ' || unicode.IsControl(r) || r == '\u2028' || r == '\u2029'
	}), " ")
}

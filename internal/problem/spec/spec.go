// Package spec loads a problem's YAML spec.
package spec

import (
	"io/fs"
	"slices"
	"time"

	"github.com/setter/setter/internal/problem/boardio"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/shape"
	"github.com/setter/setter/internal/support/diag"
)

// Spec is a loaded and checked problem. It never changes once it is loaded.
type Spec struct {
	// Path names the spec file in messages.
	Path string
	// Dir is the folder that the spec's paths are relative to. It is empty for a shipped
	// problem, whose files are only in FS.
	Dir string
	// FS holds the spec's folder.
	FS fs.FS

	Version     int
	Name, Title string
	Seed        uint64
	Limits      Limits
	// Files is the stem of the judge's input and output files; empty for standard streams.
	Files string

	// Input and Constraints are the two blocks as written. Format is nil if the spec has
	// neither, as an imported one may not.
	Input, Constraints diag.Snippet
	Format             *notation.Format
	// Want is the statement's promise about the answer, if it makes one.
	Want *notation.Want
	// AnyBoard is nil if the spec has no board block. Board is nil too if the input gives none of its cells.
	AnyBoard, Board *boardio.Binding

	// Kind is the kind of problem, and KindPos the key that chose it, if one did.
	Kind    Kind
	KindPos diag.Pos
	// Partial lets the checker or the interactor give a share of a test's points.
	Partial bool
	// Passes is the most times that a solution runs on one test.
	Passes                int
	PartialPos, PassesPos diag.Pos
	Graders               []Grader

	References []Program
	Validator  *Program
	// Interactor is set if the kind is Interactive.
	Interactor *Program
	Checker    Checker
	Protocol   Protocol
	Languages  []Language
	// ValidatorArgs are the validator's arguments, unless a subtask or a test has its own.
	// CheckerArgs follow the usual arguments of the checker or the interactor.
	ValidatorArgs, CheckerArgs []string

	Subtasks  []*Subtask
	Tests     []*Test
	Solutions []Solution
	Defaults  Defaults
	// Attachments are the further files that contestants get.
	Attachments []Mention

	// Definition spells out the keys that every test depends on, for cache keys.
	Definition string
	// Warnings are what the loader accepted but doubts.
	Warnings []diag.Diagnostic

	// text is the file as UTF-8, for quoting.
	text string
}

// Mention is a path as a spec writes it, with its place.
type Mention struct {
	Path string
	Pos  diag.Pos
}

// SamplesOnly gives a copy whose tests are the samples that a statement can show or name, with no subtasks.
func (s *Spec) SamplesOnly() *Spec {
	only := *s
	only.Subtasks = nil
	only.Tests = slices.DeleteFunc(slices.Clone(s.Tests), func(t *Test) bool { return !t.Handout && (!t.Sample || !s.ShowsSamples()) })
	// Without its subtasks, a sample would be validated with the wrong arguments. One that is drawn
	// depends on what the validator refuses, so only the whole spec is sure to give the same.
	if slices.ContainsFunc(s.Subtasks, func(subtask *Subtask) bool { return subtask.ValidatorArgs != nil }) {
		if slices.ContainsFunc(only.Tests, func(t *Test) bool { return t.Input == nil && t.File == "" }) {
			return s
		}
		only.Validator = nil
	}
	return &only
}

// ShowsSamples reports whether a statement can show the samples. Where a solution does not turn
// the test's input into its answer, only what the setter gives in its place will do.
func (s *Spec) ShowsSamples() bool {
	return s.ChecksOutput() || !slices.ContainsFunc(s.Tests, func(t *Test) bool { return t.Sample && !t.Handout && (t.Shown.Input == nil || t.Shown.Output == nil) })
}

// Limits are what a solution may use on one test. Memory and Output are in bytes.
type Limits struct {
	Time           time.Duration
	Memory, Output int64
}

// Program is a built-in solver's name or the path of a source file; exactly one is set.
type Program struct {
	Builtin, Path string
	Pos           diag.Pos
}

// Checker is a built-in comparison, or a source file if Path is set.
type Checker struct {
	// Builtin is "tokens", "lines", "exact", "caseless", "yesno" or "float".
	Builtin   string
	Tolerance float64
	// Caseless lets the words among the numbers of "float" be in any case.
	Caseless bool
	Path     string
	Pos      diag.Pos
}

// Protocol says how validators, checkers and interactors are called.
type Protocol string

// The protocols.
const (
	Testlib Protocol = "testlib"
	Kattis  Protocol = "kattis"
)

// Language adds a language, or overrides the parts of a known one that it sets.
type Language struct {
	Name       string
	Extensions []string
	// Compile and Run are command lines with placeholders; Flags are added to Compile.
	Compile, Run, Flags []string
	// TimeFactor multiplies the time limit of its solutions; 0 means that none is stated.
	TimeFactor float64
	Pos        diag.Pos
}

// Subtask is a scored group of tests.
type Subtask struct {
	Name  string
	Score int
	// Sum scores by test, and Min by the least share of any test. Otherwise the subtask is all or nothing.
	Sum, Min bool
	Where    diag.Snippet
	Rules    []*notation.Rule
	// Want is its further promise about the answer, or nil.
	Want *notation.Want
	// Tests (names or globs) and Depends (subtask names) state membership outright.
	Tests, Depends []string
	// Count is exactly how many default tests it gets, if Counted is set.
	Count   int
	Counted bool
	// ValidatorArgs are what the validator is told of a test that counts here.
	ValidatorArgs []string
	Pos           diag.Pos
}

// Scoring gives the subtask's rule as a spec writes it.
func (s *Subtask) Scoring() string {
	switch {
	case s.Sum:
		return "sum"
	case s.Min:
		return "min"
	}
	return "all"
}

// Test is one entry of the tests list. It is inline if Input is set, else from File or
// Run if one is set, else generated.
type Test struct {
	Name string
	// Label is what the test's seeds come from: its name if it was given one, else what it
	// asks for, so that its place in the list never matters.
	Label string
	// Unnamed means that the loader made Name up.
	Unnamed bool
	// Handout marks a large sample, which is given as files and counts towards no subtask. Sample is then set too.
	Sample, Handout bool
	Subtask         *Subtask
	// Count is at least 1.
	Count int

	// Input and Output end in a newline, unless they are empty.
	Input, Output *diag.Snippet
	File          string
	Run           []string
	runAsSplit    []string

	// Shown is what contestants see of a sample, where that is not the test itself.
	Shown Shown
	// ValidatorArgs replace those of the spec and its subtasks.
	ValidatorArgs []string

	// Rules are those of Where alone; AllRules adds the subtask's.
	Where diag.Snippet
	Rules []*notation.Rule
	// Size is "max", "random", "small" or "min".
	Size string
	// SizeOmitted means that Size is "max" only by default.
	SizeOmitted bool
	// Shapes has one set for each test to make; it is empty for the default shape.
	Shapes   []shape.Set
	Want     *notation.Want
	Maximize bool
	Pos      diag.Pos
}

// Shown holds the texts that stand in for a sample's input and answer. Either may be nil.
type Shown struct{ Input, Output *diag.Snippet }

// Generated reports whether the test is made from the spec itself.
func (t *Test) Generated() bool { return t.Input == nil && t.File == "" && t.Run == nil }

// AllRules gives what the test must meet beyond the spec's constraints.
func (t *Test) AllRules() []*notation.Rule {
	if t.Subtask == nil {
		return t.Rules
	}
	return slices.Concat(t.Subtask.Rules, t.Rules)
}

// Verdicts lists those that a solution may be expected to get.
func Verdicts() []string { return []string{"AC", "PC", "WA", "TLE", "MLE", "OLE", "RE", "CE"} }

// Solution is a contestant's program with the result that the setter expects.
type Solution struct {
	Path string
	// Verdicts lists the verdicts allowed, unless Passes is set.
	Verdicts []string
	// Passes lists exactly the subtasks that the solution passes; it is nil if not stated.
	Passes []string
	// Score, if set, is the range of its total. Any verdict but CE is then allowed.
	Score *ScoreRange
	Pos   diag.Pos
}

// ScoreRange includes both its ends.
type ScoreRange struct{ Least, Most float64 }

// Allows reports whether a verdict is among those listed. An output that is partly right is a wrong one too.
func (s *Solution) Allows(verdict string) bool {
	return slices.Contains(s.Verdicts, verdict) || verdict == "PC" && slices.Contains(s.Verdicts, "WA")
}

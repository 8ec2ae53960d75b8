package pack

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
)

// This file holds what the three forms of the ICPC package share.

type icpcLimits struct {
	Time       float64 `yaml:"time_limit,omitempty"`
	Resolution float64 `yaml:"time_resolution,omitempty"`
	Memory     int     `yaml:"memory"`
	Output     int     `yaml:"output"`
	Passes     int     `yaml:"validation_passes,omitempty"`
}

func (b *bundle) icpcLimits() icpcLimits {
	limits := icpcLimits{Memory: b.memoryMB(), Output: b.outputMB()}
	if b.HasPasses() {
		limits.Passes = b.Passes
	}
	return limits
}

// icpcTypes gives the problem's types in the format's words. A pass-fail batch problem has none.
func (b *bundle) icpcTypes() (types []string) {
	for _, t := range []struct {
		word string
		is   bool
	}{{"scoring", b.isScored()}, {"interactive", b.Kind == spec.Interactive}, {"multi-pass", b.HasPasses()}, {"submit-answer", b.Kind == spec.OutputOnly}} {
		if t.is {
			types = append(types, t.word)
		}
	}
	return types
}

// icpcLanguages has the format's code for each language that it calls otherwise.
var icpcLanguages = map[string]string{language.Python: "python3"}

// addIncluded adds the graders as the files that the format copies over each solution, and gives
// the codes of their languages. A program that imports the solution gets the name that a judge starts from.
func (b *bundle) addIncluded(pythonMain string) (codes []string) {
	for _, g := range b.graders(language.C, language.CPP, language.Go, language.Java, language.Python, language.Rust) {
		switch {
		case g.class != "" && g.class != "Main":
			b.leaveGraderOut(g.Language, "the format runs the class Main")
			continue
		case g.Name == language.Python:
			g.sources[0].Name = pythonMain
		case g.module != "":
			g.sources[0].Name = "main" + g.Endings[0]
		}
		codes = append(codes, cmp.Or(icpcLanguages[g.Name], g.Name))
		b.addFiles("include/"+codes[len(codes)-1], g.files()...)
		if g.module != "" {
			b.step("Tell contestants to name a %s solution %s.", g.Title(), g.module)
		}
	}
	if b.Graders != nil && codes == nil {
		b.refuse(b.Graders[0].Pos, "the format runs the class Main").Hint = "rename the grader's class"
	}
	return codes
}

func icpcHost() host {
	return host{Target: adapter.Target{Convention: adapter.Kattis}, testlib: testlibBeside, python: true, anyLanguage: true, folder: true, standard: 20}
}

// uuid depends only on the problem's name and seed, so that packing again updates the same problem.
func (b *bundle) uuid() string {
	sum := sha1.Sum(fmt.Appendf(nil, "setter %s %d", b.Name, b.Seed))
	sum[6], sum[8] = sum[6]&0x0f|0x50, sum[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

// defaultValidatorFlags gives the flags with which the format's own output validator means the
// same as the spec's checker on these answers, if there are such. Otherwise it gives the spec's own.
func (b *bundle) defaultValidatorFlags() (flags []string, ok bool) {
	switch {
	case b.comparesWith("caseless"):
		return nil, true
	case b.comparesWith("tokens"):
		return []string{"case_sensitive"}, true
	case b.comparesWith("exact"):
		return []string{"case_sensitive", "space_change_sensitive"}, true
	case b.comparesWith("yesno") && !b.survey().words:
		return nil, true
	case b.comparesWith("float") && !b.survey().integers:
		// With an integer in an answer, it would let that be nearly right too.
		b.note("own-comparison", "the default output validator is used, which unlike `float` also reads +0.5 and 00.5 as numbers")
		if !b.Checker.Caseless {
			flags = []string{"case_sensitive"}
		}
		return append(flags, "float_tolerance", decimal(b.Checker.Tolerance)), true
	}
	return b.CheckerArgs, false
}

func (b *bundle) addICPCTests(folder string, tests []*test) {
	for _, t := range tests {
		b.addTest(t, b.icpcStem(folder, t), ".ans")
	}
	if len(tests) > 0 {
		b.folders = append(b.folders, testFolder{folder, tests})
	}
}

func (b *bundle) icpcStem(folder string, t *test) string {
	return folder + "/" + padded(t.Number, len(b.tests))
}

// testFolder is a folder under data, with the tests that lie in it.
type testFolder struct {
	name  string
	tests []*test
}

// validatorCalls gives the arguments with which the setter's validator has accepted a test.
func (b *bundle) validatorCalls(t *test) [][]string {
	// The home comes first, since its folder is where the test is sure to be.
	subtasks := t.Subtasks
	if t.Home != nil {
		subtasks = append([]*spec.Subtask{t.Home}, subtasks...)
	}
	return b.ValidatorCalls(t.Entry, subtasks)
}

// secret gives the tests of a problem without scores: all but the samples, unless they are all that there is.
func (b *bundle) secret() []*test {
	if len(b.samples) == len(b.tests) {
		return b.tests
	}
	return scored(b.tests)
}

// addSamples adds the samples, with the dialogues that the statement gives for them, and the attachments.
func (b *bundle) addSamples(d *statement.Document) {
	b.attach("attachments")
	b.addICPCTests("data/sample", b.samples)
	for i, t := range b.samples {
		if i < len(d.Interactions) {
			b.addText(b.icpcStem("data/sample", t)+".interaction", d.Interactions[i])
		} else if !b.ShowsSamples() {
			b.warn("no-interaction", diag.Pos{}, "contestants will see the jury's files of sample %s, not a dialogue", t.Name).
				Hint = "give it a code block tagged `interaction` in the statement"
		}
	}
	const large = 100 * mebibyte
	if big := slices.DeleteFunc(slices.Clone(b.tests), func(t *test) bool { return max(t.input.Weight, t.answer.Weight) <= large }); len(big) > 0 {
		b.warn("over-cap", diag.Pos{}, "%s has a file above 100 MB, which the format's verifier warns of", named(big))
	}
}

// groupFolder names a group so that text order is the groups' order.
func groupFolder(g *group, groups []*group) string {
	return "secret/" + strings.TrimSuffix(padded(1+slices.Index(groups, g), len(groups))+"-"+slug(g.name, "-", ""), "-")
}

// ownValidator is the name of the setter's input validator in the package.
const ownValidator = "extra"

// addInputValidators adds the derived validator, and the setter's if it can be given its arguments.
func (b *bundle) addInputValidators(withOwn bool) {
	derived, err := b.derivedValidator(true, false)
	if b.fail(err); derived != nil {
		b.add("input_validators/derived/validator.cpp", zipfile.Bytes(derived))
	}
	if b.Validator != nil && withOwn {
		b.addProgram(b.adaptProgram(icpcHost(), adapter.Validator, *b.Validator, nil), "input_validators/"+ownValidator+"/validator")
	} else if derived == nil {
		b.warn("no-validator", diag.Pos{}, "the format demands an input validator, and the spec has nothing to make one from").Hint = "give it input and constraints"
	}
}

// wrapAsPackage puts everything in the folder that the format names the problem by.
func (b *bundle) wrapAsPackage() {
	b.entries = under(b.id(), b.entries)
	if b.id() != b.Name {
		b.step("Rename the zip to %s.zip, after the folder in it.", b.id())
	}
	b.step("Add the authors and the licence to problem.yaml.")
}

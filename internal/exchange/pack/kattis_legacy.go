package pack

import (
	"fmt"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

type legacyProblem struct {
	Name       quotedText `yaml:"name"`
	UUID       string     `yaml:"uuid"`
	Type       string     `yaml:"type,omitempty"`
	Validation string     `yaml:"validation,omitempty"`
	Flags      string     `yaml:"validator_flags,omitempty"`
	Limits     icpcLimits `yaml:"limits"`
}

// kattisLegacy is the problem package format that problemtools reads. It has no dependencies,
// so tests are repeated, and no time limit, which it derives from the accepted solutions.
func kattisLegacy(b *bundle) {
	documents := b.documents(statement.Apart, true)
	for _, d := range documents {
		language, _, _ := strings.Cut(d.Language, "-")
		if name := "problem." + language + ".tex"; !b.has("problem_statement/" + name) {
			b.addTeX(d, "problem_statement", name, d.TeX())
		} else {
			b.note("one-statement", "the format has one statement in %q, so another lies beside the zip, as %s", language, b.statementBeside(d))
		}
	}
	problem := b.addLegacy(documents[0])
	if b.adaptsShares {
		problem.Validation += " score"
	}
	if b.isScored() {
		b.addLegacyGroups(b.repeated())
	}
	b.addText("problem.yaml", b.yaml(problem)+"# time_limit: "+decimal(b.seconds())+"\n")
	if codes := b.addIncluded("main.py"); codes != nil {
		b.step("Ask for the problem to take only these languages: %s.", strings.Join(codes, ", "))
	}
	b.addInputValidators(b.addLegacyValidatorFlags())
	b.addSubmissions(b.legacyFiling, nil)
	b.demandRightSolution()
	b.warn("no-time-limit", diag.Pos{}, "the format has no key for the time limit, so the judge derives one from the accepted solutions")
	b.wrapAsPackage()
	b.step("Check the folder with problemtools: verifyproblem %s", b.id())
	b.step("Ask for a time limit of %s s when the problem is installed.", decimal(b.seconds()))
}

// addLegacy adds the output validator and all tests that are in no group, and gives problem.yaml.
func (b *bundle) addLegacy(d *statement.Document) legacyProblem {
	b.streamsOnly()
	problem := legacyProblem{Name: quotedText(d.Title), UUID: b.uuid(), Limits: b.icpcLimits()}
	flags, isDefault := b.defaultValidatorFlags()
	if problem.Flags = strings.Join(flags, " "); !survivesSplitting(flags) {
		b.refuse(diag.Pos{}, "the format splits the output validator's arguments at every space, which would change checker_args")
	}
	if !isDefault {
		p := b.checkerOrInteractor(icpcHost())
		b.addProgram(p, fmt.Sprintf("output_validators/%s/%[1]s", p.role))
		if problem.Validation = "custom"; b.Kind == spec.Interactive {
			problem.Validation = "custom interactive"
		}
	}
	b.addSamples(d)
	if differing := b.shownDifferently(len(d.Interactions)); len(differing) > 0 {
		b.warn("sample-not-shown", diag.Pos{}, "the format has one form of a sample, so contestants get the files of %s, not what the spec shows", named(differing)).
			Hint = "if those are for the jury alone, make the test no sample and write its text in the statement"
	}
	if b.isScored() {
		problem.Type = "scoring"
	} else {
		b.addICPCTests("data/secret", b.secret())
	}
	return problem
}

func survivesSplitting(args []string) bool {
	return slices.Equal(args, strings.Fields(strings.Join(args, " ")))
}

// addLegacyValidatorFlags gives each folder the arguments with which the setter's validator
// accepts all its tests. It reports false if a folder has none such.
func (b *bundle) addLegacyValidatorFlags() bool {
	flags := make([][]string, len(b.folders))
	for i, folder := range b.folders {
		common := b.validatorCalls(folder.tests[0])
		for _, t := range folder.tests {
			calls := b.validatorCalls(t)
			common = slices.DeleteFunc(common, func(args []string) bool {
				return !survivesSplitting(args) || !slices.ContainsFunc(calls, func(other []string) bool { return slices.Equal(other, args) })
			})
		}
		if len(common) == 0 {
			b.warn("program-left-out", b.Validator.Pos, "the validator is left out: the format has one line of arguments for a folder, and none suits all of %s", folder.name)
			return false
		}
		flags[i] = common[0]
	}
	for i, folder := range b.folders {
		if flags[i] != nil {
			b.appendText(folder.name+"/testdata.yaml", b.yaml(map[string]quotedText{"input_validator_flags": quotedText(strings.Join(flags[i], " "))}))
		}
	}
	return true
}

// legacyFolder is the settings of a folder under data. Each is what an accepted test earns, and most the whole folder.
type legacyFolder struct {
	name, onReject, flags string
	each, most            int
	args                  []string
}

func (b *bundle) addLegacyFolder(f legacyFolder, tests ...*test) {
	text := fmt.Sprintf("on_reject: %s\ngrader_flags: %s\naccept_score: %d\nrange: 0 %d\n", f.onReject, f.flags, f.each, f.most)
	if f.args != nil {
		text += "output_validator_flags: " + strings.Join(f.args, " ") + "\n"
	}
	b.addText(f.name+"/testdata.yaml", text)
	b.addICPCTests(f.name, tests)
}

// addLegacyTop adds the settings of the folders above the groups, with the flags by which those add up.
func (b *bundle) addLegacyTop(groups []*group, sampleFlags, sumFlags string) {
	score, _ := total(groups)
	b.checkStatedPoints(groups, (*group).worth)
	b.addLegacyFolder(legacyFolder{"data", "continue", "ignore_sample", 0, score, nil})
	b.addLegacyFolder(legacyFolder{"data/sample", "continue", sampleFlags, 0, 0, b.shareArguments(&group{shares: true}, 0, true)})
	b.addLegacyFolder(legacyFolder{"data/secret", "continue", sumFlags, 0, score, nil})
}

func (b *bundle) addLegacyGroups(groups []*group) {
	const partly = "first_error accept_if_any_accepted"
	b.addLegacyTop(groups, "first_error", partly)
	for _, g := range groups {
		folder := "data/" + groupFolder(g, groups)
		lesser := len(g.tests) - g.score%len(g.tests)
		switch args := b.shareArguments(g, g.worth(0), true); {
		case !g.sum:
			b.addLegacyFolder(legacyFolder{folder, "break", "min", g.score, g.score, args}, g.tests...)
		case lesser == len(g.tests):
			b.addLegacyFolder(legacyFolder{folder, "continue", partly, g.points(0), g.score, args}, g.tests...)
		default:
			// The tests of a folder are all worth the same, so those worth a point more go apart.
			b.addLegacyFolder(legacyFolder{folder, "continue", partly, 0, g.score, nil})
			for extra, tests := range [][]*test{g.tests[:lesser], g.tests[lesser:]} {
				each := g.points(0) + extra
				inner := folder + "/" + padded(each, g.points(0)+1) + "-each"
				b.addLegacyFolder(legacyFolder{inner, "continue", partly, each, each * len(tests), b.shareArguments(g, float64(each), true)}, tests...)
			}
		}
	}
}

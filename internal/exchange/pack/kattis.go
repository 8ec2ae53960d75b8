package pack

import (
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

type kattisProblem struct {
	Version   string                `yaml:"problem_format_version"`
	Type      any                   `yaml:"type"`
	Name      map[string]quotedText `yaml:"name"`
	UUID      string                `yaml:"uuid"`
	Limits    icpcLimits            `yaml:"limits"`
	Languages []string              `yaml:"languages,flow,omitempty"`
}

type kattisGroup struct {
	MaxScore    *int     `yaml:"max_score,omitempty"`
	Aggregation string   `yaml:"score_aggregation,omitempty"`
	RequirePass []string `yaml:"require_pass,flow,omitempty"`
	Args        []string `yaml:"output_validator_args,flow,omitempty"`
}

// kattis is the 2025-09 problem package format. BAPCtools, its only verifier, knows nothing of
// the format's scores, so a problem with subtasks is also packed without them.
func kattis(b *bundle) {
	kattisPackage(b)
	switch {
	case b.Kind == spec.OutputOnly:
		b.step("The format does not say how outputs are handed in, and no verifier takes such a problem: ask the judge's keepers.")
	case b.isScored():
		b.addUnscored(kattisPackage)
		b.step("BAPCtools refuses any problem with scores. For it, or for an ICPC-style contest, take %s: the same without subtasks.", b.secondName)
	default:
		b.step("Check the folder with BAPCtools: bt all")
	}
	if b.Graders != nil {
		b.step("BAPCtools does not read include/, so it cannot run the solutions.")
	}
}

func kattisPackage(b *bundle) {
	b.streamsOnly()
	problem := kattisProblem{
		Version: "2025-09", Type: "pass-fail", Name: map[string]quotedText{}, UUID: b.uuid(),
		Limits: b.icpcLimits(), Languages: b.addIncluded("__main__.py"),
	}
	problem.Limits.Time = b.seconds()
	for _, step := range []int{1, 10, 100} { // the limit must be a multiple of the resolution
		if ms := b.milliseconds(); ms%1000 != 0 && ms%step == 0 {
			problem.Limits.Resolution = float64(step) / 1000
		}
	}
	if types := b.icpcTypes(); len(types) == 1 {
		problem.Type = types[0]
	} else if types != nil {
		problem.Type = types
	}
	documents := kattisStatements(b)
	for _, d := range documents {
		problem.Name[d.Language] = quotedText(d.Title)
	}
	b.addText("problem.yaml", b.yaml(problem))

	flags, isDefault := b.defaultValidatorFlags()
	if !isDefault {
		b.addProgram(b.checkerOrInteractor(icpcHost()), "output_validator/validator")
	}
	b.addSamples(documents[0])
	kattisShown(b, documents[0])
	kattisGroups(b, flags)
	b.addInputValidators(true)
	kattisValidatorArgs(b)
	notes := map[string]submissionNote{}
	if b.addSubmissions(b.kattisFiling, notes); len(notes) > 0 {
		b.addText("submissions/submissions.yaml", b.yaml(notes))
	}
	b.demandRightSolution()
	b.wrapAsPackage()
}

// kattisStatements keeps to the languages that BAPCtools can typeset, since it fails on any
// other. If there is none, the format itself allows Markdown.
func kattisStatements(b *bundle) []*statement.Document {
	all := b.documents(statement.Apart, true)
	var packed, left []*statement.Document
	for _, d := range all {
		if slices.Contains(strings.Fields("da de en es fr id is nl"), d.Language) {
			packed = append(packed, d)
			b.addTeX(d, "statement", "problem."+d.Language+".tex", d.TeX())
		} else {
			left = append(left, d)
		}
	}
	for _, d := range left {
		if len(packed) > 0 {
			b.note("one-statement", "BAPCtools cannot typeset %q, so that statement lies beside the zip, as %s", d.Language, b.statementBeside(d))
			continue
		}
		b.addText("statement/problem."+d.Language+".md", d.Markdown(""))
		for _, picture := range d.Pictures {
			b.add("statement/"+picture.Name, zipfile.Bytes(picture.Data))
		}
		b.warn("no-statement", diag.Pos{}, "the statement in %q is packed as Markdown, which the format allows and BAPCtools does not read", d.Language).Hint = "add statement.en.md"
	}
	if len(packed) == 0 {
		return all
	}
	return packed
}

// kattisShown has contestants see and download what the spec shows of each sample, or the two
// sides of its dialogue, and not the jury's own files.
func kattisShown(b *bundle, d *statement.Document) {
	for i, t := range b.samples {
		stem := b.icpcStem("data/sample", t)
		if i < len(d.Interactions) {
			sides := map[byte]string{}
			for line := range strings.Lines(d.Interactions[i]) {
				sides[line[0]] += line[1:] // The lines between passes go to neither side.
			}
			b.addText(stem+".in.download", sides['<'])
			b.addText(stem+".ans.download", sides['>'])
			continue
		}
		for side, text := range []*diag.Snippet{t.shown().Input, t.shown().Output} {
			if name := stem + []string{".in", ".ans"}[side]; text != nil {
				b.addText(name+".statement", text.Text)
				b.addText(name+".download", text.Text)
			}
		}
	}
}

// kattisValidatorArgs gives each test the arguments of the setter's validator, if it has any.
func kattisValidatorArgs(b *bundle) {
	for _, folder := range b.folders {
		for _, t := range folder.tests {
			if args := b.validatorCalls(t)[0]; args != nil {
				b.addText(b.icpcStem(folder.name, t)+".yaml", b.yaml(map[string]map[string][]string{"input_validator_args": {ownValidator: args}}))
			}
		}
	}
}

func kattisGroups(b *bundle, flags []string) {
	settings := func(folder string, group kattisGroup) {
		if group.Args = slices.Concat(flags, group.Args); group.MaxScore != nil || len(group.Args) > 0 {
			b.addText("data/"+folder+"/test_group.yaml", b.yaml(group))
		}
	}
	if len(b.samples) > 0 {
		// The format ignores a sample's score.txt, and has no rule for its multiplier.
		settings("sample", kattisGroup{Args: b.shareArguments(&group{shares: true}, 0, true)})
	}
	if !b.isScored() {
		settings("secret", kattisGroup{})
		b.addICPCTests("data/secret", b.secret())
		return
	}
	// A group can only require one that is passed or failed as a whole.
	groups := b.inlined(b.linked(), func(need *group) bool { return need.sum || need.shares })
	worth := func(g *group, _ int) float64 {
		if g.sum {
			return float64(g.score) / float64(len(g.tests))
		}
		return float64(g.score)
	}
	b.checkStatedPoints(groups, worth)
	score, _ := total(groups)
	settings("secret", kattisGroup{MaxScore: &score, Aggregation: "sum"})
	for _, g := range groups {
		group := kattisGroup{MaxScore: &g.score, Aggregation: "pass-fail", Args: b.shareArguments(g, worth(g, 0), false)}
		if g.sum {
			group.Aggregation = "sum"
			b.sharesEvenly(g)
		} else if g.shares {
			group.Aggregation = "min"
		}
		tests := g.tests
		if b.listsEverySample(g) {
			tests, group.RequirePass = scored(tests), []string{"sample"}
		}
		for _, need := range g.needs {
			group.RequirePass = append(group.RequirePass, groupFolder(need, groups))
		}
		settings(groupFolder(g, groups), group)
		b.addICPCTests("data/"+groupFolder(g, groups), tests)
	}
}

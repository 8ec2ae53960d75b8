package pack

import (
	"fmt"
	"slices"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
)

type dmojConfig struct {
	OutputLimit int64        `yaml:"output_limit_length"`
	Checker     any          `yaml:"checker,omitempty"`
	Interactive *dmojProgram `yaml:"interactive,omitempty"`
	Grader      *dmojGrader  `yaml:"signature_grader,omitempty"`
	TestCases   []dmojCase   `yaml:"test_cases"`
}

type dmojProgram struct {
	Files    []string `yaml:"files,flow"`
	Language string   `yaml:"lang"`
	Type     string   `yaml:"type"`
	Args     string   `yaml:"args_format_string,omitempty"`
}

type dmojGrader struct {
	Entry     string     `yaml:"entry"`
	Header    quotedText `yaml:"header"`
	AllowMain bool       `yaml:"allow_main"`
}

var dmojLacks = map[features]string{
	outputs: "DMOJ takes one text for all tests, and no file for each",
	passes:  "DMOJ runs a solution once on a test, unless the problem has a Python grader of its own",
}

type dmojCase struct {
	In           string     `yaml:"in,omitempty"`
	Out          string     `yaml:"out,omitempty"`
	Points       *int       `yaml:"points,omitempty"`
	Dependencies []int      `yaml:"dependencies,flow,omitempty"`
	Batched      []dmojCase `yaml:"batched,omitempty"`
}

var dmojLanguages = map[string]string{language.CPP: "CPP17", language.Python: "PY3"}

// dmoj is a problem's folder: init.yml, with the tests beside it.
func dmoj(b *bundle) {
	b.streamsOnly()
	b.addNumbered()
	config := dmojConfig{OutputLimit: b.Limits.Output, TestCases: dmojCases(b)}
	switch {
	case b.comparesWith("exact") && !slices.ContainsFunc(b.tests, func(t *test) bool { return dmojWouldTidy(b, t) }):
		config.Checker = "identical"
	case b.comparesWith("exact"):
		b.refuse(b.Checker.Pos, "DMOJ gives every answer LF line ends and a last one, so `exact` would reject the reference").Hint = "use `checker: lines`"
	case b.useOwnComparison():
		config.Checker = "standard"
	default:
		p := b.checkerOrInteractor(host{Target: adapter.Target{Convention: adapter.DMOJ, ReadOnly: true}, testlib: testlibBeside, python: true})
		entry := &dmojProgram{Files: b.addProgram(p, string(p.role)), Language: dmojLanguages[p.language], Type: "testlib"}
		if b.takesShares() { // The type testlib has only whole points, and no share.
			entry.Type, entry.Args = "coci", "{input_file} {output_file} {answer_file}"
		}
		if p.role == adapter.Interactor {
			config.Interactive = entry
		} else {
			config.Checker = map[string]any{"name": "bridged", "args": entry}
		}
	}
	if g, found := b.oneGrader(language.CPP, language.C); found {
		if b.Kind == spec.Interactive {
			b.refuse(b.Graders[0].Pos, "DMOJ has a grader or an interactor, and not both").Hint = "let the grader play the interactor's part"
		}
		names := b.addFiles("", compile.File{Name: "grader" + g.Endings[0], Text: g.joined()}, b.oneHeader(g, nil))
		config.Grader = &dmojGrader{Entry: names[0], Header: quotedText(names[1]), AllowMain: true}
		b.step("Allow only %s on the site.", g.Title())
	}
	b.minimumsOnly()
	b.sharesOpenNeeds(everyGroup)
	b.addText("init.yml", b.yaml(config))
	b.step("Unzip %s into a folder of the judge's problem storage, named with the problem's code.", b.zipName())
	b.step("On the site, set the time limit to %s s and the memory limit to %d KB, and tick \"manually managed\".", decimal(b.seconds()), roundUp(b.Limits.Memory, 1024))
	if len(b.languages.Timed()) > 0 {
		b.step("Under language-specific limits, set %s.", b.timeLimitsInWords())
	}
	if b.isScored() {
		b.step("Tick \"allows partial points\".")
	}
	documents := b.documents(statement.Labelled, true)
	for i, d := range documents {
		documents[i] = d.WithBracketedFormulas()
	}
	b.pasteStatements(documents)
}

func dmojWouldTidy(b *bundle, t *test) bool {
	last := '\n'
	return b.containsPair(t.answer, func(_, r rune) bool {
		last = r
		return r == '\r'
	}) || last != '\n'
}

// dmojCases puts what scores nothing last, because a failure there makes DMOJ skip all that follows.
func dmojCases(b *bundle) []dmojCase {
	groups := split(b.linked())
	needed := func(g *group) bool {
		return slices.ContainsFunc(groups, func(other *group) bool { return slices.Contains(other.needs, g) })
	}
	var first, last, batches []*group
	for _, g := range b.withSamples(groups) {
		if g.score == 0 && !needed(g) {
			last = append(last, g)
		} else if first = append(first, g); g.score == 0 {
			b.warn("subtask-differs", g.pos, "a failure in %q, which is worth nothing, makes DMOJ skip every later test", g.name)
		}
	}
	var cases []dmojCase
	for _, g := range append(first, last...) {
		entry := dmojCase{Points: &g.score, Dependencies: positions(g, batches)}
		for _, t := range g.tests {
			entry.Batched = append(entry.Batched, dmojCase{In: fmt.Sprint(t.Number, ".in"), Out: fmt.Sprint(t.Number, ".out")})
		}
		if len(g.tests) == 1 && len(g.needs) == 0 && !needed(g) {
			entry.In, entry.Out, entry.Batched = entry.Batched[0].In, entry.Batched[0].Out, nil
		} else {
			batches = append(batches, g)
		}
		cases = append(cases, entry)
	}
	return cases
}

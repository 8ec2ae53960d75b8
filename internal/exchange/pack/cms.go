package pack

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
)

type cmsTask struct {
	Name            quotedText `yaml:"name"`
	Title           quotedText `yaml:"title"`
	TimeLimit       float64    `yaml:"time_limit"`
	MemoryLimit     int        `yaml:"memory_limit"`
	Infile          quotedText `yaml:"infile"`
	Outfile         quotedText `yaml:"outfile"`
	Inputs          int        `yaml:"n_input"`
	ScoreType       string     `yaml:"score_type"`
	Groups          [][2]int   `yaml:"score_type_parameters,flow"`
	Precision       int        `yaml:"score_precision,omitempty"`
	OutputOnly      bool       `yaml:"output_only,omitempty"`
	UserIO          string     `yaml:"user_io,omitempty"`
	PublicTestcases quotedText `yaml:"public_testcases"`
	TokenMode       string     `yaml:"token_mode"`
	PrimaryLanguage quotedText `yaml:"primary_language"`
}

var cmsLacks = map[features]string{passes: "the Italian format has no task in which one run of a solution follows another"}

// cms is a task folder in the Italian format. A subtask is a run of tests, so shared ones are repeated.
func cms(b *bundle) {
	d := b.oneDocument(statement.English, statement.Labelled, false)
	task := cmsTask{
		Name: quotedText(b.id()), Title: quotedText(d.Title), TimeLimit: b.seconds(), MemoryLimit: b.memoryMB(),
		ScoreType: "GroupMin", PublicTestcases: "all", TokenMode: "disabled", PrimaryLanguage: quotedText(strings.ReplaceAll(d.Language, "-", "_")),
	}
	if stem := b.files(); stem != "" {
		task.Infile, task.Outfile = quotedText(stem+".in"), quotedText(stem+".out")
	}
	if b.minimumsOnly(); b.takesShares() {
		task.Precision = 2
	}
	if b.Kind == spec.Interactive {
		task.UserIO = "std_io"
		b.add("sol/", nil) // The loader lists it, with or without a stub.
	}
	cmsGraders(b)
	for _, g := range b.withSamples(split(b.repeated())) {
		task.Groups = append(task.Groups, [2]int{g.score, len(g.tests)})
		for _, t := range g.tests {
			b.add(fmt.Sprintf("input/input%d.txt", task.Inputs), t.input)
			b.add(fmt.Sprintf("output/output%d.txt", task.Inputs), t.answer)
			task.Inputs++
		}
	}
	for i, sample := range b.sampleTexts() {
		if stem := "att/sample" + strconv.Itoa(i+1); b.ShowsSamples() {
			b.addText(stem+".in", sample.Input)
			b.addText(stem+".out", sample.Output)
		}
	}
	if task.OutputOnly = b.Kind == spec.OutputOnly; task.OutputOnly && task.Inputs > len(scored(b.tests)) {
		b.warn("repeated-tests", b.KindPos, "a test is repeated in each subtask that it counts in, so contestants hand in %d files for %d inputs", task.Inputs, len(scored(b.tests))).
			Hint = "let each subtask list its own tests"
	}
	b.addText("task.yaml", b.yaml(task))
	b.addTeX(d, "statement", "statement.tex", d.TeXPage())

	if b.attach("att"); b.addPDF("statement/statement.pdf", d, false) {
		b.step("Unzip %s.", b.zipName())
	} else {
		b.step("Unzip %s, and run xelatex statement.tex in %s/statement.", b.zipName(), b.id())
	}
	if !b.useOwnComparison() {
		p := b.checkerOrInteractor(host{Target: adapter.Target{Convention: adapter.CMS}, testlib: testlibBeside, python: true, alwaysShares: true, byHand: true})
		stem := "check/checker"
		if p.role == adapter.Interactor {
			stem = "check/manager"
			cmsCheckManager(b, p)
		}
		b.compileStep(p, "CMS silently does without a missing program, so in "+b.id(), b.addProgram(p, stem)[0], stem)
	}
	b.step("Run cmsImportTask %s", b.id())
	b.entries = under(b.id(), b.entries)
}

// cmsGraders adds one file for each language, which beside a manager is called a stub.
func cmsGraders(b *bundle) {
	stem := "grader"
	if b.Kind == spec.Interactive {
		stem = "stub"
	}
	for _, g := range b.graders(language.CPP, language.C, language.Python, language.Java) {
		switch {
		case g.Preprocessed:
			b.addFiles("sol", g.others...)
		case len(g.files()) > 1:
			b.leaveGraderOut(g.Language, "CMS takes one file")
			continue
		case g.module != "" && g.module != b.id()+g.Endings[0]:
			b.leaveGraderOut(g.Language, "CMS has a solution as the module "+b.id()+", and the grader imports another")
			continue
		case g.class != "" && g.class != stem:
			b.leaveGraderOut(g.Language, "CMS runs the class "+stem)
			continue
		}
		b.addFiles("sol", compile.File{Name: stem + g.Endings[0], Text: g.joined()})
	}
	if b.Graders != nil && !slices.ContainsFunc(b.entries, func(e zipfile.Entry) bool { return strings.HasPrefix(e.Name, "sol/"+stem+".") }) {
		b.refuse(b.Graders[0].Pos, "CMS can take none of the graders").Hint = "it runs one file, whose class is " + stem + " or which imports the module " + b.id()
	}
}

// cmsCheckManager refuses an interactor that reads the answer file, which a manager never gets.
func cmsCheckManager(b *bundle, p program) {
	reads := `\bans\s*\.|\(\s*ans\b|argv\[3\]`
	if b.Protocol == spec.Kattis {
		reads = `\bjudge_ans\b|argv\[2\]`
	}
	answered := slices.ContainsFunc(b.tests, func(t *test) bool { return t.answer.Weight > 0 })
	if answered && (regexp.MustCompile(reads).Match(p.code) || b.checksAfterInteractor() && regexp.MustCompile(reads).Match(b.gather(b.Checker.Path, testlibSupplied).code())) {
		b.refuse(b.Interactor.Pos, "this interactor, or the checker after it, reads the answer file, and CMS gives it only the input").Hint = "put all that it needs in the input, which solutions never see"
	}
}

package pack

import (
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
)

type syzojConfig struct {
	InputFile    quotedText     `yaml:"inputFile"`
	OutputFile   quotedText     `yaml:"outputFile"`
	UserOutput   quotedText     `yaml:"userOutput,omitempty"`
	Subtasks     []syzojSubtask `yaml:"subtasks"`
	SpecialJudge *syzojProgram  `yaml:"specialJudge,omitempty"`
	Interactor   *syzojProgram  `yaml:"interactor,omitempty"`
	Graders      []syzojGrader  `yaml:"extraSourceFiles,omitempty"`
}

type syzojGrader struct {
	Language string                  `yaml:"language"`
	Files    []map[string]quotedText `yaml:"files"`
}

type syzojSubtask struct {
	Score int    `yaml:"score"`
	Type  string `yaml:"type"`
	Cases []int  `yaml:"cases,flow"`
}

type syzojProgram struct {
	Language string `yaml:"language"`
	FileName string `yaml:"fileName"`
}

var syzojLanguages = map[string]string{language.CPP: "cpp17", language.Python: "python3"}

// syzoj is flat tests and data.yml. It has no dependencies, but a test may be named in several subtasks.
func syzoj(b *bundle) {
	b.addNumbered()
	config := syzojConfig{InputFile: "#.in", OutputFile: "#.out", Graders: syzojGraders(b)}
	b.minimumsOnly()
	for _, g := range b.withSamples(b.repeated()) {
		subtask := syzojSubtask{Score: g.score, Type: "min"}
		if g.sum {
			subtask.Type = "sum"
			b.sharesEvenly(g)
		}
		for _, t := range g.tests {
			subtask.Cases = append(subtask.Cases, t.Number)
		}
		config.Subtasks = append(config.Subtasks, subtask)
	}
	if !b.useOwnComparison() {
		p := b.checkerOrInteractor(host{Target: adapter.Target{Convention: adapter.SYZOJ}, python: true, alwaysShares: true})
		entry := &syzojProgram{Language: syzojLanguages[p.language], FileName: b.addProgram(p, string(p.role))[0]}
		if p.role == adapter.Interactor {
			config.Interactor = entry
			b.step("Set the problem's type to 交互 (interaction).")
		} else {
			config.SpecialJudge = entry
		}
	}
	if b.Kind == spec.OutputOnly {
		config.UserOutput = "#.out"
		b.setSecond("inputs", b.numberedInputs())
		b.step("Upload %s as the additional file. Contestants hand in one zip of 1.out, 2.out and so on.", b.secondName)
	}
	b.addText("data.yml", b.yaml(config))
	b.most.Unpacked = 200 * mebibyte
	b.limit(len(b.entries), 100, "there are %d files, and SYZOJ takes %d files by default")
	b.step("Upload %s as the test data, and set %s.", b.zipName(), b.limitsInWords())
	b.fileNamesStep()
	b.pasteStatements(b.documents(statement.Labelled, false))
}

// syzojGraders puts each grader into its header, since SYZOJ compiles one source.
func syzojGraders(b *bundle) (listed []syzojGrader) {
	dialects := map[string]string{language.CPP: "cpp cpp11 cpp17 cpp-noilinux cpp11-noilinux cpp11-clang cpp17-clang", language.C: "c c-noilinux"}
	for _, g := range b.graders(language.CPP, language.C) {
		header := b.oneHeader(g, g.joined())
		name := "grader-" + g.Name + ".h"
		b.addText(name, string(header.Text))
		for dialect := range strings.FieldsSeq(dialects[g.Name]) {
			listed = append(listed, syzojGrader{dialect, []map[string]quotedText{{"name": quotedText(name), "dest": quotedText(header.Name)}}})
		}
		if g.sources != nil {
			b.warn("grader-in-header", b.Graders[0].Pos, "the grader is packed inside %s, so a solution must include that, and cannot reuse the grader's own names", header.Name).
				Hint = "keep those in a namespace that nobody would choose"
		}
	}
	return listed
}

// sharesEvenly is for a judge that gives the tests of a subtask equal shares, whole or not.
func (b *bundle) sharesEvenly(g *group) {
	if g.score%len(g.tests) != 0 {
		b.note("even-shares", "the %d tests of %q share its %d points evenly, not in whole points", len(g.tests), g.name, g.score)
	}
}

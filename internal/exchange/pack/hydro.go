package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
)

type hydroConfig struct {
	Type        string             `yaml:"type"`
	SubType     string             `yaml:"subType,omitempty"`
	Passes      int                `yaml:"multi_pass,omitempty"`
	Time        string             `yaml:"time"`
	Memory      string             `yaml:"memory"`
	Filename    quotedText         `yaml:"filename,omitempty"`
	CheckerType string             `yaml:"checker_type,omitempty"`
	Checker     string             `yaml:"checker,omitempty"`
	Interactor  string             `yaml:"interactor,omitempty"`
	GraderFiles []string           `yaml:"user_extra_files,flow,omitempty"`
	TimeRates   map[string]float64 `yaml:"time_limit_rate,omitempty"`
	Subtasks    []hydroSubtask     `yaml:"subtasks"`
}

type hydroSubtask struct {
	ID    int         `yaml:"id"`
	Score int         `yaml:"score"`
	Type  string      `yaml:"type"`
	If    []int       `yaml:"if,flow,omitempty"`
	Cases []hydroCase `yaml:"cases"`
}

type hydroCase struct {
	// ID names the file that a contestant hands in.
	ID     int    `yaml:"id,omitempty"`
	Input  string `yaml:"input"`
	Output string `yaml:"output"`
	Score  int    `yaml:"score,omitempty"`
}

// hydro is flat tests and config.yaml, and a second zip that holds them as a whole problem.
func hydro(b *bundle) {
	b.addNumbered()
	config := hydroConfig{
		Type: "default", Time: fmt.Sprint(b.milliseconds(), "ms"), Memory: fmt.Sprint(b.memoryMB(), "m"),
		Filename: quotedText(b.files()), Subtasks: hydroSubtasks(b), GraderFiles: hydroGraders(b), TimeRates: hydroTimeRates(b),
	}
	b.minimumsOnly()
	b.roundsDown()
	if b.Kind == spec.OutputOnly {
		config.Type, config.SubType, config.Filename = "submit_answer", "multi", "#.out"
	}
	if b.HasPasses() {
		config.Passes = b.Passes
		b.limit(b.Passes, 20, "the problem has %d passes, and Hydro runs at most %d")
	}
	if !b.useOwnComparison("lines") {
		p := b.checkerOrInteractor(host{
			// Of an interactor, even silence is a wrong answer.
			Target:  adapter.Target{Convention: adapter.Testlib, SilentFault: b.Kind != spec.Interactive},
			testlib: testlibSupplied, python: true, anyLanguage: true, alwaysShares: true,
		})
		// The ending names one of Hydro's languages, and its py is /usr/bin/python, which may be Python 2 or missing.
		p.ending = cmp.Or(map[string]string{language.CPP: ".cc", language.Python: ".py.py3"}[p.language], p.ending)
		if name := b.addProgram(p, string(p.role))[0]; p.role == adapter.Interactor {
			config.Type, config.Interactor = "interactive", name
		} else {
			config.CheckerType, config.Checker = "testlib", name
		}
	}
	b.addText("config.yaml", b.yaml(config))

	documents := b.documents(statement.Tagged, false)
	whole := append(under("testdata", b.entries), textFile("problem.yaml", b.yaml(map[string]quotedText{"title": quotedText(documents[0].Title)})))
	files := len(b.entries)
	for _, d := range documents {
		name := "problem_" + strings.ReplaceAll(d.Language, "-", "_") + ".md"
		whole = append(whole, textFile(name, d.Markdown("file://")))
		for _, picture := range d.Pictures {
			whole, files = append(whole, zipfile.Entry{Name: "additional_file/" + picture.Name, Content: zipfile.Bytes(picture.Data)}), files+1
		}
	}
	attached := b.attachments("additional_file")
	if whole, files = append(whole, attached...), files+len(attached); b.Kind == spec.OutputOnly {
		whole, files = append(whole, under("additional_file", b.numberedInputs())...), files+len(scored(b.tests))
		b.step("Tell contestants to hand in one zip of 1.out, 2.out and so on, with no folder in it.")
	}
	b.setSecond("problem", under(b.id(), whole))

	cases := 0
	for _, subtask := range config.Subtasks {
		cases += len(subtask.Cases)
	}
	b.most.Unpacked = 256 * mebibyte
	b.limit(files, 99, "there are %d files, and Hydro takes %d files for a problem by default")
	b.limit(cases, 100, "there are %d cases, and Hydro judges %d by default")
	b.limit(roundUp(int64(cases*b.milliseconds()), 1000), 60, "the tests' time limits add up to %d s, and Hydro judges nothing above %d s by default")
	b.limit(b.memoryMB(), 512, "the memory limit is %d MB, and Hydro judges nothing above %d MB by default")
	b.step("For a new problem, give %s to Import From Hydro: it has the statement too.", b.secondName)
	b.step("For a problem that exists, upload %s as its test data.", b.zipName())
}

// hydroLanguages has, for each language, the keys that Hydro gives it by default.
var hydroLanguages = map[string]string{
	language.C: "c", language.CPP: "cc cc.cc98 cc.cc98o2 cc.cc11 cc.cc11o2 cc.cc14 cc.cc14o2 cc.cc17 cc.cc17o2 cc.cc20 cc.cc20o2",
	language.Python: "py py.py2 py.py3 py.pypy3", language.Java: "java", language.Go: "go", language.Rust: "rs",
}

func hydroTimeRates(b *bundle) map[string]float64 {
	rates := map[string]float64{}
	for _, l := range b.languages.Timed() {
		for key := range strings.FieldsSeq(cmp.Or(hydroLanguages[l.Name], l.Name)) {
			rates[key] = l.TimeFactor
		}
	}
	return rates
}

// hydroGraders adds the graders' files, with the script that Hydro then runs in place of any compiler.
func hydroGraders(b *bundle) (names []string) {
	script := "#!/bin/bash\n# setter grader\ncase $HYDRO_LANG in\n"
	for _, g := range b.graders(language.CPP, language.C, language.Python) {
		names = append(names, b.addFiles("", g.files()...)...)
		var words []string
		for _, file := range g.sources {
			words = append(words, shellWord(file.Name))
		}
		switch sources := strings.Join(words, " "); g.Name {
		case language.CPP:
			script += fmt.Sprintf("cc | cc.*) g++ -O2 -std=gnu++%d -DONLINE_JUDGE -I. -o foo foo.cc %s ;;\n", max(b.flagsOf(g.Language).standard, 17), sources)
		case language.C:
			script += "c | c.*) gcc -O2 -std=gnu11 -DONLINE_JUDGE -I. -o foo foo.c " + sources + " -lm ;;\n"
		default:
			script += fmt.Sprintf("py.py3 | py3) mkdir app && cp %s app && mv app/%s app/__main__.py && cp foo.py app/%s && python3 -m zipapp app -o foo ;;\n", sources, words[0], g.module)
		}
	}
	if names == nil {
		return nil
	}
	b.addText("compile.sh", script+"*) echo 'This problem has no grader for that language.' >&2 && exit 1 ;;\nesac\n")
	return append(slices.Compact(slices.Sorted(slices.Values(names))), "compile.sh")
}

func shellWord(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

// hydroSubtasks works round Hydro's reading of a score of 0 as "whatever is left of 100". When
// something is left, the tests that score nothing join the last subtask that does.
func hydroSubtasks(b *bundle) []hydroSubtask {
	groups := b.withSamples(b.linked())
	var strays []*test
	if score, _ := total(groups); 0 < score && score < 100 {
		worthless := func(g *group) bool { return g.score == 0 }
		groups = slices.DeleteFunc(b.inlined(groups, worthless), func(g *group) bool {
			if worthless(g) {
				strays = union(strays, g.tests)
			}
			return worthless(g)
		})
		for _, g := range groups {
			strays = slices.DeleteFunc(strays, func(t *test) bool { return slices.Contains(g.tests, t) })
		}
	}
	var subtasks []hydroSubtask
	for id, g := range groups {
		subtask := hydroSubtask{ID: id + 1, Score: g.score, Type: "min", If: positions(g, groups)}
		tests := g.tests
		if b.listsEverySample(g) && groups[0].onlyShows() { // which spares Hydro's caps on cases and time
			tests, subtask.If = scored(tests), append([]int{1}, subtask.If...)
		}
		for i, t := range tests {
			subtask.Cases = append(subtask.Cases, hydroFiles(b, t))
			// Hydro skips the cases of a minimum that is already 0, so those would never fail.
			if g.sum || g.score == 0 {
				subtask.Type, subtask.Cases[i].Score = "sum", g.points(i)
			}
		}
		if id == len(groups)-1 && len(strays) > 0 {
			for _, t := range strays {
				subtask.Cases = append(subtask.Cases, hydroFiles(b, t))
			}
			if !g.sum {
				b.warn("subtask-differs", g.pos, "subtask %q also demands %s, as Hydro has no subtask worth nothing unless the others make 100", g.name, named(strays))
			}
		}
		subtasks = append(subtasks, subtask)
	}
	return subtasks
}

func hydroFiles(b *bundle, t *test) hydroCase {
	c := hydroCase{Input: fmt.Sprint(t.Number, ".in"), Output: fmt.Sprint(t.Number, ".out")}
	if b.Kind == spec.OutputOnly {
		c.ID = t.Number
	}
	return c
}

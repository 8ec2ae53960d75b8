package importer

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/tests/testfiles"
)

// kind is how a package runs and scores its solutions.
type kind struct {
	outputOnly, partial bool
	passes              int
	// graders has, for each language, the paths of its files in the new folder.
	graders     map[string][]string
	timeFactors map[string]float64
}

// unwrap gives the setter's own program in place of an adapter that pack wrote around it, and takes
// in what the adapter says. Any other file is given back.
func (p *problem) unwrap(f *testfiles.File) *testfiles.File {
	text, testlib := adapter.CutTestlib(textOf(f))
	own, partial, ok := adapter.Unwrap(text)
	if !ok {
		return f
	}
	p.markRead(f)
	beside := func(name string, text []byte) *testfiles.File {
		return testfiles.NewFile(path.Join(path.Dir(f.Name), name), text)
	}
	if testlib != "" {
		p.copyFile(beside("testlib.h", []byte(testlib)))
	}
	p.protocol, p.partial, p.isOurs = spec.Protocol(own.Speaks), p.partial || partial, true
	if own.Role != adapter.Validator {
		p.checkerArgs = own.Args
	}
	if then := own.Then; then != nil {
		p.checker = p.program("checker", beside("checker"+then.Language.Endings[0], then.Text))
	}
	return beside(string(own.Role)+own.Language.Endings[0], own.Text)
}

// givesShares reports whether the checker or the interactor seems to give partial scores.
func (p *problem) givesShares() bool {
	return slices.ContainsFunc([]string{p.checker, p.interactor}, func(program string) bool {
		return p.copies[program] != nil && adapter.GivesShares([]byte(textOf(p.copies[program])))
	})
}

// addGrader takes files that go into every solution of a language. The first is the program, if
// that imports the solution.
func (p *problem) addGrader(name string, files ...*testfiles.File) {
	for _, f := range files {
		p.graders[name] = append(p.graders[name], p.copyFile(f))
	}
}

// addGraders takes files whose endings tell their languages. Headers go with the C and C++ sources, or else with C++.
func (p *problem) addGraders(files []*testfiles.File) {
	for _, f := range files {
		if l := language.Of(f.Name); l.Known() {
			p.addGrader(l.Name, f)
		}
	}
	for _, f := range slices.DeleteFunc(slices.Clone(files), func(f *testfiles.File) bool { return !isHeader(f) }) {
		if p.graders[language.C] != nil {
			p.addGrader(language.C, f)
		}
		if p.graders[language.CPP] != nil || p.graders[language.C] == nil {
			p.addGrader(language.CPP, f)
		}
	}
}

// settleKind drops what a spec cannot say without a program that was left behind.
func (p *problem) settleKind() {
	hasProgram := p.interactor != "" || p.copies[p.checker] != nil
	if p.passes > 1 && !hasProgram {
		p.warnLost("solutions run up to %d times on a test, which a spec can say only beside the program that decides so", p.passes)
		p.passes = 0
	}
	p.partial = p.partial && hasProgram
	if p.outputOnly {
		// A build numbers them so, and outputs are handed in under those numbers.
		p.tests = slices.Concat(slices.DeleteFunc(slices.Clone(p.tests), func(t *test) bool { return t.sample }), p.samples())
	}
}

func (f *specFile) writeKind(k kind) {
	if k.outputOnly {
		f.key("kind", spec.OutputOnly.String())
	}
	if k.partial {
		f.WriteString("partial: true\n")
	}
	if k.passes > 1 {
		fmt.Fprintf(f, "passes: %d\n", k.passes)
	}
	if len(k.graders) > 0 {
		f.WriteString("grader:\n")
	}
	for _, name := range slices.Sorted(maps.Keys(k.graders)) {
		f.listKey("  "+name, k.graders[name])
	}
	var factors []string
	for _, name := range slices.Sorted(maps.Keys(k.timeFactors)) {
		factors = append(factors, fmt.Sprintf("%s: {time_factor: %g}", name, k.timeFactors[name]))
	}
	if factors != nil {
		f.WriteString("languages: {" + strings.Join(factors, ", ") + "}\n")
	}
}

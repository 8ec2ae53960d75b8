package importer

import (
	"path"
	"slices"
	"strings"

	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/tests/testfiles"
)

// readBare takes what lies beside the tests under its customary name.
func (p *problem) readBare() {
	p.readLoosePrograms()
	for _, other := range []struct{ file, judge string }{{"data.yml", "SYZOJ"}, {"init.yml", "DMOJ"}, {"task.yaml", "CMS"}, {"problem.json", "QingdaoU"}} {
		if f := p.set.File(other.file); f != nil {
			p.markRead(f)
			p.warnLost("%s is %s's, which import does not read: copy its limits and subtasks by hand", other.file, other.judge)
		}
	}
}

func (p *problem) readLoosePrograms() {
	for _, f := range p.others() {
		p.takeLoose(f)
	}
}

// takeLoose takes a file whose name has a customary meaning.
func (p *problem) takeLoose(f *testfiles.File) {
	base := strings.ToLower(path.Base(f.Name))
	stem := strings.TrimSuffix(base, path.Ext(base))
	is := func(names ...string) bool { return slices.Contains(names, stem) }
	says := func(call string) bool { return strings.Contains(textOf(f), call) }
	switch {
	case base == "manifest.json":
		p.markRead(f)
	case base == "interactive_lib.cpp":
		if p.markRead(f); strings.TrimSpace(textOf(f)) != "" {
			p.addGrader(language.CPP, f)
		}
	case base == "statement.md" || base == "problem.md":
		p.addStatement(f, "")
	case is("checker", "interactor") && p.interactor == "" && (says("registerInteraction") || f.Name == "checker.cpp" && p.set.File("interactive_lib.cpp") != nil):
		p.interactor = p.program("interactor", f)
	case is("checker", "chk", "check", "spj") && p.checker == "" && (says("registerTestlibCmd") || p.emittedChecker(f) != "" || f.Name == "checker.cpp"):
		p.setChecker(f.Name)
	case is("validator", "val") && p.validator == "" && says("registerValidation"):
		p.validator = p.program("validator", f)
	case is("std", "solution", "sol"):
		p.addSolution(f, "AC")
	}
}

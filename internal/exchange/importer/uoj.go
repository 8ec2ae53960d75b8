package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/tests/testfiles"
)

// uojReader reads numbers from problem.conf, and keeps the first error.
type uojReader struct {
	*testfiles.UOJConfig
	err error
}

func (u *uojReader) number(fallback float64, key string, args ...any) float64 {
	value, err := u.Number(fmt.Sprintf(key, args...), fallback)
	u.err = cmp.Or(u.err, err)
	return value
}

var uojKeys = newVocabulary(`use_builtin_(judger|checker) n_(ex_|sample_)?tests (in|out)put_(pre|suf) (subtask_|test_)?(time|memory)_limit(_[0-9]+)? output_limit
	point_score_[0-9]+ n_subtasks subtask_(end|score|type|dependence)_[0-9_]+ interaction_mode submit_answer with_implementer`, "show_(in|out|res) score_type")

func (p *problem) readUOJ() error {
	config, err := p.set.UOJ()
	if err != nil {
		return err
	}
	u := &uojReader{UOJConfig: config}
	p.times = []float64{u.number(1, "time_limit") * 1000}
	p.memories = []float64{u.number(256, "memory_limit") * megabyte}
	p.output = u.number(0, "output_limit") * megabyte
	for _, key := range slices.Sorted(maps.Keys(u.Values)) {
		if strings.Contains(key, "time_limit_") {
			p.times = append(p.times, u.number(0, "%s", key)*1000)
		} else if strings.Contains(key, "memory_limit_") {
			p.memories = append(p.memories, u.number(0, "%s", key)*megabyte)
		}
	}
	p.readUOJSubtasks(u)
	p.readUOJPrograms(u)
	p.reportKeys(u.File, slices.Collect(maps.Keys(u.Values)), uojKeys)
	return cmp.Or(u.err, p.mergeCopies())
}

func (p *problem) readUOJSubtasks(u *uojReader) {
	var scored []*test
	for _, t := range p.tests {
		if !strings.HasPrefix(t.name, "ex-") {
			scored = append(scored, t)
		} else if !t.sample {
			p.warnLost("failing an extra test costs 3 points on UOJ; in the spec those tests score nothing")
		}
	}
	count := min(int(u.number(0, "n_subtasks")), len(scored))
	if count == 0 {
		points := make([]float64, len(scored))
		stated := false
		for k := range scored {
			points[k] = u.number(float64(fullScore/len(scored)), "point_score_%d", k+1)
			stated = stated || u.Values[fmt.Sprint("point_score_", k+1)] != ""
		}
		if !stated { // UOJ gives 100 for a full pass, whatever the rounded shares add up to.
			points = evenly(fullScore, len(scored))
		}
		p.subtasks = []*subtask{sumOf("all", scored, points)}
		return
	}
	start, byName := 0, map[string]*subtask{}
	for number := 1; number <= count; number++ {
		end := max(min(int(u.number(float64(len(scored)), "subtask_end_%d", number)), len(scored)), start)
		s := &subtask{name: strconv.Itoa(number), score: u.number(float64(fullScore/count), "subtask_score_%d", number), tests: scored[start:end]}
		if s.min = u.Values["subtask_type_"+s.name] == "min"; u.Values["subtask_type_"+s.name] == "sum" {
			s.points = evenly(s.score, len(s.tests))
		}
		key := "subtask_dependence_" + s.name
		var depends []string
		switch value := u.Values[key]; value {
		case "", "none":
		case "many":
			for k := 1; u.Values[fmt.Sprint(key, "_", k)] != ""; k++ {
				depends = append(depends, u.Values[fmt.Sprint(key, "_", k)])
			}
		default:
			depends = []string{value}
		}
		p.depend(s, depends, byName)
		p.subtasks, byName[s.name], start = append(p.subtasks, s), s, end
	}
}

// uojSource finds a C++ program, whose name may end in its standard, and takes its other forms as read.
func (p *problem) uojSource(stem string) (found *testfiles.File) {
	for _, standard := range []string{"", "20", "17", "14", "11"} {
		if f := p.set.File(stem + standard + ".cpp"); f != nil && (found == nil || textOf(f) == textOf(found)) {
			found = cmp.Or(found, f)
			p.markRead(f)
		}
	}
	return found
}

func (p *problem) readUOJPrograms(u *uojReader) {
	name := func(stem string) string { return cmp.Or(p.uojSource(stem), &testfiles.File{Name: stem + ".cpp"}).Name }
	switch builtin := u.Values["use_builtin_checker"]; {
	case u.Values["interaction_mode"] == "on":
		p.readUOJInteractor(name("interactor"))
	case builtin != "":
		p.setStandardChecker(builtin)
	default:
		p.setChecker(name("chk"))
	}
	if f := p.uojSource("val"); f != nil && !p.dropsDerived(f) {
		p.validator = p.program("validator", f)
	}
	p.outputOnly = u.Values["submit_answer"] == "on"
	p.partial = p.partial || p.givesShares() && slices.ContainsFunc(p.subtasks, func(s *subtask) bool { return s.min || s.points != nil })
	p.addGraders(slices.DeleteFunc(slices.Clone(p.set.Under("require")), func(f *testfiles.File) bool {
		return !isHeader(f) && (u.Values["with_implementer"] != "on" || f.Name != "require/implementer.cpp" && f.Name != "require/implementer.c")
	}))
	if f := p.uojSource("std"); f != nil {
		p.addSolution(f, "AC")
	}
	if u.Values["use_builtin_judger"] != "on" {
		p.warnLost("the package has a judger of its own, which a spec cannot say")
	}
}

// readUOJInteractor minds that UOJ gives an interactor the solution's output as its second file, so
// that it registers as a checker does.
func (p *problem) readUOJInteractor(name string) {
	f := p.set.File(name)
	if f == nil || !strings.Contains(textOf(f), "registerTestlibCmd") || strings.HasPrefix(textOf(f), "// setter adapter") {
		p.interactor = p.named("interactor", name)
		return
	}
	p.noteAssumed("the copy of %s calls registerInteraction for registerTestlibCmd, which is how it reads the solution outside UOJ", name)
	p.interactor = p.program("interactor", testfiles.NewFile(name, []byte(strings.ReplaceAll(textOf(f), "registerTestlibCmd", "registerInteraction"))))
}

package spec

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/support/diag"
)

// Kind says how a solution meets a test. Code outside the jury and the packers should ask for a
// trait, and not compare kinds, so that a new kind is one row here.
type Kind uint8

// The kinds of problem.
const (
	// Batch solutions read the input and print an output.
	Batch Kind = iota
	// Interactive solutions talk to an interactor, which reads the input.
	Interactive
	// OutputOnly contestants are given the inputs, and hand in outputs.
	OutputOnly
)

// kinds has the traits of each kind. The methods of the same names say what they mean.
var kinds = [...]struct {
	name                                   string
	showsInput, checksOutput, takesOutputs bool
}{
	Batch:       {name: "batch", showsInput: true, checksOutput: true},
	Interactive: {name: "interactive"},
	OutputOnly:  {name: "output-only", showsInput: true, checksOutput: true, takesOutputs: true},
}

// String gives the word for the kind, as in "the problem is interactive".
func (k Kind) String() string { return kinds[k].name }

// ShowsInput reports whether a solution is given the test's input as it is. Only then do the
// input format, a sample's files and the names of input and output files mean anything to it.
func (k Kind) ShowsInput() bool { return kinds[k].showsInput }

// TakesOutputs reports whether a solution is a set of files. Nobody hands one in for a sample, and
// no test is secret, so there is nothing to hack.
func (k Kind) TakesOutputs() bool { return kinds[k].takesOutputs }

// ChecksOutput reports whether the verdict comes from checking one output against the answer.
// Otherwise an answer file is only data for the jury's programs, and may be absent.
func (s *Spec) ChecksOutput() bool { return kinds[s.Kind].checksOutput && !s.HasPasses() }

// UsesBuiltinChecker reports whether a built-in comparison gives the verdicts, so that every
// test needs an answer.
func (s *Spec) UsesBuiltinChecker() bool { return s.ChecksOutput() && s.Checker.Path == "" }

// NamesOutputs reports whether a solution's path leads to a folder or an archive of outputs, and to no program.
func (s *Spec) NamesOutputs(rel string) bool {
	info, err := s.stat(rel)
	return s.Kind.TakesOutputs() && err == nil && (info.IsDir() || slices.Contains([]string{".zip", ".tar", ".tgz", ".gz"}, strings.ToLower(path.Ext(rel))))
}

// HasPasses reports whether a solution may run more than once on a test.
func (s *Spec) HasPasses() bool { return s.Passes > 1 }

// Grader is the files that go into every solution of a language.
type Grader struct {
	// Language is empty if the files' endings are to tell.
	Language string
	Files    []string
	Pos      diag.Pos
}

// mostPasses is well above any judge's limit.
const mostPasses = 100

// kind reads how solutions are run and scored. It comes after the jury's programs.
func (d *decoder) kind(f fields) {
	s := d.spec
	if s.Interactor != nil {
		s.Kind, s.KindPos = Interactive, s.Interactor.Pos
	}
	if n := f.get("kind"); n != nil {
		d.statedKind(n)
	}
	s.Partial, s.PartialPos = d.boolean(f.get("partial"), "partial"), d.keyPos(f, "partial")
	s.Passes, s.PassesPos = d.integer(f.get("passes"), "passes", 1, mostPasses, 1), d.keyPos(f, "passes")
	if s.Interactor == nil && s.Checker.Path == "" {
		if s.Partial {
			d.failAt(s.PartialPos, "misplaced-key", "partial needs a checker or an interactor of your own").hint("a built-in checker only passes or fails a test")
		}
		if s.HasPasses() {
			d.failAt(s.PassesPos, "misplaced-key", "passes needs a checker or an interactor of your own").hint("it writes nextpass.in, the input of the next pass")
		}
	}
	d.graders(f.get("grader"))
	for key, used := range map[string]bool{"passes": s.HasPasses(), "grader": s.Graders != nil, "files": s.Files != ""} {
		if used && s.Kind.TakesOutputs() {
			d.fail(f.find(key).key, "misplaced-key", "%s is for programs, and contestants hand in none to an output-only problem", key).hint("remove this, or kind")
		}
	}
}

func (d *decoder) keyPos(f fields, key string) diag.Pos {
	if n := f.find(key).key; n != nil {
		return d.pos(n)
	}
	return diag.Pos{}
}

func (d *decoder) statedKind(n *yaml.Node) {
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.name)
	}
	s, before := d.spec, len(d.failures)
	switch stated := Kind(slices.Index(names, d.choice(n, "kind", names...))); {
	case len(d.failures) > before:
	case s.Interactor != nil && stated != Interactive:
		d.fail(n, "bad-value", "the problem is %s, and has an interactor", stated).hint("remove one of the two")
	case s.Interactor == nil && stated == Interactive:
		d.fail(n, "bad-value", "an interactive problem needs an interactor").hint("add a line such as interactor: interactor.cpp")
	default:
		s.Kind, s.KindPos = stated, d.pos(n)
	}
}

// graders reads a list of files, or such a list for each language.
func (d *decoder) graders(n *yaml.Node) {
	if n == nil {
		return
	}
	lists := fields{{value: n}}
	if n.Kind == yaml.MappingNode && len(n.Content) > 0 {
		lists = d.pairs(n, "grader", "")
	}
	for _, list := range lists {
		at := cmp.Or(list.key, n)
		g := Grader{Language: d.word(list.key, "a language's name"), Pos: d.pos(at)}
		for _, item := range d.items(list.value) {
			file := d.path(item, "a grader's file")
			if slices.ContainsFunc(g.Files, func(other string) bool { return path.Base(other) == path.Base(file) }) {
				d.fail(item, "repeated-name", "the grader already has a file named %s", path.Base(file)).hint("its files lie in one folder when a solution is compiled")
			}
			g.Files = append(g.Files, file)
		}
		if g.Files == nil {
			d.fail(at, "no-value", "the grader has no files").hint("list them, as in grader: [grader.cpp, task.h]")
		}
		d.spec.Graders = append(d.spec.Graders, g)
	}
}

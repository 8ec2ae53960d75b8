package pack

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
)

// grader is what goes into each solution of one language, as files that need nothing else.
type grader struct {
	language.Language
	// sources are compiled, and the first is the program if that imports the solution. Others lie beside.
	sources, others []compile.File
	// module is the file name under which the program imports the solution, if it does.
	module string
	// class is the one to run, in a language that has such.
	class string
}

// graders gives the graders of those languages that a judge takes, in the order asked for, and warns of the rest.
func (b *bundle) graders(taken ...string) []grader {
	var packed []grader
	for _, name := range taken {
		if at := slices.IndexFunc(b.languages, func(l language.Language) bool { return l.Name == name && l.Grader != nil }); at >= 0 {
			packed = append(packed, b.grader(b.languages[at], b.graderHeaders()))
		}
	}
	for _, l := range b.languages.Graded() {
		switch {
		case slices.Contains(taken, l.Name):
		case packed == nil:
			b.refuse(b.Graders[0].Pos, "%s takes a grader only in %s", b.judge.title, strings.Join(taken, " or "))
		case l.Name != language.C || slices.ContainsFunc(l.Grader, l.Compiles):
			b.leaveGraderOut(l, "the judge takes none in that language")
		}
	}
	return packed
}

// oneGrader is for a judge that has a single grader, in C++ or else in C. It reports whether there is one.
func (b *bundle) oneGrader(taken ...string) (grader, bool) {
	packed := b.graders(taken...)
	if packed == nil {
		return grader{}, false
	}
	for _, g := range packed[1:] {
		if g.sources != nil {
			b.leaveGraderOut(g.Language, "the judge has one grader for a problem")
		}
	}
	return packed[0], true
}

func (b *bundle) leaveGraderOut(l language.Language, why string) {
	b.warn("grader-left-out", b.Graders[0].Pos, "the grader for %s is left out, since %s", l.Title(), why).Hint = "do not let contestants choose that language"
}

// graderHeaders lists the names by which solutions include a grader's headers, which a judge supplies.
func (b *bundle) graderHeaders() (names []string) {
	for _, l := range b.languages.Graded() {
		for _, file := range l.Grader {
			if language.IsHeader(file) {
				names = append(names, path.Base(file))
			}
		}
	}
	return names
}

// grader reads a language's grader. Its C and C++ files have all their headers written in, but those that are supplied.
func (b *bundle) grader(l language.Language, supplied []string) grader {
	g := grader{Language: l}
	for _, file := range l.Grader {
		s := b.gather(file, testlibInlined, supplied...)
		if !l.Compiles(file) {
			g.others = append(g.others, compile.File{Name: path.Base(file), Text: s.text})
			continue
		}
		if l.MainClass != nil {
			if class, _ := l.MainClass(s.text, ""); class == s.Class {
				g.class = class
			}
		}
		b.checkFlags(s, 17)
		g.sources = append(g.sources, compile.File{Name: cmp.Or(s.MainFile, path.Base(file)), Text: s.text})
		for _, needed := range s.Imported {
			if !slices.ContainsFunc(l.Grader, func(listed string) bool { return path.Base(listed) == needed.Name }) && !b.isSolution(path.Join(path.Dir(file), needed.Name)) {
				b.warn("file-left-out", b.Graders[0].Pos, "%s may need %s, which is not among the grader's files", file, needed.Name)
			}
		}
	}
	if l.ImportsSolution() {
		var err error
		g.module, err = compile.SolutionModule(b.Spec, l, "")
		b.fail(err)
	}
	return g
}

func (b *bundle) isSolution(file string) bool {
	return slices.ContainsFunc(b.expectations(), func(s spec.Solution) bool { return s.Path == file })
}

func (g grader) files() []compile.File { return slices.Concat(g.sources, g.others) }

// joined gives the sources as one, for a judge that links one file.
func (g grader) joined() (text []byte) {
	for _, file := range g.sources {
		text = append(text, file.Text...)
	}
	return text
}

// oneHeader gives the grader's only header, which may be included twice, or an empty one if it has none.
func (b *bundle) oneHeader(g grader, more []byte) compile.File {
	header := compile.File{Name: b.id() + ".h"}
	if len(g.others) > 1 {
		b.refuse(b.Graders[0].Pos, "%s takes one header beside a grader, and this has %s", b.judge.title, fileNames(g.others)).Hint = "merge them"
	} else if len(g.others) == 1 {
		header = g.others[0]
	}
	header.Text = fmt.Appendf(nil, "#ifndef SETTER_GRADER_HEADER\n#define SETTER_GRADER_HEADER\n%s%s#endif\n", header.Text, more)
	return header
}

// addFiles adds files to a folder, which may have some of them already, and gives their names.
func (b *bundle) addFiles(folder string, files ...compile.File) (names []string) {
	for _, file := range files {
		name := path.Join(folder, file.Name)
		if names = append(names, name); !b.has(name) {
			b.addText(name, string(file.Text))
		} else if b.textOf(name) != string(file.Text) {
			b.refuse(b.Graders[0].Pos, "the package would have two files named %s", name).Hint = "rename the grader's"
		}
	}
	return names
}

package compile

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
)

// grader is what goes into a solution besides its own files.
type grader struct {
	files []Source
	// module is the name under which the first file imports the solution, if the language works so.
	module string
}

// graderOf reads the grader of a source. It is empty for any other program than a solution.
func graderOf(s *spec.Spec, l language.Language, source Source) (g grader, err error) {
	if !source.Graded {
		return g, nil
	}
	g.files = make([]Source, len(l.Grader))
	for i, file := range l.Grader {
		if g.files[i], err = SpecSource(s, file); err != nil {
			return g, err
		}
	}
	if len(g.files) > 0 && l.ImportsSolution() {
		g.module, err = SolutionModule(s, l, source.Name)
	}
	return g, err
}

// SolutionModule gives the file name under which a language's grader imports a solution. A module
// that is missing cannot be told from one of the library's, so only some names are looked for.
func SolutionModule(s *spec.Spec, l language.Language, solution string) (string, error) {
	main, err := SpecSource(s, l.Grader[0])
	if err != nil {
		return "", err
	}
	imported := l.Imports(path.Base(l.Grader[0]), string(main.Text), main.place.siblings)
	names := []string{"solution", s.Name, "task", solution}
	for _, listed := range s.Solutions {
		names = append(names, listed.Path)
	}
	for _, name := range names {
		stem, _ := plainName(name)
		if file := stem + l.Endings[0]; slices.Contains(imported, file) && !slices.ContainsFunc(l.Grader, func(own string) bool { return path.Base(own) == file }) {
			return file, nil
		}
	}
	return "", diag.Fail(diag.Request, "grader", diag.Pos{File: main.Name}, "this grader does not import the solution").
		Hint("the first file of a %s grader is the program; let it import the module solution, or one that is named after the problem", l.Name)
}

// lacksGrader says why a solution in a language cannot be built, or gives "". A reference may do
// without, and read the input itself.
func lacksGrader(languages language.Set, l language.Language, source Source) string {
	var names []string
	for _, graded := range languages.Graded() {
		names = append(names, graded.Name)
	}
	if names == nil || l.Grader != nil || !source.Graded || source.WithData || l.Name == language.Executable {
		return ""
	}
	return fmt.Sprintf("the problem has no grader for %s, only for %s\n", l.Name, strings.Join(names, ", "))
}

// addGrader adds a grader's files under the names that its own imports use.
func (u *unit) addGrader(l language.Language, g grader) {
	for i, file := range g.files {
		name := path.Base(l.Grader[i])
		switch {
		case g.module != "":
			u.entry = cmp.Or(u.entry, name)
		case !l.Compiles(name):
		case l.MainClass != nil:
			stem, _ := plainName(name)
			class, stem := l.MainClass(file.Text, stem)
			if other, _ := l.MainClass(file.Text, ""); other == class {
				u.class = class // It has main, since no guess was needed.
			}
			name = stem + l.Endings[0]
		default:
			name = "grader-" + name
			u.others = append(u.others, name)
		}
		u.add(name, file.Name, file.Text)
	}
}

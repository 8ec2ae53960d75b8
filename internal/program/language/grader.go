package language

import (
	"path"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// takeGraders gives each language the files of its grader.
func (set Set) takeGraders(graders []spec.Grader) error {
	for _, g := range graders {
		if g.Language != "" {
			i := set.index(strings.ToLower(g.Language))
			if i < 0 {
				return diag.Fail(diag.Request, "language", g.Pos, "there is no language %q", g.Language).Hint("the built-in ones are %s", builtinNames())
			}
			set[i].Grader = g.Files
			continue
		}
		if stray := slices.IndexFunc(g.Files, func(file string) bool { return !set.ByEnding(file).Known() && !IsHeader(file) }); stray >= 0 {
			return diag.Fail(diag.Request, "language", g.Pos, "cannot tell for which language the grader's file %s is", g.Files[stray]).
				Hint("name the language, as in grader: {cpp: [%s]}", strings.Join(g.Files, ", "))
		}
		onlyHeaders := !slices.ContainsFunc(g.Files, func(file string) bool { return !IsHeader(file) })
		for i, l := range set {
			isOwn := func(file string) bool { return set.ByEnding(file).Name == l.Name }
			if slices.ContainsFunc(g.Files, isOwn) || onlyHeaders && l.Preprocessed {
				set[i].Grader = slices.DeleteFunc(slices.Clone(g.Files), func(file string) bool { return !isOwn(file) && (!l.Preprocessed || !IsHeader(file)) })
			}
		}
	}
	return nil
}

// Graded lists the languages that have a grader, in the order of their names.
func (set Set) Graded() []Language {
	graded := slices.DeleteFunc(slices.Clone(set), func(l Language) bool { return l.Grader == nil })
	slices.SortFunc(graded, func(a, b Language) int { return strings.Compare(a.Name, b.Name) })
	return graded
}

// Compiles reports whether a file of the language's grader is a source, and no header or data.
func (l Language) Compiles(file string) bool {
	return slices.Contains(l.Endings, path.Ext(file)) || l.Preprocessed && Of(file).Preprocessed
}

// ImportsSolution reports whether a grader in the language is the program, and has the solution
// as a module. Otherwise the two are compiled side by side.
func (l Language) ImportsSolution() bool { return l.Imports != nil && l.MainClass == nil }

package importer

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/lazy"
	"github.com/setter/setter/internal/tests/testfiles"
)

type solution struct {
	path     string
	verdicts []string
	// score, if set, is its total, or the least and the most.
	score []float64
}

// The verdicts that stand for "fails somehow".
func anyFailure() []string { return []string{"WA", "TLE", "MLE", "OLE", "RE"} }

// addSolution lists a solution that a spec can run, and copies it in any case.
func (p *problem) addSolution(f *testfiles.File, verdicts ...string) {
	to := p.copyFile(f)
	switch why := p.whyNotRun(f); {
	case why != "":
		p.unlist(to, why)
	case len(p.graders) > 0 && p.graders[language.Of(f.Name).Name] == nil:
		p.unlist(to, "the problem has no grader for that language")
	case len(verdicts) == 0:
		p.unlist(to, "the package expects no verdict that a spec can state")
	case !slices.ContainsFunc(p.solutions, func(s solution) bool { return s.path == to }):
		p.solutions = append(p.solutions, solution{path: to, verdicts: verdicts})
		if p.main == "" && slices.Equal(verdicts, []string{"AC"}) {
			p.main = to
		}
	}
}

func (p *problem) unlist(name, why string) { p.unlisted[why] = append(p.unlisted[why], name) }

// whyNotRun gives the reason, if there is one, why a spec would not run a source as its package does.
func (p *problem) whyNotRun(f *testfiles.File) string {
	l := language.Of(f.Name)
	switch {
	case path.Ext(f.Name) == ".py2" || l.Name == language.Python && isPython2(textOf(f), p.dialects[f]):
		return "Python 2 is not a built-in language"
	case !l.Known():
		return "the language is not built in"
	}
	return ""
}

// isPython2 goes by the language that the package states, else by the first line, else by what
// only Python 2 can run.
func isPython2(text, stated string) bool {
	first, _, _ := strings.Cut(text, "\n")
	if !strings.HasPrefix(first, "#!") {
		first = ""
	}
	for _, words := range []string{stated, first} {
		if version := regexp.MustCompile(`(?:python|pypy)\.?([23])`).FindStringSubmatch(words); version != nil {
			return version[1] == "2"
		}
	}
	code := regexp.MustCompile(`(?s)""".*?"""|'{3}.*?'{3}|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#[^\n]*`).ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '#' {
			return ""
		}
		return " text"
	})
	code = regexp.MustCompile(`\b(?:if|else|for|and|or|in|is)\b`).ReplaceAllString(code, "?") // these may follow the function print
	if regexp.MustCompile(`(?m)(?:^|[:;])[ \t]*print(?:[ \t]+[\w\[]|[ \t]*>>)|^[ \t]*except[ \t]+[\w.]+[ \t]*,[ \t]*\w+[ \t]*:`).MatchString(code) {
		return true
	}
	// A source for both versions defines these names, or asks which version runs it.
	return regexp.MustCompile(`\b(?:raw_input|xrange)\b`).MatchString(code) &&
		!regexp.MustCompile(`\b(?:raw_input|xrange)\s*[=,]|\b(?:def|import|as)\s+(?:raw_input|xrange)\b|\bversion|\bNameError\b`).MatchString(code)
}

func isHeader(f *testfiles.File) bool { return language.IsHeader(f.Name) }

var definesMain = lazy.Regexp(`\bmain\s*\(|__name__\s*==`)

// entryOf gives the source from which a spec can run a program of several files, or why there is
// none. Stated is the file or the class that the package names, if it does.
func entryOf(files []*testfiles.File, stated string) (entry *testfiles.File, whyNot string) {
	sources := slices.DeleteFunc(slices.Clone(files), func(f *testfiles.File) bool { return !language.Of(f.Name).Known() })
	if len(files) == 1 {
		return files[0], ""
	} else if len(sources) == 0 {
		return nil, "the language is not built in"
	}
	uses := map[*testfiles.File][]*testfiles.File{}
	used := map[*testfiles.File]bool{}
	for _, f := range files {
		names := references(f, files)
		for _, other := range files {
			if other != f && slices.Contains(names, other.Name) {
				uses[f], used[other] = append(uses[f], other), true
			}
		}
	}
	stem := func(f *testfiles.File) string { return strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)) }
	for _, fits := range []func(f *testfiles.File) bool{
		func(f *testfiles.File) bool {
			return stated != "" && (strings.HasSuffix(f.Name, "/"+stated) || strings.HasSuffix("."+stated, "."+stem(f)))
		},
		func(f *testfiles.File) bool { return path.Base(f.Name) == "__main__.py" },
		func(f *testfiles.File) bool { return strings.EqualFold(stem(f), "main") && !used[f] },
		func(f *testfiles.File) bool { return !used[f] && stem(f) != "__init__" },
		func(f *testfiles.File) bool { return definesMain().MatchString(textOf(f)) },
	} {
		if found := slices.DeleteFunc(slices.Clone(sources), func(f *testfiles.File) bool { return !fits(f) }); len(found) == 1 {
			entry = found[0]
			break
		}
	}
	if entry == nil {
		return nil, "it cannot be told from which file the program starts"
	}
	reached := []*testfiles.File{entry}
	for i := 0; i < len(reached); i++ {
		reached = append(reached, slices.DeleteFunc(slices.Clone(uses[reached[i]]), func(f *testfiles.File) bool { return slices.Contains(reached, f) })...)
	}
	// A script simply never loads a module that it does not import.
	if l := language.Of(entry.Name); !l.Interpreted && slices.ContainsFunc(sources, func(f *testfiles.File) bool {
		return !slices.Contains(reached, f) && (language.Of(f.Name).Name == l.Name || l.Preprocessed && language.Of(f.Name).Preprocessed) &&
			(l.Imports == nil || l.MainClass != nil && path.Dir(f.Name) != path.Dir(entry.Name))
	}) {
		return nil, "the program is linked from several sources, and a spec compiles one with what it includes or imports"
	}
	return entry, ""
}

// references lists the paths in the package that a source may include or import. Nearby are the
// files among which a class may be found.
func references(f *testfiles.File, nearby []*testfiles.File) []string {
	var names []string
	if language.MayInclude(f.Name) {
		for _, match := range regexp.MustCompile(`(?m)^\s*#\s*include\s*["<]([^">\n]+)[">]`).FindAllStringSubmatch(textOf(f), -1) {
			names = append(names, strings.ReplaceAll(match[1], `\`, "/"))
		}
	} else if l := language.Of(f.Name); l.Imports != nil {
		names = l.Imports(path.Base(f.Name), textOf(f), func() (siblings []string) {
			for _, other := range nearby {
				if path.Dir(other.Name) == path.Dir(f.Name) {
					siblings = append(siblings, path.Base(other.Name))
				}
			}
			return siblings
		})
	}
	for i, name := range names {
		names[i] = path.Join(path.Dir(f.Name), name)
	}
	return names
}

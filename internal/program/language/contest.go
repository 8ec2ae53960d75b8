package language

import (
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// ForContest gives the languages in which contestants may solve a problem. If the contest states
// flags, those are its languages, in order, and the flags replace the built-in options. Otherwise C++ is the first.
func ForContest(s *spec.Spec, stated []spec.Language) (Set, error) {
	all, err := ForSpec(s)
	if err != nil {
		return nil, err
	}
	var allowed Set
	for _, entry := range stated {
		at := all.index(strings.ToLower(entry.Name))
		if at < 0 || len(all[at].Endings) == 0 {
			return nil, diag.Fail(diag.Request, "language", entry.Pos, "%s has no language %q", s.Name, entry.Name).Hint("the built-in ones are %s", builtinNames())
		}
		l := all[at]
		if entry.Flags != nil && l.Preprocessed {
			l.Compile = slices.DeleteFunc(slices.Clone(l.Compile), isOption)
		}
		l.Flags = slices.Concat(l.Flags, entry.Flags)
		allowed = append(allowed, l)
	}
	if stated == nil {
		allowed = append(Set{all.named(CPP)}, slices.DeleteFunc(all, func(l Language) bool { return l.Name == CPP || len(l.Endings) == 0 })...)
	}
	for i, l := range allowed {
		if s.Files != "" { // Contestants keep freopen from online judges by this macro.
			allowed[i].Compile = slices.DeleteFunc(slices.Clone(l.Compile), func(word string) bool { return word == onlineJudge })
		}
	}
	return allowed, nil
}

const onlineJudge = "-DONLINE_JUDGE"

func isOption(word string) bool {
	return strings.HasPrefix(word, "-O") || strings.HasPrefix(word, "-std=") || word == onlineJudge
}

// Options gives the flags that contestants are told of.
func (l Language) Options() []string {
	builtin := slices.DeleteFunc(slices.Clone(l.Compile), func(word string) bool { return !l.Preprocessed || !isOption(word) || word == onlineJudge })
	return append(builtin, l.Flags...)
}

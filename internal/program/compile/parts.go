package compile

import (
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
)

// Parts are the sources of a program, for whoever must build it elsewhere.
type Parts struct {
	Language language.Language
	// MainFile is the name that the source must have, and Class what to run, if a class names the file.
	MainFile, Class string
	// Imported are the modules or classes that it uses, directly or not. Headers are not among them.
	Imported []File
}

// PartsOf finds a program's parts as compiling it would, and needs no compiler.
func PartsOf(s *spec.Spec, source Source) (Parts, error) {
	languages, err := language.ForSpec(s)
	if err != nil {
		return Parts{}, err
	}
	l, err := languages.Detect(source.Name, source.Text)
	parts := Parts{Language: l}
	if err != nil || l.Preprocessed || l.Name == language.Executable {
		return parts, err
	}
	source.WithData = false
	u := gather(l, source, grader{}, nil)
	if parts.Imported = u.files[1:]; l.MainClass != nil {
		parts.MainFile, parts.Class = u.main, u.class
	}
	return parts, nil
}

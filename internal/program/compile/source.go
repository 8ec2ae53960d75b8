package compile

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/textfile"
)

// Source is a program's text. A caller may change Text and Flags in a copy, and the files that
// it includes are still found beside the original.
type Source struct {
	// Name is the file's name in messages. Its extension selects the language.
	Name string
	// Text is UTF-8, however the file was saved, unless the file is an executable.
	Text []byte
	// Flags follow the language's own flags.
	Flags []string
	// Stack, if it is above the memory limit, is the size that the program will be given.
	Stack int64
	// Extra are further files in the program's folder, which Flags or Launcher may name.
	Extra []File
	// Launcher, if set, names one of them that an interpreter runs instead, with the source as its argument.
	Launcher string
	// WithData lets a script find the files that it mentions beside itself. It is not for a
	// solution, which might mention an answer.
	WithData bool
	// Graded marks a solution or a reference, which is built with the problem's grader.
	Graded bool

	// contest is set for a contestant's source, and is the language as the contest has it.
	contest *language.Language
	place   place
	// problem is the spec's own file, beside which testlib.h may lie.
	problem place
}

// File is a file that a program needs.
type File struct {
	// Name is relative to the program's source, with slashes.
	Name string
	Text []byte
}

// place is a file on disk, or in a shipped problem. The zero place is nowhere.
type place struct {
	shipped *spec.Spec
	path    string
}

func onDisk(name string) place {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	return place{path: name}
}

func inSpec(s *spec.Spec, rel string) place {
	if s.Dir == "" {
		return place{s, path.Clean(rel)}
	}
	return onDisk(s.Locate(rel))
}

// beside gives the place of a name that this file mentions.
func (p place) beside(name string) place {
	switch {
	case filepath.IsAbs(name):
		return place{path: name}
	case p.shipped != nil:
		return place{p.shipped, path.Join(path.Dir(p.path), name)}
	case p.path == "":
		return place{}
	}
	return place{path: filepath.Join(filepath.Dir(p.path), name)}
}

// read gives the content of a regular file. A source may well include /dev/zero.
func (p place) read() ([]byte, bool) {
	if p.shipped != nil {
		text, err := fs.ReadFile(p.shipped.FS, p.path)
		return text, err == nil
	}
	if info, err := os.Stat(p.path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	text, err := os.ReadFile(p.path)
	return text, err == nil
}

// ReadSource reads a program from disk.
func ReadSource(name string) (Source, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return Source{}, diag.Fail(diag.Request, "cannot-read", diag.Pos{File: name}, "this is a folder, want a source file")
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return Source{}, diag.CannotRead(diag.Pos{File: name}, err)
	}
	return Source{Name: name, Text: decode(text), place: onDisk(name)}, nil
}

// SpecSource reads a program that a spec names.
func SpecSource(s *spec.Spec, rel string) (Source, error) {
	text, err := s.ReadFile(rel)
	if err != nil {
		return Source{}, err
	}
	return Source{Name: s.Locate(rel), Text: decode(text), place: inSpec(s, rel), problem: inSpec(s, "spec.yaml")}, nil
}

// Mentioned gives the files beside the source, or below its folder, whose names it has in
// quotation marks, such as the word list of a generator.
func (s Source) Mentioned() []File {
	if language.IsExecutable(s.Text) {
		return nil
	}
	var files []File
	seen := map[string]bool{}
	for _, name := range language.QuotedNames(s.Text) {
		if !seen[name] && filepath.IsLocal(name) {
			seen[name] = true
			if text, ok := s.place.beside(name).read(); ok {
				files = append(files, File{name, text})
			}
		}
	}
	return files
}

// decode gives a source as UTF-8. It leaves alone what it cannot read, and a Python source that
// declares its own encoding.
func decode(raw []byte) []byte {
	if language.IsExecutable(raw) {
		return raw
	}
	if !utf8.Valid(raw) && regexp.MustCompile(`\A(.*\n)?[ \t]*#.*coding[:=]`).Match(raw) && !bytes.Contains(bytes.ToLower(raw[:min(len(raw), 200)]), []byte("utf")) {
		return raw
	}
	if text, err := textfile.Decode("", raw); err == nil {
		return text
	}
	return raw
}

// plainName gives a file name that every compiler on every system takes.
func plainName(name string) (stem, extension string) {
	name = path.Base(filepath.ToSlash(name))
	extension = path.Ext(name)
	keep := func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}
	if stem = strings.Map(keep, strings.TrimSuffix(name, extension)); stem == "" || stem[0] == '_' {
		stem = "main" + stem
	}
	if extension != "" {
		extension = "." + strings.Map(keep, extension[1:])
	}
	return stem, extension
}

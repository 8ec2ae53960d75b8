package compile

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
)

const testlibHeader = "testlib.h"

// includeScan finds the headers of a C or C++ source without running the compiler. It follows
// every #include, whether or not a condition hides it, so it may find too much but not too little.
//
// Headers that are found beside their includer are copied under plain names, and the directives
// are rewritten to match. So what is compiled is exactly what was hashed, wherever it came from.
// Headers on the include path stay where they are, and are only hashed.
type includeScan struct {
	*unit
	source Source
	// graderFiles are found by their names alone, before any file of the solution's.
	graderFiles []Source
	search      []string
	directive   *regexp.Regexp
	copied      map[place]string
	hashed      map[place]bool
	// headers are the copied ones, under their names relative to the source.
	headers []File
}

func scanIncludes(u *unit, source Source, graderFiles []Source, flags []string) *includeScan {
	s := &includeScan{
		unit: u, source: source, graderFiles: graderFiles, search: includePath(flags),
		directive: regexp.MustCompile(`(?m)(?:^[ \t]*#[ \t]*include|__has_include[ \t]*\()[ \t]*("[^"\n]+"|<[^>\n]+>|[A-Za-z_\\])`),
		copied:    map[place]string{source.place: u.main}, hashed: map[place]bool{},
	}
	u.add(u.main, source.Name, s.rewrite(source.place, ".", source.Text))
	for i, file := range graderFiles {
		// A source that the solution has included is part of it already.
		if _, included := s.copied[file.place]; language.Of(file.Name).Preprocessed && !included {
			stem, extension := plainName(file.Name)
			name := fmt.Sprintf("%s.grader%d%s", stem, i, extension)
			u.add(name, file.Name, s.rewrite(file.place, ".", file.Text))
			u.others = append(u.others, name)
		}
	}
	for _, flag := range flags {
		if filepath.IsAbs(flag) {
			s.hash(place{path: flag})
		}
	}
	return s
}

// includePath gives the folders that the flags and the environment add.
func includePath(flags []string) []string {
	var dirs []string
	for i, flag := range flags {
		for _, option := range []string{"-I", "-iquote", "-isystem", "-idirafter"} {
			if dir, ok := strings.CutPrefix(flag, option); ok && dir != "" {
				dirs = append(dirs, dir)
			} else if ok && i+1 < len(flags) {
				dirs = append(dirs, flags[i+1])
			}
		}
	}
	for _, variable := range []string{"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"} {
		dirs = append(dirs, filepath.SplitList(os.Getenv(variable))...)
	}
	return append(dirs, "/usr/local/include")
}

// rewrite copies the headers of a file, whose folder is dir as seen from the source.
func (s *includeScan) rewrite(file place, dir string, text []byte) []byte {
	var rewritten []byte
	done := 0
	for _, match := range s.directive.FindAllSubmatchIndex(text, -1) {
		operand := string(text[match[2]:match[3]])
		// A contestant's source gets the grader's files. All else is for its confined compiler to find.
		isSubmitted := s.source.contest != nil && file == (place{})
		if len(operand) == 1 {
			s.unknowable = s.unknowable || !isSubmitted // A macro names the header.
			continue
		}
		name := strings.ReplaceAll(operand[1:len(operand)-1], `\`, "/")
		var candidates []place
		for _, own := range s.graderFiles {
			if filepath.Base(own.Name) == name {
				candidates = append(candidates, own.place)
			}
		}
		if isSubmitted && candidates == nil {
			continue
		}
		if operand[0] == '"' || name == testlibHeader {
			candidates = append(candidates, file.beside(name))
		}
		if name == testlibHeader {
			candidates = slices.Concat(candidates, []place{s.source.place.beside(name), s.source.problem.beside(name)},
				within(slices.Concat(s.search, []string{"/usr/include", "/opt/homebrew/include"}), name))
		}
		plain, ok := s.copyFirst(candidates, path.Join(dir, name))
		if !ok {
			s.lacksTestlib = s.lacksTestlib || path.Base(name) == testlibHeader
			s.hashOnPath(name, operand[0] == '"')
			continue
		}
		rewritten = fmt.Appendf(rewritten, "%s%q", text[done:match[2]], plain)
		done = match[3]
	}
	return append(rewritten, text[done:]...)
}

func within(dirs []string, name string) []place {
	places := make([]place, len(dirs))
	for i, dir := range dirs {
		places[i] = onDisk(filepath.Join(dir, name))
	}
	return places
}

func (s *includeScan) copyFirst(candidates []place, name string) (plain string, ok bool) {
	for _, header := range candidates {
		if plain, ok = s.copied[header]; ok && header != (place{}) {
			return plain, true
		}
		if text, ok := header.read(); ok {
			stem, extension := plainName(name)
			plain, text = fmt.Sprintf("%s.%d%s", stem, len(s.copied), extension), decode(text)
			s.copied[header] = plain
			s.headers = append(s.headers, File{name, text})
			shown := filepath.Join(filepath.Dir(s.source.Name), name)
			if i := slices.IndexFunc(s.graderFiles, func(own Source) bool { return own.place == header }); i >= 0 {
				shown = s.graderFiles[i].Name
			}
			s.add(plain, shown, s.rewrite(header, path.Dir(name), text))
			return plain, true
		}
	}
	return "", false
}

// hashOnPath hashes every header of that name on the path. The system's own count as part of
// the compiler, unless the name is in quotation marks.
func (s *includeScan) hashOnPath(name string, quoted bool) {
	for _, header := range within(s.search, name) {
		s.hash(header)
	}
	if quoted {
		s.hash(onDisk(filepath.Join("/usr/include", name)))
	}
}

func (s *includeScan) hash(header place) {
	if s.hashed[header] {
		return
	}
	s.hashed[header] = true
	text, ok := header.read()
	if !ok {
		return
	}
	s.outside = append(s.outside, header.path, string(text))
	for _, match := range s.directive.FindAllSubmatch(text, -1) {
		if operand := match[1]; len(operand) > 1 {
			name := string(operand[1 : len(operand)-1])
			if operand[0] == '"' {
				s.hash(header.beside(name))
			}
			s.hashOnPath(name, false)
		}
	}
}

// Included gives the headers that a C or C++ source needs, directly or not, from beside it. If
// it uses testlib.h, that is among them, or the error says how to get it.
func Included(source Source) ([]File, error) {
	s := scanIncludes(&unit{main: "main"}, source, nil, source.Flags)
	if s.lacksTestlib {
		return nil, missingTestlib(source)
	}
	return s.headers, nil
}

func missingTestlib(source Source) error {
	return diag.Fail(diag.Machine, "no-testlib", diag.Pos{File: source.Name}, "this program includes testlib.h, which is not beside it or on the include path").
		Hint("get testlib.h from https://github.com/MikeMirzayanov/testlib and put it beside the program or the spec, or in a folder that CPATH names")
}

// startsWithLibrary reports whether the first thing in a source is the whole standard library.
// Only then is a precompiled copy sure to mean the same.
func startsWithLibrary(text []byte) bool {
	return bytes.Contains(text, []byte("stdc++.h")) &&
		regexp.MustCompile(`\A(?:\s+|//[^\n\\]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h[>"]`).Match(text)
}

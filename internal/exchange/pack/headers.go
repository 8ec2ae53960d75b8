package pack

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/lazy"
)

const (
	testlibHeader = "testlib.h"
	// largestInlined stops headers without guards that include each other many times.
	largestInlined = 16 * mebibyte
)

// testlibPlace is where a program finds testlib.h on a judge.
type testlibPlace int

const (
	testlibInlined testlibPlace = iota
	testlibBeside
	testlibSupplied
	// testlibOld is a judge's own copy that lacks much, and serves only if this machine has none.
	testlibOld
)

var (
	directive    = lazy.Regexp(`(?m)^[ \t]*#[ \t]*(pragma[ \t]+once\b|\w+)[ \t]*`)
	headerName   = lazy.Regexp(`\A[ \t]*("[^"\n]+"|<[^>\n]+>)`)
	headerTest   = lazy.Regexp(`__has_include[ \t]*\([ \t]*("[^"\n]+"|<[^>\n]+>)[ \t]*\)`)
	includeGuard = lazy.Regexp(`\A\s*(?:#\s*pragma\s+once\s+)?#\s*ifndef\s+(\w+)\s*#\s*define\s+(\w+)(?s:.*)#\s*endif\s*\z`)
	pragmaOnce   = lazy.Regexp(`(?m)^[ \t]*#[ \t]*pragma[ \t]+once\b`)
)

// inliner writes the headers of a C or C++ source into it, so that it compiles alone.
type inliner struct {
	b        *bundle
	source   *source
	place    testlibPlace
	supplied []string
	// present are the headers that the compiler is sure to have read at this point, and open those
	// that it is reading. What a branch of an #if brings in is not present after it.
	present, open []string
	// guards numbers the headers that have #pragma once, which means nothing within one file.
	guards map[string]int
	size   int
}

// inlineHeaders makes a C or C++ source stand alone, but for testlib.h if that has another place.
func (b *bundle) inlineHeaders(s *source, place testlibPlace, supplied []string) {
	in := &inliner{b: b, source: s, place: place, supplied: supplied, guards: map[string]int{}}
	var forced []byte
	for _, name := range s.flags.forced {
		forced = fmt.Appendf(forced, "#include %q\n", name)
	}
	s.own = nil
	text := append(in.expand("spec.yaml", forced), in.expand(s.path, s.text)...)
	s.text = append(s.flags.definitions(adapter.Code(s.own)), text...)
}

func (in *inliner) expand(file string, text []byte) []byte {
	if in.size += len(text); in.size > largestInlined {
		in.b.refuse(diag.Pos{}, "with its headers written in, %s is above %d MB", in.source.path, largestInlined/mebibyte).Hint = "give each header an include guard"
		return nil
	}
	in.open = append(in.open, file)
	defer func() { in.open = in.open[:len(in.open)-1] }()
	text = headerTest().ReplaceAllFunc(text, func(test []byte) []byte {
		if operand := string(headerTest().FindSubmatch(test)[1]); in.find(file, operand) != "" {
			return []byte("1")
		}
		return test
	})
	code := adapter.Code(text)
	var out []byte
	var branches []int
	done, guarded := 0, hasGuard(code)
	for _, at := range directive().FindAllSubmatchIndex(code, -1) {
		word, end := string(code[at[2]:at[3]]), at[3]
		var replacement []byte
		switch {
		case strings.HasPrefix(word, "if"):
			branches = append(branches, len(in.present))
			continue
		case len(branches) > 0 && (strings.HasPrefix(word, "el") || word == "endif"):
			if last := len(branches) - 1; last > 0 || !guarded {
				in.present = in.present[:branches[last]]
			}
			if word == "endif" {
				branches = branches[:len(branches)-1]
			}
			continue
		case word == "include":
			operand := headerName().FindSubmatch(text[end:])
			if operand == nil {
				in.b.warn("file-left-out", diag.Pos{}, "%s includes a header that a macro names, which is not packed", file).Hint = "write its name out"
				continue
			}
			var inlined bool
			if replacement, inlined = in.include(file, string(operand[1])); !inlined {
				continue
			}
			end += len(operand[0])
		case !strings.HasPrefix(word, "pragma") || word == "pragma":
			continue
		}
		in.source.own = append(in.source.own, text[done:at[0]]...)
		out, done = append(append(out, text[done:at[0]]...), replacement...), end
	}
	in.source.own = append(append(in.source.own, text[done:]...), '\n')
	return append(out, text[done:]...)
}

func hasGuard(code []byte) bool {
	match := includeGuard().FindSubmatch(code)
	return match != nil && bytes.Equal(match[1], match[2])
}

// include gives what stands for one directive, or false if the judge's compiler has that header.
func (in *inliner) include(from, operand string) ([]byte, bool) {
	name, file := includedName(operand), in.find(from, operand)
	switch {
	case path.Base(name) == testlibHeader:
		return in.testlib(file), true
	case slices.Contains(in.supplied, path.Base(name)):
		return fmt.Appendf(nil, "#include %q", path.Base(name)), true
	case file == "":
		if installed := path.Join("/usr/local/include", name); in.b.Dir != "" && in.b.Exists(installed) {
			in.b.warn("file-left-out", diag.Pos{}, "%s includes %s, which is installed on this machine and is not packed", from, name).Hint = "copy it beside the source"
		}
		return nil, false
	case slices.Contains(in.present, file) || slices.Contains(in.open, file):
		return nil, true
	}
	text := in.b.read(file).Text
	code := adapter.Code(text)
	body := in.expand(file, text)
	once := pragmaOnce().Match(code)
	if once || hasGuard(code) {
		in.present = append(in.present, file)
	}
	if once {
		if in.guards[file] == 0 {
			in.guards[file] = len(in.guards) + 1
		}
		body = fmt.Appendf(nil, "#ifndef SETTER_HEADER_%d\n#define SETTER_HEADER_%[1]d\n%s\n#endif", in.guards[file], body)
	}
	return fmt.Appendf(nil, "// %s\n%s\n", name, body), true
}

func includedName(operand string) string {
	return strings.ReplaceAll(operand[1:len(operand)-1], `\`, "/")
}

// find gives the path of a header that is the setter's own, or "".
func (in *inliner) find(from, operand string) string {
	name, flags := includedName(operand), in.source.flags
	var folders []string
	if filepath.IsAbs(name) {
		folders = []string{""}
	} else if operand[0] == '"' {
		folders = append([]string{path.Dir(from)}, flags.quoted...)
	}
	for _, folder := range slices.Concat(folders, flags.searched, searchedByEnvironment()) {
		// The compiler's own headers are of no use to another compiler.
		if file := path.Join(filepath.ToSlash(folder), name); !strings.HasPrefix(file, "/usr/include/") && !strings.HasPrefix(file, "/usr/lib/") && in.b.Exists(file) {
			return file
		}
	}
	return ""
}

func searchedByEnvironment() []string {
	var folders []string
	for _, variable := range []string{"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"} {
		folders = append(folders, filepath.SplitList(os.Getenv(variable))...)
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })
}

// testlib puts testlib.h in its place. File is where it was found, if it was.
func (in *inliner) testlib(file string) []byte {
	line := []byte(`#include "` + testlibHeader + `"`)
	if in.source.usesTestlib = true; in.place == testlibSupplied { // so it need not be on this machine
		return line
	}
	if slices.Contains(in.present, testlibHeader) {
		return nil
	}
	in.present = append(in.present, testlibHeader)
	var text []byte
	if file != "" {
		text = in.b.read(file).Text
	} else {
		probe := in.b.read(in.source.path)
		probe.Text = line
		for _, folder := range in.source.flags.searched {
			probe.Flags = append(probe.Flags, "-I"+in.b.Locate(folder))
		}
		switch headers, err := compile.Included(probe); {
		case len(headers) > 0:
			text = headers[0].Text
		case in.place == testlibOld:
			in.b.warn("file-left-out", diag.Pos{}, "%s must compile with the judge's old testlib.h, which lacks readInts and more", in.source.path).
				Hint = "put a newer testlib.h beside it, and that is packed"
		default:
			in.b.fail(err)
		}
	}
	if in.place == testlibInlined {
		return adapter.WrittenTestlib(text)
	}
	in.source.testlib = text
	return line
}

// withTestlibWritten writes testlib.h into a source, in place of the first line that includes it.
func withTestlibWritten(source, testlib []byte) []byte {
	at := regexp.MustCompile(`(?m)^#include "testlib\.h"`).FindIndex(source)
	if at == nil || testlib == nil {
		return source
	}
	return slices.Concat(source[:at[0]], adapter.WrittenTestlib(testlib), source[at[1]:])
}

package pack

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
)

// source is one of the setter's programs, with all that it needs on another machine.
type source struct {
	compile.Parts
	path  string
	flags buildFlags
	// text is the main file. In C and C++ it holds the headers and the macros too.
	text []byte
	// own is all that the setter wrote of it, in any file, for searching.
	own []byte
	// testlib is testlib.h, if it must lie beside the source.
	testlib     []byte
	usesTestlib bool
}

func (b *bundle) read(rel string) compile.Source {
	file, err := compile.SpecSource(b.Spec, rel)
	b.fail(err)
	return file
}

// gather reads a program. If its language cannot be told, that is left unknown. The judge
// has the headers that are supplied, so those are not written in.
func (b *bundle) gather(rel string, place testlibPlace, supplied ...string) *source {
	file := b.read(rel)
	parts, _ := compile.PartsOf(b.Spec, file) // a judge may know a language that this machine does not
	s := &source{Parts: parts, path: rel, flags: b.flagsOf(parts.Language), text: file.Text, own: file.Text}
	for _, imported := range s.Imported {
		s.own = slices.Concat(s.own, []byte("\n"), imported.Text)
	}
	if (s.Language.Preprocessed || language.IsHeader(rel)) && b.err == nil {
		b.inlineHeaders(s, place, supplied)
	}
	s.text = withLastNewline(s.text)
	return s
}

func withLastNewline(text []byte) []byte {
	if bytes.HasSuffix(text, []byte("\n")) {
		return text
	}
	return append(slices.Clip(text), '\n')
}

// isReady tells an executable or a shell script, which is of no use to a judge, from a source file.
func (s *source) isReady() bool {
	ending := strings.ToLower(path.Ext(s.path))
	return s.Language.Name == language.Executable || !s.Language.Known() && (ending == "" || ending == ".exe")
}

// ending is the one by which a judge knows the language.
func (s *source) ending() string {
	if builtin := language.Named(s.Language.Name); len(builtin.Endings) > 0 {
		return builtin.Endings[0]
	}
	return path.Ext(s.path)
}

// code gives the setter's own text, without comments if it is C++.
func (s *source) code() []byte {
	if s.Language.Preprocessed {
		return adapter.Code(s.own)
	}
	return s.own
}

// standard gives the C++ standard that the source needs, or 0 if nothing says. With no flag for
// it, a source that needs C++20 gets that when it is compiled here.
func (s *source) standard() int {
	const signs = `<(ranges|concepts|span|bit|numbers|compare)>|\b(ranges|views|numbers)::|<=>|\bstd::(span|ssize|popcount|bit_\w+|count[lr]_\w+)\b`
	if s.flags.standard == 0 && s.Language.Name == language.CPP && regexp.MustCompile(signs).Match(s.code()) {
		return 20
	}
	return s.flags.standard
}

// data gives the files beside the source that any part of it names in quotation marks.
func (b *bundle) data(s *source) []compile.File {
	all := b.read(s.path)
	all.Text = s.own
	return slices.DeleteFunc(all.Mentioned(), func(f compile.File) bool {
		return f.Name == path.Base(s.path) || slices.ContainsFunc(s.Imported, func(other compile.File) bool { return other.Name == f.Name })
	})
}

func fileNames(files []compile.File) string {
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.Name
	}
	return strings.Join(names, ", ")
}

package language

import (
	"bytes"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// placeholders are what a language's command lines may hold.
var placeholders = [...]string{"{source}", "{binary}", "{dir}", "{class}", "{flags}", "{memory}", "{stack}"}

// Set is the languages of one problem. If two claim an ending, the later wins.
type Set []Language

// ForSpec gives the built-in languages with a spec's additions and overrides.
func ForSpec(s *spec.Spec) (Set, error) {
	set := Set(slices.Clone(table))
	for _, change := range s.Languages {
		if err := checkPlaceholders(change); err != nil {
			return nil, err
		}
		l := Language{Name: strings.ToLower(change.Name)}
		if i := set.index(l.Name); i >= 0 {
			l = set[i]
			set = slices.Delete(set, i, i+1)
		}
		l.override(change)
		if len(l.Run) == 0 || len(l.Endings) == 0 && l.Name != Executable {
			return nil, diag.Fail(diag.Request, "language", change.Pos, "the language %q is not built in, so it needs extensions, and run or compile", change.Name).
				Hint("the built-in ones are %s", builtinNames())
		}
		set = append(set, l)
	}
	return set, set.takeGraders(s.Graders)
}

func builtinNames() string {
	var names []string
	for _, l := range Compiled() {
		names = append(names, l.Name)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

func (l *Language) override(change spec.Language) {
	l.Pos, l.Flags, l.TimeFactor, l.Endings = change.Pos, change.Flags, change.TimeFactor, slices.Clone(l.Endings)
	for _, ending := range change.Extensions {
		l.Endings = append(l.Endings, "."+strings.TrimPrefix(ending, "."))
	}
	if len(change.Run) > 0 {
		if l.Run = change.Run; l.Interpreted {
			l.Compile = nil // Another interpreter may accept another syntax.
		}
	}
	if len(change.Compile) > 0 {
		if l.Compile, l.static = change.Compile, false; len(l.Run) == 0 {
			l.Run = []string{"{binary}"}
		}
	}
	// A spec's own language may well call a C or C++ compiler.
	if len(change.Compile) > 0 && l.callsGCC() {
		l.Native, l.Preprocessed = true, true
	}
}

// callsGCC reports whether the compiler is GCC, or one that takes its flags.
func (l Language) callsGCC() bool {
	return len(l.Compile) > 0 && regexp.MustCompile(`gcc|clang|\+\+|^cc$`).MatchString(filepath.Base(l.Compile[0]))
}

func checkPlaceholders(language spec.Language) error {
	line := strings.Join(slices.Concat(language.Compile, language.Run, language.Flags), " ")
	for _, found := range regexp.MustCompile(`\$?\{[a-z]+\}`).FindAllString(line, -1) {
		if found[0] != '$' && !slices.Contains(placeholders[:], found) {
			return diag.Fail(diag.Request, "language", language.Pos, "unknown placeholder %s", found).Hint("%s", diag.Suggest(found, placeholders[:]))
		}
	}
	return nil
}

// Timed lists the languages that have a time limit of their own.
func (set Set) Timed() []Language {
	return slices.DeleteFunc(slices.Clone(set), func(l Language) bool { return l.TimeFactor == 0 || l.TimeFactor == 1 })
}

func (set Set) index(name string) int {
	return slices.IndexFunc(set, func(l Language) bool { return l.Name == name || slices.Contains(l.aliases, name) })
}

func (set Set) named(name string) Language {
	if i := set.index(name); i >= 0 {
		return set[i]
	}
	return Language{}
}

// ByEnding gives the language of a file, or an unknown one. It tries the ending as it is written
// before its lower case, because .C is not .c.
func (set Set) ByEnding(name string) Language {
	ending := filepath.Ext(name)
	for _, spelling := range []string{ending, strings.ToLower(ending)} {
		for _, l := range slices.Backward(set) {
			if slices.Contains(l.Endings, spelling) {
				return l
			}
		}
	}
	return Language{}
}

// Detect picks a program's language by its ending, or else by its first bytes.
func (set Set) Detect(name string, text []byte) (Language, error) {
	if IsExecutable(text) {
		return set.named(Executable), nil
	}
	if l := set.ByEnding(name); l.Known() {
		return l, nil
	}
	first, _, _ := bytes.Cut(text, []byte("\n"))
	isScript := bytes.HasPrefix(first, []byte("#!"))
	var known []string
	for _, l := range set {
		if isScript && l.shebang != "" && bytes.Contains(first, []byte(l.shebang)) {
			return l, nil
		}
		known = append(known, l.Endings...)
	}
	if isScript {
		return set.named(Executable).forScript(runtime.GOOS, string(first)), nil
	}
	slices.Sort(known)
	return Language{}, diag.Fail(diag.Request, "unknown-language", diag.Pos{File: name}, "cannot tell the language of this file").
		Hint("the known endings are %s; add another under languages in the spec", strings.Join(slices.Compact(known), " "))
}

// forScript has Windows, which does not read a script's first line, run the program that the line names.
func (l Language) forScript(system, firstLine string) Language {
	line := words(strings.TrimPrefix(firstLine, "#!"))
	if len(line) > 1 && path.Base(line[0]) == "env" {
		line = line[1:]
	}
	if system == "windows" && len(line) > 0 && slices.Equal(l.Run, words("{binary}")) {
		l.Run = slices.Concat([]string{path.Base(line[0])}, line[1:], l.Run)
	}
	return l
}

// ELFMagic starts an executable on Linux.
const ELFMagic = "\x7fELF"

// IsExecutable recognises ELF, Mach-O and Windows executables.
func IsExecutable(text []byte) bool {
	magics := []string{ELFMagic, "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ\x90", "MZx"}
	return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(text, []byte(magic)) })
}

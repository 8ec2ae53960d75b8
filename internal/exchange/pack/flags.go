package pack

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/lazy"
)

// buildFlags is what a spec adds to a language's commands, which no judge is told of.
type buildFlags struct {
	// searched and quoted are folders of headers, and forced the headers that every source gets.
	searched, quoted, forced []string
	// macros are -D and -U flags, in order.
	macros []string
	// standard is the C++ standard, such as 20, or 0.
	standard int
	// files are other files of the problem, such as a grader, and others all else that may change a result.
	files, others []string
}

// harmlessFlag matches what changes only speed or messages, and what every judge has anyway.
var harmlessFlag = lazy.Regexp(`^-(O\w*|W.*|w|g\w*|s|o|pipe|static.*|lm|l?pthread|pedantic.*|std=.*|X.*|C(opt-level|strip|link-arg).*|` +
	`m(arch|tune)=.*|f(no-)?(sanitize|diagnostics|omit-frame|stack-protector|max-errors|unroll|asm|lto).*)$|\{`)

func (b *bundle) flagsOf(l language.Language) buildFlags {
	builtin := language.Named(l.Name)
	var words []string
	for _, line := range [][]string{l.Compile, l.Run} {
		words = append(words, line[min(len(line), 1):]...)
		if len(line) > 0 && strings.Contains(line[0], "/") && !strings.HasPrefix(line[0], "/") {
			words = append(words, line[0]) // a script of the problem's own
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains(builtin.Compile, word) || slices.Contains(builtin.Run, word)
	})
	words = append(words, l.Flags...)

	f := buildFlags{macros: slices.DeleteFunc(slices.Clone(builtin.Compile), func(word string) bool { return !strings.HasPrefix(word, "-D") })}
	option := regexp.MustCompile(`^-(I|isystem|idirafter|iquote|include|D|U)(.*)$`)
	for i := 0; i < len(words); i++ {
		word := words[i]
		match := option.FindStringSubmatch(word)
		if year := regexp.MustCompile(`^-std=\w+\+\+(\w+)$`).FindStringSubmatch(word); year != nil {
			f.standard = map[string]int{"17": 17, "1z": 17, "20": 20, "2a": 20, "23": 23, "2b": 23, "26": 26, "2c": 26}[year[1]]
		}
		switch {
		case match != nil && l.Preprocessed:
			if match[2] == "" && i+1 < len(words) {
				i++
				match[2] = words[i]
			}
			f.take(match[1], match[2])
		case harmlessFlag().MatchString(word):
		case b.Exists(word):
			f.files = append(f.files, word)
		default:
			f.others = append(f.others, word)
		}
	}
	return f
}

func (f *buildFlags) take(option, value string) {
	switch option {
	case "iquote":
		f.quoted = append(f.quoted, value)
	case "include":
		f.forced = append(f.forced, value)
	case "D", "U":
		f.macros = append(f.macros, "-"+option+value)
	default:
		f.searched = append(f.searched, value)
	}
}

// definitions writes out the macros that some code can depend on.
func (f *buildFlags) definitions(code []byte) []byte {
	var values string
	for _, flag := range f.macros {
		_, value, _ := strings.Cut(flag, "=")
		values += " " + value
	}
	var text []byte
	for _, flag := range f.macros {
		head, value, valued := strings.Cut(flag[2:], "=")
		name, _, _ := strings.Cut(head, "(")
		used := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`)
		if !used.Match(code) && !used.MatchString(values) && name != "NDEBUG" {
			continue
		}
		if text = fmt.Appendf(text, "#undef %s\n", name); !valued {
			value = "1"
		}
		if flag[1] == 'D' {
			text = fmt.Appendf(text, "#define %s %s\n", head, value)
		}
	}
	return text
}

// checkLanguages warns of the files that go into every program of a language, contestants' included.
func (b *bundle) checkLanguages() {
	for _, l := range b.languages {
		if files := b.flagsOf(l).files; files != nil {
			b.warn("file-left-out", l.Pos, "here every %s program is built or run with %s, which is not packed", l.Name, strings.Join(files, ", ")).
				Hint = "list it under grader, or set the judge up to use it too"
		}
	}
}

// checkFlags warns where a judge, which has that C++ standard, builds a source in another way.
func (b *bundle) checkFlags(s *source, standard int) {
	if len(s.flags.others) > 0 && language.Named(s.Language.Name).Known() {
		b.warn("flag-left-out", s.Language.Pos, "the judge builds and runs %s programs without %s", s.Language.Name, strings.Join(s.flags.others, " "))
	}
	if wanted := s.standard(); wanted > standard {
		b.warn("flag-left-out", diag.Pos{}, "%s is compiled as C++%d here, and %s may have only C++%d", s.path, wanted, b.judge.title, standard)
	}
}

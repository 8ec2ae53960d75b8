// Package adapter writes the programs that judges run: the built-in checkers as C++, and a
// setter's checker, interactor or validator made to follow another calling convention.
package adapter

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
)

//go:embed source
var sources embed.FS

// Role is what a program is for.
type Role string

// The roles.
const (
	Checker    Role = "checker"
	Interactor Role = "interactor"
	Validator  Role = "validator"
)

// Convention is how a judge calls a program and reads its verdict.
type Convention string

// The conventions. A program is written for one of the first two.
const (
	// Testlib passes INPUT OUTPUT ANSWER, and reads the exit code and the first words on stderr.
	Testlib = Convention(spec.Testlib)
	// Kattis passes INPUT ANSWER FEEDBACK_DIR and the output on stdin, and wants exit code 42 or 43.
	Kattis = Convention(spec.Kattis)
	// DMOJ is Testlib with a share as a fraction.
	DMOJ Convention = "dmoj"
	// Polygon is Testlib with a share as a percentage. Its packages are converted for DOMjudge, so it
	// is Kattis too, if the third argument is a folder.
	Polygon Convention = "polygon"
	// CMS passes INPUT ANSWER OUTPUT, or two pipes to an interactor, and reads 0 to 1 on stdout.
	CMS Convention = "cms"
	// HUSTOJ passes INPUT ANSWER OUTPUT, and accepts on exit code 0. With shares, the exit code is a percentage.
	HUSTOJ Convention = "hustoj"
	// SYZOJ leaves files in the working folder, and reads 0 to 100 on stdout or from score.txt.
	SYZOJ Convention = "syzoj"
)

// The arguments by which a Kattis package tells an adapter of a group of tests: what each is worth,
// that the group is all or nothing, and that it wants score.txt in place of score_multiplier.txt.
const (
	WorthArgument  = "setter_worth="
	WholeArgument  = "setter_whole"
	PointsArgument = "setter_points"
)

// GivesShares guesses from a program's text whether it ever gives part of a test's points.
func GivesShares(text []byte) bool {
	return regexp.MustCompile(`\b(quitp|quitpi|_pc)\s*\(`).Match(Code(text)) || StatesPoints(text) ||
		regexp.MustCompile(`["'](points\b|partially correct)|score_multiplier\.txt`).Match(text)
}

// StatesPoints guesses whether a program gives points, which mean a share only beside a test's worth.
func StatesPoints(text []byte) bool { return regexp.MustCompile(`\bscore\.txt`).Match(text) }

// Target is how a judge runs a program.
type Target struct {
	Convention Convention
	// ReadOnly says that its sandbox lets a program write no file. It must run on glibc.
	ReadOnly bool
	// SilentFault says that it takes an empty stderr, and nothing else, for a fault of the jury.
	SilentFault bool
	// Shares says that it is to be told a share of a test's points. Otherwise less than all is nothing.
	Shares bool
	// Partial and Passes say whether the spec has those keys.
	Partial, Passes bool
	// Worth is what every test is worth, for a program that states points. It may be 0.
	Worth float64
}

// Program is one source file.
type Program struct {
	Name     string
	Role     Role
	Language language.Language
	Speaks   Convention
	Text     []byte
	// Args follow the usual arguments of a program that speaks Kattis. An adapter supplies them itself.
	Args []string
	// Then is a checker that reads what this interactor writes. Both speak Testlib. It is in the
	// same language, or in Python if the target may start a process.
	Then *Program
}

// To gives one source file that suits a target. The program must be in a language that has a
// wrapper. A validator can only go from Testlib to Kattis.
func (p Program) To(target Target) []byte {
	var args []string
	for _, arg := range p.Args {
		args = append(args, literal(arg))
	}
	values := map[string]any{
		"Header": p.header(target), "Name": plainName(p.Name), "Args": args, "Role": p.Role, "From": p.Speaks, "Text": p.embeddedIn(p.Language),
		"To": target.Convention, "MayBeKattis": target.Convention == Kattis || target.Convention == Polygon,
		"ReadOnly": target.ReadOnly, "SilentFault": target.SilentFault, "Shares": target.Shares,
		"Partial": target.Partial, "Passes": target.Passes, "Worth": target.Worth, "Then": nil,
		"Key": fmt.Sprintf("%x", sha256.Sum256(p.Text)),
	}
	if p.Then != nil {
		then := map[string]any{"Name": plainName(p.Then.Name), "IsPython": p.Then.Language.Name == language.Python, "Undefs": ""}
		then["Text"] = p.Then.embeddedIn(p.Language)
		if values["Then"] = then; p.Language.Name == language.CPP {
			var includes []string
			values["Text"], includes = hoistIncludes(p.embeddedIn(p.Language), nil)
			if p.Then.Language.Name == language.CPP {
				then["Text"], includes = hoistIncludes(p.Then.embeddedIn(p.Language), includes)
				then["Undefs"] = undefineMacros(p.Then.Text)
			}
			values["Includes"] = strings.Join(includes, "")
		}
	}
	return fill(p.Language.Wrapper, values)
}

// embeddedIn gives the program's text as it stands in an adapter that is in some language.
func (p Program) embeddedIn(wrapper language.Language) string {
	text := bytes.TrimPrefix(p.Text, []byte("\uFEFF"))
	switch {
	case p.Language.Name == language.CPP:
		return string(bytes.TrimRight(returnFromMain(text), "\r\n"))
	case p.Language.Name != language.Python:
		panic("there is no wrapper for " + p.Name)
	case wrapper.Name == language.Python:
		return quotedLines("b", text)
	}
	return quotedLines("", text)
}

func plainName(name string) string {
	return regexp.MustCompile(`[^\w.+-]`).ReplaceAllString(path.Base(name), "_")
}

// literal quotes text in a way that both C++ and Python's bytes read.
func literal(text string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(text) {
		switch {
		case c == '\n':
			quoted = append(quoted, `\n`...)
		case c == '"' || c == '\\':
			quoted = append(quoted, '\\', c)
		case c < ' ' || c > '~' || c == '?' && quoted[len(quoted)-1] == '?': // two would start a trigraph
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		default:
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + `"`
}

// WithModules gives one Python file that runs a script with the modules that it imports.
func WithModules(name string, script []byte, modules []compile.File) []byte {
	var quoted []compile.File
	for _, module := range modules {
		quoted = append(quoted, compile.File{Name: strconv.Quote(module.Name), Text: []byte(quotedLines("b", module.Text))})
	}
	return fill("modules.py", map[string]any{"Name": plainName(name), "Modules": quoted, "Text": quotedLines("b", script)})
}

// Builtin gives a C++14 checker with no dependency that decides exactly as package compare does.
// With useTestlib it reports through testlib.h where it finds one, for judges that insist.
func Builtin(checker spec.Checker, target Target, useTestlib bool) []byte {
	name, tolerance := checker.Builtin, strconv.FormatFloat(checker.Tolerance, 'g', -1, 64)
	text := fill("checker.cpp", map[string]any{"Builtin": name, "Tolerance": tolerance, "Testlib": useTestlib, "Caseless": checker.Caseless || name == "caseless"})
	program := Program{Name: name, Role: Checker, Language: language.Named(language.CPP), Speaks: Testlib, Text: text}
	if checker.Caseless {
		tolerance += ", caseless"
	}
	if name == "float" {
		name += "(" + tolerance + ")"
	}
	if target.Convention != Testlib && target.Convention != DMOJ {
		text = program.To(target)
	}
	return fmt.Appendf(nil, "// setter checker: %s\n%s", name, text)
}

func fill(name string, values map[string]any) []byte {
	var text bytes.Buffer
	if err := template.Must(template.ParseFS(sources, "source/"+name+".tmpl", "source/files.cpp.tmpl")).Execute(&text, values); err != nil {
		panic(err) // the templates are ours, and a buffer takes every write
	}
	return text.Bytes()
}

// quotedLines writes source as literals, a line at a time, so that its own coding line holds.
func quotedLines(prefix string, source []byte) string {
	var text strings.Builder
	for line := range strings.Lines(strings.TrimSuffix(string(source), "\n") + "\n") {
		text.WriteString("    " + prefix + literal(line) + "\n")
	}
	return text.String()
}

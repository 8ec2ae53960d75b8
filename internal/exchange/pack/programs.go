package pack

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/input/cppvalidator"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
)

// host is how a judge runs the jury's programs.
type host struct {
	adapter.Target
	testlib testlibPlace
	// python is set if the judge runs Python as well as C++, and anyLanguage if it runs all else too.
	python, anyLanguage bool
	// alwaysShares is set if a testlib program's shares count there even without the spec's key.
	alwaysShares bool
	// folder is set if a program has a folder of its own, in which it may have other files.
	folder bool
	// byHand is set if the setter compiles the program. Otherwise standard is the judge's C++, if not 17.
	byHand   bool
	standard int
}

// program is a source file as a judge wants it.
type program struct {
	role adapter.Role
	// language is its name in the table of languages.
	language string
	// ending is the file's, such as ".cpp". If the language dictates the whole name, that is file.
	ending, file string
	text         []byte
	// beside are the files that must lie beside the source.
	beside []compile.File
	// flags are for a setter who compiles it by hand.
	flags []string
	// code is the setter's own text, without comments if it is C++. A built-in has none.
	code []byte
	// isAdapted says that it is behind an adapter.
	isAdapted bool
}

func (p program) isPython() bool { return p.language == language.Python }

// addProgram adds a program, and what lies beside it, and gives the names of those files.
func (b *bundle) addProgram(p program, stem string) []string {
	names := []string{stem + p.ending}
	if p.file != "" {
		names[0] = path.Join(path.Dir(stem), p.file)
	}
	b.entries = append(b.entries, zipfile.Entry{Name: names[0], Content: zipfile.Bytes(p.text), Executable: p.isPython()})
	for _, file := range p.beside {
		names = append(names, path.Join(path.Dir(stem), file.Name))
		b.add(names[len(names)-1], zipfile.Bytes(file.Text))
	}
	return names
}

// comparesWith reports whether verdicts come from one of these built-in checkers.
func (b *bundle) comparesWith(builtins ...string) bool {
	if !b.UsesBuiltinChecker() {
		return false
	}
	// Where no answer has a letter, case cannot matter.
	return slices.Contains(builtins, b.Checker.Builtin) || b.Checker.Builtin == "caseless" && slices.Contains(builtins, "tokens") && !b.survey().letters
}

// useOwnComparison reports whether the judge's own comparison of lines can replace the checker.
// It can for the built-ins named, and where every answer is one token, so that spacing cannot matter.
func (b *bundle) useOwnComparison(equals ...string) bool {
	if b.comparesWith(equals...) {
		return true
	}
	if !b.comparesWith("tokens", "lines") || b.survey().several {
		return false
	}
	b.note("own-comparison", "each answer is one token, so %s's own comparison is used; it may differ from `%s` on blank space before that token", b.judge.title, b.Checker.Builtin)
	return true
}

// checkerOrInteractor gives the one program from which a judge takes its verdicts.
func (b *bundle) checkerOrInteractor(h host) program {
	h.Partial, h.Passes = b.Partial, b.HasPasses()
	h.Shares = b.takesShares() || !b.Partial && h.alwaysShares && b.Protocol != spec.Kattis
	switch checker := (spec.Program{Path: b.Checker.Path, Pos: b.Checker.Pos}); {
	case b.Kind == spec.Interactive && b.checksAfterInteractor():
		return b.adaptProgram(h, adapter.Interactor, *b.Interactor, &checker)
	case b.Kind == spec.Interactive:
		return b.adaptProgram(h, adapter.Interactor, *b.Interactor, nil)
	case checker.Path != "":
		return b.adaptProgram(h, adapter.Checker, checker, nil)
	}
	h.SilentFault = false
	return program{role: adapter.Checker, language: language.CPP, ending: ".cpp", text: adapter.Builtin(b.Checker, h.Target, false)}
}

// checksAfterInteractor reports whether a checker has anything to say of what the interactor wrote.
// Polygon demands one, so setters there write a script with no statement in it.
func (b *bundle) checksAfterInteractor() bool {
	if b.Checker.Path == "" || b.Protocol == spec.Kattis {
		return false
	}
	isEmpty := regexp.MustCompile(`\A(\s+|#.*|pass\b)*\z`).Match(b.read(b.Checker.Path).Text)
	return !isEmpty || language.Of(b.Checker.Path).Name != language.Python
}

// ownProgram reads one of the setter's programs as one file, but for testlib.h and what a compiler finds itself.
func (b *bundle) ownProgram(h host, role adapter.Role, named spec.Program) (adapter.Program, *source) {
	// An adapter may move the line that includes it, so it is written in afterwards.
	s := b.gather(named.Path, max(h.testlib, testlibBeside))
	own := adapter.Program{Name: named.Path, Role: role, Language: s.Language, Speaks: adapter.Testlib, Text: s.text}
	if b.Protocol == spec.Kattis {
		own.Speaks = adapter.Kattis
	}
	if role != adapter.Validator {
		own.Args = b.CheckerArgs
	}
	if s.Language.Name == language.Python && len(s.Imported) > 0 {
		own.Text = adapter.WithModules(named.Path, s.text, s.Imported)
		b.note("modules-inlined", "the %s is packed as one file, with %s written into it", role, fileNames(s.Imported))
	}
	return own, s
}

// adaptProgram gives one of the setter's programs in a form that suits the judge. Then, if set,
// is a checker that follows it.
func (b *bundle) adaptProgram(h host, role adapter.Role, named spec.Program, then *spec.Program) program {
	own, s := b.ownProgram(h, role, named)
	p := program{role: role, language: s.Language.Name, ending: s.ending(), code: s.code()}
	hasWrapper := p.language == language.CPP || p.isPython() && h.python
	switch native := own.Speaks == h.Convention && then == nil && !s.isReady(); {
	case hasWrapper, native && h.anyLanguage:
	case h.python:
		b.refuse(named.Pos, "only a C++ or Python %s can be packed for %s", role, b.judge.title).Hint = fmt.Sprintf("rewrite %s in one of them", named.Path)
	default:
		b.refuse(named.Pos, "%s runs only a C++ %s", b.judge.title, role).Hint = fmt.Sprintf("rewrite %s in C++", named.Path)
	}
	if then != nil {
		b.chain(h, &own, s, *then)
	}
	if b.err != nil {
		return p
	}
	if b.statesPoints = b.statesPoints || h.Partial && own.Speaks == adapter.Kattis && adapter.StatesPoints(s.own); b.statesPoints && role != adapter.Validator && (h.Convention != adapter.Kattis || !h.Shares) {
		h.Worth = b.commonWorth(named.Pos)
	}
	if p.text, p.isAdapted = own.Text, hasWrapper && !h.takesAsItIs(own, s); p.isAdapted {
		p.text, b.adaptsShares = own.To(h.Target), b.adaptsShares || h.Partial && h.Shares
	}
	// A converter of Polygon's packages has a testlib.h of its own, which the adapter does not expect.
	if h.testlib == testlibInlined || h.testlib == testlibOld || h.Convention == adapter.Polygon && p.isAdapted {
		p.text, s.testlib = withTestlibWritten(p.text, s.testlib), nil
	}
	p.text = withLastNewline(p.text)
	if !p.isPython() {
		b.placeSources(h, &p, s, named.Pos)
	}
	b.placeData(h, &p, s, named.Pos)
	b.checkProgram(h, &p, s, named.Pos)
	return p
}

// takesAsItIs reports whether a judge needs no adapter for a program. Of those for testlib's
// protocol, only one that uses the library is sure to say its verdict in the words that judges read.
func (h host) takesAsItIs(own adapter.Program, s *source) bool {
	switch {
	case own.Then != nil || h.Partial:
		return false
	case own.Speaks == adapter.Kattis:
		return h.Convention == adapter.Kattis && !adapter.GivesShares(s.own)
	}
	isAlike := slices.Contains([]adapter.Convention{adapter.Testlib, adapter.DMOJ, adapter.Polygon}, h.Convention)
	return isAlike && s.usesTestlib && !h.SilentFault && !h.Passes && !adapter.GivesShares(s.own)
}

// chain makes a checker part of the interactor, since no judge but Polygon runs both.
func (b *bundle) chain(h host, interactor *adapter.Program, s *source, named spec.Program) {
	checker, other := b.ownProgram(h, adapter.Checker, named)
	startsPython := checker.Language.Name == language.Python && h.python && !h.ReadOnly
	if checker.Language.Name != interactor.Language.Name && !startsPython {
		b.refuse(named.Pos, "%s runs one program, and a %s checker cannot be made part of a %s interactor there", b.judge.title, checker.Language.Title(), interactor.Language.Title()).
			Hint = "write both in one language"
		return
	}
	interactor.Then, s.own = &checker, slices.Concat(s.own, []byte("\n"), other.own)
	if s.testlib == nil {
		s.testlib = other.testlib
	}
}

// placeSources puts a program's other sources beside it, and gives it the name that they demand.
func (b *bundle) placeSources(h host, p *program, s *source, at diag.Pos) {
	if p.beside = s.Imported; s.testlib != nil {
		p.beside = append(p.beside, compile.File{Name: testlibHeader, Text: s.testlib})
	}
	switch {
	case h.folder && s.Class != "":
		p.file = s.MainFile
		b.checkEntry(s)
	case h.folder && len(s.Imported) > 0:
		p.file = "main" + p.ending
	case len(s.Imported) > 0:
		b.refuse(at, "the %s needs %s, and %s takes one file", p.role, fileNames(s.Imported), b.judge.title).Hint = "merge them"
	case s.Class != "" && (s.Class != "Main" || s.MainFile != "Main"+p.ending):
		b.refuse(at, "the %s's class is %s, and %s compiles every Java program as Main", p.role, s.Class, b.judge.title).Hint = "rename the class to Main, in no package"
	}
}

// checkEntry warns of a class that a judge would not find from the name of its file.
func (b *bundle) checkEntry(s *source) {
	if s.Class+s.ending() != s.MainFile {
		b.warn("entry-point", diag.Pos{}, "%s starts in the class %s, and the judge goes by the name of the file, %s", s.path, s.Class, s.MainFile).
			Hint = "put main in the public class, in no package"
	}
}

// placeData packs the files that a program names, where it may have some, and warns if it may not find them.
func (b *bundle) placeData(h host, p *program, s *source, at diag.Pos) {
	for _, file := range b.data(s) {
		// A judge would take a stray source for a part of the program, and DOMjudge flattens folders.
		if !h.folder || language.Of(file.Name).Known() || strings.Contains(file.Name, "/") {
			b.warn("file-left-out", at, "the %s names the file %s, which is not packed", p.role, file.Name).Hint = "put its content in the source"
		} else if p.beside = append(p.beside, file); !bytes.Contains(s.own, []byte("__file__")) {
			b.warn("file-left-out", at, "%s is packed beside the %s, which the judge may run in another folder", file.Name, p.role).Hint = "put its content in the source"
		}
	}
}

// checkProgram warns of what a program's text suggests that it needs and the judge lacks.
func (b *bundle) checkProgram(h host, p *program, s *source, at diag.Pos) {
	switch gives := p.role != adapter.Validator && adapter.GivesShares(s.own); {
	case gives && !b.Partial && h.Shares:
		b.warn("partial-scores", at, "the %s seems to give partial scores, which count on %s and not in setter judge", p.role, b.judge.title).Hint = "write partial: true"
	case gives && !b.Partial:
		b.warn("no-partial-scores", at, "the %s seems to give partial scores, and in this package a test earns all or nothing", p.role).Hint = "to count them, write partial: true"
	case h.Partial && !p.isAdapted:
		b.warn("scores-differ", at, "only a C++ or Python %s can be adapted, so the judge reads this one's scores in its own way", p.role)
	}
	if h.Convention == adapter.Testlib && !p.isAdapted && !s.usesTestlib && !bytes.Contains(s.own, []byte(`"ok `)) {
		b.warn("verdict-words", at, "%s reads no exit code, and this %s does not seem to print its verdict", b.judge.title, p.role).
			Hint = `start its standard error with "ok " or "wrong answer "`
	}
	if h.Passes && !p.isAdapted && h.Convention != adapter.Kattis {
		b.warn("file-left-out", at, "of this %s's files, %s keeps only state.txt from pass to pass, and shows that to the solution", p.role, b.judge.title)
	}
	if !language.Named(p.language).Known() {
		b.warn("own-language", at, "the judge builds and runs %s by its ending, if it knows that, and not with the spec's commands", s.path)
	}
	if !h.byHand || p.isPython() {
		b.checkFlags(s, cmp.Or(h.standard, 17))
	} else if p.flags = s.flags.others; s.standard() > 0 {
		p.flags = append(p.flags, fmt.Sprint("-std=gnu++", s.standard()))
	}
}

// derivedValidator gives the validator that follows from the input and constraints, or nil if
// the spec has none. With namesGroups it also knows the groups of the package that are no subtasks.
func (b *bundle) derivedValidator(kattis, namesGroups bool) ([]byte, error) {
	if b.Format == nil {
		return nil, nil
	}
	if b.Want != nil && (kattis || namesGroups) {
		b.warn("promise-unchecked", b.Want.Fact.Pos, "the validator does not check `%s`, which needs the reference", b.Want.Fact.Text)
	}
	options := cppvalidator.Options{Name: b.Name, Kattis: kattis, Board: b.AnyBoard}
	for _, subtask := range b.Subtasks {
		options.Groups = append(options.Groups, cppvalidator.Group{Name: subtask.Name, Rules: subtask.Rules})
	}
	for _, g := range b.withSamples(b.groups) {
		if namesGroups && b.Subtask(g.name) == nil {
			options.Groups = append(options.Groups, cppvalidator.Group{Name: g.name})
		}
	}
	// A judge may give every validator the arguments that are meant for the setter's.
	for _, args := range b.EveryValidatorCall() {
		if i := slices.Index(args, "--group") + 1; 0 < i && i < len(args) && !slices.ContainsFunc(options.Groups, func(g cppvalidator.Group) bool { return g.Name == args[i] }) {
			options.Groups = append(options.Groups, cppvalidator.Group{Name: args[i]})
		}
	}
	return cppvalidator.Emit(b.Format, options)
}

// hackValidator gives a testlib-style validator for a judge with hacks, or nil if the derived
// one would not be the whole of it.
func (b *bundle) hackValidator() []byte {
	text, err := b.derivedValidator(false, false)
	if err != nil || text != nil && (b.Validator != nil || b.Want != nil) {
		b.note("no-validator", "no validator for hacks is written, as one C++ file cannot hold all of the spec's rules")
		return nil
	}
	return text
}

// compileStep tells how to make the executable that a judge wants from a source in the package.
func (b *bundle) compileStep(p program, where, source, executable string) {
	command := fmt.Sprintf("g++ -O2 -static -o %s %s", executable, strings.Join(append([]string{source}, p.flags...), " "))
	if p.isPython() {
		command = fmt.Sprintf("cp %s %s && chmod +x %[2]s", source, executable)
		b.step("%s, make the %s a program: %s (the judge needs python3).", where, p.role, command)
	} else {
		b.step("%s, compile the %s: %s", where, p.role, command)
	}
	b.commands = append(b.commands, command)
}

// withShebang gives a Python program the first line that lets it be run by name.
func withShebang(p program) program {
	if p.isPython() && !bytes.HasPrefix(p.text, []byte("#!")) {
		p.text = append([]byte("#!/usr/bin/env python3\n"), p.text...)
	}
	return p
}

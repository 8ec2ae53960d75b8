package importer

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/tests/testfiles"
)

// destination gives a file's path in the new folder: its own, made portable and kept clear of ours.
func destination(f *testfiles.File) string {
	parts := strings.Split(strings.TrimPrefix(f.Name, "testdata/"), "/")
	for k, part := range parts {
		parts[k] = spec.PortableName(part)
	}
	if first := strings.ToLower(parts[0]); first == testsFolder || strings.HasPrefix(first, "spec.") || strings.HasPrefix(first, "statement.") {
		return path.Join("package", path.Join(parts...))
	}
	return path.Join(parts...)
}

// copyFile takes a file along, with the headers, modules and classes that it uses, and gives its new path.
func (p *problem) copyFile(f *testfiles.File) string {
	to := destination(f)
	p.copyAs(to, f)
	return to
}

func (p *problem) copyAs(to string, f *testfiles.File) {
	if p.copies[to] != nil {
		return
	}
	p.copies[to] = f
	for _, name := range references(f, p.set.Files) {
		relative := strings.TrimPrefix(name, path.Dir(f.Name)+"/")
		if needed := p.set.File(name); needed != nil && to == destination(f) {
			p.copyFile(needed)
		} else if needed = cmp.Or(needed, p.shared(f, relative)); needed != nil && path.Base(relative) == relative {
			p.copyAs(path.Join(path.Dir(to), spec.PortableName(relative)), needed)
		} else if relative == "testlib.h" && p.copies[path.Join(path.Dir(to), relative)] == nil {
			p.noteAssumed("the package has no testlib.h, which its programs include: put one beside spec.yaml before they are run")
		}
	}
}

// shared finds a file that a judge puts beside a program when it compiles, or gives nil.
func (p *problem) shared(program *testfiles.File, name string) *testfiles.File {
	if folder := p.includedWith(program); folder != "" {
		return p.set.File(folder + "/" + name)
	}
	return p.set.File("files/" + name) // Polygon's resources
}

// textOf gives a program's text for searching. One that is not text has nothing to find.
func textOf(f *testfiles.File) string {
	text, _ := f.Text()
	return text
}

// program copies one of the jury's programs, and gives its path if a spec can run it.
func (p *problem) program(role string, f *testfiles.File) string {
	f = p.unwrap(f)
	to := p.copyFile(f)
	if why := p.whyNotRun(f); why != "" {
		p.warnLost("the %s, %s, is copied and not used, since %s; add it under languages, then name the %[1]s in the spec", role, to, why)
		return ""
	}
	p.copyData(f)
	return to
}

// copyData takes along the files beside one of the jury's programs whose names it has in quotation marks.
func (p *problem) copyData(f *testfiles.File) {
	for _, name := range language.QuotedNames([]byte(textOf(f))) {
		if data := p.set.File(path.Join(path.Dir(f.Name), name)); data != nil && slices.Contains(p.others(), data) {
			p.copyFile(data)
		}
	}
}

// named is program for a file that the settings name.
func (p *problem) named(role, name string) string {
	f := p.set.File(name)
	if f == nil {
		p.warnLost("the %s, %s, is not in the package", role, name)
		return ""
	}
	return p.program(role, f)
}

// emittedChecker gives the built-in checker that pack wrote this source for, if it did.
func (p *problem) emittedChecker(f *testfiles.File) string {
	if f == nil {
		return ""
	}
	if m := regexp.MustCompile(`\A// setter checker: (none|tokens|lines|exact|caseless|yesno|float\([0-9.e-]+(?:, caseless)?\))\n`).FindStringSubmatch(textOf(f)); m != nil {
		p.markRead(f)
		return strings.Replace(m[1], "none", "tokens", 1)
	}
	return ""
}

// setChecker takes the checker from a file that the settings name.
func (p *problem) setChecker(name string) {
	if p.checker = p.emittedChecker(p.set.File(name)); p.checker == "" {
		p.checker = p.named("checker", name)
	}
}

// testlibCheckers has the built-in that compares as each of testlib's standard checkers does.
var testlibCheckers = map[string]string{
	"wcmp": "tokens", "ncmp": "tokens", "icmp": "tokens", "hcmp": "tokens",
	"lcmp": "lines", "fcmp": "lines",
	"bcmp":  "exact",
	"yesno": "yesno", "nyesno": "yesno",
	"rcmp4": "float(1e-4)", "rcmp6": "float(1e-6)", "rcmp9": "float(1e-9)",
	"dcmp": "float(1e-6)", "rcmp": "float(1.5e-6)", "rncmp": "float(1.5e-5)",
}

// takeStandardChecker reports whether a built-in stands for one of testlib's, and notes any difference.
func (p *problem) takeStandardChecker(name string) bool {
	p.checker = testlibCheckers[name]
	differences := map[string]string{
		"lcmp": "also minds the spacing within a line", "fcmp": "also allows spaces at the end of a line",
		"rcmp": "also allows a relative error", "rncmp": "also allows a relative error",
	}
	if differences[name] != "" {
		p.noteAssumed("%s stands for the standard checker %s, and %s", p.checker, name, differences[name])
	}
	return p.checker != ""
}

func (p *problem) setStandardChecker(name string) {
	if !p.takeStandardChecker(name) {
		p.warnLost("the standard checker %s has no built-in like it; add its source as the checker, or tokens are compared", name)
	}
}

// dropsDerived reports whether pack wrote this validator from a spec. The draft takes its place,
// so that the new spec builds without a compiler.
func (p *problem) dropsDerived(f *testfiles.File) bool {
	if f == nil || !regexp.MustCompile(`\A(//.*\n){0,3}//.*written by setter`).MatchString(textOf(f)) {
		return false
	}
	p.markRead(f)
	p.noteAssumed("%s was derived from a spec's constraints, and is left behind; the draft takes its place", f.Name)
	return true
}

// addValidator takes the first validator that a spec can run.
func (p *problem) addValidator(file string) {
	if p.validator == "" {
		p.validator = file
	} else if file != "" {
		p.warnLost("a spec has one validator, %s; %s is copied and not used", p.validator, file)
	}
}

package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/tests/testfiles"
)

// kattisProgram is a file, or a folder of files, that makes one program.
type kattisProgram struct {
	// name is its path in the package.
	name  string
	files []*testfiles.File
}

// kattisPrograms splits a folder into programs.
func (p *problem) kattisPrograms(folder string) []kattisProgram {
	var programs []kattisProgram
	for _, f := range p.set.Under(folder) {
		first, _, _ := strings.Cut(f.Name[len(folder)+1:], "/")
		name := f.Name[:len(folder)+1] + first
		at := slices.IndexFunc(programs, func(program kattisProgram) bool { return program.name == name })
		if at < 0 {
			at, programs = len(programs), append(programs, kattisProgram{name: name})
		}
		programs[at].files = append(programs[at].files, f)
	}
	return slices.DeleteFunc(programs, func(program kattisProgram) bool {
		return len(program.files) == 1 && (isHeader(program.files[0]) || inert().MatchString(program.files[0].Name))
	})
}

// copyAll copies a program, and gives its new path.
func (p *problem) copyAll(program kattisProgram) string {
	for _, f := range program.files {
		p.copyFile(f)
	}
	return destination(&testfiles.File{Name: program.name})
}

// juryProgram copies one of the jury's programs, and gives its path if a spec can run it.
func (p *problem) juryProgram(role string, program kattisProgram) string {
	program.files = slices.Clone(program.files)
	for i, f := range program.files {
		program.files[i] = p.unwrap(f)
	}
	where := p.copyAll(program)
	entry, whyNot := entryOf(program.files, "")
	if entry != nil {
		whyNot = p.whyNotRun(entry)
	}
	if whyNot != "" {
		p.warnLost("the %s %s is copied and not used, since %s", role, where, whyNot)
		return ""
	}
	for _, f := range program.files {
		if base := path.Base(f.Name); base == "build" || base == "run" {
			p.warnLost("%s is not run; the spec compiles and runs %s as any other source", f.Name, entry.Name)
		}
	}
	p.protocol = cmp.Or(p.protocol, spec.Kattis)
	return destination(entry)
}

func (p *problem) readKattisValidators() {
	for _, program := range slices.Concat(p.kattisPrograms("input_validators"), p.kattisPrograms("input_format_validators")) {
		if slices.ContainsFunc(program.files, p.dropsDerived) {
			continue
		}
		first := p.validator == ""
		if p.addValidator(p.juryProgram("validator", program)); !first || p.validator == "" {
			continue
		}
		for _, t := range p.tests {
			settings := p.kattisTests[t]
			t.args = p.arguments(slices.Concat(argumentsFor(settings.InputFlags, program), argumentsFor(settings.InputArgs, program)))
		}
	}
}

// argumentsFor reads arguments that are for every validator, or given by the validator's name.
func argumentsFor(n yaml.Node, program kattisProgram) []string {
	var args words
	var byName map[string]words
	if n.Kind != yaml.MappingNode {
		_ = n.Decode(&args) // any other value has keys, which are reported as unread
		return args
	}
	_ = n.Decode(&byName)
	name := path.Base(program.name)
	for _, name := range []string{name, strings.TrimSuffix(name, path.Ext(name))} {
		if slices.Equal(byName["name"], words{name}) { // the legacy form
			return byName["flags"]
		} else if byName[name] != nil {
			return byName[name]
		}
	}
	return nil
}

func (p *problem) arguments(given []string) (args []string) {
	for _, arg := range given {
		args = append(args, string(p.withConstants([]byte(arg))))
	}
	return args
}

// checkerFlags gives the output validator's arguments, which a spec has once for all tests.
func (p *problem) checkerFlags() []string {
	of := func(t *test) []string {
		args := p.arguments(slices.Concat(p.kattisTests[t].OutputFlags, p.kattisTests[t].OutputArgs))
		return slices.DeleteFunc(args, func(arg string) bool {
			return arg == adapter.WholeArgument || arg == adapter.PointsArgument || strings.HasPrefix(arg, adapter.WorthArgument)
		})
	}
	if len(p.tests) == 0 {
		return nil
	}
	first := p.tests[max(slices.IndexFunc(p.tests, func(t *test) bool { return !t.sample }), 0)]
	if at := slices.IndexFunc(p.tests, func(t *test) bool { return !slices.Equal(of(t), of(first)) }); at >= 0 {
		p.warnLost("tests compare outputs in different ways, as %s and %s do; the spec has one way, that of the latter", p.tests[at].source.Name, first.source.Name)
	}
	return of(first)
}

func (p *problem) readKattisChecker(about *kattisProblem) error {
	flags := slices.Concat(about.Flags, p.checkerFlags())
	program := kattisProgram{"output_validator", p.set.Under("output_validator")}
	if programs := p.kattisPrograms("output_validators"); program.files == nil && len(programs) > 0 && (about.is("custom") || about.is("interactive") || about.is("multi-pass") || about.Version != "") {
		program = programs[0]
	}
	switch {
	case program.files == nil && (about.is("custom") || about.is("interactive")):
		p.warnLost("the package calls for an output validator and has none; tokens are compared")
	case program.files == nil:
		return p.setDefaultKattisChecker(flags)
	case about.is("interactive"):
		p.interactor = p.juryProgram("interactor", program)
	default:
		if p.checker = p.emittedChecker(program.files[0]); p.checker != "" {
			return nil
		}
		p.checker = p.juryProgram("checker", program)
	}
	if p.checker != "" || p.interactor != "" {
		p.checkerArgs = flags
	} else if len(flags) > 0 {
		p.warnLost("the output validator's arguments are left behind with it: %s", strings.Join(flags, " "))
	}
	return nil
}

// setDefaultKattisChecker picks the built-in that is nearest to the default output validator.
func (p *problem) setDefaultKattisChecker(flags []string) error {
	var absolute, relative float64
	caseless, spaces := true, false
	for k := 0; k < len(flags); k++ {
		tolerance, _ := strconv.ParseFloat(flags[min(k+1, len(flags)-1)], 64)
		switch flag := flags[k]; {
		case flag == "case_sensitive":
			caseless = false
		case flag == "space_change_sensitive":
			spaces = true
		case regexp.MustCompile(`^float_(absolute_|relative_)?tolerance$`).MatchString(flag) && 0 < tolerance && tolerance < 1:
			if k++; flag != "float_relative_tolerance" {
				absolute = tolerance
			}
			if flag != "float_absolute_tolerance" {
				relative = tolerance
			}
		default:
			p.warnLost("the default output validator's argument %s has no like in a spec", flag)
		}
	}
	letters, integers, err := p.surveyAnswers()
	switch tolerance := max(absolute, relative); {
	case tolerance > 0:
		if p.checker = fmt.Sprintf("float(%g)", tolerance); caseless && letters {
			p.checker = fmt.Sprintf("float(%g, caseless)", tolerance)
		}
		if absolute != relative {
			p.warnLost("the package allows an absolute error of %g and a relative one of %g; %s allows as much of either", absolute, relative, p.checker)
		}
		if spaces {
			p.warnLost("the package minds the spacing of outputs; %s does not", p.checker)
		}
		if integers && relative > 0 {
			p.warnLost("the package allows a relative error where an answer is an integer; %s allows only an absolute one there", p.checker)
		}
	case spaces:
		if p.checker = "exact"; caseless && letters {
			p.warnLost("the package minds the spacing of outputs and not their case; the checker exact minds both")
		}
	case caseless:
		p.checker = "caseless"
	}
	return err
}

// surveyAnswers reports whether any answer has a word, and whether any has an integer of several digits.
func (p *problem) surveyAnswers() (letters, integers bool, err error) {
	for _, t := range p.set.Tests {
		if t.Answer == nil {
			continue
		}
		answer, err := t.Answer.Read()
		if err != nil {
			return false, false, err
		}
		for token := range bytes.FieldsSeq(answer) {
			letters = letters || bytes.ContainsFunc(token, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' })
			digits := bytes.TrimPrefix(token, []byte("-"))
			integers = integers || len(digits) > 1 && len(bytes.Trim(digits, "0123456789")) == 0
		}
	}
	return letters, integers, nil
}

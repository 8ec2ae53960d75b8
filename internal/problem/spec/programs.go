package spec

import (
	"slices"
	"strings"

	"golang.org/x/text/width"
	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/support/diag"
)

const defaultTolerance = 1e-6

// programs reads the jury's programs. That their files exist is checked when they are
// needed, so that a spec without them still validates and generates.
func (d *decoder) programs(f fields) {
	s := d.spec
	for _, item := range d.items(f.get("reference")) {
		if p := d.reference(item); p != nil {
			s.References = append(s.References, *p)
		}
	}
	s.Validator = d.source(f.get("validator"), "validator")
	s.Interactor = d.source(f.get("interactor"), "interactor")
	s.Checker = d.checker(f.get("checker"))
	d.kind(f)
	s.Protocol = Protocol(d.choice(f.get("protocol"), "protocol", string(Testlib), string(Kattis)))
	s.ValidatorArgs = d.validatorArgs(f)
	s.CheckerArgs = d.command(f.get("checker_args"), "checker_args")
	if s.CheckerArgs != nil && (s.Protocol != Kattis || s.UsesBuiltinChecker()) {
		d.fail(f.find("checker_args").key, "misplaced-key", "checker_args needs a checker or an interactor of your own, under protocol: kattis").
			hint("testlib would take a further argument for the name of its report")
	}
	for _, language := range d.pairs(f.get("languages"), "languages", "{cpp: {flags: -std=c++20}}") {
		s.Languages = append(s.Languages, d.language(language))
	}
}

func (d *decoder) validatorArgs(f fields) []string {
	entry := f.find("validator_args")
	if entry.key != nil && d.spec.Validator == nil {
		d.fail(entry.key, "misplaced-key", "validator_args has no effect, as the spec has no validator").hint("name one under validator, or remove this")
	}
	return d.command(entry.value, "validator_args")
}

// ValidatorCalls gives each list of arguments with which the validator must accept a test that
// counts towards some subtasks. There is at least one. The entry may be nil.
func (s *Spec) ValidatorCalls(entry *Test, subtasks []*Subtask) [][]string {
	if entry != nil && entry.ValidatorArgs != nil {
		return [][]string{entry.ValidatorArgs}
	}
	var calls [][]string
	for _, subtask := range subtasks {
		if subtask.ValidatorArgs != nil {
			calls = withCall(calls, subtask.ValidatorArgs)
		}
	}
	if calls == nil {
		return [][]string{s.ValidatorArgs}
	}
	return calls
}

// EveryValidatorCall gives each list of arguments that some test may be validated with. The
// last subtask's comes first, since it is likely to allow the most.
func (s *Spec) EveryValidatorCall() [][]string {
	var calls [][]string
	for _, subtask := range slices.Backward(s.Subtasks) {
		calls = withCall(calls, s.ValidatorCalls(nil, []*Subtask{subtask})[0])
	}
	for _, t := range s.Tests {
		if t.ValidatorArgs != nil || len(s.Subtasks) == 0 {
			calls = withCall(calls, s.ValidatorCalls(t, nil)[0])
		}
	}
	if calls == nil || s.ValidatorArgs != nil {
		return withCall(calls, s.ValidatorArgs)
	}
	return calls
}

func withCall(calls [][]string, args []string) [][]string {
	if slices.ContainsFunc(calls, func(other []string) bool { return slices.Equal(other, args) }) {
		return calls
	}
	return append(calls, args)
}

func (d *decoder) reference(n *yaml.Node) *Program {
	// With a space after its colon, builtin: NAME is a map.
	if n.Kind == yaml.MappingNode && len(n.Content) == 2 && n.Content[0].Value == "builtin" {
		return &Program{Builtin: d.word(resolve(n.Content[1]), "builtin"), Pos: d.pos(n)}
	}
	p := d.source(n, "reference")
	if p == nil {
		return nil
	}
	if name, ok := strings.CutPrefix(width.Narrow.String(p.Path), "builtin:"); ok {
		if p.Builtin, p.Path = strings.TrimSpace(name), ""; p.Builtin == "" {
			d.fail(n, "no-value", "builtin: needs the name of a solver").hint("such as builtin:board")
		}
	}
	return p
}

func (d *decoder) source(n *yaml.Node, what string) *Program {
	if file := d.path(n, what); file != "" {
		return &Program{Path: file, Pos: d.pos(n)}
	}
	return nil
}

func (d *decoder) checker(n *yaml.Node) Checker {
	p := d.source(n, "checker")
	if p == nil {
		return Checker{Builtin: "tokens"}
	}
	builtins := []string{"tokens", "lines", "exact", "caseless", "yesno", "float"}
	written := strings.TrimPrefix(strings.ToLower(width.Narrow.String(p.Path)), "builtin:")
	name, argument, hasArgument := strings.Cut(strings.ReplaceAll(written, " ", ""), "(")
	c := Checker{Builtin: name, Pos: p.Pos}
	switch {
	case name == "float":
		c.Tolerance = defaultTolerance
		if before, ok := strings.CutSuffix(argument, ",caseless)"); ok {
			c.Caseless, argument = true, before+")"
		}
		if hasArgument {
			c.Tolerance = d.tolerance(n, argument)
		}
	case slices.Contains(builtins, name) && hasArgument:
		d.fail(n, "bad-value", "the checker %s takes no parameter", name).hint("only float does, as in float(1e-6)")
	case slices.Contains(builtins, name) && (name != "caseless" || !d.spec.Exists(p.Path)):
	case strings.ContainsAny(name, "./") || d.spec.Exists(p.Path):
		return Checker{Path: p.Path, Pos: p.Pos}
	default:
		d.fail(n, "bad-value", "%s is neither a built-in checker nor a file", describe(n)).hint("%s", diag.Suggest(name, builtins))
	}
	return c
}

// tolerance reads what follows "float(".
func (d *decoder) tolerance(n *yaml.Node, argument string) float64 {
	argument, closed := strings.CutSuffix(strings.TrimPrefix(argument, "eps="), ")")
	value, ok := number(strings.Replace(argument, "10^", "1e", 1))
	tolerance, _ := value.Rat().Float64()
	if !closed || !ok || tolerance <= 0 || tolerance >= 1 {
		d.fail(n, "bad-value", "the checker %s needs a tolerance above 0 and below 1", describe(n)).hint("such as float(1e-6)")
	}
	return tolerance
}

func (d *decoder) language(entry field) Language {
	f := d.fields(entry.value, "a language", languageKeys)
	language := Language{
		Name:    d.word(entry.key, "a language's name"),
		Compile: d.command(f.get("compile"), "compile"),
		Run:     d.command(f.get("run"), "run"),
		Flags:   d.command(f.get("flags"), "flags"),
		Pos:     d.pos(entry.key),
	}
	language.TimeFactor = d.decimal(f.get("time_factor"), "time_factor", 0.01, 100)
	for _, ending := range d.words(f.get("extensions"), "extensions") {
		language.Extensions = append(language.Extensions, "."+strings.TrimLeft(ending, "*."))
	}
	return language
}

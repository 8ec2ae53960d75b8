package spec

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/support/diag"
)

// formatVersion is the newest format of spec that this loader reads.
const formatVersion = 2

// parse fills in a spec that has its path and default name.
func (l Loader) parse(s *Spec, raw []byte) (*Spec, error) {
	d := &decoder{Loader: l, spec: s}
	if root := d.document(raw); root != nil && d.version(root) {
		d.problem(root)
	}
	if err := d.err(); err != nil {
		return nil, err
	}
	d.doubt()
	s.Quote(s.Warnings)
	return s, nil
}

// version comes before all else, since a newer format's keys would only look like mistakes.
func (d *decoder) version(root *yaml.Node) bool {
	n := d.pairs(root, "the spec", "").get("format")
	if d.spec.Version = d.integer(n, "format", 1, 1<<30, 1); d.spec.Version > formatVersion {
		d.fail(n, "newer-format", "this spec has format %d, and this setter reads up to %d", d.spec.Version, formatVersion).
			hint("install a newer setter")
	}
	return d.spec.Version <= formatVersion
}

func (d *decoder) problem(root *yaml.Node) {
	s, f := d.spec, d.fields(root, "the spec", topKeys)
	d.name(f.get("name"))
	if whole, err := filepath.Abs(s.Path); err == nil && s.Dir != "" {
		d.warnOfDevices(&yaml.Node{}, filepath.Base(filepath.Dir(whole))+"/"+filepath.Base(whole))
	}
	s.Title = cmp.Or(d.word(f.get("title"), "title"), s.Name)
	s.Seed = d.seed(f.get("seed"))
	s.Limits = d.limits(f.get("limits"))
	s.Files = d.fileName(f.get("files"), "files")
	if ending := path.Ext(s.Files); ending == ".in" || ending == ".out" {
		d.fail(f.get("files"), "bad-name", "files is %q, want the name without its ending", s.Files).
			hint("files: %s means %[1]s.in and %[1]s.out", strings.TrimSuffix(s.Files, ending))
	}
	d.format(f)
	d.programs(f)
	s.Want = d.want(f.get("want"))
	d.subtasks(f.get("subtasks"))
	d.tests(f.get("tests"))
	d.defaults(f.get("defaults"))
	d.solutions(f.get("solutions"))
	s.Attachments = d.mentions(f.get("attachments"), "an attachment")
	s.bindPromises()
	s.Definition = definition(f)
	if s.Format == nil && len(s.Tests) == 0 && len(d.failures) == 0 {
		d.fail(root, "empty-spec", "the spec has neither input and constraints, nor tests").
			hint("setter new DIR writes a spec to start from")
	}
}

// definition leaves keys out rather than picking them, so that a new key cannot be forgotten.
func definition(f fields) string {
	var b strings.Builder
	var spell func(n *yaml.Node)
	spell = func(n *yaml.Node) {
		n = resolve(n)
		fmt.Fprintf(&b, "%d %q %d ", n.Kind, n.Value, len(n.Content))
		for _, child := range n.Content {
			spell(child)
		}
	}
	for _, field := range f {
		if !slices.Contains([]string{"title", "seed", "reference", "subtasks", "tests", "defaults", "solutions", "attachments"}, field.key.Value) {
			spell(field.key)
			spell(field.value)
		}
	}
	return b.String()
}

func (d *decoder) name(n *yaml.Node) { d.spec.Name = cmp.Or(d.fileName(n, "name"), d.spec.Name) }

// format reads the constants, the two blocks and the board.
func (d *decoder) format(f fields) {
	s, before := d.spec, len(d.failures)
	constants := d.constants(f.get("constants"))
	input, constraints, board := f.find("input"), f.find("constraints"), f.find("board")
	if input.key == nil {
		// A misspelt input has been reported already.
		if user := cmp.Or(constraints.key, board.key, f.find("state").key, f.find("grammar").key); user != nil && before == 0 {
			d.fail(user, "no-input", "the spec has %s but no input", user.Value).hint(`add "input: |" and the lines of the input file under it`)
		}
		d.formatFailed = len(d.failures) > 0
		return
	}
	s.Input, _ = d.block(input.value, "input")
	s.Constraints.Pos = d.pos(input.key)
	if constraints.key != nil {
		s.Constraints, _ = d.rules(constraints.value, "constraints")
	}
	state, _ := d.rules(f.get("state"), "state")
	grammar, _ := d.rules(f.get("grammar"), "grammar")
	block := d.board(board)
	if d.formatFailed = len(d.failures) > before || constraints.key == nil && before > 0; d.formatFailed {
		return
	}
	source := notation.Source{Input: s.Input, Constraints: s.Constraints, State: state, Grammar: grammar, Constants: constants}
	if block != nil {
		source.Board, source.EmptyBoard = block.Names()
	}
	format, err := notation.Parse(source)
	if d.formatFailed = !d.accept(err); d.formatFailed {
		return
	}
	s.Format = format
	d.resolveBoard(block)
}

func (d *decoder) constants(n *yaml.Node) map[string]notation.Number {
	constants := map[string]notation.Number{}
	for _, f := range d.pairs(n, "constants", "{N: 2e5, MOD: 10^9+7}") {
		name := f.key.Value
		if !regexp.MustCompile(`^[\pL_][\pL\pN_]*$`).MatchString(name) {
			d.fail(f.key, "bad-name", "%s cannot name a constant", describe(f.key)).
				hint("a name is letters, digits and _, and starts with no digit; write numbers without commas")
		} else if text, ok := d.text(f.value, name); ok {
			if value, err := notation.ParseConstant(text, constants); d.accept(err) {
				constants[name] = value
			}
		}
	}
	return constants
}

// where reads further constraints on the names of the input.
func (d *decoder) where(n *yaml.Node) (diag.Snippet, []*notation.Rule) {
	text, ok := d.rules(n, "where")
	if !ok || !d.hasFormat(n, "where") {
		return text, nil
	}
	rules, err := d.spec.Format.Where(text)
	d.accept(err)
	return text, rules
}

// want reads a condition on the answer, or gives nil.
func (d *decoder) want(n *yaml.Node) *notation.Want {
	text, ok := d.rules(n, "want")
	if !ok || !d.hasFormat(n, "want") {
		return nil
	}
	want, err := d.spec.Format.Want(text)
	d.accept(err)
	return want
}

// hasFormat reports whether the names of the input can be used, and says so if there are none.
func (d *decoder) hasFormat(n *yaml.Node, what string) bool {
	if d.spec.Format == nil && !d.formatFailed {
		d.fail(n, "no-input", "%s needs the spec's input and constraints", what).
			hint("describe the input; without that, tests come from input, file or run, and subtasks list their tests")
	}
	return d.spec.Format != nil
}

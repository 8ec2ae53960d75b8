package spec

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/problem/shape"
	"github.com/setter/setter/internal/support/diag"
)

// MaxTests is the most tests that one problem may have.
const MaxTests = 100_000

func (d *decoder) tests(n *yaml.Node) {
	named := map[string]*Test{}
	for _, record := range d.records(n, "tests") {
		if d.hasTooManyErrors() {
			return
		}
		t := d.test(record)
		if first := named[t.Name]; first != nil && t.Name != "" {
			d.failAt(t.Pos, "repeated-name", "there is already a test named %q", t.Name).
				hint("it is on line %d; rename one of the two", first.Pos.Line)
		}
		named[t.Name], d.spec.Tests = t, append(d.spec.Tests, t)
	}
	// Names are made up last, so that they take none that the setter chose.
	alike := map[string]int{}
	for _, t := range d.spec.Tests {
		if t.Label = t.Name; t.Name != "" {
			continue
		}
		t.Label = t.request()
		if alike[t.Label]++; alike[t.Label] > 1 {
			t.Label += fmt.Sprint(" ", alike[t.Label])
		}
		for stem := t.defaultName(); t.Name == "" || named[t.Name] != nil; {
			if alike[stem]++; alike[stem] == 1 {
				t.Name = stem
			} else {
				t.Name = fmt.Sprintf("%s.%d", stem, alike[stem])
			}
		}
		t.Unnamed, named[t.Name] = true, t
	}
	d.checkShown()
}

// request describes what a test asks for, whatever its spacing.
func (t *Test) request() string {
	subtask := ""
	if t.Subtask != nil {
		subtask = t.Subtask.Name
	}
	if t.Handout { // It must not take the seed of a secret test that asks for the same.
		subtask += " handout"
	}
	return fmt.Sprintf("%q %q %q %q %v", subtask, strings.Join(strings.Fields(t.Where.Text), ""), t.Size, t.runAsSplit, t.Shapes)
}

func (t *Test) defaultName() string {
	switch {
	case t.Handout:
		return "handout"
	case t.Sample:
		return "sample"
	case t.Input != nil:
		return "inline"
	case t.File != "":
		return "file"
	case t.Run != nil:
		return strings.TrimSuffix(path.Base(t.Run[0]), path.Ext(t.Run[0]))
	case len(t.Shapes) == 1:
		return t.Shapes[0][0].Calls[0].Name
	case t.Subtask != nil:
		return t.Subtask.Name
	}
	return t.Size
}

func (d *decoder) test(record *yaml.Node) *Test {
	before := len(d.failures)
	if d.absent(record) {
		d.fail(record, "no-value", "this test is empty").hint("give it a name, or remove the dash")
	}
	f := d.fields(record, "a test", testKeys)
	t := &Test{
		Name:    d.word(f.get("name"), "name"),
		Sample:  d.boolean(f.get("sample"), "sample"),
		Subtask: d.subtaskNamed(f.get("subtask")),
		Count:   d.integer(f.get("count"), "count", 1, MaxTests, 1),
		Input:   d.content(f.get("input"), "input"),
		Output:  d.content(f.get("output"), "output"),
		File:    d.path(f.get("file"), "file"),
		Size:    d.choice(f.get("size"), "size", "max", "random", "small", "min"),
		Shapes:  d.shapes(f.get("shape")),
		Pos:     d.pos(record),
	}
	t.Run, t.runAsSplit = d.commandAndSplit(f.get("run"), "run")
	t.Handout = d.boolean(f.get("handout"), "handout")
	t.Sample = t.Sample || t.Handout
	t.Shown, t.ValidatorArgs = d.shown(f.find("shown"), t.Sample), d.validatorArgs(f)
	t.SizeOmitted = f.get("size") == nil
	t.Where, t.Rules = d.where(f.get("where"))
	if n := f.get("maximize"); n != nil {
		t.Maximize = d.choice(n, "maximize", "answer") != ""
	}
	t.Want = d.want(f.get("want"))
	if _, err := path.Match(t.File, ""); err != nil && !d.spec.Exists(t.File) {
		d.fail(f.get("file"), "bad-glob", "%q is not a valid pattern", t.File).hint("close the [")
	}
	d.checkSource(f)
	if t.Generated() && len(d.failures) == before {
		d.hasFormat(record, "a generated test")
	}
	return t
}

func (d *decoder) shown(entry field, sample bool) Shown {
	f := d.fields(entry.value, "shown", shownKeys)
	if entry.key != nil && !sample {
		d.fail(entry.key, "misplaced-key", "shown has no effect on a test that is not a sample").hint("add sample: true, or remove it")
	}
	return Shown{d.content(f.get("input"), "input"), d.content(f.get("output"), "output")}
}

// checkShown warns where a statement shows no sample, though some say how.
func (d *decoder) checkShown() {
	i := slices.IndexFunc(d.spec.Tests, func(t *Test) bool { return t.Shown != Shown{} })
	if i >= 0 && !d.spec.ShowsSamples() {
		kind := d.spec.Kind.String()
		if d.spec.HasPasses() {
			kind = "multi-pass"
		}
		d.spec.Warnings = append(d.spec.Warnings, diag.Diagnostic{
			Level: diag.Warning, Code: "not-shown", Pos: d.spec.Tests[i].Pos,
			Message: fmt.Sprintf("the problem is %s, so its statement shows no sample until each has a shown input and output", kind),
		})
	}
}

// checkSource refuses keys that would have no effect on a test from its source.
func (d *decoder) checkSource(f fields) {
	source := ""
	for _, field := range f {
		if key := field.key.Value; slices.Contains([]string{"input", "file", "run"}, key) {
			if source != "" {
				d.fail(field.key, "two-sources", "this test has both %s and %s", source, key).
					hint(`a test has one source; start another test with "- name: ..."`)
				return
			}
			source = key
		}
	}
	for _, field := range f {
		switch key := field.key.Value; {
		case key == "output" && source != "input":
			d.fail(field.key, "misplaced-key", "output needs an inline input").
				hint("a file test takes the .out or .ans beside it; to steer a generated answer, use want")
		case source != "" && (key == "size" || key == "shape" || key == "maximize"), key == "count" && (source == "input" || source == "file"):
			d.fail(field.key, "misplaced-key", "%s has no effect on a test from %s", key, source).hint("it steers a generated test; remove one of the two")
		}
	}
}

// content reads an inline input or answer.
func (d *decoder) content(n *yaml.Node, what string) *diag.Snippet {
	text, ok := d.block(n, what)
	if !ok {
		return nil
	}
	if text.Text != "" && !strings.HasSuffix(text.Text, "\n") {
		text.Text += "\n"
	}
	return &text
}

func (d *decoder) shapes(n *yaml.Node) []shape.Set {
	var sets []shape.Set
	for _, item := range d.items(n) {
		var set shape.Set
		if item.Kind != yaml.MappingNode {
			set = d.shape(item)
		} else {
			for _, f := range d.pairs(item, "shape", "") {
				for _, choice := range d.shape(f.value) {
					choice.Target = cmp.Or(choice.Target, f.key.Value)
					set = append(set, choice)
				}
			}
		}
		if len(set) > 0 {
			sets = append(sets, set)
		}
	}
	return sets
}

func (d *decoder) shape(n *yaml.Node) shape.Set {
	text, _ := d.text(n, "shape")
	set, err := shape.Parse(text)
	d.accept(err)
	return set
}

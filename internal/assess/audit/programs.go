package audit

import (
	"bytes"
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

// variant is a changed input or output, with a description of the change.
type variant struct {
	what string
	text []byte
}

// smallestTests gives a few of the smallest valid tests, since a fault shows on those as well
// as on any.
func (a *auditor) smallestTests() []*suite.Test {
	tests := slices.DeleteFunc(slices.Clone(a.tests.Tests), func(t *suite.Test) bool { return t.Invalid })
	slices.SortStableFunc(tests, func(x, y *suite.Test) int { return cmp.Compare(x.Input.Size, y.Input.Size) })
	return tests[:min(len(tests), 4)]
}

// checkValidator offers the outside validator inputs that are damaged in one way each.
func (a *auditor) checkValidator(ctx context.Context) error {
	if a.spec.Validator == nil {
		return nil
	}
	var accepted []string
	for _, t := range a.smallestTests() {
		input, err := t.Input.Bytes()
		if err != nil {
			return err
		}
		data, err := Values(a.tests, t)
		if err != nil {
			return err
		}
		for _, damaged := range append(misformatted(input), outOfRange(data)...) {
			harmless := a.spec.Format != nil && reader.Bytes(a.spec.Format, damaged.text, reader.Options{}).Valid()
			if harmless || bytes.Equal(damaged.text, input) || slices.Contains(accepted, damaged.what) || a.Jury.KeepsOverrunning("validator") {
				continue
			}
			// A validator that crashes has refused the input.
			ruling, err := a.Jury.Validate(ctx, damaged.text)
			if err != nil && diag.From(err).Blame != diag.Data {
				return err
			}
			if ruling.Accepted {
				accepted = append(accepted, damaged.what)
			}
		}
	}
	a.reportOverruns("validator", a.spec.Validator.Path, a.spec.Validator.Pos)
	if len(accepted) > 0 {
		a.add(diag.Warning, "validator-accepts-damage", a.spec.Validator.Pos,
			"have it read every space and line end, and check every bound, if it is ever to be used without the spec",
			"%s accepts an input with %s", a.spec.Validator.Path, strings.Join(accepted, "; "))
	}
	return nil
}

// misformatted gives copies of an input that each have one fault of formatting.
func misformatted(input []byte) []variant {
	replace := func(old, with string) []byte { return bytes.Replace(input, []byte(old), []byte(with), 1) }
	list := []variant{
		{"nothing in it", nil},
		{"a doubled space", replace(" ", "  ")},
		{"a trailing space", replace("\n", " \n")},
		{"CRLF line ends", bytes.ReplaceAll(input, []byte("\n"), []byte("\r\n"))},
		{"no last newline", bytes.TrimSuffix(input, []byte("\n"))},
		{"a blank line at the end", slices.Concat(input, []byte("\n"))},
		{"junk at the end", slices.Concat(input, []byte("junk 1\n"))},
	}
	if at := regexp.MustCompile(`(?:^|\s)([1-9])`).FindSubmatchIndex(input); at != nil {
		list = append(list,
			variant{"a leading zero", slices.Concat(input[:at[2]], []byte("0"), input[at[2]:])},
			variant{"a plus sign", slices.Concat(input[:at[2]], []byte("+"), input[at[2]:])})
	}
	return list
}

// outOfRange puts the first value of each integer name just outside its range.
func outOfRange(d *notation.Data) []variant {
	if d == nil {
		return nil
	}
	var list []variant
	for _, v := range d.Format.Vars {
		if v.Kind != notation.Integer || v.IsSize || len(d.Columns[v.ID].Ints) == 0 {
			continue
		}
		for _, outside := range []notation.Number{v.Range.Lo.Sub(notation.Int(1)), v.Range.Hi.Add(notation.Int(1))} {
			changed := d.Clone()
			changed.Columns[v.ID].Ints[0] = outside.Clamp()
			list = append(list, variant{v.Name + " = " + outside.String(), changed.Bytes()})
		}
	}
	return list
}

// checkChecker offers a custom checker junk, and the right answer with and without its last newline.
func (a *auditor) checkChecker(ctx context.Context) error {
	checker := a.spec.Checker
	if checker.Path == "" || !a.spec.ChecksOutput() {
		return nil
	}
	var accepted, crashed, refused []string
	note := func(list *[]string, what string) {
		if !slices.Contains(*list, what) {
			*list = append(*list, what)
		}
	}
	for _, t := range a.smallestTests() {
		if t.Output == nil {
			continue // no output is known to be right
		}
		input, right, err := t.Contents()
		if err != nil {
			return err
		}
		good := []variant{{"the jury's own answer", right}, {"a right answer with no last newline", bytes.TrimRight(right, "\r\n")}}
		for k, output := range append(good, junk(right)...) {
			if len(bytes.TrimSpace(right)) == 0 && k != 0 || a.Jury.KeepsOverrunning("checker") {
				continue
			}
			switch ruling, err := a.Jury.Check(ctx, input, output.text, right); {
			case err != nil && diag.From(err).Blame != diag.Data:
				return err
			case err != nil:
				note(&crashed, output.what)
			case ruling.Share > 0 && k >= len(good):
				note(&accepted, output.what)
			case ruling.Share == 0 && k < len(good):
				note(&refused, output.what)
			}
		}
	}
	a.reportOverruns("checker", checker.Path, checker.Pos)
	report := func(list []string, level diag.Level, code, verb, hint string) {
		if len(list) > 0 {
			a.add(level, code, checker.Pos, hint, "%s %s %s", checker.Path, verb, strings.Join(list, "; "))
		}
	}
	report(accepted, diag.Warning, "checker-accepts-junk", "accepts", "check that every read succeeds, and that nothing follows the last")
	report(crashed, diag.Error, "checker-crashes", "fails on", "reject what cannot be read, and check each value's range before using it")
	report(refused, diag.Error, "checker-rejects-answer", "rejects", "read tokens, whatever white space is around them")
	return nil
}

// junk gives outputs that no checker should accept.
func junk(right []byte) []variant {
	noise, source := make([]byte, 200), random.New(0)
	for k := range noise {
		noise[k] = byte(source.Uint64())
	}
	inPlace := func(token string) []byte { return bytes.Repeat([]byte(token+"\n"), len(bytes.Fields(right))) }
	return []variant{
		{"an empty output", nil},
		{"random bytes", noise},
		{"words in place of the answer", inPlace("junk")},
		{"nan in place of the answer", inPlace("nan")},
		{"huge numbers in place of the answer", inPlace(strings.Repeat("9", 40))},
		{"junk after a right answer", slices.Concat(right, []byte("\njunk 1\n"))},
	}
}

// reportOverruns says that a program was spared the rest of its trials.
func (a *auditor) reportOverruns(role, path string, at diag.Pos) {
	if a.Jury.KeepsOverrunning(role) {
		a.add(diag.Warning, "never-ends", at, "look for a loop that does not stop at the end of the file",
			"%s keeps going over its limits, so it was not tried on everything", path)
	}
}

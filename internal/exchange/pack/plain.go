package pack

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// plain is 1.in, 1.out and so on, and nothing else. All the rest is for the setter to enter.
func plain(b *bundle) {
	b.addNumbered()
	b.step("Upload %s, and set %s.", b.zipName(), b.limitsInWords())
	b.fileNamesStep()
	if len(b.Subtasks) > 0 {
		var parts []string
		for _, g := range b.groups {
			part := fmt.Sprintf("%s, %d points, tests %s", g.name, g.score, ranges(g.members))
			if g.sum {
				part = fmt.Sprintf("%s, %d points shared by tests %s", g.name, g.score, ranges(g.members))
			} else if g.shares {
				part += ", by the least share"
			}
			parts = append(parts, part)
		}
		b.step("Enter the subtasks: %s.", strings.Join(parts, "; "))
	}
	const hint = "choose a judge with --judge, or upload it yourself"
	if b.Graders != nil {
		b.warn("program-left-out", b.Graders[0].Pos, "the zip holds only tests, not the grader").Hint = hint
	}
	switch {
	case b.Kind == spec.Interactive:
		b.warn("program-left-out", b.Interactor.Pos, "the zip holds only tests, not the interactor").Hint = hint
	case b.Checker.Path != "":
		b.warn("program-left-out", b.Checker.Pos, "the zip holds only tests, not the checker").Hint = hint
	case !b.comparesWith("tokens", "lines"):
		b.warn("program-left-out", diag.Pos{}, "the zip holds only tests, and a judge's usual comparison is not `%s`", b.Checker.Builtin).Hint = hint
	}
}

// addNumbered adds every test under its number, unpadded. Samples that are not judged go by another name.
func (b *bundle) addNumbered() {
	for _, t := range b.tests {
		if t.Sample && b.Kind.TakesOutputs() {
			b.addTest(t, fmt.Sprint("sample", 1+slices.Index(b.samples, t)), ".out")
		} else {
			b.addTest(t, strconv.Itoa(t.Number), ".out")
		}
	}
}

// numberedInputs gives what the contestants of an output-only problem download.
func (b *bundle) numberedInputs() (entries []zipfile.Entry) {
	for _, t := range scored(b.tests) {
		entries = append(entries, zipfile.Entry{Name: fmt.Sprint(t.Number, ".in"), Content: t.input})
	}
	return entries
}

// fileNamesStep is for a site whose form has the names of the input and output files.
func (b *bundle) fileNamesStep() {
	if stem := b.files(); stem != "" {
		b.step("Turn on file input and output, with %s.in and %[1]s.out.", stem)
	}
}

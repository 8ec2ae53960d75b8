package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/setter/setter/internal/assess/hack"
	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/input/picture"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/problem/spec/amend"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
)

// hackDocument is what hack prints with --json.
type hackDocument struct {
	Path  string `json:"path"`
	Found bool   `json:"found"`
	Seed  uint64 `json:"seed"`
	*trialDocument
	Defect    *defectDocument   `json:"defect,omitempty"`
	Minimal   bool              `json:"minimal"`
	Tried     []hack.Count      `json:"tried"`
	ElapsedMS int64             `json:"elapsed_ms"`
	Saved     *amend.Saved      `json:"saved,omitempty"`
	Findings  []diag.Diagnostic `json:"findings"`
}

type trialDocument struct {
	Verdict  jury.Verdict `json:"verdict"`
	Message  string       `json:"message"`
	Input    string       `json:"input"`
	Output   string       `json:"output"`
	Answer   string       `json:"answer"`
	CPUMS    int64        `json:"cpu_ms"`
	MemoryKB int64        `json:"memory_kb"`
	Origin   string       `json:"origin"`
}

// concludeHack prints a search's result, and saves its input if that was asked for.
func (inv *invocation) concludeHack(s *spec.Spec, path string, options hack.Options, result *hack.Result) error {
	shown := result.Hack
	if options.Slowest {
		shown = cmp.Or(shown, result.Slowest)
	}
	document := &hackDocument{
		Path: path, Found: result.Hack != nil && result.Hack.Verdict != jury.AC, Seed: options.Seed, Minimal: result.Minimal,
		Tried: orEmpty(result.Tried), ElapsedMS: result.Elapsed.Milliseconds(),
	}
	inv.result(document)
	defer func() { document.Findings = orEmpty(inv.findings) }()
	inv.report(result.Findings...)
	if shown == nil {
		inv.describeSearch(s, path, options, result)
		return nil
	}

	document.trialDocument = &trialDocument{
		shown.Verdict, reason(result, shown), string(shown.Text), string(shown.Output), string(shown.Answer),
		shown.CPU.Milliseconds(), shown.Memory >> 10, shown.Origin,
	}
	inv.print(string(shown.Text))
	inv.describeTrial(s, path, options, result, shown)
	if shown.Defect != nil {
		document.Defect = new(defectJSON(shown.Defect))
		inv.reportDefect(shown.Defect, diag.Error, "", "")
	}
	if inv.Bool("save") {
		test := amend.Test{Stem: "hack", Comment: fmt.Sprintf("%s gets %s", filepath.Base(path), failureOf(shown)), Input: shown.Text}
		if options.Slowest {
			test.Stem, test.Comment = "slowest", "the slowest found for "+filepath.Base(path)
		}
		var err error
		if document.Saved, err = inv.saveTest(s, test); err != nil {
			return err
		}
	}
	if result.Hack != nil {
		return errCheckFailed
	}
	return nil
}

// failureOf gives a hack's verdict, or its defect if the ordinary build passes.
func failureOf(t *hack.Trial) string {
	if t.Verdict == jury.AC && t.Defect != nil {
		return t.Defect.Kind
	}
	return string(t.Verdict)
}

// reason quotes the spec's own limit for a timeout, which was confirmed under a longer one.
func reason(result *hack.Result, t *hack.Trial) string {
	if t.Verdict == jury.TLE && !t.Waiting {
		return fmt.Sprintf("used %s or more, and the limit is %s", scoreboard.Seconds(t.CPU), scoreboard.Seconds(result.Limit))
	}
	return t.Message
}

func (inv *invocation) describeTrial(s *spec.Spec, path string, options hack.Options, result *hack.Result, t *hack.Trial) {
	out := inv.stderr
	var b strings.Builder
	field := func(label, text string) {
		for line := range strings.Lines(text) {
			line = strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")
			fmt.Fprintf(&b, "  %s %s\n", out.paint(faint, fmt.Sprintf("%-8s", label)), out.paint(plain, line))
			label = ""
		}
	}
	switch {
	case t.Verdict != jury.AC && result.Hack != nil:
		fmt.Fprintf(&b, "%s %s\n", out.paint(red, string(t.Verdict)), out.paint(plain, path+": "+reason(result, t)))
	case t.Defect != nil:
		fmt.Fprintln(&b, out.paint(plain, path+": the ordinary build passes this input here, but a sanitizer stops on it"))
	default:
		fmt.Fprintln(&b, out.paint(plain, fmt.Sprintf("%s: the slowest input takes %s of %s, and %s",
			path, scoreboard.Seconds(t.CPU), scoreboard.Seconds(result.Limit), diag.Size(t.Memory))))
	}
	if s.ChecksOutput() && result.Hack != nil && t.Verdict != jury.AC {
		field("expected", cmp.Or(jury.Excerpt(t.Answer), "(nothing)"))
		field("printed", cmp.Or(jury.Excerpt(t.Output), "(nothing)"))
		field("stderr", jury.Excerpt(t.Stderr))
	}
	field("found", fmt.Sprintf("after %s and %s, with seed %d", diag.Plural(result.Inputs(), "input"), roughly(result.FoundAfter), options.Seed))
	field("from", t.Origin)
	if !options.Slowest {
		ending := "a local minimum"
		if !result.Minimal {
			ending = "which may not be the least"
		}
		field("shrunk", fmt.Sprintf("from %s to %s, %s", diag.Size(int64(len(result.First.Text))), diag.Size(int64(len(t.Text))), ending))
	}
	if shown := picture.Input(s, t.Data); !shown.Empty() {
		b.WriteString("\n" + shown.Text(picture.Terminal{Width: cmp.Or(out.width, 80), Colour: out.colour}))
	}
	inv.write(out, b.String())
}

func (inv *invocation) describeSearch(s *spec.Spec, path string, options hack.Options, result *hack.Result) {
	kinds := make([]string, len(result.Tried))
	for i, count := range result.Tried {
		kinds[i] = fmt.Sprintf("%d %s", count.Inputs, count.Kind)
	}
	inv.notef("%s: no hack found in %s, with seed %d", path, roughly(result.Elapsed), options.Seed)
	inv.notef("  tried   %s: %s", diag.Plural(result.Inputs(), "input"), strings.Join(kinds, ", "))
	inv.notef("          in %s, of up to %s", diag.Plural(result.Shapes, "shape"), diag.Size(int64(result.LargestBytes)))
	inv.notef("  time    at most %s of %s", scoreboard.Seconds(result.Slowest.CPU), scoreboard.Seconds(result.Limit))
	inv.notef("  memory  at most %s of %s", diag.Size(result.Hungriest.Memory), diag.Size(s.Limits.Memory))
	if result.Exhausted {
		inv.notef("  it stopped early, since it could make no input that it had not tried")
	}
}

func roughly(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }

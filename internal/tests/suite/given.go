package suite

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/textfile"
)

// given is an input or an answer that the setter wrote.
type given struct {
	content []byte
	// pos is a file, or the place in the spec where inline text starts.
	pos diag.Pos
}

func inline(text *diag.Snippet) *given {
	if text == nil {
		return nil
	}
	return &given{[]byte(text.Text), text.Pos}
}

// relocate moves findings in inline text to their places in the spec.
func (g *given) relocate(findings []diag.Diagnostic) []diag.Diagnostic {
	if g.pos.Line == 0 {
		return findings
	}
	last := max(bytes.Count(g.content, []byte("\n")), 1)
	for i, d := range findings {
		if d.Line < 1 || d.Line > last {
			d.Line, d.Column = last, 1
		}
		d.Pos = diag.Pos{File: g.pos.File, Line: g.pos.Line + d.Line - 1, Column: g.pos.Column + max(d.Column, 1) - 1}
		if textfile.IsFormatting(d.Code) {
			d.Hint = "mend it in the spec"
		}
		d.Excerpt = "" // the spec's own line is quoted instead
		findings[i] = d
	}
	return findings
}

// makeGiven checks and solves an inline or file test.
func (b *builder) makeGiven(ctx context.Context, t *task) (*candidate, error) {
	input, answer, err := b.fetch(t)
	if err != nil {
		return nil, err
	}
	c := newCandidate(input.content)
	if t.Entry.Want != nil || !b.recall(t.Entry, c) {
		if c, err = b.examineGiven(ctx, t, input); err != nil {
			return nil, err
		}
		b.remember(t.Entry, c)
	}
	if b.spec.Format == nil {
		_, faults := tidied(input)
		t.warnings = append(t.warnings, faults...)
	}
	if err := b.takeAnswer(ctx, t, c, answer); err != nil {
		return nil, err
	}
	if want := t.Entry.Want; want != nil {
		if met, _ := want.Check(c.data, notation.FirstToken(c.answer)); !met {
			return nil, diag.Fail(diag.Request, "want-unmet", want.Fact.Pos, "test %q has the answer %s, want %s", t.Name, brief(c.answer), want.Fact.Text).
				Hint("its input is fixed, so change the input or the want")
		}
	}
	return c, nil
}

func (b *builder) examineGiven(ctx context.Context, t *task, input *given) (*candidate, error) {
	c := newCandidate(input.content)
	findings := b.validate(t, c, input.pos.File)
	// YAML drops empty lines from the end of a block, where they may be empty arrays.
	const mostEmptyLines = 8
	for empty := 1; findings != nil && t.file == "" && empty <= mostEmptyLines; empty++ {
		if longer := newCandidate(slices.Concat(input.content, bytes.Repeat([]byte("\n"), empty))); b.validate(t, longer, "") == nil {
			c, findings = longer, nil
		}
	}
	if findings != nil {
		return nil, &diag.Failure{Blame: diag.Data, Diagnostics: input.relocate(findings)}
	}
	refusal, err := b.admit(ctx, t, c)
	if err != nil {
		return nil, err
	}
	if refusal != nil {
		return nil, t.onInput(c, refusal)
	}
	return c, b.solve(ctx, t, c)
}

// fetch gives a test's input, and its answer or nil.
func (b *builder) fetch(t *task) (input, answer *given, err error) {
	if t.file == "" {
		return inline(t.Entry.Input), inline(t.Entry.Output), nil
	}
	if input, err = b.readGiven(t.file); err != nil {
		return nil, nil, err
	}
	for _, ending := range answerEndings() {
		file := inputStem(t.file) + ending
		if file == t.file || !b.spec.Exists(file) {
			continue
		}
		other, err := b.readGiven(file)
		switch {
		case err != nil:
			return nil, nil, err
		case answer == nil:
			answer = other
		case !bytes.Equal(answer.content, other.content):
			return nil, nil, diag.Fail(diag.Data, "answers-differ", other.pos, "this answer differs from %s", answer.pos.File).
				Hint("delete the one that is wrong")
		}
	}
	return input, answer, nil
}

func (b *builder) readGiven(file string) (*given, error) {
	content, err := b.spec.ReadFile(file)
	return &given{content, diag.Pos{File: b.spec.Locate(file)}}, err
}

func answerEndings() []string { return []string{".out", ".ans", ".a", ".OUT", ".ANS"} }

// inputStem takes the ending off an input's path, unless that is a number, as in "test.3".
func inputStem(file string) string {
	if ending := path.Ext(file); strings.Trim(ending, ".0123456789") != "" {
		return strings.TrimSuffix(file, ending)
	}
	return file
}

// tidied gives text without the faults that trip programs up, and names them as warnings.
func tidied(g *given) ([]byte, []diag.Diagnostic) {
	var cleaned bytes.Buffer
	keep := textfile.InnerSpaces | textfile.TrailingSpaces | textfile.InnerBlankLines
	faults, _ := textfile.Check(bytes.NewReader(g.content), textfile.Options{File: g.pos.File, Lenient: true, Cleaned: &cleaned, Keep: keep}) // memory cannot fail
	faults = slices.DeleteFunc(faults, func(d diag.Diagnostic) bool { return !isEncodingFault(d) && d.Code != "crlf" && d.Code != "cr" })
	if len(faults) == 0 {
		return g.content, nil
	}
	return cleaned.Bytes(), g.relocate(faults)
}

// isEncodingFault reports a fault that no checker forgives.
func isEncodingFault(d diag.Diagnostic) bool {
	return d.Code == "bom" || d.Code == "utf-16" || d.Code == "dos-eof"
}

// takeAnswer checks the setter's answer against the references', or uses it if there are none.
func (b *builder) takeAnswer(ctx context.Context, t *task, c *candidate, answer *given) error {
	if answer == nil {
		return nil
	}
	cleaned, faults := tidied(answer)
	if len(b.spec.References) == 0 {
		if i := slices.IndexFunc(faults, isEncodingFault); i >= 0 {
			faults[i].Level = diag.Error
			return &diag.Failure{Blame: diag.Data, Diagnostics: faults[i : i+1]}
		}
		c.answer, c.Answered, t.warnings = answer.content, true, append(t.warnings, faults...)
		return nil
	}
	if !b.spec.ChecksOutput() || bytes.Equal(cleaned, c.answer) {
		return nil
	}
	ruling, err := b.Jury.Check(ctx, c.input, cleaned, c.answer)
	if err != nil || ruling.Accepted {
		return t.onInput(c, err)
	}
	return diag.Fail(diag.Data, "wrong-answer", answer.pos, "the answer given for test %q is %s, but the reference prints %s", t.Name, quoted(cleaned), quoted(c.answer)).
		Detail(ruling.Message).Hint("mend whichever is wrong")
}

func quoted(answer []byte) string { return fmt.Sprintf("%q", brief(answer)) }

package suite

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"
)

// candidate is an input on its way to being a test.
type candidate struct {
	input, answer []byte
	file          *File
	facts
	// data is the parsed input, if something needs it.
	data *notation.Data
	// unmet says, for each group of rules that the input does not satisfy, why not.
	unmet []diag.Diagnostic
}

// facts are what is cached of a valid input, beside its answer.
type facts struct {
	Sizes []Size
	// Satisfies has an element for each subtask, and a last one for the entry's own where.
	Satisfies []bool
	Answered  bool
}

func newCandidate(input []byte) *candidate { return &candidate{input: input, file: newFile(input)} }

// make gives a task's valid, solved input.
func (b *builder) make(ctx context.Context, t *task) (*candidate, error) {
	if t.Entry.Input != nil || t.file != "" {
		return b.makeGiven(ctx, t)
	}
	if t.chosen != nil {
		return b.makeChosen(ctx, t)
	}
	return b.makeDrawn(ctx, t)
}

// readerFor gives the reader that checks the subtasks and an entry's where. The entry may be nil.
func (b *builder) readerFor(entry *spec.Test) *reader.Reader {
	var own []*notation.Rule
	if entry != nil {
		own = entry.Rules
	}
	if len(own) == 0 {
		entry = nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.readers[entry] == nil {
		var groups [][]*notation.Rule
		for _, subtask := range b.spec.Subtasks {
			groups = append(groups, subtask.Rules)
		}
		b.readers[entry] = reader.New(b.spec.Format, append(groups, own)...)
	}
	return b.readers[entry]
}

// read checks a candidate's bytes against the spec, and gives the findings.
func (b *builder) read(c *candidate, entry *spec.Test, options reader.Options) []diag.Diagnostic {
	if b.spec.Format == nil {
		c.Satisfies = slices.Repeat([]bool{true}, len(b.spec.Subtasks)+1)
		return nil
	}
	options.Keep = entry != nil && entry.Want != nil || b.spec.HasPromises() ||
		slices.ContainsFunc(b.spec.References, func(p spec.Program) bool { return p.Builtin != "" })
	result := b.readerFor(entry).Bytes(c.input, options)
	c.data, c.Satisfies, c.unmet, c.Sizes = result.Data, result.Satisfies, result.Unmet, nil
	for _, size := range result.Sizes {
		c.Sizes = append(c.Sizes, Size(size))
	}
	return result.Findings
}

// validate checks a candidate against the spec, the test's subtask and its where. File names
// the input in findings.
func (b *builder) validate(t *task, c *candidate, file string) []diag.Diagnostic {
	findings := b.read(c, t.Entry, reader.Options{File: file})
	if diag.HasError(findings) {
		return findings
	}
	return b.strays(t.Entry, c)
}

// strays says how a valid input breaks what its entry promises.
func (b *builder) strays(entry *spec.Test, c *candidate) []diag.Diagnostic {
	var findings []diag.Diagnostic
	for i, satisfied := range c.Satisfies {
		isOwn := i == len(b.spec.Subtasks)
		if satisfied || !isOwn && b.spec.Subtasks[i] != entry.Subtask {
			continue
		}
		d := c.unmet[i]
		if d.Level, d.Hint = diag.Error, fmt.Sprintf("the where of test %q asks for this", entry.Name); !isOwn {
			d.Hint = fmt.Sprintf("test %q is in subtask %q, which asks for this", entry.Name, entry.Subtask.Name)
		}
		findings = append(findings, d)
	}
	return findings
}

// admit asks the outside validator, and gives its refusal or nil.
func (b *builder) admit(ctx context.Context, t *task, c *candidate) (refusal *diag.Failure, err error) {
	if b.spec.Validator == nil {
		return nil, nil
	}
	for _, args := range b.validatorCalls(t, c) {
		ruling, err := b.Jury.ValidateWith(ctx, c.input, args)
		if err != nil {
			return nil, t.onInput(c, err)
		}
		if !ruling.Accepted {
			call := strings.Join(append([]string{b.spec.Validator.Path}, args...), " ")
			return diag.Fail(diag.Data, "validator-refused", t.Entry.Pos, "%s refuses test %q", call, t.Name).Detail(ruling.Message), nil
		}
	}
	return nil, nil
}

// solve gives a candidate the references' answer, if there are references.
func (b *builder) solve(ctx context.Context, t *task, c *candidate) (err error) {
	if c.Answered = len(b.spec.References) > 0 || !b.spec.ChecksOutput(); len(b.spec.References) > 0 {
		c.answer, err = b.Jury.Answer(ctx, c.input, c.data)
	}
	b.placeByAnswer(c)
	return t.onInput(c, err)
}

// placeByAnswer takes a solved candidate out of the subtasks whose promise it breaks.
func (b *builder) placeByAnswer(c *candidate) {
	for k, subtask := range b.spec.Subtasks {
		if subtask.Want != nil && c.data != nil && k < len(c.Satisfies) && b.spec.BrokenPromise(subtask, c.data, c.answer) != nil {
			c.Satisfies[k] = false
		}
	}
}

func wantText(want *notation.Want) string {
	if want == nil {
		return ""
	}
	return want.Fact.Text
}

// factsKey covers everything that validating and solving an input depend on.
func (b *builder) factsKey(entry *spec.Test, c *candidate) cache.Key {
	parts := []string{"facts", b.spec.Name, b.spec.Definition, b.fingerprint, c.file.SHA256, entry.Where.Text, b.argumentsKey(entry)}
	for _, subtask := range b.spec.Subtasks {
		parts = append(parts, subtask.Where.Text, wantText(subtask.Want), fmt.Sprint(subtask == entry.Subtask))
	}
	return b.Cache.Key(parts...)
}

// recall fills in a candidate that an earlier build validated and solved.
func (b *builder) recall(entry *spec.Test, c *candidate) bool {
	if b.Cache == nil {
		return false
	}
	stored, _ := b.Cache.Get(b.factsKey(entry, c))
	head, answer, ok := bytes.Cut(stored, []byte("\n"))
	c.answer = answer
	return ok && json.Unmarshal(head, &c.facts) == nil
}

// remember caches a valid candidate's facts and the references' answer.
func (b *builder) remember(entry *spec.Test, c *candidate) {
	if b.Cache == nil {
		return
	}
	if head, err := json.Marshal(c.facts); err == nil {
		b.Cache.Put(b.factsKey(entry, c), slices.Concat(head, []byte("\n"), c.answer))
	}
}

// brief gives the start of an answer on one line.
func brief(answer []byte) string {
	const most = 24
	start := answer[:min(len(answer), 16*most)]
	text := []rune(strings.Join(strings.Fields(string(start)), " "))
	if len(text) > most || len(start) < len(answer) {
		return strings.TrimSpace(string(text[:min(len(text), most-3)])) + "..."
	}
	return string(text)
}

package suite

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/setter/setter/internal/input/format2"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"
)

// ChoosesByAnswers reports whether a spec's default set is format 2's. Format 1 has no way to meet a count or a promise.
func ChoosesByAnswers(s *spec.Spec) bool {
	return s.Version > 1 || s.Defaults.Counted || s.HasPromises()
}

// withDefaults puts the default set between the samples and the other listed tests.
func (b *builder) withDefaults(ctx context.Context, listed []*task) (all []*task, err error) {
	if !b.spec.Defaults.Wanted {
		return listed, nil
	}
	samples := slices.DeleteFunc(slices.Clone(listed), func(t *task) bool { return !t.Sample })
	var defaults []*task
	if ChoosesByAnswers(b.spec) {
		defaults, err = b.chooseDefaults(ctx, slices.DeleteFunc(slices.Clone(samples), func(t *task) bool { return t.IsHandout() }))
	} else if defaults, err = b.planDefault(ctx); err == nil {
		err = b.tryValidator(ctx, defaults)
	}
	taken := map[string]bool{}
	for _, t := range listed {
		taken[t.Name] = true
	}
	for _, t := range defaults {
		for stem, k := t.Name, 2; taken[t.Name]; k++ {
			t.Name = stem + "-" + strconv.Itoa(k)
		}
		taken[t.Name], t.Default = true, true
	}
	return slices.Concat(samples, defaults, listed[len(samples):]), err
}

// choice is a default set as it is cached, but for its inputs.
type choice struct {
	*format2.Set
	// Failure is how the reference failed on the inputs that were passed over for that, if it did.
	Failure *diag.Diagnostic
}

func (b *builder) chooseDefaults(ctx context.Context, samples []*task) ([]*task, error) {
	options := format2.Options{Pool: b.Pool, Blind: len(b.spec.References) == 0 || !b.spec.ChecksOutput(), Progress: b.Progress}
	for _, t := range samples {
		if t.Entry.Input == nil && t.file == "" {
			continue
		}
		input, answer, err := b.fetch(t)
		if err != nil {
			return nil, err
		}
		var sample format2.Sample
		if sample.Input, _ = tidied(input); answer != nil {
			sample.Answer, _ = tidied(answer)
		}
		options.Samples = append(options.Samples, sample)
	}
	key := b.choiceKey(options.Samples)
	chosen, cached := b.recallChoice(key)
	if !cached {
		o := &oracle{builder: b, ctx: ctx, blind: options.Blind}
		options.Oracle = func(subtask int, d *notation.Data, input []byte) ([]byte, bool, error) {
			return o.askWithinPromises(b.defaultTask("default", subtask), d, input)
		}
		set, err := format2.Choose(ctx, b.spec, options)
		if err != nil {
			return nil, o.explain(err)
		}
		chosen = choice{set, o.warning()}
		b.rememberChoice(key, chosen)
	}
	if b.dropped = chosen.Dropped; chosen.Failure != nil {
		b.defaultWarnings = append(b.defaultWarnings, *chosen.Failure)
	}
	tasks := make([]*task, len(chosen.Tests))
	for k, test := range chosen.Tests {
		t := b.defaultTask(test.Name, test.Subtask)
		t.Shape, t.chosen = test.Shape, &candidate{input: test.Input, answer: test.Answer}
		t.chosen.Answered = !cached && !options.Blind && len(b.spec.References) == 1
		tasks[k] = t
	}
	return tasks, nil
}

// defaultTask starts a default test of a subtask, given by its index or as -1.
func (b *builder) defaultTask(name string, subtask int) *task {
	entry := &spec.Test{Name: name, Count: 1, Pos: b.spec.Input.Pos}
	if subtask >= 0 {
		entry.Subtask = b.spec.Subtasks[subtask]
		entry.Name, entry.Pos = entry.Subtask.Name+"-"+name, entry.Subtask.Pos
	}
	return &task{Test: &Test{Name: entry.Name, Entry: entry}}
}

// makeChosen checks a chosen input as any other is checked, and solves it unless the search has.
func (b *builder) makeChosen(ctx context.Context, t *task) (*candidate, error) {
	found := t.chosen
	t.chosen = nil // the input need not stay in memory once it is written
	c := newCandidate(found.input)
	if b.recall(t.Entry, c) {
		return c, nil
	}
	if err := b.validateDrawn(t, c); err != nil {
		return nil, err
	}
	if c.answer, c.Answered = found.answer, found.Answered; !c.Answered {
		if err := b.solve(ctx, t, c); err != nil {
			return nil, err
		}
	}
	b.placeByAnswer(c)
	b.remember(t.Entry, c)
	return c, nil
}

// choiceKey lists everything that a default set depends on.
func (b *builder) choiceKey(samples []format2.Sample) []string {
	s := b.spec
	parts := []string{"defaults", s.Name, s.Definition, b.fingerprint, fmt.Sprint(s.Seed, s.Defaults), b.argumentsKey(&spec.Test{})}
	for _, subtask := range s.Subtasks {
		parts = append(parts, subtask.Name, subtask.Where.Text, wantText(subtask.Want), fmt.Sprint(subtask.Count, subtask.Counted))
	}
	for _, sample := range samples {
		parts = append(parts, cache.Sum(string(sample.Input), string(sample.Answer)).String())
	}
	return slices.Clip(parts)
}

func (b *builder) recallChoice(key []string) (chosen choice, ok bool) {
	if b.Cache == nil {
		return chosen, false
	}
	if index, _ := b.Cache.Get(b.Cache.Key(key...)); json.Unmarshal(index, &chosen) != nil || chosen.Set == nil {
		return chosen, false
	}
	for k := range chosen.Tests {
		if chosen.Tests[k].Input, ok = b.Cache.Get(b.Cache.Key(append(key, strconv.Itoa(k))...)); !ok {
			return chosen, false
		}
	}
	return chosen, true
}

func (b *builder) rememberChoice(key []string, chosen choice) {
	index, err := json.Marshal(chosen)
	if b.Cache == nil || err != nil {
		return
	}
	for k, test := range chosen.Tests {
		b.Cache.Put(b.Cache.Key(append(key, strconv.Itoa(k))...), test.Input)
	}
	b.Cache.Put(b.Cache.Key(key...), index)
}

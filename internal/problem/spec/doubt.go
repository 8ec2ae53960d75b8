package spec

import (
	"cmp"
	"slices"

	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/support/diag"
)

// doubt warns of the rules, anywhere in a spec without errors, that cannot mean what they say.
func (d *decoder) doubt() {
	s := d.spec
	if s.Partial && len(s.Subtasks) > 0 && !slices.ContainsFunc(s.Subtasks, func(subtask *Subtask) bool { return subtask.Sum || subtask.Min }) {
		s.Warnings = append(s.Warnings, diag.Diagnostic{
			Level: diag.Warning, Code: "no-effect", Pos: s.PartialPos, Hint: "give a subtask scoring: min or scoring: sum",
			Message: "no share of a test earns anything, because every subtask is all or nothing",
		})
	}
	if s.Format == nil {
		return
	}
	found := s.Format.Doubts()
	found = append(found, d.doubtPromise(s.Want, nil)...)
	for _, subtask := range s.Subtasks {
		found = slices.Concat(found, s.Format.DoubtsOf(subtask.Rules, nil), d.doubtPromise(subtask.Want, subtask.Rules))
		if len(subtask.Rules) == 0 || len(found) > maxErrors {
			continue
		}
		if clash := s.Format.Contradiction(subtask.Rules); clash != nil {
			found = append(found, diag.Diagnostic{
				Level: diag.Warning, Code: "never-applies", Pos: subtask.Where.Pos,
				Message: "no input can be in subtask " + subtask.Name + ", because none satisfies " + notation.QuoteFacts(clash),
			})
		}
	}
	for _, t := range s.Tests {
		if len(found) > maxErrors {
			break
		}
		given := t.AllRules()
		found = append(found, s.Format.DoubtsOf(t.Rules, given[:len(given)-len(t.Rules)])...)
		if t.Want != nil {
			found = append(found, s.Format.DoubtsOf(t.Want.Rules, given)...)
		}
	}
	slices.SortStableFunc(found, func(a, b diag.Diagnostic) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	found = slices.Compact(found)
	s.Warnings = append(s.Warnings, found[:min(len(found), maxErrors)]...)
}

func (d *decoder) doubtPromise(want *notation.Want, given []*notation.Rule) []diag.Diagnostic {
	switch {
	case want == nil:
		return nil
	case len(d.spec.References) == 0:
		return []diag.Diagnostic{{
			Level: diag.Warning, Code: "no-effect", Pos: want.Fact.Pos, Hint: "add reference: with a source file",
			Message: "`" + want.Fact.Text + "` is neither met nor checked, because the spec has no reference",
		}}
	}
	return d.spec.Format.DoubtsOf(want.Rules, given)
}

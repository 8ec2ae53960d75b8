package suite

import (
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// checkListings refuses a subtask that lists a test which does not exist or does not fit it.
func (s *Suite) checkListings() error {
	names, satisfied := map[string]bool{}, map[*Test]map[*spec.Subtask]bool{}
	for _, t := range s.Tests {
		names[t.Name], names[t.Entry.Name], satisfied[t] = true, true, t.satisfied()
	}
	var errs []error
	for _, g := range s.Groups {
		for _, pattern := range g.Tests {
			if !names[pattern] && !slices.ContainsFunc(s.Tests, func(t *Test) bool { return t.matches(pattern) }) {
				errs = append(errs, diag.Fail(diag.Request, "unknown-test", g.Pos, "subtask %q lists %q, which matches no test", g.Name, pattern).
					Hint("%s", diag.Shorten(diag.Suggest(pattern, s.names()), 200)))
			}
		}
		for _, t := range g.Members {
			if !g.Implied && !satisfied[t][g.Subtask] {
				errs = append(errs, diag.Fail(diag.Data, "outside-subtask", g.Pos, "subtask %q lists test %q, which does not meet %s", g.Name, t.Name, ruleText(g.Rules)).
					Hint("take it off the list, or widen the subtask's where"))
			}
		}
	}
	return together(errs)
}

func (s *Suite) names() []string {
	names := make([]string, len(s.Tests))
	for i, t := range s.Tests {
		names[i] = t.Name
	}
	return names
}

// doubtGroups warns of points that nobody can earn, and of tests that earn none.
func (s *Suite) doubtGroups() []diag.Diagnostic {
	var warnings []diag.Diagnostic
	for _, g := range s.Groups {
		if len(g.Members) == 0 && g.Score > 0 {
			warnings = append(warnings, warning("empty-subtask", g.Pos, "add a test with subtask: "+g.Name,
				"subtask %q has no tests, so nobody can earn its %d points", g.Name, g.Score))
		}
	}
	for _, t := range s.Tests {
		if t.Home == nil && len(s.Spec.Subtasks) > 0 && !t.Sample && !t.Invalid {
			warnings = append(warnings, warning("no-subtask", t.pos(), "give it a subtask, or add one with no where",
				"test %q is in no subtask, so it scores nothing", t.Name))
		}
	}
	return warnings
}

// doubtTests warns of repeated inputs and missing answers.
func (s *Suite) doubtTests() []diag.Diagnostic {
	var warnings []diag.Diagnostic
	var unanswered []*Test
	first, warned := map[string]*Test{}, map[diag.Pos]bool{}
	for _, t := range s.Tests {
		twin := first[t.Input.SHA256]
		switch {
		case twin == nil || twin.Sample && !twin.IsHandout() && !t.Sample: // a sample scores nothing, so it may come again
			first[t.Input.SHA256] = t
		case !warned[t.pos()] && !t.Default && !twin.Default:
			warned[t.pos()] = true
			warnings = append(warnings, warning("duplicate-test", t.pos(), "remove one, or give them room to differ",
				"test %q has the same input as %q", t.Name, twin.Name))
		}
		if t.Output == nil {
			unanswered = append(unanswered, t)
		}
	}
	if len(unanswered) > 0 {
		warnings = append(warnings, warning("no-answer", diag.Pos{File: s.Spec.Path}, "add reference: with a source file",
			"the spec has no reference, so %d of %d tests have no answer, the first being %q", len(unanswered), len(s.Tests), unanswered[0].Name))
	}
	return warnings
}

// doubtReals warns of a reference that leaves the point out of a whole real, as C++'s streams do.
// The float checker takes that for a count, and would refuse a solution that is near enough.
func (s *Suite) doubtReals() []diag.Diagnostic {
	startsWith := func(pattern string) int {
		first := regexp.MustCompile(`^-?` + pattern)
		return slices.IndexFunc(s.Tests, func(t *Test) bool { return first.MatchString(t.Answer) })
	}
	if s.Spec.Checker.Builtin != "float" || startsWith(`\d+\.\d`) < 0 {
		return nil
	}
	at := startsWith(`([2-9]|\d\d+)( |$)`)
	if at < 0 {
		return nil
	}
	return []diag.Diagnostic{warning("whole-real", s.Spec.Checker.Pos, "if it is a real, have the reference print a decimal point, as std::fixed does",
		"test %q has the answer %s where others have a real, and an integer gets no relative tolerance", s.Tests[at].Name, strings.Fields(s.Tests[at].Answer)[0])}
}

func (t *Test) pos() diag.Pos {
	if t.Entry == nil {
		return diag.Pos{}
	}
	return t.Entry.Pos
}

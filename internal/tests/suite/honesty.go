package suite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/input/generator"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// doubtDefaults says where a default set falls short. Format 1 gets notes, so that a script
// with --werror that passed with the first release still does.
func (b *builder) doubtDefaults(s *Suite) []diag.Diagnostic {
	if !s.Default {
		return nil
	}
	var doubts []diag.Diagnostic
	for k, g := range s.Groups {
		doubts = append(doubts, s.doubtLimits(g)...)
		if k < len(b.dropped) && len(b.dropped[k]) > 0 {
			doubts = append(doubts, doubtShapes(s.Spec, g, b.dropped[k]))
		}
	}
	doubts = append(doubts, s.doubtConstantAnswer()...)
	for k := range doubts {
		if s.Spec.Version == 1 {
			doubts[k].Level = diag.Note
		}
	}
	return append(doubts, b.defaultWarnings...)
}

// entryFor writes the item of tests that a hint asks for.
func entryFor(s *spec.Spec, g *Group, key, value string) string {
	entry := fmt.Sprintf("{%s: %q}", key, value)
	if !g.Implied {
		entry = fmt.Sprintf("{subtask: %q, %s: %q}", g.Name, key, value)
	}
	if len(s.Tests) == 0 && !s.Defaults.Counted {
		return "defaults: true, and under tests, - " + entry
	}
	return "under tests, - " + entry
}

func placeOf(s *spec.Spec, g *Group) (name string, at diag.Pos) {
	if g.Implied {
		return "the default set", s.Input.Pos
	}
	return fmt.Sprintf("subtask %q", g.Name), g.Pos
}

// doubtLimits names the sizes that no test of a group takes to within a tenth of their limits.
func (s *Suite) doubtLimits(g *Group) []diag.Diagnostic {
	const nearFactor, leastLimit = 10, 20
	f := s.Spec.Format.With(g.Rules...)
	ranges := notation.NewRanges(f)
	if !ranges.Tighten() || len(g.Members) == 0 {
		return nil
	}
	var doubts []diag.Diagnostic
	for _, size := range g.Members[0].Sizes {
		name, isLength := strings.CutPrefix(size.Name, "len(")
		v := f.Var(strings.TrimSuffix(name, ")"))
		if v == nil || !isLength && !slices.ContainsFunc(f.Scopes, func(scope *notation.Scope) bool { return scope.Count.Mentions(v) }) {
			continue
		}
		limit := ranges.Values[v.ID].Hi.Clamp()
		if isLength {
			limit = ranges.Lengths[v.ID].Hi.Clamp()
		}
		var reached int64
		for _, t := range g.Members {
			if at := slices.IndexFunc(t.Sizes, func(other Size) bool { return other.Name == size.Name }); at >= 0 {
				reached = max(reached, t.Sizes[at].Value)
			}
		}
		// The ranges may be loose, so the generator has the last word on whether more is possible.
		where := fmt.Sprintf("%s >= %d", size.Name, nearFactor*max(reached, 1))
		if limit < leastLimit || reached > limit/nearFactor || !s.allows(g, where) {
			continue
		}
		place, at := placeOf(s.Spec, g)
		doubts = append(doubts, warning("weak-defaults", at, "write "+entryFor(s.Spec, g, "where", where)+"; if that is refused, the message names the rule in the way",
			"%s has no test near its limits: %s reaches %d of %s", place, size.Name, reached, notation.Int(limit).Brief()))
	}
	return doubts
}

func (s *Suite) allows(g *Group, where string) bool {
	rules, err := s.Spec.Format.Where(diag.Snippet{Text: where})
	if err == nil {
		_, err = generator.New(s.Spec, generator.Request{Rules: slices.Concat(g.Rules, rules)})
	}
	return err == nil
}

func doubtShapes(s *spec.Spec, g *Group, shapes []string) diag.Diagnostic {
	const mostNamed = 5
	named := strings.Join(shapes[:min(len(shapes), mostNamed)], ", ")
	if len(shapes) > mostNamed {
		named += fmt.Sprintf(" and %d more", len(shapes)-mostNamed)
	}
	place, at := placeOf(s, g)
	return warning("dropped-shape", at, "write "+entryFor(s, g, "shape", shapes[0])+", with a where that makes it smaller if need be",
		"%s has no large test of the shape %s", place, named)
}

// doubtConstantAnswer warns if printing one answer passes two thirds of the tests, or, among
// many possible answers, half of them or a whole subtask.
func (s *Suite) doubtConstantAnswer() []diag.Diagnostic {
	tests := slices.DeleteFunc(slices.Clone(s.Tests), func(t *Test) bool { return t.Sample })
	if len(tests) < 4 || !s.Spec.UsesBuiltinChecker() || slices.ContainsFunc(tests, func(t *Test) bool { return t.Output == nil }) {
		return nil
	}
	counts, commonest := map[string]int{}, tests[0]
	for _, t := range tests {
		if counts[t.Output.SHA256]++; counts[t.Output.SHA256] > counts[commonest.Output.SHA256] {
			commonest = t
		}
	}
	if s.Spec.Graders != nil && len(counts) == 1 { // The grader prints its own verdict.
		return nil
	}
	hint := func(g *Group, t *Test) string {
		token, _, _ := strings.Cut(t.Answer, " ")
		if _, numeric := notation.ParseNumber(token); !numeric {
			token = strconv.Quote(token)
		}
		return "write " + entryFor(s.Spec, g, "want", "answer != "+token) + ", with a count"
	}
	if passed := counts[commonest.Output.SHA256]; 3*passed > 2*len(tests) || len(counts) > 3 && 2*passed > len(tests) {
		return []diag.Diagnostic{warning("weak-defaults", s.Spec.Input.Pos, hint(s.Groups[len(s.Groups)-1], commonest),
			"printing %q passes %d of the %d tests", commonest.Answer, passed, len(tests))}
	}
	var doubts []diag.Diagnostic
	for _, g := range s.Groups {
		if len(g.Members) > 2 && g.Score > 0 && !slices.ContainsFunc(g.Members, func(t *Test) bool { return t.Output == nil || t.Output.SHA256 != g.Members[0].Output.SHA256 }) {
			place, at := placeOf(s.Spec, g)
			doubts = append(doubts, warning("weak-defaults", at, hint(g, g.Members[0]), "printing %q passes every test of %s", g.Members[0].Answer, place))
		}
	}
	return doubts
}

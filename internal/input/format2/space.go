package format2

import (
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/input/edit"
	"github.com/setter/setter/internal/input/generator"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
)

// space is all the ways in which the inputs of one subtask can be varied.
type space struct {
	spec *spec.Spec
	// rules are the subtask's, and editor knows them beside the spec's own.
	rules  []*notation.Rule
	editor *edit.Editor
	// sizes are the names that a scale moves, strings of free length among them.
	sizes []*edit.Column
	// cases is the repeat whose rows may be test cases, or nil.
	cases *notation.Scope
	// hasFewerCases means that large inputs cannot have the most cases.
	hasFewerCases bool
	// rivals are sizes of which one is large only where another is small, and squareSide is the most that all can be at once.
	rivals     []*edit.Column
	squareSide int64
	// depth is how many sizes multiply in one case: 1 for an array, 2 for a grid.
	depth   int
	factors []*factor
	words   vocabulary
	// heldSpan, if set, is the span of every order.
	heldSpan int64
	// finish, if set, is applied last to every order.
	finish func(*order)
}

// factor is one thing that varies, such as the values of a name or the shape of a graph.
type factor struct {
	levels []*level
	// chance is how often it is used at all, in small inputs and in large.
	chance [2]float64
	// movesSizes and restructures mark the factors that a test's own size and shapes rule out.
	movesSizes, restructures bool
	// fills lists the names whose values its shapes draw. Of two factors that share one, only the first is used.
	fills []*notation.Var
}

// level is one choice for a factor.
type level struct {
	// label says what it does, for the names of tests.
	label string
	// weight is how much a test that has it is worth, and how often it is picked.
	weight int
	apply  func(*order)
	// shape is what a setter would write to ask for it, if it is a shape.
	shape string
	// isStructure marks a shape whose loss the setter should hear of. Shapes of values often cannot meet the rules.
	isStructure bool
	// isBoard marks a shape of the board.
	isBoard bool
	// copy tells apart levels that do the same, where a set should have several such tests.
	copy int
	// isEdit marks a level that changes the input after it is drawn.
	isEdit bool
	// flattens marks a level that leaves little for the others to shape, as equal values do.
	flattens bool
	// onlyLarge and onlySmaller mark a level that does nothing at the other scales.
	onlyLarge, onlySmaller bool
}

func (l *level) feature() string { return "level " + l.label + strconv.Itoa(l.copy) }

func (l *level) actsAt(large bool) bool {
	return l != nil && (large && !l.onlySmaller || !large && !l.onlyLarge)
}

// The weights of levels.
const (
	minor     = 1
	usual     = 2
	essential = 5
)

// scale is how large an input is meant to be.
type scale uint8

const (
	tiny scale = iota
	small
	medium
	large
	scales
)

func (s scale) String() string { return [...]string{"tiny", "small", "medium", "large"}[s] }

// settings describe an input: a level, or nil, for each factor.
type settings struct {
	scale  scale
	levels []*level
}

func (how settings) labels() []string {
	used := slices.DeleteFunc(slices.Clone(how.levels), func(l *level) bool { return !l.actsAt(how.scale == large) })
	slices.SortStableFunc(used, func(a, b *level) int { return b.weight - a.weight })
	labels := make([]string, len(used))
	for k, l := range used {
		labels[k] = l.label
	}
	return labels
}

// order is what settings come to: a request for the generator, and edits to make afterwards.
type order struct {
	*space
	r       *random.Source
	scale   scale
	request generator.Request
	edits   []func(*change)
	// span is about how many rows a size has, below the large scale.
	span int64
	// share is the part of its range that each size gets at the large scale, of generator.Whole.
	share int64
}

func newSpace(s *spec.Spec, rules []*notation.Rule, samples []Sample) *space {
	sp := &space{spec: s, rules: rules, editor: edit.New(s.Format.With(rules...)), depth: 1, words: newVocabulary(samples)}
	if sp.editor.Roles.MayHaveCases() {
		for _, child := range s.Format.Root.Children {
			if child.Kind == notation.Repeat && (child.IsCase || len(s.Format.Root.Children) == 1) {
				sp.cases = child
			}
		}
	}
	for _, c := range sp.editor.Columns {
		if c.Var.IsSize && c.Length == nil || isLongInteger(c.Var) {
			sp.sizes = append(sp.sizes, c)
		}
		sp.depth = max(sp.depth, sp.depthOf(c.Scope))
	}
	if s.Board != nil {
		sp.depth = 2
	}
	sp.factors = slices.DeleteFunc(slices.Concat(sp.sizeFactors(), sp.valueFactors(), sp.shapeFactors(), sp.ruleFactors(), sp.editFactors()),
		func(f *factor) bool { return len(f.levels) == 0 })
	return sp
}

func isLongInteger(v *notation.Var) bool { return v.Kind == notation.Big && !v.Range.Bounded() }

// depthOf counts the repetitions around a scope that can be long, test cases aside.
func (sp *space) depthOf(s *notation.Scope) int {
	const long = 30
	depth, ranges := 0, notation.NewRanges(sp.editor.Format)
	for ; s.Parent != nil && !s.IsCase; s = s.Parent {
		if (s.Kind != notation.Chars || s.Owner.Kind == notation.String) && ranges.Of(s.Rows()).Hi.Clamp() > long {
			depth++
		}
	}
	return depth
}

// countsCases reports whether a size is the number of test cases that have sizes of their own.
func (sp *space) countsCases(c *edit.Column) bool {
	return sp.cases != nil && sp.cases.IsCase && sp.cases.Count.Mentions(c.Var)
}

// randomSettings picks a level for some of the factors.
func (sp *space) randomSettings(r *random.Source, at scale) settings {
	how := settings{at, make([]*level, len(sp.factors))}
	for k, f := range sp.factors {
		how.levels[k] = f.pick(r, at)
	}
	return how
}

func (f *factor) pick(r *random.Source, at scale) *level {
	chance := f.chance[0]
	if at >= medium {
		chance = f.chance[1]
	}
	if !r.Chance(chance) {
		return nil
	}
	return pickWeighted(r, f.levels, func(l *level) int { return l.weight })
}

// pickWeighted gives one of the items, in proportion to weights that are positive.
func pickWeighted[T any](r *random.Source, items []T, weight func(T) int) T {
	total := 0
	for _, item := range items {
		total += weight(item)
	}
	at, left := 0, r.Int(total)
	for ; left >= weight(items[at]); at++ {
		left -= weight(items[at])
	}
	return items[at]
}

// varied gives settings that differ in one factor at most, at another scale.
func (sp *space) varied(r *random.Source, how settings, at scale) settings {
	next := settings{at, make([]*level, len(sp.factors))}
	if copy(next.levels, how.levels); len(sp.factors) > 0 && r.Chance(0.7) {
		k := r.Int(len(sp.factors))
		next.levels[k] = sp.factors[k].pick(r, at)
	}
	return next
}

// withoutClashes drops each level that would draw a name that an earlier one draws.
func (sp *space) withoutClashes(levels []*level) []*level {
	levels = slices.Clone(levels)
	var filled []*notation.Var
	for k, l := range levels {
		if l != nil && slices.ContainsFunc(sp.factors[k].fills, func(v *notation.Var) bool { return slices.Contains(filled, v) }) {
			levels[k] = nil
		} else if l != nil {
			filled = append(filled, sp.factors[k].fills...)
		}
	}
	return levels
}

// order turns settings into a request. The source settles what the levels leave open.
func (sp *space) order(r *random.Source, how settings, share int64) *order {
	o := &order{space: sp, r: r, scale: how.scale, share: share}
	o.request = generator.Request{Rules: slices.Clip(sp.rules), FewRetries: true, Steering: generator.Steering{
		Values: map[*notation.Var]generator.Window{}, Lengths: map[*notation.Var]generator.Window{}, Letters: map[*notation.Var][]byte{},
	}}
	o.scaleSizes()
	for _, l := range how.levels {
		if l.actsAt(how.scale == large) {
			l.apply(o)
		}
	}
	if sp.finish != nil {
		sp.finish(o)
	}
	return o
}

// slug makes a label fit for the name of a test.
func slug(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(` ()=,+:"/\*?[]<>|`, r) }), "-")
}

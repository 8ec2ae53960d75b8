package generator

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/setter/setter/internal/problem/boardio"
	"github.com/setter/setter/internal/problem/grammar"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/shape"
	"github.com/setter/setter/internal/support/diag"
)

// shaped is a shape with its arguments. Its call has no name if the setter did not ask for it.
type shaped struct {
	def  *shape.Def
	args shape.Args
	call shape.Call
}

// fact is the shape as a refusal quotes it, with what else its limit depends on.
func (s shaped) fact(notes ...string) *notation.Fact {
	return &notation.Fact{Text: strings.Join(append([]string{"shape: " + s.call.String()}, notes...), ", "), Pos: s.call.Pos}
}

func (s shaped) relabel() string { return s.args.Word("relabel") }

// refusal turns a shape's own error into a dead end.
func (s shaped) refusal(err error) error {
	if err == nil {
		return nil
	}
	return &deadEnd{s.call.Pos, fmt.Sprintf("%s cannot be made: %v", s.def.Name, err), "change the sizes with where, or try another shape"}
}

func (s shaped) clash(rule *notation.Rule) error {
	return s.refusal(fmt.Errorf("it breaks `%s`", rule.Fact.Text))
}

func (s shaped) decidedByRules(v *notation.Var) error {
	return diag.Fail(diag.Request, "shape", s.call.Pos, "%s cannot be applied to %s, because other rules decide it", s.call.Name, v.Name).
		Hint(`"setter explain" shows how each name is drawn`)
}

func (s shaped) sharesWith(later shaped, vars []*notation.Var) error {
	return diag.Fail(diag.Request, "shape", later.call.Pos, "%s and %s both shape %s", s.call.Name, later.call.Name, names(vars)).
		Hint("use a list to make a test of each, or name the target, as in {a: %s}", later.call.Name)
}

// pairShape is a shape on two names, or on two such pairs.
type pairShape struct {
	vars []*notation.Var
	shaped
}

// assignment is the request's shapes, each with the names that it applies to. Ranges and
// graphs are keyed by their first name.
type assignment struct {
	values, ranges, texts, graphs map[*notation.Var]shaped
	orderings                     map[*notation.Var][]shaped
	points, fractions             []pairShape
	// turns gives, for each name that is written in two words, the arguments for its even and its odd rows.
	turns      map[*notation.Var][2]shape.Args
	mixes      map[*notation.Line][]int64
	phases     map[*notation.Line]shaped
	paces      map[*notation.Line]shaped
	ages       map[*node]notation.Age
	cases      caseShape
	enumerated *node
	// needsLargeCase is a node whose shape needs one large case, unless the request says otherwise.
	needsLargeCase *node
	proportion     shape.Proportion
}

// defaultShape gives a family's default shape with its default arguments.
func defaultShape(family shape.Family) shaped { return defaultShapes()[family] }

var defaultShapes = sync.OnceValue(func() map[shape.Family]shaped {
	defaults := map[shape.Family]shaped{}
	for _, def := range shape.All() {
		if def.Default {
			args, _ := def.Bind(shape.Call{}) // defaults are always valid
			defaults[def.Family] = shaped{def: def, args: args}
		}
	}
	return defaults
})

// shapesNamed is a variable so that a test can add a shape.
var shapesNamed = shape.Named

// meanings lists what a shape's name can mean, in rounds: a later round counts only if
// nothing in the earlier ones suits. Format 1 has its own shapes in the first round, so that
// a newer shape of the same name never takes a request over.
func (g *Generator) meanings(name string) [][]*shape.Def {
	var rounds [2][]*shape.Def
	for _, def := range shapesNamed(name) {
		switch {
		case def.Since > 1 && g.request.Frozen:
		case def.Since > g.specFormat:
			rounds[1] = append(rounds[1], def)
		default:
			rounds[0] = append(rounds[0], def)
		}
	}
	return slices.DeleteFunc(rounds[:], func(defs []*shape.Def) bool { return defs == nil })
}

// valueShape gives the shape of a column: the one asked for, or primes if it must hold those.
func (g *Generator) valueShape(v *notation.Var) shaped {
	if s, ok := g.shapes.values[v]; ok {
		return s
	}
	if v.Kind == notation.Integer && slices.ContainsFunc(g.rules, func(rule *notation.Rule) bool {
		return rule.Cond.Op == notation.Prime && plainName(rule.Cond.Args[0]) == v
	}) {
		return shaped{def: shape.Find(shape.Number, "primes")}
	}
	return shaped{}
}

// isBoardCall reports whether a call is meant for the spec's board.
func (g *Generator) isBoardCall(target string, call shape.Call) bool {
	if g.spec.Board == nil || target != "" && target != "board" && !g.newBoardPlan(nil).holdsCells(g.format.Var(target)) {
		return false
	}
	rounds := g.meanings(call.Name)
	return len(rounds) > 0 && slices.ContainsFunc(rounds[0], func(def *shape.Def) bool { return def.Family == shape.Board })
}

// chooseBoard plans to paint the board, unless a shape of another kind names its cells.
func (g *Generator) chooseBoard() {
	if g.spec.Board == nil {
		return
	}
	var calls []shape.Call
	plain := g.newBoardPlan(nil)
	for _, choice := range g.request.Shapes {
		for _, call := range choice.Calls {
			if g.isBoardCall(choice.Target, call) {
				calls = append(calls, call)
			} else if v := g.format.Var(choice.Target); v != nil && plain.holdsCells(v) {
				return
			}
		}
	}
	// A list on a vast board is a set of points, with no picture worth painting. Format 1 also passes
	// over rows whose sides are each vast, though a rule may bound their product.
	mayBePoints := plain.Encoding == boardio.List || g.specFormat == 1 && !plain.IsTiled
	if hull := notation.NewRanges(g.format); len(calls) == 0 && mayBePoints && hull.Of(notation.Apply(notation.Mul, plain.sides[:]...)).Hi.Cmp(notation.Int(maxValues)) > 0 {
		return
	}
	g.board, g.shapes.proportion = g.newBoardPlan(calls), shape.Square
}

func (g *Generator) assignShapes() error {
	a := &g.shapes
	a.values, a.ranges, a.texts, a.graphs = map[*notation.Var]shaped{}, map[*notation.Var]shaped{}, map[*notation.Var]shaped{}, map[*notation.Var]shaped{}
	a.orderings, a.mixes = map[*notation.Var][]shaped{}, map[*notation.Line][]int64{}
	a.phases, a.paces, a.ages = map[*notation.Line]shaped{}, map[*notation.Line]shaped{}, map[*node]notation.Age{}
	for _, choice := range g.request.Shapes {
		target := g.format.Var(choice.Target)
		if choice.Target != "" && target == nil && (choice.Target != "board" || g.board == nil) {
			return diag.Fail(diag.Request, "shape", choice.Calls[0].Pos, "there is no name %q to shape", choice.Target).
				Hint("%s", diag.Suggest(choice.Target, nameList(g.format.Vars)))
		}
		for _, call := range choice.Calls {
			if g.board != nil && g.isBoardCall(choice.Target, call) {
				continue
			}
			if err := g.assignCall(target, call); err != nil {
				return err
			}
		}
	}
	if err := g.planWords(); err != nil {
		return err
	}
	for n := a.needsLargeCase; n != nil && a.cases.node == nil && g.policy == sizeMax; n = n.parent {
		if n.parent == g.root && n != a.needsLargeCase && g.countSizes(n) > 0 && n.scope.IsCase && slices.ContainsFunc(g.rules, func(rule *notation.Rule) bool {
			return rule.Cond.Has(func(e *notation.Expr) bool { return e.Op == notation.Sum && g.outermostNeeded(e) == n })
		}) {
			a.cases = caseShape{split: shape.OneLarge, node: n}
		}
	}
	if g.board != nil {
		return g.board.Check(g.board.calls)
	}
	return nil
}

func nameList(vars []*notation.Var) []string {
	list := make([]string, len(vars))
	for k, v := range vars {
		list[k] = v.Name
	}
	return list
}

// assignCall applies a call in the first of its meanings that has something to apply to.
func (g *Generator) assignCall(target *notation.Var, call shape.Call) error {
	rounds := g.meanings(call.Name)
	if len(rounds) == 0 {
		return diag.Fail(diag.Request, "shape", call.Pos, "unknown shape %q", call.Name).Hint("%s", diag.Suggest(call.Name, g.shapeNames()))
	}
	for _, defs := range rounds {
		def, subjects := g.firstSuited(defs, target)
		if def == nil {
			continue
		}
		if def.TakesWeights {
			return g.assignMix(subjects, call)
		}
		args, err := def.Bind(call)
		if err == nil && def.Words != nil {
			subjects = g.roomyEnough(subjects, shaped{def, args, call})
		}
		for k := 0; err == nil && k < len(subjects); k++ {
			err = g.assign(subjects[k], shaped{def, args, call})
		}
		return err
	}
	// Asking for the default is no mistake, even with nothing to apply it to.
	if len(call.Args) == 0 && slices.ContainsFunc(rounds[0], func(def *shape.Def) bool { return def.Default && def.Family != shape.Board }) {
		return nil
	}
	what := "this input has none"
	if target != nil {
		what = target.Name + " is not one"
	}
	return diag.Fail(diag.Request, "shape", call.Pos, "%s is a shape for %s, and %s", call.Name, rounds[0][0].Family.Needs(), what).
		Hint(`"setter shapes SPEC" lists the shapes that suit it`)
}

// firstSuited gives the first shape that has something to apply to, or nil. Pairs that no
// relation calls a graph or a set of points come last.
func (g *Generator) firstSuited(defs []*shape.Def, target *notation.Var) (*shape.Def, []subject) {
	for _, guessing := range []bool{false, true} {
		for _, def := range defs {
			if guessing && def.Family == shape.Tree && slices.ContainsFunc(defs, isGraphShape) {
				continue
			}
			if subjects := g.subjects(def, target, guessing); len(subjects) > 0 {
				return def, subjects
			}
		}
	}
	return nil, nil
}

func isGraphShape(def *shape.Def) bool { return def.Family == shape.Graph }

func (g *Generator) assign(on subject, s shaped) error {
	a := &g.shapes
	assignTo := func(into map[*notation.Var]shaped) error {
		if other, taken := into[on.vars[0]]; taken {
			return other.sharesWith(s, on.vars)
		}
		into[on.vars[0]] = s
		return nil
	}
	// A path or a killer means nothing when it is cut into thousands of tiny cases.
	if (s.def.Parents != nil || s.def.Edges != nil) && !s.def.Default || s.def.Killer || s.def.Words != nil || s.def.Nesting == grammar.Deep {
		a.needsLargeCase = on.node
	}
	switch def := s.def; {
	case def.InPhases:
		a.phases[on.line] = s
	case def.Pace != nil:
		a.paces[on.line] = s
	case def.Age != notation.AnyAge:
		a.ages[on.node] = def.Age
	case def.Family == shape.Sizes:
		a.proportion = def.Proportion
	case def.Split == shape.EverySmall:
		a.enumerated, a.cases = on.node, caseShape{def.Split, on.node, s}
	case def.Family == shape.Cases:
		a.cases = caseShape{def.Split, on.node, s}
	case def.Arrange != nil:
		a.orderings[on.vars[0]] = append(a.orderings[on.vars[0]], s)
	case def.Points != nil:
		a.points = append(a.points, pairShape{on.vars, s})
	case def.Fractions != nil:
		a.fractions = append(a.fractions, pairShape{on.vars, s})
	case def.Ranges != nil:
		return assignTo(a.ranges)
	case def.Family == shape.String || on.vars[0].Kind == notation.Big:
		return assignTo(a.texts)
	case def.Values != nil:
		return assignTo(a.values)
	case def.Parents != nil || def.Edges != nil:
		return assignTo(a.graphs)
	default:
		panic("the shape " + def.Name + " has no function")
	}
	return nil
}

// assignMix reads weights by position, as in mix(3, 1), or by tag, as in mix(add=3).
func (g *Generator) assignMix(subjects []subject, call shape.Call) error {
	line := subjects[0].line
	tags := tagsOf(line)
	const unit = 1 << 20
	weights := slices.Repeat([]int64{unit}, len(tags))
	for k, arg := range call.Args {
		if arg.Key != "" {
			k = slices.Index(tags, arg.Key)
		}
		weight, err := strconv.ParseFloat(arg.Value, 64)
		switch {
		case k < 0:
			return diag.Fail(diag.Request, "shape-parameter", arg.Pos, "no alternative starts with %s", arg.Key).Hint("%s", diag.Suggest(arg.Key, tags))
		case k >= len(tags) || arg.Key == "" && len(call.Args) != len(tags):
			return diag.Fail(diag.Request, "shape-parameter", arg.Pos, "mix needs %d weights, one for each alternative", len(tags)).Hint("or name them, as in mix(%s=3)", tags[0])
		case err != nil || !(0 <= weight && weight <= 1e6):
			return diag.Fail(diag.Request, "shape-parameter", arg.Pos, "mix: the weight is %s, want a number from 0 to 1e6", arg.Value)
		}
		weights[k] = int64(weight * unit)
	}
	g.shapes.mixes[line] = weights
	return nil
}

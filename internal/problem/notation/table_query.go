package notation

import (
	"cmp"
	"slices"
	"strings"
)

// queryRows has the operations that ask a graph, a column, the state or a string a question, and those that run over indices.
func queryRows() []Definition {
	count, anything := always(AtLeast(Number{})), always(everything)
	ofVertex := func(op Op, name string, most int, english, chinese string) Definition {
		return Definition{
			op: op, class: lookup, spelling: name, takes: aGraph, arity: arity{2, most}, mayFail: true,
			value: (*Cursor).vertexValue, interval: (*Ranges).ofVertexValue,
			Gloss: Phrase{english, chinese}, Cpp: Cpp{Call: "k" + strings.ToUpper(name[:1]) + name[1:], Headers: []string{"order", "graph", "network"}},
		}
	}
	joins := func(op Op, name, call, english, chinese string) Definition {
		return Definition{
			op: op, class: membership, spelling: name, takes: aGraph, arity: arity{4, 4}, mayFail: true, holds: nonZero((*Cursor).vertexValue),
			Words: Phrase{english, chinese}, Cpp: Cpp{Call: call, Headers: []string{"order", "graph", "network"}},
		}
	}
	return []Definition{
		{op: Tuples, class: tupleSet, spelling: "tuples", arity: oneOrMore},
		{op: Edges, class: edgeSet, spelling: "edges", arity: exactlyTwo},
		ofVertex(Degree, "degree", 2, `$\mathrm{degree}(x)$ is the number of ends of edges at vertex $x$`, `$\mathrm{degree}(x)$ 表示顶点 $x$ 的度数`),
		ofVertex(Indegree, "indegree", 2, `$\mathrm{indegree}(x)$ is the number of edges that lead to vertex $x$`, `$\mathrm{indegree}(x)$ 表示顶点 $x$ 的入度`),
		ofVertex(Outdegree, "outdegree", 2, `$\mathrm{outdegree}(x)$ is the number of edges that leave vertex $x$`, `$\mathrm{outdegree}(x)$ 表示顶点 $x$ 的出度`),
		ofVertex(Depth, "depth", 3, `$\mathrm{depth}_r(x)$ is the fewest edges between the vertices $r$ and $x$, or $-1$ if nothing joins them`,
			`$\mathrm{depth}_r(x)$ 表示顶点 $r$ 与 $x$ 之间的最少边数（不连通时记为 $-1$）`),
		joins(Reachable, "reachable", "kReachable", "the directed edges %s lead from vertex %s to vertex %s", "沿有向边 %s 可以从顶点 %s 到达顶点 %s"),
		joins(Linked, "connected", "kLinked", "the undirected edges %s join vertex %s to vertex %s", "无向边 %s 使顶点 %s 与 %s 连通"),
		{op: Occurs, class: lookup, spelling: "count", mayFail: true, value: (*Cursor).occurrences, interval: count},
		{
			op: Different, class: lookup, spelling: "different", takes: numbersOrTexts, arity: arity{1, maxKey}, mayFail: true,
			value: remembered((*Cursor).different), interval: (*Ranges).ofDifferent,
			Gloss: Phrase{`$\mathrm{different}(x)$ is the number of different values among all the $x$`, `$\mathrm{different}(x)$ 表示所有 $x$ 中不同值的个数`},
		},
		{op: Member, class: membership, spelling: "in", holds: nonZero(func(c *Cursor, e *Expr) (Number, error) { return c.Number(e.Args[0]) })},
		{op: Held, class: lookup, spelling: "state", mayFail: true, value: (*Cursor).held, interval: (*Ranges).ofHeld},
		{op: Size, class: lookup, spelling: "len", value: (*Cursor).size, interval: (*Ranges).ofSize},
		{
			op: Joined, class: membership, spelling: "joined", takes: aForest, arity: arity{3, 3}, mayFail: true, holds: (*Cursor).joined,
			Words: Phrase{"a path in %s joins %s to %s", "%s 中 %s 与 %s 连通"},
		},
		{op: Matches, class: membership, spelling: "matches", holds: (*Cursor).matches, require: (*Ranges).requireMatch},
		{op: Takes, class: membership, spelling: "on", holds: (*Cursor).takes, require: (*Ranges).requireTaken},
		{
			op: False, class: membership, spelling: "false",
			holds: func(*Cursor, *Expr) (bool, error) { return false, nil }, require: func(*Ranges, *Expr, context) bool { return false },
		},
		{op: Choose, class: lookup, spelling: "if", value: (*Cursor).choose, interval: (*Ranges).ofChoice, narrow: (*Ranges).narrowChoice},
		{op: Only, class: lookup, spelling: "only", mayFail: true, value: (*Cursor).only, interval: func(r *Ranges, e *Expr) Interval { return r.Of(e.Args[1]) }},
		{op: Local, class: lookup, value: func(c *Cursor, e *Expr) (Number, error) { return Int(c.locals[e.Slot]), nil }, interval: ofLocal},
		{op: Every, class: quantifier, spelling: "for", mayFail: true, holds: nonZero(remembered((*Cursor).every))},
		{op: Across, class: lookup, spelling: "for", mayFail: true, value: remembered((*Cursor).across), interval: anything},
	}
}

func (c *Cursor) takes(e *Expr) (bool, error) {
	return c.Data.Branch(e.Branch.Line, c.Row(e.Branch.Line.Scope)) == e.Branch, nil
}

func (r *Ranges) requireTaken(e *Expr, _ context) bool {
	for _, b := range r.Taken {
		if b.Line == e.Branch.Line && b != e.Branch {
			return false
		}
	}
	return true
}

// requireNot knows only that a row cannot fail to take the alternative that it has taken.
func (r *Ranges) requireNot(e *Expr, _ context) bool {
	return e.Args[0].Op != Takes || !slices.Contains(r.Taken, e.Args[0].Branch)
}

// isTrue takes a condition that does not apply to be false.
func (c *Cursor) isTrue(cond *Expr) (bool, error) {
	holds, err := c.Holds(cond)
	if err != nil && Inapplicable(err) {
		return false, nil
	}
	return holds, err
}

func (c *Cursor) choose(e *Expr) (Number, error) {
	switch holds, err := c.isTrue(e.Args[0]); {
	case err != nil:
		return Number{}, err
	case holds:
		return c.Number(e.Args[1])
	}
	return c.Number(e.Args[2])
}

// isPlainTest reports whether a condition is either true or false in every row, so that intervals may reason about its opposite.
func isPlainTest(cond *Expr) bool {
	return !cond.Has(func(x *Expr) bool {
		return x.Op == Element || x.Op == Held || x.Op.Spans() || x.Var != nil && x.Var.Optional()
	})
}

func (r *Ranges) ofChoice(e *Expr) Interval {
	switch cond := e.Args[0]; {
	case !isPlainTest(cond):
	case !r.Clone().Require(cond):
		return r.Of(e.Args[2])
	case !r.Clone().Require(Negate(cond)):
		return r.Of(e.Args[1])
	}
	return r.Of(e.Args[1]).join(r.Of(e.Args[2]))
}

func (r *Ranges) narrowChoice(e *Expr, to Interval, at context) bool {
	switch cond := e.Args[0]; {
	case !isPlainTest(cond):
	case r.Of(e.Args[2]).Meet(to).Empty():
		return r.require(cond, at)
	case r.Of(e.Args[1]).Meet(to).Empty():
		return r.require(Negate(cond), at)
	}
	return true
}

// counts gives ErrAbsent for a row that the condition of "x if c" leaves out.
func (c *Cursor) counts(e *Expr) error {
	if holds, err := c.Holds(e.Args[0]); !holds || err != nil {
		return cmp.Or(err, ErrAbsent)
	}
	return nil
}

func (c *Cursor) only(e *Expr) (Number, error) {
	if err := c.counts(e); err != nil {
		return Number{}, err
	}
	return c.Number(e.Args[1])
}

func (c *Cursor) matches(e *Expr) (bool, error) {
	text, err := c.Text(e.Args[0])
	return e.Pattern.Mismatch(text) < 0, err
}

// requireMatch moves both ends of the length to those that some string has.
func (r *Ranges) requireMatch(e *Expr, at context) bool {
	length := Apply(Len, e.Args[0])
	least, most, bounded := e.Pattern.Lengths()
	to := r.Of(length).Meet(AtLeast(Int(least)))
	if bounded {
		to = to.Meet(AtMost(Int(most)))
	}
	const nearby = 64
	if v := e.Args[0].Var; v != nil {
		writer := e.Pattern.Writer(r.Alphabet(v))
		for k := 0; k < nearby && !to.Empty() && writer.Lacks(to.Lo.Clamp()); k++ {
			to.Lo = to.Lo.Add(Int(1))
		}
		for k := 0; k < nearby && !to.Empty() && to.Bounded() && writer.Lacks(to.Hi.Clamp()); k++ {
			to.Hi = to.Hi.Sub(Int(1))
		}
	}
	return r.narrow(length, to, at)
}

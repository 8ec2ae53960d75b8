package statement

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/setter/setter/internal/problem/notation"
)

// constraints lists every fact of the format, and then what kind of value each name is.
func (t *typesetter) constraints(promise *notation.Want) string {
	readsState := func(rule *notation.Rule) bool { return rule.Cond.ReadsState() }
	plain := slices.DeleteFunc(slices.Clone(t.format.Rules), readsState)
	onState := slices.DeleteFunc(slices.Clone(t.format.Rules), func(rule *notation.Rule) bool { return !readsState(rule) })
	clauses := slices.Concat(t.facts(plain), t.state(), t.facts(onState), t.promise(promise), t.kinds(), t.glossary())
	return strings.Join(mapped(clauses, func(clause string) string { return "- " + t.sentence(clause) }), "\n")
}

// facts gives a clause for each fact as the setter wrote it, gathering its rules again.
func (t *typesetter) facts(rules []*notation.Rule) []string {
	var clauses []string
	for len(rules) > 0 {
		first := rules[0]
		var conditions []*notation.Expr
		var branches []*notation.Branch
		for ; len(rules) > 0 && rules[0].Fact == first.Fact; rules = rules[1:] {
			rule := rules[0]
			if !slices.Contains(branches, rule.Branch) {
				branches = append(branches, rule.Branch)
			}
			if cond := cmp.Or(rule.Invariant, rule.Cond); !slices.Contains(conditions, cond) && (rule.Branch == first.Branch || rule.Invariant != nil) {
				conditions = append(conditions, cond)
			}
		}
		if first.Effect != nil {
			continue
		}
		text := t.conjunction(conditions).text
		switch {
		case first.Invariant != nil:
			text = t.say("after each change, %s", "每次改变之后，%s", text)
		case first.AtEnd:
			text = t.say("at the end, %s", "最终 %s", text)
		case first.Branch == nil:
		case first.Cond.Op == notation.False:
			text = t.say("no line starts with %s", "没有以 %s 开头的行", t.rowsOf(branches))
		case first.IsGuard:
			text = t.say("a line starts with %s only if %s", "仅当 %[2]s 时才会出现以 %[1]s 开头的行", t.rowsOf(branches), text)
		default:
			text = t.say("in a line that starts with %s, %s", "对以 %s 开头的行，%s", t.rowsOf(branches), text)
		}
		clauses = append(clauses, t.forEach(conditions, text)+t.blockIndex(conditions))
	}
	return clauses
}

// forEach says that a fact holds row by row, if it has a relation that could be taken to span all the rows.
func (t *typesetter) forEach(conditions []*notation.Expr, text string) string {
	var rows []*notation.Scope
	for _, condition := range conditions {
		condition.Walk(func(e *notation.Expr) bool {
			if e.Op.Spans() && e.Op.IsCondition() && len(subscripted(e.Home)) > len(rows) {
				rows = subscripted(e.Home)
			}
			return !e.Op.Spans()
		})
	}
	if len(rows) == 0 {
		return text
	}
	return t.say("for each %s, %s", "对每个 %s，%s", math(tuple(strings.Join(t.indices(rows), ","))), text)
}

// blockIndex explains an index that no subscript shows.
func (t *typesetter) blockIndex(conditions []*notation.Expr) (note string) {
	for _, condition := range conditions {
		condition.Walk(func(e *notation.Expr) bool {
			if e.Op == notation.Index && isBlock(e.Over) && e.Text == "" {
				note = t.say(" in %s", "（对于 %s）", math(t.blockSymbol(e.Over)+"_"+group(t.index(e.Over))))
			}
			return true
		})
	}
	return note
}

// chain is comparisons such as 1 <= x, y <= m: a sign holds between all terms of two layers.
type chain struct {
	layers [][]*notation.Expr
	signs  []notation.Op
}

// ascends reports whether a chain is of < and <=, the only signs that may follow one another.
func (c chain) ascends() bool { return c.signs[0] == notation.Less || c.signs[0] == notation.LessEq }

// clause is a condition in words.
type clause struct {
	text string
	// loose is set if words around it could be taken for a part of it: it has an "and" or an
	// "or" of its own, or it ends in a condition.
	loose bool
}

// part gives a clause for use within another.
func (t *typesetter) part(c clause) string {
	if c.loose {
		return t.bracketed(c.text)
	}
	return c.text
}

// joined puts a connective between clauses.
func (t *typesetter) joined(clauses []clause, connective string) clause {
	if len(clauses) == 1 {
		return clauses[0]
	}
	return clause{strings.Join(mapped(clauses, t.part), connective), true}
}

// conjunction says that all conditions hold, joining their comparisons into chains.
func (t *typesetter) conjunction(conditions []*notation.Expr) clause {
	if first := conditions[0]; len(conditions) > 1 && !slices.ContainsFunc(conditions, func(e *notation.Expr) bool {
		return e.Op != notation.In || e.Set != first.Set || e.Args[0].Op != notation.Name
	}) {
		names := mapped(conditions, func(e *notation.Expr) string { return t.value(e.Args[0]) })
		return clause{t.say("%s consist of %s only", "%s 仅由 %s 组成", t.all(names), t.all(t.characters(first.Set))), true}
	}
	var links []chain
	var clauses []clause
	for _, e := range conditions {
		if e.Op.IsComparison() && !e.Args[0].IsText {
			links = append(links, chain{[][]*notation.Expr{{e.Args[0]}, {e.Args[1]}}, []notation.Op{e.Op}})
		} else {
			clauses = append(clauses, t.condition(e))
		}
	}
	same := func(a, b []*notation.Expr) bool { return slices.Equal(t.each(a), t.each(b)) }
	for side := range 2 {
		links = merge(links, func(a *chain, b chain) bool {
			alike := a.signs[0] == b.signs[0] && same(a.layers[side], b.layers[side])
			if alike {
				a.layers[1-side] = append(a.layers[1-side], b.layers[1-side]...)
			}
			return alike
		})
	}
	links = merge(links, func(a *chain, b chain) bool {
		switch {
		case !a.ascends() || !b.ascends():
			return false
		case same(a.layers[len(a.signs)], b.layers[0]):
			*a = chain{append(a.layers, b.layers[1:]...), append(a.signs, b.signs...)}
		case same(b.layers[len(b.signs)], a.layers[0]):
			*a = chain{append(b.layers, a.layers[1:]...), append(b.signs, a.signs...)}
		default:
			return false
		}
		return true
	})
	var chains []clause
	for _, c := range links {
		chains = append(chains, t.chain(c))
	}
	return t.joined(append(chains, clauses...), t.say(" and ", " 且 "))
}

// merge offers each chain to the earlier ones, and keeps those that none absorbs.
func merge(list []chain, absorb func(into *chain, c chain) bool) []chain {
	var kept []chain
next:
	for _, c := range list {
		for i := range kept {
			if absorb(&kept[i], c) {
				continue next
			}
		}
		kept = append(kept, c)
	}
	return kept
}

func (t *typesetter) chain(c chain) clause {
	separator := ", "
	if c.signs[0] == notation.Equal {
		separator = " = "
	}
	layer := func(i int) string { return strings.Join(t.each(c.layers[i]), separator) }
	for i, terms := range c.layers {
		noun := t.noun(terms[0])
		if noun == "" || len(terms) > 1 || len(c.layers) > 3 || len(c.layers) == 3 && i != 1 {
			continue
		}
		var bounds []string
		if i > 0 {
			bounds = append(bounds, t.bound(c.signs[i-1], false, math(layer(i-1))))
		}
		if i < len(c.signs) {
			bounds = append(bounds, t.bound(c.signs[i], true, math(layer(i+1))))
		}
		return clause{t.say("%s is %s", "%s %s", noun, strings.Join(bounds, t.say(" and ", " 且"))), len(bounds) > 1}
	}
	tex := layer(0)
	for i, op := range c.signs {
		tex += op.Definition().TeX.Between + layer(i+1)
	}
	return clause{text: math(tex)}
}

func (t *typesetter) bound(op notation.Op, above bool, limit string) string {
	switch {
	case op == notation.Equal:
		return t.say("%s", "为 %s", limit)
	case op == notation.NotEqual:
		return t.say("not %s", "不为 %s", limit)
	case op == notation.Less && above:
		return t.say("less than %s", "小于 %s", limit)
	case op == notation.Less:
		return t.say("more than %s", "大于 %s", limit)
	case above:
		return t.say("at most %s", "不超过 %s", limit)
	}
	return t.say("at least %s", "不小于 %s", limit)
}

// noun names a quantity that reads better in words than in symbols, and is empty for any other.
func (t *typesetter) noun(e *notation.Expr) string {
	if d := e.Op.Definition(); d.Words.English != "" {
		switch {
		case len(e.Args) > 0:
			return t.phrase(d.Words, math(strings.Join(t.each(e.Args), ", ")))
		case e.Over == nil:
			return t.phrase(d.Words)
		}
	}
	// The words for these depend on what they run through.
	switch e.Op {
	case notation.Sum:
		if isBlock(e.Over) {
			return t.say("the sum of %s over all %s", "所有%[2]s的 %[1]s 之和", math(t.tex(e.Args[0])), t.blocks(e.Over))
		}
	case notation.Count:
		if test := e.Args[0]; test.Op == notation.Equal && test.Args[0].Op == notation.Char && test.Args[1].Op == notation.Quoted {
			v := test.Args[0].Var
			return t.say("the number of %s in %s", "%[2]s 中 %[1]s 的个数", codeSpan(test.Args[1].Text), math(t.symbol(v.Name, t.indices(subscripted(e.Home)))))
		}
		if isBlock(e.Over) {
			part := t.part(t.condition(e.Args[0]))
			if !strings.HasPrefix(part, "$") {
				return t.say("the number of %s in which %s", "满足%[2]s的%[1]s的个数", t.blocks(e.Over), part)
			}
			return t.say("the number of %s with %s", "满足 %[2]s 的%[1]s的个数", t.blocks(e.Over), part)
		}
		return t.say("the number of %s with %s", "满足 %[2]s 的 %[1]s 的个数", math(tuple(t.ranging(e))), t.part(t.condition(e.Args[0])))
	}
	return ""
}

func (t *typesetter) blocks(s *notation.Scope) string {
	return map[string]string{"case": t.say("test cases", "测试数据"), "query": t.say("queries", "询问"), "block": t.say("blocks", "数据块")}[blockKind(s)]
}

func tuple(items string) string {
	if strings.Contains(items, ",") {
		return "(" + items + ")"
	}
	return items
}

// value writes text as code and anything else as a formula.
func (t *typesetter) value(e *notation.Expr) string {
	if e.Op == notation.Quoted && e.Text == "" {
		return t.say("the empty string", "空串")
	} else if e.Op == notation.Quoted {
		return codeSpan(e.Text)
	}
	return math(t.tex(e))
}

func (t *typesetter) condition(e *notation.Expr) clause {
	asked, holds := e, true
	if e.Op == notation.Not {
		asked, holds = e.Args[0], false
	}
	if worded, ok := t.queryClause(asked, holds); ok {
		return worded
	}
	switch {
	case e.Op == notation.And:
		return t.conjunction(e.Args)
	case e.Op == notation.Or:
		return t.disjunction(e.Args)
	case e.Op == notation.Not:
		return clause{t.say("it is not so that %s", "不满足：%s", t.part(t.condition(e.Args[0]))), true}
	case e.Op == notation.Some:
		return clause{t.witness(e), true}
	case e.Op.IsComparison() && !e.Args[0].IsText:
		return t.conjunction([]*notation.Expr{e})
	}
	return clause{text: t.simple(e)}
}

// simple words a condition that has no other inside it.
func (t *typesetter) simple(e *notation.Expr) string {
	switch {
	case e.Op == notation.In && e.Args[0].Op == notation.Name:
		return t.say("%s consists of %s only", "%s 仅由 %s 组成", t.value(e.Args[0]), t.all(t.characters(e.Set)))
	case e.Op == notation.In:
		return t.say("%s is among %s", "%s 属于 %s", t.value(e.Args[0]), t.all(t.characters(e.Set)))
	case e.Op.IsPredicate():
		return t.phrase(e.Op.Definition().Words, t.value(e.Args[0]))
	case e.Op.Spans():
		return t.relation(e)
	case !e.Op.IsComparison():
		panic("statement: no words for " + e.String())
	case e.Op == notation.Equal || e.Op == notation.NotEqual:
		return t.say("%s is %s", "%s %s", t.value(e.Args[0]), t.bound(e.Op, true, t.value(e.Args[1])))
	}
	return t.say("%s in dictionary order", "按字典序 %s", math(t.tex(e)))
}

func (t *typesetter) disjunction(list []*notation.Expr) clause {
	var clauses []clause
	var choices []string
	for _, e := range list {
		if e.Op == notation.Equal && t.tex(e.Args[0]) == t.tex(list[0].Args[0]) {
			choices = append(choices, t.value(e.Args[1]))
		}
		clauses = append(clauses, t.condition(e))
	}
	if len(choices) == len(list) {
		return clause{t.say("%s is %s", "%s 为 %s", t.value(list[0].Args[0]), t.either(choices)), true}
	}
	return t.joined(clauses, t.say(" or ", "，或 "))
}

// witness words some(...). Its condition runs to the end of the clause, and so needs no brackets for an "and".
func (t *typesetter) witness(e *notation.Expr) string {
	condition := t.condition(e.Args[0])
	condition.loose = condition.loose && e.Args[0].Op == notation.Or
	if isBlock(e.Over) {
		return t.say("in at least one of the %s, %s", "至少有一个%s满足 %s", t.blocks(e.Over), t.part(condition))
	}
	return t.say("there is some %s for which %s", "存在 %s 使得 %s", math(tuple(t.ranging(e))), t.part(condition))
}

func (t *typesetter) relation(e *notation.Expr) string {
	items := math(t.tex(e.Args[0]))
	if len(e.Args) > 1 {
		items = math("(" + strings.Join(t.each(e.Args), ", ") + ")")
	}
	if last := e.Args[len(e.Args)-1]; last.Op == notation.Only {
		items = t.say("%s where %s", "%[2]s时的 %[1]s", items, t.condition(last.Args[0]).text)
	} else if isBlock(e.Over) {
		items = t.say("%s of the %s", "各%[2]s的 %[1]s", items, t.blocks(e.Over))
	}
	if e.Op == notation.Apart {
		items = t.regions(e.Args)
	}
	if e.Op.IsGraph() && e.Args[0].IsText {
		return t.say("with the names that occur numbered $1$ to $V$, %s", "将出现的名称编号为 $1$ 到 $V$ 后，%s", t.phrase(e.Op.Definition().Words, items, "$1$", "$V$"))
	} else if e.Op.IsGraph() {
		return t.phrase(e.Op.Definition().Words, items, t.value(e.Vertices[0]), t.value(e.Vertices[1]))
	}
	return t.phrase(e.Op.Definition().Words, items)
}

// characters names the parts of a set: whole classes, runs within a class, and single characters.
func (t *typesetter) characters(set *notation.Charset) []string {
	names := map[string]string{
		" ~": t.say("printable ASCII characters", "可打印的 ASCII 字符"), "!~": t.say("visible ASCII characters", "可见的 ASCII 字符"),
		"az": t.say("lowercase English letters", "小写英文字母"), "AZ": t.say("uppercase English letters", "大写英文字母"),
		"09": t.say("digits", "数字"), "  ": t.say("spaces", "空格"),
	}
	rest := set.Bytes()
	if name := names[string([]byte{rest[0], rest[len(rest)-1]})]; name != "" && len(rest) == int(rest[len(rest)-1]-rest[0])+1 {
		return []string{name}
	}
	inClass := func(c byte) bool { return unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) }
	var parts []string
	for n := 1; len(rest) > 0; rest, n = rest[n:], 1 {
		for n < len(rest) && rest[n] == rest[n-1]+1 && inClass(rest[0]) && inClass(rest[n]) {
			n++
		}
		switch name := names[string([]byte{rest[0], rest[n-1]})]; {
		case name != "":
			parts = append(parts, name)
		case n > 4:
			parts = append(parts, t.say("%s to %s", "%s 到 %s", codeSpan(string(rest[:1])), codeSpan(string(rest[n-1:n]))))
		default:
			parts, n = append(parts, codeSpan(string(rest[:1]))), 1
		}
	}
	return parts
}

// kinds says which names are integers, and how decimals are written.
func (t *typesetter) kinds() []string {
	var clauses, integers []string
	for _, v := range t.format.Vars {
		name := math(t.name(v))
		switch {
		case v.Kind == notation.String:
		case v.Kind != notation.Decimal:
			integers = append(integers, name)
		case v.MinDecimals == v.MaxDecimals:
			clauses = append(clauses, t.say("%s is written with exactly %d digits after the decimal point", "%s 恰有 %d 位小数", name, v.MaxDecimals))
		case v.MinDecimals == 0:
			clauses = append(clauses, t.say("%s is written with at most %d digits after the decimal point", "%s 至多有 %d 位小数", name, v.MaxDecimals))
		default:
			clauses = append(clauses, t.say("%s is written with %d to %d digits after the decimal point", "%s 有 %d 到 %d 位小数", name, v.MinDecimals, v.MaxDecimals))
		}
	}
	switch len(integers) {
	case 0:
		return clauses
	case 1:
		return append(clauses, t.say("%s is an integer", "%s 是整数", integers[0]))
	case len(t.format.Vars):
		return append(clauses, t.say("all values are integers", "输入的所有数都是整数"))
	}
	return append(clauses, t.say("%s are integers", "%s 都是整数", t.all(integers)))
}

// glossary explains the names that formulas have used so far.
func (t *typesetter) glossary() []string {
	var clauses []string
	for _, op := range t.jargon {
		switch d := op.Definition(); {
		case d.Gloss.English != "":
			clauses = append(clauses, t.phrase(d.Gloss))
		case d.Words.English != "" && !strings.Contains(d.Words.English, "%"):
			// A noun that needs no arguments explains its name.
			clauses = append(clauses, t.say("%s is %s", "%s 表示%s", math(`\mathrm{`+op.String()+"}"), t.phrase(d.Words)))
		}
	}
	return clauses
}

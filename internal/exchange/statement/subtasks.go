package statement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/exchange/statement/formula"
	"github.com/setter/setter/internal/problem/contest"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/tests/suite"
)

// subtasks gives a table of the subtasks, and how they score. The typesetter's format may be nil.
func (t *typesetter) subtasks(s *spec.Spec, options Options) string {
	if len(s.Subtasks) == 0 {
		return ""
	}
	var table string
	if options.Printed {
		table = t.printedSubtasks(s.Subtasks, options.Tests)
	} else {
		table = t.listedSubtasks(s.Subtasks)
	}
	return table + "\n\n" + strings.Join(mapped(append(t.scoring(s.Subtasks, s.Partial), t.glossary()...), t.sentence), " ")
}

func tableRow(cells ...string) string {
	return "| " + strings.Join(mapped(cells, func(cell string) string { return strings.ReplaceAll(cell, "|", `\|`) }), " | ") + " |"
}

// dependencies gives the numbers of the subtasks that one must wait for.
func dependencies(subtask *spec.Subtask, list []*spec.Subtask) []string {
	return mapped(subtask.Depends, func(name string) string {
		return strconv.Itoa(1 + slices.IndexFunc(list, func(other *spec.Subtask) bool { return other.Name == name }))
	})
}

func (t *typesetter) listedSubtasks(list []*spec.Subtask) string {
	lines := []string{t.say("| Subtask | Points | Further constraints |", "| 子任务 | 分值 | 附加限制 |"), "|:-:|:-:|:--|"}
	for i, subtask := range list {
		clauses := slices.Concat(t.facts(subtask.Rules), t.promise(subtask.Want))
		if needs := dependencies(subtask, list); len(needs) > 0 {
			clauses = append(clauses, t.say("needs subtask %s", "依赖子任务 %s", t.all(needs)))
		}
		if len(clauses) == 0 {
			clauses = []string{t.say("none", "无")}
		}
		lines = append(lines, tableRow(strconv.Itoa(i+1), strconv.Itoa(subtask.Score), strings.Join(clauses, t.say("; ", "；"))))
	}
	return strings.Join(lines, "\n")
}

// mostBounds is how many columns of bounds fit across a page. Any other bound is a special property.
const mostBounds = 4

// printedSubtasks is the table as olympiads print it: a column for each bounded quantity, and a letter for each other property.
func (t *typesetter) printedSubtasks(list []*spec.Subtask, tests *suite.Suite) string {
	var quantities, properties []string
	bounds, letters := make([]map[string]string, len(list)), make([][]string, len(list))
	for i, subtask := range list {
		bounds[i] = map[string]string{}
		rest := slices.DeleteFunc(slices.Clone(subtask.Rules), func(rule *notation.Rule) bool {
			quantity, limit := t.ceiling(rule)
			if quantity != "" && len(quantities) < mostBounds && !slices.Contains(quantities, quantity) {
				quantities = append(quantities, quantity)
			}
			if !slices.Contains(quantities, quantity) || bounds[i][quantity] != "" {
				return t.holdsAnyway(rule)
			}
			bounds[i][quantity] = limit
			return true
		})
		for _, property := range slices.Concat(t.facts(rest), t.promise(subtask.Want)) {
			if !slices.Contains(properties, property) {
				properties = append(properties, property)
			}
			letters[i] = append(letters[i], contest.Label(slices.Index(properties, property)))
		}
	}
	var headings []string
	rows := make([][]string, len(list))
	column := func(heading string, cell func(i int) string) {
		headings = append(headings, heading)
		for i := range list {
			rows[i] = append(rows[i], cell(i))
		}
	}
	orNone := func(words []string) string { return cmp.Or(strings.Join(words, ", "), t.say("none", "无")) }
	column(t.say("Subtask", "子任务"), func(i int) string { return strconv.Itoa(i + 1) })
	if tests != nil {
		column(t.say("Tests", "测试点编号"), func(i int) string { return orNone(t.testNumbers(tests, tests.Groups[i])) })
	}
	column(t.say("Points", "分值"), func(i int) string { return strconv.Itoa(list[i].Score) })
	for _, quantity := range quantities {
		column(math(quantity+` \le`), func(i int) string { return cmp.Or(bounds[i][quantity], t.generalCeiling(quantity)) })
	}
	if properties != nil {
		column(t.say("Special properties", "特殊性质"), func(i int) string { return orNone(letters[i]) })
	}
	if slices.ContainsFunc(list, func(s *spec.Subtask) bool { return s.Depends != nil }) {
		column(t.say("Needs", "依赖"), func(i int) string { return orNone(dependencies(list[i], list)) })
	}
	lines := append([]string{tableRow(headings...), strings.Repeat("|:-:", len(headings)) + "|"}, mapped(rows, func(row []string) string { return tableRow(row...) })...)
	for i, property := range properties {
		lines = append(lines, "\n"+t.say("Property %s: %s.", "特殊性质 %s：%s。", contest.Label(i), property))
	}
	return strings.Join(lines, "\n")
}

func isPlain(rule *notation.Rule) bool {
	return rule.Branch == nil && rule.Effect == nil && rule.Invariant == nil && !rule.AtEnd && !rule.Cond.ReadsState()
}

// ceiling gives the two sides of a rule that bounds a quantity from above by a number, as the
// TeX of a heading and the Markdown of a cell. They are empty for any other rule.
func (t *typesetter) ceiling(rule *notation.Rule) (quantity, limit string) {
	e := rule.Cond
	if !isPlain(rule) || e.Op != notation.LessEq && e.Op != notation.Less || e.Args[1].Op != notation.Const {
		return "", ""
	}
	switch bounded := e.Args[0]; {
	case bounded.Op == notation.Sum && isBlock(bounded.Over) && bounded.Over.Parent.Kind == notation.File && bounded.Args[0].Op == notation.Name:
		quantity = `\sum ` + t.tex(bounded.Args[0])
	case bounded.Op == notation.Len:
		quantity = t.tex(bounded)
	case t.noun(bounded) != "" || bounded.Has(func(x *notation.Expr) bool { return x.Op == notation.Index }):
		return "", ""
	default:
		quantity = t.tex(bounded)
	}
	if limit = t.tex(e.Args[1]); e.Op == notation.Less {
		limit = "{} < " + limit
	}
	return formula.WithoutBars(quantity), math(limit)
}

// generalCeiling gives the bound that the problem itself has for a quantity.
func (t *typesetter) generalCeiling(quantity string) string {
	for _, rule := range t.format.Rules {
		if bounded, limit := t.ceiling(rule); bounded == quantity {
			return limit
		}
	}
	return "—"
}

// holdsAnyway reports whether the problem has the same rule, as it has the 1 <= n of 1 <= n <= 10.
func (t *typesetter) holdsAnyway(rule *notation.Rule) bool {
	return isPlain(rule) && slices.ContainsFunc(t.format.Rules, func(general *notation.Rule) bool {
		return isPlain(general) && general.Cond.String() == rule.Cond.String()
	})
}

// testNumbers gives the runs of secret tests that count towards a group.
func (t *typesetter) testNumbers(tests *suite.Suite, g *suite.Group) (runs []string) {
	secret := tests.Secret()
	for from := 0; from < len(secret); from++ {
		to := from
		for to < len(secret) && slices.Contains(secret[to].Subtasks, g.Subtask) {
			to++
		}
		if to == from+1 {
			runs = append(runs, strconv.Itoa(to))
		} else if to > from {
			runs = append(runs, t.say("%d–%d", `$%d \sim %d$`, from+1, to))
		}
		from = to
	}
	return runs
}

// scoring says how the subtasks earn their points.
func (t *typesetter) scoring(list []*spec.Subtask, partial bool) []string {
	var byTest, byLeast []string
	for i, subtask := range list {
		if subtask.Sum {
			byTest = append(byTest, strconv.Itoa(i+1))
		} else if subtask.Min && partial {
			byLeast = append(byLeast, strconv.Itoa(i+1))
		}
	}
	rule := t.say("In subtask %s each test earns its own share of the points; any other must be passed in full", "子任务 %s 按测试点计分，其余子任务须全部通过才能得分", t.all(byTest))
	switch len(byTest) {
	case 0:
		rule = t.say("A subtask earns its points only if all its tests are passed", "通过子任务中的全部测试点才能得到该子任务的分数")
	case len(list):
		rule = t.say("Each test earns its own share of its subtask's points", "各子任务均按测试点计分")
	}
	rules := []string{rule}
	switch least := t.say("Subtask %s earns the least share that any of its tests earns", "子任务 %s 的得分比例为其中各测试点得分比例的最小值", t.all(byLeast)); len(byLeast) {
	case 0:
	case len(list):
		rules[0] = t.say("A subtask earns the least share that any of its tests earns", "每个子任务的得分比例为其中各测试点得分比例的最小值")
	default:
		rules = []string{least, t.say("Any other subtask must be passed in full", "其余子任务须全部通过才能得分")}
		if len(byTest) > 0 {
			rules[1] = rule
		}
	}
	return rules
}

package pack

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

var qduojLacks = map[features]string{graders: "QingdaoU can paste text around a solution, but cannot link a grader or supply a header"}

// qduoj is numbered tests, and a second zip that holds them as a whole problem. The judge compares
// a hash of the output, and never shows a checker the answer.
func qduoj(b *bundle) {
	switch {
	case !b.comparesWith("tokens", "lines", "exact"):
		b.refuse(b.Checker.Pos, "QingdaoU never gives a checker the answer, so `%s` cannot be used", cmp.Or(b.Checker.Path, b.Checker.Builtin)).Hint = "pack for a judge that does, such as hydro"
	case !b.useOwnComparison():
		b.warn("own-comparison", b.Checker.Pos, "QingdaoU compares every byte but the blank space at the very end, which is not what `%s` does", b.Checker.Builtin).
			Hint = "make the statement say exactly where the spaces and line ends go"
	}
	if padded := b.survey().padded; len(padded) > 0 {
		b.warn("trailing-space", diag.Pos{}, "the answer of %s has a trailing space on an inner line, and QingdaoU fails any output without it", named(padded)).
			Hint = "stop the reference printing it"
	}
	b.addNumbered()
	b.setSecond("problem", under("1", append(under("testcase", b.entries), textFile("problem.json", b.json(qduojProblem(b))))))
	b.most.Zipped = 200 * mebibyte
	b.limit(b.milliseconds(), 60000, "the time limit is %d ms, and QingdaoU takes at most %d ms")
	b.limit(b.memoryMB(), 1024, "the memory limit is %d MB, and QingdaoU's form takes at most %d MB")
	b.step("For a new problem, give %s to Import QDUOJ Problems: it has the statement, the limits and the scores.", b.secondName)
	b.step("For a problem that exists, upload %s as its test cases, and set %s.", b.zipName(), b.limitsInWords())
	if !regexp.MustCompile(`^[a-zA-Z0-9.]*$`).MatchString(b.files()) {
		b.warn("no-file-io", diag.Pos{}, "QingdaoU takes only letters, digits and dots in a file's name, so solutions cannot use %s.in", b.files())
	} else {
		b.fileNamesStep()
	}
}

func qduojProblem(b *bundle) map[string]any {
	d := b.oneDocument(statement.Chinese, statement.Apart, false)
	parts := d.Parts()
	html := func(value string) map[string]string { return map[string]string{"format": "html", "value": value} }
	samples := []map[string]string{}
	for _, sample := range b.sampleTexts() {
		samples = append(samples, map[string]string{"input": cmp.Or(sample.Input, "\n"), "output": cmp.Or(sample.Output, "\n")})
	}
	problem := map[string]any{
		"display_id": b.id()[:min(len(b.id()), 24)], "title": diag.Shorten(d.Title, 128),
		"description": html(parts.Description), "input_description": html(parts.Input), "output_description": html(parts.Output), "hint": html(parts.Hint),
		"time_limit": b.milliseconds(), "memory_limit": b.memoryMB(), "samples": samples,
		"rule_type": "ACM", "test_case_score": nil,
		"spj": nil, "template": map[string]any{}, "answers": []any{}, "tags": []any{}, "source": "",
	}
	if len(b.Subtasks) > 0 {
		var scores []map[string]any
		for i, points := range qduojPoints(b) {
			scores = append(scores, map[string]any{"score": points, "input_name": fmt.Sprint(i+1, ".in"), "output_name": fmt.Sprint(i+1, ".out")})
		}
		problem["rule_type"], problem["test_case_score"] = "OI", scores
	}
	return problem
}

// qduojPoints scores by test. Every test must be worth a point, which the dearest tests give up.
func qduojPoints(b *bundle) []int {
	points := make([]int, len(b.tests))
	for _, g := range b.groups {
		tests := scored(g.tests)
		if len(tests) == 0 {
			tests = g.tests
		}
		for i, t := range tests {
			points[t.Number-1] += spec.Share(g.score, len(tests), i)
		}
	}
	if slices.ContainsFunc(b.groups, func(g *group) bool { return !g.sum || len(g.needs) > 0 }) {
		b.warn("no-subtasks", diag.Pos{}, "QingdaoU has no subtasks, so each test earns its own share of its subtask's points")
	}
	var raised []*test
	for i := range points {
		if points[i] > 0 {
			continue
		}
		if dearest := slices.Index(points, slices.Max(points)); points[dearest] > 1 {
			points[dearest]--
		}
		points[i], raised = 1, append(raised, b.tests[i])
	}
	if len(raised) > 0 {
		b.warn("scores-differ", diag.Pos{}, "QingdaoU has no test worth nothing, so the dearest tests give up a point to each of: %s", named(raised))
	}
	return points
}

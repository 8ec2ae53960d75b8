package pack

import (
	"fmt"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
)

var luoguLacks = map[features]string{outputs: "Luogu's manual gives no package for an output-only problem"}

// luogu is flat tests and config.yml. How a subtask is scored can only be set on the site.
func luogu(b *bundle) {
	b.most = zipfile.Sizes{Zipped: 50e6, Unpacked: 100e6}
	b.streamsOnly()
	b.step("Upload %s under 数据点配置 (test data).", b.zipName())
	groups := b.withSamples(b.linked())
	luoguTests(b, groups)
	luoguScoring(b, groups)

	b.minimumsOnly()

	h := host{Target: adapter.Target{Convention: adapter.Testlib, ReadOnly: true}, testlib: testlibSupplied, alwaysShares: true, standard: 14}
	switch isCalled := b.Graders != nil && b.Kind != spec.Interactive; {
	case isCalled && b.comparesWith("tokens"): // The grader prints the output, so its spacing is the answer's.
	case b.useOwnComparison("lines"):
	case isCalled:
		b.refuse(b.Checker.Pos, "Luogu takes a checker beside a grader for an interactor, and would connect the two").Hint = "let an interactor talk to the grader"
	default:
		p := b.checkerOrInteractor(h)
		if p.code == nil {
			p.text = adapter.Builtin(b.Checker, h.Target, true)
		} else {
			b.step("Luogu compiles checker.cpp as C++14, and expects it to use testlib: try a submission.")
		}
		b.addProgram(p, "checker")
		b.step("Add the tag Special Judge.")
	}
	if b.Kind == spec.Interactive || b.Graders != nil {
		b.addText("interactive_lib.cpp", luoguLibrary(b))
		b.step("Add the tag 交互题 (interactive).")
	}
	b.pasteStatements(b.documents(statement.Labelled, true))
	if validator := b.hackValidator(); validator != nil {
		b.putBeside("validator.cpp", validator)
	}
}

// luoguLibrary gives the one file that Luogu links into a solution. It has no place for a header.
func luoguLibrary(b *bundle) string {
	g, found := b.oneGrader(language.CPP)
	switch {
	case !found:
		return ""
	case g.sources == nil:
		b.refuse(b.Graders[0].Pos, "Luogu links one source into a solution, and this grader is only headers").Hint = "put main in a .cpp file"
	case g.others != nil:
		b.warn("file-left-out", b.Graders[0].Pos, "a solution cannot include %s on Luogu", fileNames(g.others)).Hint = "have the statement give the declarations to paste"
	}
	return string(b.grader(g.Language, nil).joined())
}

// luoguTests gives each test of an all-or-nothing subtask the whole score, of which the site takes the least.
func luoguTests(b *bundle, groups []*group) {
	_, count := total(groups)
	entries, last := map[int]string{}, len(b.tests)
	for id, g := range groups {
		for i, t := range g.tests {
			number, score := t.Number, g.score
			if entries[number] != "" { // a test has one subtask here, so this is a copy
				last++
				number = last
			}
			if g.sum {
				score = g.points(i)
			}
			b.addTest(t, padded(number, count), ".out")
			entries[number] = fmt.Sprintf("%s.in:\n  timeLimit: %d\n  memoryLimit: %d\n  score: %d\n  subtaskId: %d\n",
				padded(number, count), b.milliseconds(), roundUp(b.Limits.Memory, 1024), score, id)
		}
	}
	slices.SortFunc(b.entries, func(x, y zipfile.Entry) int { return strings.Compare(x.Name, y.Name) })
	var config strings.Builder
	for number := 1; number <= last; number++ {
		config.WriteString(entries[number])
	}
	b.addText("config.yml", config.String())
}

func luoguScoring(b *bundle, groups []*group) {
	var least []string
	for id, g := range groups {
		if !g.sum && g.score > 0 {
			least = append(least, fmt.Sprint("#", id))
		}
	}
	if len(least) > 0 {
		b.step("Set the scoring of subtask %s to 最小值 (minimum), or each of its tests earns the whole score.", strings.Join(least, ", "))
	}
	if !slices.ContainsFunc(groups, func(g *group) bool { return len(g.needs) > 0 }) {
		return
	}
	b.warn("no-dependencies", diag.Pos{}, "config.yml cannot make one subtask depend on another").Hint = "scoring.txt, beside the zip, is a scoring script that does"
	b.step("Choose custom scoring for the whole problem, and paste scoring.txt.")
	script := []byte("@total_score = 0;\n@final_status = AC;\n@final_time = 0;\n@final_memory = 0;\n")
	for id, g := range groups {
		for _, need := range positions(g, groups) {
			script = fmt.Appendf(script, "if @status%d != AC; then\n    @score%d = 0;\nfi\n", need-1, id)
		}
		script = fmt.Appendf(script, `if @status%d != AC; then
    @final_status = UNAC;
fi
if @memory%[1]d > @final_memory; then
    @final_memory = @memory%[1]d;
fi
@final_time = @final_time + @time%[1]d;
@total_score = @total_score + @score%[1]d;
`, id)
	}
	b.putBeside("scoring.txt", script)
}

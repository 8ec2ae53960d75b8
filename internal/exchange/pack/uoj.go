package pack

import (
	"fmt"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
)

var uojLacks = map[features]string{passes: "UOJ's built-in judger runs a solution once on a test"}

// uoj is flat tests and problem.conf. A subtask is a run of tests, and samples are extra tests.
func uoj(b *bundle) {
	b.streamsOnly()
	var conf strings.Builder
	set := func(value any, key string, args ...any) {
		fmt.Fprintf(&conf, "%s %v\n", fmt.Sprintf(key, args...), value)
	}
	groups := split(b.linked())
	score, count := total(groups)
	seconds := roundUp(int64(b.milliseconds()), 1000)
	set("on", "use_builtin_judger")
	set(count, "n_tests")
	set(len(b.samples), "n_ex_tests")
	set(len(b.samples), "n_sample_tests")
	conf.WriteString("input_pre data\ninput_suf in\noutput_pre data\noutput_suf out\n")
	set(seconds, "time_limit")
	set(b.memoryMB(), "memory_limit")
	set(b.outputMB(), "output_limit")

	if b.takesShares() {
		set("real-2", "score_type")
		b.sharesOpenNeeds(func(g *group) bool { return g.shares })
	}
	if b.Kind == spec.OutputOnly {
		set("on", "submit_answer")
	}
	if uojGraders(b) {
		set("on", "with_implementer")
	}

	byTest := !slices.ContainsFunc(b.groups, func(g *group) bool { return !g.sum || len(g.needs) > 0 })
	if !byTest {
		set(len(groups), "n_subtasks")
	}
	number := 0
	for i, g := range groups {
		for _, t := range g.tests {
			number++
			b.addTest(t, fmt.Sprint("data", number), ".out")
		}
		if byTest {
			set(g.score, "point_score_%d", number)
			continue
		}
		set(number, "subtask_end_%d", i+1)
		set(g.score, "subtask_score_%d", i+1)
		if g.shares {
			set("min", "subtask_type_%d", i+1)
		}
		switch needs := positions(g, groups); {
		case len(needs) == 1:
			set(needs[0], "subtask_dependence_%d", i+1)
		case len(needs) > 1:
			set("many", "subtask_dependence_%d", i+1)
			for k, need := range needs {
				set(need, "subtask_dependence_%d_%d", i+1, k+1)
			}
		}
	}
	for i, t := range b.samples {
		b.addTest(t, fmt.Sprint("ex_data", i+1), ".out")
	}
	if free := slices.DeleteFunc(slices.Clone(b.samples), func(t *test) bool {
		return slices.ContainsFunc(groups, func(g *group) bool { return g.score > 0 && slices.Contains(g.tests, t) })
	}); len(free) > 0 && b.Kind != spec.OutputOnly {
		b.note("scores-differ", "UOJ takes 3 points from a solution that fails only %s, which costs nothing here", named(free))
	}
	b.attach("download")
	uojCheckTidying(b)

	h := host{Target: adapter.Target{Convention: adapter.Testlib, ReadOnly: true, SilentFault: true}, testlib: testlibOld, alwaysShares: byTest}
	switch {
	case b.comparesWith("tokens"):
		set("wcmp", "use_builtin_checker")
	case b.Kind == spec.Interactive:
		set("on", "interaction_mode")
		uojAdd(b, "interactor", b.checkerOrInteractor(h))
	default:
		uojAdd(b, "chk", b.checkerOrInteractor(h))
	}
	b.addText("problem.conf", conf.String())
	uojHacks(b)

	if seconds*1000 != b.milliseconds() && b.Kind != spec.OutputOnly {
		b.warn("time-rounded", diag.Pos{}, "the time limit of %s s is raised to %d s, as UOJ takes whole seconds", decimal(b.seconds()), seconds).
			Hint = "if your site takes decimals, change time_limit in problem.conf"
	}
	if score != 100 {
		b.warn("total-differs", diag.Pos{}, "the scores add up to %d, and UOJ gives 100 to a solution that passes every test", score)
	}
	if b.Kind == spec.OutputOnly {
		b.step("Tell contestants that the files to hand in are data1.out, data2.out and so on.")
	}
	b.step("Upload %s on the problem's data page, and press 检验配置并同步数据 (check and sync).", b.zipName())
	b.pasteStatements(b.documents(statement.Labelled, true))
}

// uojAdd adds a C++ program twice. The community's UOJ knows only the plain name, and the
// original compiles a file of that name as C++03.
func uojAdd(b *bundle, stem string, p program) {
	b.addText(stem+".cpp", string(p.text))
	b.addText(stem+"17.cpp", string(p.text))
}

// uojGraders adds what UOJ copies beside a solution, and reports whether it must link a source there.
func uojGraders(b *bundle) (links bool) {
	for _, g := range b.graders(language.CPP, language.C) {
		if b.addFiles("require", g.others...); g.sources != nil {
			b.addFiles("require", compile.File{Name: "implementer" + g.Endings[0], Text: g.joined()})
			links = true
		}
	}
	return links
}

// uojCheckTidying minds that UOJ strips the spaces at the ends of lines from every test.
func uojCheckTidying(b *bundle) {
	for _, t := range b.tests {
		if b.comparesWith("exact") && b.containsPair(t.answer, endsLineInBlank) {
			b.refuse(b.Checker.Pos, "UOJ strips the blank space that ends a line in the answer of %s, so `exact` would reject the reference", t.Name).Hint = "use `checker: lines`"
		}
	}
}

// uojHacks adds the two programs that let a problem be opened to hacks, if the spec has both.
func uojHacks(b *bundle) {
	if b.Kind == spec.OutputOnly {
		b.step("Turn hacks off for the problem.")
		return
	}
	validator := b.hackValidator()
	if validator == nil {
		return
	}
	uojAdd(b, "val", program{text: validator})
	if s := b.rightCPP(); s != nil {
		b.checkFlags(s, 17)
		uojAdd(b, "std", program{text: s.text})
	}
}

package pack

import (
	"cmp"
	"fmt"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
)

// LemonLime's comparison modes.
const (
	lemonIgnoringSpaces = 1
	lemonTestlibChecker = 5
)

// LemonLime's types of task.
const (
	lemonTraditional = iota
	lemonAnswersOnly
	lemonWithGrader
)

var lemonLacks = map[features]string{
	interaction: "LemonLime has no interaction over standard streams",
	passes:      "LemonLime runs a solution once on a test",
}

// lemon is the folder of a contest with one task.
func lemon(b *bundle) {
	id := b.id()
	stem := func(t *test) string { return fmt.Sprint(id, "/", t.Number) }
	for _, t := range b.tests {
		b.addTest(t, "data/"+stem(t), ".out")
	}
	var cases []map[string]any
	groups := b.withSamples(split(b.linked()))
	b.minimumsOnly()
	b.sharesOpenNeeds(everyGroup)
	b.roundsDown()
	for _, g := range groups {
		var inputs, outputs []string
		for _, t := range g.tests {
			inputs, outputs = append(inputs, stem(t)+".in"), append(outputs, stem(t)+".out")
		}
		for _, need := range positions(g, groups) {
			inputs = append(inputs, fmt.Sprint(need, "_lemon_SUbtaskDEPENDENCE_fLAg"))
		}
		cases = append(cases, map[string]any{"fullScore": g.score, "timeLimit": b.milliseconds(), "memoryLimit": b.memoryMB(), "inputFiles": inputs, "outputFiles": outputs})
	}
	b.step("Unzip %s, and open %s/%[2]s.cdf in LemonLime.", b.zipName(), id)
	mode, checker := lemonIgnoringSpaces, ""
	if !b.useOwnComparison() {
		mode, checker = lemonTestlibChecker, id+"/checker"
		p := withShebang(b.checkerOrInteractor(host{Target: adapter.Target{Convention: adapter.Testlib}, testlib: testlibBeside, python: true, alwaysShares: true, byHand: true}))
		b.compileStep(p, "In "+id, b.addProgram(p, "data/"+checker)[0], "data/"+checker)
		b.step("On Windows, choose checker.exe as the task's special judge. Only LemonLime 0.3.6 and later can call it.")
	}
	name := cmp.Or(b.files(), id)
	documents := b.documents(statement.Labelled, false)
	task := map[string]any{
		"problemTitle": documents[0].Title, "sourceFileName": name, "subFolderCheck": false,
		"inputFileName": name + ".in", "outputFileName": name + ".out",
		"standardInputCheck": b.files() == "", "standardOutputCheck": b.files() == "",
		"taskType": lemonTraditional, "comparisonMode": mode, "diffArguments": "", "realPrecision": 3, "specialJudge": checker,
		"compilerConfiguration": map[string]string{"g++": "default", "gcc": "default", "python": "default"}, "answerFileExtension": "out",
		"testCases": cases,
	}
	handedIn := name + ".cpp"
	if g, found := b.oneGrader(language.CPP); found {
		header := b.oneHeader(g, nil)
		b.addFiles("data/"+id, header, compile.File{Name: "grader.cpp", Text: g.joined()})
		task["taskType"], task["grader"], task["interactor"], task["interactorName"] = lemonWithGrader, id+"/grader.cpp", id+"/"+header.Name, header.Name
	} else if b.Kind == spec.OutputOnly {
		task["taskType"], handedIn = lemonAnswersOnly, "1.out, 2.out and so on"
	}
	b.addText(id+".cdf", b.json(map[string]any{"version": "1.0", "contestTitle": documents[0].Title, "contestants": []any{}, "tasks": []any{task}}))
	b.add("source/", nil)
	b.entries = under(id, b.entries)
	for _, d := range documents {
		b.statementBeside(d)
	}
	b.step("Check the task's compiler settings, whose names differ between installations.")
	if len(b.languages.Timed()) > 0 {
		b.step("In each compiler's settings, which hold for all tasks, set the ratio that gives %s.", b.timeLimitsInWords())
	}
	b.step("Put each contestant's %s in a folder of its own under source.", handedIn)
}

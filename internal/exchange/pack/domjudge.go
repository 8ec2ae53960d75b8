package pack

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
)

var domjudgeLacks = map[features]string{
	graders: "DOMjudge does not read include/, so it would link no grader",
	outputs: "DOMjudge knows the type submit-answer, and cannot judge it",
}

// domjudge is the legacy Kattis layout with no folder around it, and with an ini for the time limit.
// A problem with scores cannot join a contest without, so it is packed both ways.
func domjudge(b *bundle) {
	domjudgePackage(b)
	if b.isScored() {
		b.addUnscored(domjudgePackage)
		b.step("Scores need DOMjudge 10 and a scoring contest. For any other, take %s: the same without scores.", b.secondName)
	}
	if slices.ContainsFunc(b.entries, func(e zipfile.Entry) bool { return strings.HasPrefix(e.Name, "submissions/"+mixedFolder+"/") }) {
		b.step("DOMjudge says of each solution in %s/ that its result does not match the folder. It keeps the stated results all the same.", mixedFolder)
	}
	if b.HasPasses() {
		b.step("Several passes need DOMjudge 9 or later.")
	}
	b.step("Upload the zip under Import / export, as a problem archive.")
	b.step("Add the problem to a contest first if DOMjudge is to judge the packed solutions.")
}

func domjudgePackage(b *bundle) {
	d := b.oneDocument(statement.English, statement.Labelled, true)
	b.addText("problem_statement/problem.html", d.HTMLPage())
	b.addPDF("problem_statement/problem.pdf", d, true)
	problem := b.addLegacy(d)
	switch {
	case b.HasPasses() && b.Kind == spec.Interactive: // No value of validation says both.
		problem.Type, problem.Validation = strings.Join(b.icpcTypes(), " "), ""
	case b.HasPasses():
		problem.Validation = "custom multi-pass"
	}
	if b.isScored() {
		domjudgeGroups(b)
	}
	b.addText("problem.yaml", b.yaml(problem))
	b.addSubmissions(b.domjudgeFiling, nil)

	ini := fmt.Sprintf("timelimit = %s\n", decimal(b.seconds()))
	// Versions of PHP differ on how to escape these, and problem.yaml has the name anyway.
	if !strings.ContainsAny(d.Title, `"\$`) && !strings.ContainsFunc(d.Title, unicode.IsControl) {
		ini = fmt.Sprintf("name = \"%s\"\n", d.Title) + ini
	}
	b.addText("domjudge-problem.ini", ini)
}

// domjudgeGroups gives each test that has a score of its own a folder of its own. DOMjudge pays
// accept_score once for a folder, and leaves a test without score.txt out of a minimum.
func domjudgeGroups(b *bundle) {
	groups := b.unlinked()
	b.addLegacyTop(groups, "sum", "sum")
	for _, g := range groups {
		folder := legacyFolder{"data/" + groupFolder(g, groups), "break", "min", g.score, g.score, nil}
		if !g.sum && !g.shares {
			folder.args = b.shareArguments(g, g.worth(0), false)
			b.addLegacyFolder(folder, g.tests...)
			continue
		}
		if g.sum {
			folder.onReject, folder.flags = "continue", "sum"
		}
		b.addLegacyFolder(folder)
		for i, t := range g.tests {
			worth := int(g.worth(i))
			b.addLegacyFolder(legacyFolder{b.icpcStem(folder.name, t), "continue", "sum", worth, worth, b.shareArguments(g, g.worth(i), true)}, t)
		}
	}
}

package pack

import (
	"encoding/xml"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
)

var polygonLacks = map[features]string{
	passes: "Polygon's second run takes what an interactor wrote to its output file, and knows no nextpass.in",
}

// node is an element of problem.xml.
type node struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []*node
}

// add adds a child, with attributes as pairs of a name and a value, and gives it.
func (n *node) add(name string, pairs ...any) *node {
	child := &node{XMLName: xml.Name{Local: name}}
	n.Children = append(n.Children, child.set(pairs...))
	return child
}

func (n *node) set(pairs ...any) *node {
	for pair := range slices.Chunk(pairs, 2) {
		n.Attributes = append(n.Attributes, xml.Attr{Name: xml.Name{Local: fmt.Sprint(pair[0])}, Value: fmt.Sprint(pair[1])})
	}
	return n
}

// polygon is a full Polygon package: problem.xml, with every test and answer.
func polygon(b *bundle) {
	root := new(node).add("problem", "revision", 1, "short-name", b.id())
	polygonStatements(b, root)
	input, output := "", ""
	if stem := b.files(); stem != "" {
		input, output = stem+".in", stem+".out"
	}
	judging := root.add("judging", "input-file", input, "output-file", output, "run-count", 1)
	if b.takesShares() {
		judging.set("treat-points-from-checker-as-percent", true)
	}
	polygonTests(b, judging.add("testset", "name", "tests"))

	files, assets := root.add("files"), root.add("assets")
	resources := files.add("resources")
	polygonGraders(b, resources)
	polygonJury(b, files.add("executables"), assets)
	polygonSolutions(b, assets.add("solutions"))
	if b.has("files/" + testlibHeader) {
		resources.add("file", "path", "files/"+testlibHeader, "type", "h.g++")
	}
	text, err := xml.MarshalIndent(root, "", "    ")
	b.fail(err)
	b.addText("problem.xml", xml.Header+string(text)+"\n")
	b.step("Give %s to whatever takes Polygon's packages, such as a Codeforces gym or Polygon2DOMjudge.", b.zipName())
	if b.isScored() {
		b.step("Polygon2DOMjudge drops the scores. To keep them, pack for domjudge.")
	}
}

// polygonTests lists each group's tests in turn, since a test has one group. One that counts in several is copied.
func polygonTests(b *bundle, testset *node) {
	groups := b.withSamples(b.linked())
	if !b.isScored() {
		groups = b.withSamples([]*group{{tests: b.secret()}})
	}
	_, count := total(groups)
	pattern := fmt.Sprintf("tests/%%0%dd", len(padded(0, count)))
	for _, setting := range [][2]any{
		{"time-limit", b.milliseconds()}, {"memory-limit", b.memoryMB() * mebibyte}, {"test-count", count},
		{"input-path-pattern", pattern}, {"answer-path-pattern", pattern + ".a"},
	} {
		testset.add(fmt.Sprint(setting[0])).Text = fmt.Sprint(setting[1])
	}
	tests, listed := testset.add("tests"), new(node)
	if b.isScored() {
		listed = testset.add("groups")
	}
	for id, g := range groups {
		for i, t := range g.tests {
			entry := tests.add("test", "method", "manual")
			b.add(fmt.Sprintf(pattern, len(tests.Children)), t.input)
			b.add(fmt.Sprintf(pattern+".a", len(tests.Children)), t.answer)
			if t.Sample && id == 0 {
				entry.set("sample", true)
			}
			if b.isScored() {
				entry.set("group", polygonGroupName(b, g, id), "points", g.points(i))
			}
		}
		entry := listed.add("group", "name", polygonGroupName(b, g, id), "feedback-policy", "complete")
		if g.sum || g.onlyShows() {
			entry.set("points-policy", "each-test")
		} else {
			entry.set("points-policy", "complete-group", "points", g.score)
		}
		if len(g.needs) > 0 {
			dependencies := entry.add("dependencies")
			for _, need := range g.needs {
				dependencies.add("dependency", "group", need.name)
			}
		}
	}
	if names := b.groupsWhere(func(g *group) bool { return !g.sum }); names != "" {
		b.warn("subtask-differs", b.PartialPos, "the format does not say what a share earns in a group that is scored as a whole, as %s is; judges differ", names)
	}
}

// polygonGroupName keeps the samples' group apart from a subtask of its name.
func polygonGroupName(b *bundle, g *group, id int) string {
	if id == 0 && len(b.samples) > 0 && b.Subtask(g.name) != nil {
		return ""
	}
	return g.name
}

// polygonType gives Polygon's name for a language, or "".
func polygonType(name string, standard int) string {
	if name == language.CPP && standard > 17 {
		return "cpp.gcc13-64-winlibs-g++20"
	}
	return map[string]string{
		language.CPP: "cpp.g++17", language.C: "c.gcc", language.Python: "python.3", language.Java: "java21", language.Go: "go", language.Rust: "rust",
	}[name]
}

func polygonGraders(b *bundle, resources *node) {
	for _, g := range b.graders(language.CPP, language.C, language.Java, language.Python) {
		family, _, _ := strings.Cut(polygonType(g.Name, 0), ".")
		family = strings.TrimRight(family, "0123456789")
		for _, name := range b.addFiles("files", g.files()...) {
			file := resources.add("file", "for-types", family+".*", "path", name, "type", polygonType(g.Name, 0))
			if language.IsHeader(name) {
				file.Attributes[len(file.Attributes)-1].Value = "h.g++"
			}
			file.add("stages").add("stage", "name", "compile")
			file.add("assets").add("asset", "name", "solution")
		}
		if !g.Preprocessed {
			b.note("grader-differs", "the format does not say from which file a %s program with a grader starts; try a solution", g.Title())
		}
	}
}

// polygonRelay is the checker that Polygon demands after an interactor which has said all there is.
const polygonRelay = `// setter checker: none
// The interactor has given the verdict. If that is a share, it has left it in its output file.
#include <cstdio>
#include <fstream>
#include <string>

int main(int argc, char **argv) {
    const std::string mark = "setter points ";
    std::string line;
    if (argc > 2) std::getline(std::ifstream(argv[2]).seekg(0), line);
    if (line.rfind(mark, 0) != 0) return std::fputs("ok\n", stderr), 0;
    std::fprintf(stderr, "points %s\n", line.substr(mark.size()).c_str());
    return 7;
}
`

func polygonJury(b *bundle, executables, assets *node) {
	add := func(p program, stem string, to *node) {
		beside := p.beside
		p.beside = nil
		name := b.addProgram(p, "files/"+stem)[0]
		b.addFiles("files", beside...)
		executables.add("executable").add("source", "path", name, "type", polygonType(p.language, 0))
		to.add("source", "path", name, "type", polygonType(p.language, 0))
	}
	h := host{Target: adapter.Target{Convention: adapter.Polygon}, testlib: testlibBeside, python: true}
	verdicts := b.checkerOrInteractor(h)
	checker, checkerNode := verdicts, assets.add("checker", "type", "testlib")
	if verdicts.role == adapter.Interactor {
		add(verdicts, "interactor", assets.add("interactor"))
		checker = program{language: language.CPP, ending: ".cpp", text: []byte(polygonRelay)}
	}
	add(checker, "check", checkerNode)
	checker.beside = nil
	checkerNode.add("copy", "path", b.addProgram(checker, "check")[0], "type", polygonType(checker.language, 0))

	validators := assets.add("validators")
	derived, err := b.derivedValidator(false, true)
	if b.fail(err); derived != nil {
		add(program{language: language.CPP, ending: ".cpp", text: derived}, "validator", validators.add("validator"))
	}
	if b.Validator == nil {
		return
	}
	// Polygon tells a validator the test's group, and nothing else.
	_, own := b.ownProgram(h, adapter.Validator, *b.Validator)
	needsMore := slices.ContainsFunc(b.EveryValidatorCall(), func(args []string) bool {
		return args != nil && (len(args) != 2 || args[0] != "--group" || b.Subtask(args[1]) == nil)
	})
	if b.Protocol == spec.Kattis || needsMore || polygonType(own.Language.Name, 0) == "" || len(own.Imported) > 0 {
		b.warn("program-left-out", b.Validator.Pos, "the validator is left out: Polygon takes one file for testlib's protocol, and gives it only --group NAME")
		return
	}
	p := program{language: own.Language.Name, ending: own.ending(), text: own.text}
	b.placeSources(h, &p, own, b.Validator.Pos)
	add(p, "extra-validator", validators.add("validator"))
}

func polygonSolutions(b *bundle, listed *node) {
	hasMain := false
	for _, solution := range b.expectations() {
		tag := polygonTag(b, solution)
		s, whyNot := b.solutionSource(solution.Path)
		switch {
		case whyNot != "":
		case tag == "":
			whyNot = "Polygon has no tag for what the spec expects"
		case polygonType(s.Language.Name, 0) == "" || len(s.Imported) > 0:
			whyNot = "Polygon takes one file, in a language that it knows"
		}
		if whyNot != "" {
			b.note("solution-left-out", "%s, so the package lacks %s", whyNot, solution.Path)
			continue
		}
		if tag == "accepted" && !hasMain {
			tag, hasMain = "main", true
		}
		stem := slug(strings.TrimSuffix(path.Base(s.path), path.Ext(s.path)), "-", "solution")
		name := "solutions/" + stem + s.ending()
		if s.MainFile != "" {
			name = "solutions/" + s.MainFile
		}
		for n := 2; b.has(name); n++ {
			name = fmt.Sprintf("solutions/%s-%d%s", stem, n, s.ending())
		}
		b.addText(name, string(s.text))
		listed.add("solution", "tag", tag).add("source", "path", name, "type", polygonType(s.Language.Name, s.standard()))
	}
	if !hasMain {
		b.warn("no-solution", b.KindPos, "the format demands a right solution, and the spec has none as one source file").Hint = "list one under solutions:, as AC"
	}
}

// polygonTag gives the tag that says what the spec expects of a solution, or "".
func polygonTag(b *bundle, s spec.Solution) string {
	tag, found := map[string]string{
		"WA": "wrong-answer", "TLE": "time-limit-exceeded", "MLE": "memory-limit-exceeded",
		"AC TLE": "time-limit-exceeded-or-accepted", "MLE TLE": "time-limit-exceeded-or-memory-limit-exceeded",
	}[strings.Join(slices.Sorted(slices.Values(s.Verdicts)), " ")]
	switch score, _ := total(b.groups); {
	case b.isRight(s):
		return "accepted"
	case found:
		return tag
	case s.Score != nil && s.Score.Most < float64(score), !s.Allows("AC") && !s.Allows("CE"):
		return "rejected"
	}
	return ""
}

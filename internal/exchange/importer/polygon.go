package importer

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/internal/tests/testfiles"
)

type polygonSource struct {
	Path string `xml:"path,attr"`
	Type string `xml:"type,attr"`
}

// polygonProblem is problem.xml, but for its testsets.
type polygonProblem struct {
	Names []struct {
		Language string `xml:"language,attr"`
		Value    string `xml:"value,attr"`
	} `xml:"names>name"`
	Judging struct {
		Input     string `xml:"input-file,attr"`
		Output    string `xml:"output-file,attr"`
		Runs      int    `xml:"run-count,attr"`
		InPercent bool   `xml:"treat-points-from-checker-as-percent,attr"`
	} `xml:"judging"`
	Statements  []polygonSource `xml:"statements>statement"`
	Executables []polygonSource `xml:"files>executables>executable>source"`
	Graders     []struct {
		Path   string `xml:"path,attr"`
		Assets []struct {
			Name string `xml:"name,attr"`
		} `xml:"assets>asset"`
		For string `xml:"for-types,attr"`
	} `xml:"files>resources>file"`
	Checker struct {
		Name   string        `xml:"name,attr"`
		Source polygonSource `xml:"source"`
		Copy   polygonSource `xml:"copy"`
	} `xml:"assets>checker"`
	Interactor polygonSource   `xml:"assets>interactor>source"`
	Validators []polygonSource `xml:"assets>validators>validator>source"`
	Solutions  []struct {
		Tag    string        `xml:"tag,attr"`
		Source polygonSource `xml:"source"`
	} `xml:"assets>solutions>solution"`
}

var polygonKeys = newVocabulary(`names.name.(language|value) statements.statement.* judging.(input-file|output-file|run-count|treat-points-from-checker-as-percent)
	judging.testset.(name|time-limit|memory-limit|test-count|(input|answer)-path-pattern|tests.test.(method|sample|cmd|from-file|group|points))
	judging.testset.groups.group.(name|points|points-policy|dependencies.dependency.group)
	files.resources.file.(path|type|for-types|stages.*|assets.*) files.executables.executable.(source|binary).(path|type)
	assets.(checker|interactor|validators.validator|solutions.solution).((source|binary|copy).(path|type)|name|type|tag)`,
	`revision short-name url judging.cpu-(name|speed) judging.testset.(tests.test.description|groups.group.feedback-policy)
	(tutorials|properties|stresses|tags|documents)(.*)? assets.(checker|validators.validator).testset(.*)? assets.solutions.solution.(note|extra-tags(.*)?)`)

func (p *problem) readPolygon() error {
	tests, others, err := p.set.Polygon()
	if err != nil {
		return err
	}
	var about polygonProblem
	if err := p.set.File("problem.xml").XML(&about); err != nil {
		return err
	}
	p.reportKeys(p.set.File("problem.xml"), xmlKeys(p.set.File("problem.xml")), polygonKeys)
	sources := slices.Concat(about.Executables, about.Validators, []polygonSource{about.Checker.Source, about.Interactor})
	for _, solution := range about.Solutions {
		sources = append(sources, solution.Source)
	}
	for _, source := range sources {
		p.dialects[p.set.File(source.Path)] = source.Type
	}
	for _, name := range about.Names {
		if p.title == "" || name.Language == "english" {
			p.title = name.Value
		}
	}
	if tests.Milliseconds != 0 {
		p.times = []float64{float64(tests.Milliseconds)}
	}
	if tests.Bytes != 0 {
		p.memories = []float64{float64(tests.Bytes)}
	}
	p.setFiles(about.Judging.Input, about.Judging.Output)
	if others != nil {
		p.warnLost("only the testset %s is taken, and not %s", tests.Name, testfiles.List(others))
	}
	if about.Judging.Runs > 1 {
		p.warnLost("solutions run %d times on each test, on what the interactor wrote; in the spec they run once, until it writes nextpass.in and the spec has passes", about.Judging.Runs)
	}
	if err := p.readPolygonTests(tests, about.Executables); err != nil {
		return err
	}
	p.readPolygonGroups(tests)
	p.readPolygonPrograms(&about)
	for _, statement := range about.Statements {
		if f := p.set.File(statement.Path); f != nil {
			for _, beside := range p.set.Under(path.Dir(f.Name)) {
				p.addStatement(beside, "")
			}
			p.addStatement(f, "")
			p.markRead(p.set.Under("statement-sections/" + path.Base(path.Dir(f.Name)))...) // the same text, in pieces
		}
	}
	p.readPolygonSamples()
	p.tellPolygonValidator(tests)
	p.readPolygonShares(about.Judging.InPercent)
	return p.mergeCopies()
}

// readPolygonShares takes a checker's points as partial scores where they mean the same here: as a
// percentage, or as points of tests that are worth 1 or 100.
func (p *problem) readPolygonShares(inPercent bool) {
	if !p.partial && p.givesShares() {
		p.partial = inPercent || p.subtasks != nil && !slices.ContainsFunc(p.subtasks, func(s *subtask) bool {
			return s.score > 0 && (s.points == nil || slices.ContainsFunc(s.points, func(worth float64) bool { return worth != 1 && worth != fullScore }))
		})
		if !p.partial {
			p.warnLost("the checker gives points of a test, and a spec takes a share or a percentage; until it gives one and the spec has partial: true, a test earns all or nothing")
		} else if inPercent {
			p.noteAssumed("the checker's points are a percentage; here those up to 1 are a share, so it must not give 1%% or less")
		}
	}
	if p.partial && slices.ContainsFunc(p.subtasks, func(s *subtask) bool { return s.min && s.score > 0 }) {
		p.noteAssumed("a group that is scored as a whole earns the least share of its tests")
	}
}

// tellPolygonValidator gives the validator what Polygon tells it of each test. Only a validator
// that asks for the testset is told that.
func (p *problem) tellPolygonValidator(tests *testfiles.PolygonTestset) {
	asks := false
	for _, f := range p.copies {
		asks = asks || strings.HasPrefix(f.Name, path.Dir(p.validator)+"/") && path.Base(f.Name) != "testlib.h" && strings.Contains(textOf(f), "testset")
	}
	for k, listed := range tests.Tests {
		if listed.Group != "" {
			p.tests[k].args = []string{"--group", listed.Group}
		}
		if asks {
			p.tests[k].args = append(p.tests[k].args, "--testset", tests.Name)
		}
	}
	for _, program := range []string{p.checker, p.interactor} {
		if f := p.copies[program]; f != nil && regexp.MustCompile(`\bchecker\s*\.\s*(group|testset)\s*\(|"--(group|testset)"`).MatchString(textOf(f)) {
			p.warnLost("%s asks for the test's group or testset, which a spec tells only its validator", program)
		}
	}
}

// readPolygonTests lists every test, giving the generator's command for one that a standard
// package leaves out.
func (p *problem) readPolygonTests(tests *testfiles.PolygonTestset, executables []polygonSource) error {
	held := p.byInput()
	p.tests = nil
	for k, listed := range tests.Tests {
		if t := held[p.set.File(tests.Input(k+1))]; t != nil {
			p.tests = append(p.tests, t)
			continue
		}
		words := strings.Fields(oneLine(listed.Command))
		generator := slices.IndexFunc(executables, func(source polygonSource) bool {
			base := path.Base(source.Path)
			return len(words) > 0 && strings.TrimSuffix(base, path.Ext(base)) == words[0] && p.set.File(source.Path) != nil
		})
		if generator < 0 || listed.FromFile != "" {
			return p.set.Err(testfiles.NoAnswer, testfiles.NoTests)
		}
		source := p.set.File(executables[generator].Path)
		if words[0] = p.copyFile(source); p.whyNotRun(source) != "" {
			p.warnLost("the generator %s will not run until its language is added under languages, since %s", words[0], p.whyNotRun(source))
		}
		p.copyData(source)
		p.tests = append(p.tests, &test{name: fmt.Sprintf("%02d", k+1), sample: listed.Sample, run: words})
		p.noteAssumed("this standard package lacks its generated tests; the spec runs the generators when it is built")
	}
	return nil
}

func (p *problem) readPolygonGroups(tests *testfiles.PolygonTestset) {
	byName := map[string]*subtask{}
	group := func(name string) *subtask {
		if byName[name] == nil {
			byName[name] = sumOf(cmp.Or(name, "all"), nil, nil)
			p.subtasks = append(p.subtasks, byName[name])
		}
		return byName[name]
	}
	total := 0.0
	for k, listed := range tests.Tests {
		s := group(listed.Group)
		s.tests, s.points, s.score = append(s.tests, p.tests[k]), append(s.points, listed.Points), s.score+listed.Points
		total += listed.Points
	}
	for _, stated := range tests.Groups {
		s := group(stated.Name)
		if s.score == 0 {
			s.score, s.points, total = stated.Points, evenly(stated.Points, len(s.tests)), total+stated.Points
		}
		if stated.Policy != "each-test" {
			s.points, s.min = nil, true
		}
	}
	for _, stated := range tests.Groups {
		for _, dependency := range stated.Depends {
			p.depend(byName[stated.Name], []string{dependency.Group}, byName)
		}
	}
	if total == 0 {
		if len(p.subtasks) > 1 {
			p.warnLost("the groups of tests have no points, and are left out")
		}
		p.subtasks = nil
	}
}

func (p *problem) readPolygonPrograms(about *polygonProblem) {
	// After an interactor, a spec runs only a checker that is a source.
	if standard, ok := strings.CutPrefix(about.Checker.Name, "std::"); ok && about.Interactor.Path == "" && p.takeStandardChecker(strings.TrimSuffix(standard, ".cpp")) {
		p.markRead(p.set.File(about.Checker.Source.Path))
	}
	p.markRead(p.set.File(about.Checker.Copy.Path))
	if p.checker == "" && about.Checker.Source.Path != "" {
		p.setChecker(about.Checker.Source.Path)
	}
	if about.Interactor.Path != "" {
		p.interactor = p.named("interactor", about.Interactor.Path)
	}
	for _, source := range about.Validators {
		if !p.dropsDerived(p.set.File(source.Path)) {
			p.addValidator(p.named("validator", source.Path))
		}
	}
	var graders []*testfiles.File
	for _, resource := range about.Graders {
		isForSolutions := resource.For != "" && resource.Assets == nil
		for _, asset := range resource.Assets {
			isForSolutions = isForSolutions || asset.Name == "solution"
		}
		if f := p.set.File(resource.Path); f != nil && isForSolutions && !slices.Contains(graders, f) {
			graders = append(graders, f)
		}
	}
	p.addGraders(graders)
	verdicts := map[string][]string{
		"main": {"AC"}, "accepted": {"AC"}, "wrong-answer": {"WA"}, "presentation-error": {"WA"},
		"time-limit-exceeded": {"TLE"}, "memory-limit-exceeded": {"MLE"}, "rejected": anyFailure(),
		"time-limit-exceeded-or-accepted": {"AC", "TLE"}, "time-limit-exceeded-or-memory-limit-exceeded": {"TLE", "MLE"},
	}
	for _, listed := range about.Solutions {
		f := p.set.File(listed.Source.Path)
		if f == nil {
			p.warnLost("the solution %s is not in the package", listed.Source.Path)
			continue
		}
		earlier := p.main
		if listed.Tag == "main" {
			p.main = ""
		}
		p.addSolution(f, verdicts[listed.Tag]...)
		p.main = cmp.Or(p.main, earlier)
	}
}

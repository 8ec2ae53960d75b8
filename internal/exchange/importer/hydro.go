package importer

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/tests/testfiles"
)

// hydroSettings is what config.yaml says beside its tests.
type hydroSettings struct {
	Type, Time, Memory, Filename   string
	CheckerType                    string `yaml:"checker_type"`
	Checker, Interactor, Validator hydroProgram
	SubType                        string             `yaml:"subType"`
	Passes                         int                `yaml:"multi_pass"`
	ExtraFiles                     []string           `yaml:"user_extra_files"`
	TimeRates                      map[string]float64 `yaml:"time_limit_rate"`
}

var hydroKeys = newVocabulary(`type time memory filename checker_type (checker|interactor|validator)(.file|.lang)?
	subtasks.(id|score|type|time|memory|if) (subtasks.)?cases.(id|input|output|time|memory|score)
	subType multi_pass user_extra_files time_limit_rate.*`, "detail")

// hydroProgram is a file's name, written alone or as {file, lang}.
type hydroProgram struct{ File, Lang string }

func (h *hydroProgram) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode {
		return n.Decode(&h.File)
	}
	return n.Decode((*struct{ File, Lang string })(h))
}

func (p *problem) readHydro() error {
	config, err := p.set.Hydro()
	if err != nil {
		return err
	}
	var settings hydroSettings
	if config.File != nil {
		if err := p.readYAML(config.File, &settings, hydroKeys); err != nil {
			return err
		}
	}
	if err := p.readHydroSubtasks(config, settings); err != nil {
		return err
	}
	if settings.Filename != "" && settings.Type != "submit_answer" {
		p.setFiles(settings.Filename+".in", settings.Filename+".out")
	}
	p.readHydroPrograms(config.Folder, settings)
	p.readHydroKind(config.Folder, settings)
	if err := p.readHydroProblem(); err != nil {
		return err
	}
	p.readHydroSamples()
	return nil
}

func (p *problem) readHydroKind(folder string, settings hydroSettings) {
	p.passes, p.partial = settings.Passes, p.partial || p.protocol != spec.Kattis && p.givesShares()
	if p.outputOnly = settings.Type == "submit_answer"; p.outputOnly {
		if !strings.Contains(settings.Filename, "#") && settings.SubType == "multi" {
			p.warnLost("each input only names the file to hand in; the spec has those names as its inputs")
		}
		for _, t := range p.tests {
			p.markRead(p.set.File("additional_file/" + path.Base(t.source.Input.Name)))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(settings.TimeRates)) {
		family, _, _ := strings.Cut(key, ".")
		l, rate := language.Named(cmp.Or(map[string]string{"cc": language.CPP, "py3": language.Python, "rs": language.Rust}[family], family)), settings.TimeRates[key]
		if !l.Known() || rate < 0.01 || rate > 100 || p.timeFactors[l.Name] != 0 && p.timeFactors[l.Name] != rate {
			p.warnLost("the time limit is multiplied by %g for %s, which the spec does not say", rate, key)
		} else {
			p.timeFactors[l.Name] = rate
		}
	}
	p.readHydroGraders(folder, settings.ExtraFiles)
}

// readHydroGraders takes the files that lie beside a solution. Only compile.sh can have a source among them linked.
func (p *problem) readHydroGraders(folder string, names []string) {
	script := ""
	if f := p.set.File(folder + "compile.sh"); f != nil && slices.Contains(names, "compile.sh") {
		if script = textOf(f); !strings.Contains(script, "# setter grader\n") {
			p.warnLost("compile.sh is not run; the spec compiles each solution with the C and C++ sources that it names")
		}
		p.markRead(f)
	}
	var files []*testfiles.File
	for _, name := range names {
		f, l := p.set.File(folder+name), language.Of(name)
		if f != nil && (isHeader(f) || strings.Contains(script, name) && (l.Preprocessed || l.Known() && strings.Contains(script, "# setter grader\n"))) {
			files = append(files, f)
		}
	}
	// The program of a language that imports the solution comes first in the script.
	slices.SortStableFunc(files, func(a, b *testfiles.File) int {
		return strings.Index(script, path.Base(a.Name)) - strings.Index(script, path.Base(b.Name))
	})
	p.addGraders(files)
}

func (p *problem) readHydroPrograms(folder string, settings hydroSettings) {
	for _, program := range []hydroProgram{settings.Checker, settings.Interactor, settings.Validator} {
		p.dialects[p.set.File(folder+program.File)] = strings.Replace(program.Lang, "py.py", "python", 1)
	}
	switch settings.Type {
	case "", "default", "submit_answer":
	case "interactive":
		p.interactor = p.named("interactor", folder+settings.Interactor.File)
	default:
		p.warnLost("this is a problem of type %s; the spec describes an ordinary one", settings.Type)
	}
	checker := settings.Checker.File
	switch kind := settings.CheckerType; {
	case settings.Type == "interactive":
	case kind == "" || kind == "default":
		p.checker = "lines"
	case kind == "strict":
		p.checker = "exact"
	case kind == "testlib" && !strings.Contains(checker, ".") && p.set.File(folder+checker) == nil:
		p.setStandardChecker(checker)
	case kind == "testlib":
		p.setChecker(folder + checker)
	case kind == "kattis":
		p.protocol = spec.Kattis
		p.setChecker(folder + checker)
	default:
		p.warnLost("the checker %s follows the %s convention; until it is rewritten for testlib or Kattis and named in the spec, tokens are compared", p.named("checker", folder+checker), kind)
	}
	if settings.Validator.File != "" && !p.dropsDerived(p.set.File(folder+settings.Validator.File)) {
		if p.validator = p.named("validator", folder+settings.Validator.File); p.protocol == spec.Kattis {
			p.warnLost("the validator %s is for testlib and the checker for Kattis; a spec has one protocol, so it names only the checker", p.validator)
			p.validator = ""
		}
	}
}

// readHydroProblem reads what a whole problem has around its test data.
func (p *problem) readHydroProblem() error {
	f := p.set.File("problem.yaml")
	if f == nil {
		return nil
	}
	var about struct{ Title, Name string }
	if err := p.readYAML(f, &about, newVocabulary("title name", "pid owner tag nSubmit nAccept difficulty hidden")); err != nil {
		return err
	}
	p.title = cmp.Or(about.Title, about.Name)
	statement := regexp.MustCompile(`^problem(?:_(\w+))?\.md$`)
	for _, f := range p.set.Files {
		if m := statement.FindStringSubmatch(f.Name); m != nil {
			p.addStatement(f, m[1])
		}
	}
	for _, f := range p.set.Under("std") {
		p.addSolution(f, "AC")
	}
	return nil
}

func (p *problem) readHydroSubtasks(config *testfiles.HydroConfig, settings hydroSettings) error {
	listed := config.Subtasks
	if len(config.Cases) > 0 {
		listed = []testfiles.HydroSubtask{{Type: "sum", Cases: config.Cases}}
	} else if !slices.ContainsFunc(listed, func(s testfiles.HydroSubtask) bool { return len(s.Cases) > 0 }) {
		listed = p.discoverHydroSubtasks(config)
	}
	scores := make([]float64, len(listed))
	for k, s := range listed {
		scores[k] = s.Score
	}
	share(fullScore, scores)
	byInput, byID := p.byInput(), map[string]*subtask{}
	for k, group := range listed {
		s := &subtask{name: cmp.Or(group.ID, strconv.Itoa(k+1)), score: scores[k], min: true}
		var points []float64
		for _, c := range group.Cases {
			time, timeErr := hydroQuantity(config.File, cmp.Or(c.Time, group.Time, settings.Time, "1s"), map[string]float64{"": 1, "ms": 1, "m": 1, "s": 1000, "us": 1e-3, "u": 1e-3})
			memory, memoryErr := hydroQuantity(config.File, strings.TrimSuffix(strings.ToLower(cmp.Or(c.Memory, group.Memory, settings.Memory, "256m")), "b"),
				map[string]float64{"": megabyte, "k": 1024, "m": megabyte, "g": 1 << 30})
			if err := cmp.Or(timeErr, memoryErr); err != nil {
				return err
			}
			p.times, p.memories = append(p.times, time), append(p.memories, memory)
			s.tests, points = append(s.tests, byInput[p.set.File(config.Folder+c.Input)]), append(points, c.Score)
		}
		switch group.Type {
		case "sum":
			s = sumOf(s.name, s.tests, share(s.score, points))
		case "max":
			p.warnLost("subtask %s scores its best test; in the spec it is all or nothing", s.name)
		}
		p.subtasks, byID[s.name] = append(p.subtasks, s), s
	}
	for k, group := range listed {
		p.depend(p.subtasks[k], group.If, byID)
	}
	p.takeFirstAsSamples()
	return nil
}

// discoverHydroSubtasks groups tests as Hydro does when none are listed: 2-3.in is in subtask 2.
func (p *problem) discoverHydroSubtasks(config *testfiles.HydroConfig) []testfiles.HydroSubtask {
	var found []testfiles.HydroSubtask
	grouped := regexp.MustCompile(`(\d+)[-_]\d+$`)
	for _, t := range p.tests {
		group := testfiles.HydroSubtask{ID: "1", Type: "sum"}
		if m := grouped.FindStringSubmatch(path.Base(t.name)); m != nil {
			group = testfiles.HydroSubtask{ID: m[1]}
		} else if t.sample && !strings.ContainsAny(t.name, "0123456789") {
			continue
		}
		same := func(s testfiles.HydroSubtask) bool { return s.ID == group.ID }
		if stated := slices.IndexFunc(config.Subtasks, same); stated >= 0 {
			group = config.Subtasks[stated]
		}
		k := slices.IndexFunc(found, same)
		if k < 0 {
			k, found = len(found), append(found, group)
		}
		found[k].Cases = append(found[k].Cases, testfiles.HydroCase{Input: t.source.Input.Name[len(config.Folder):]})
	}
	return found
}

func hydroQuantity(config *testfiles.File, text string, units map[string]float64) (float64, error) {
	lower := strings.ToLower(text)
	digits := strings.TrimRight(lower, "abcdefghijklmnopqrstuvwxyz")
	amount, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if unit := units[lower[len(digits):]]; err == nil && unit != 0 {
		return amount * unit, nil
	}
	return 0, config.Malformed(0, "%q is not a limit that Hydro reads", text).Hint("write such as 1500ms or 256m")
}

package importer

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// kattisProblem is problem.yaml in either version of the format.
type kattisProblem struct {
	Version    string `yaml:"problem_format_version"`
	Name       yaml.Node
	Type       words
	Validation words
	Flags      words `yaml:"validator_flags"`
	Constants  map[string]yaml.Node
	Languages  words
	Limits     struct {
		Time           float64 `yaml:"time_limit"`
		Memory, Output float64
		Passes         int `yaml:"validation_passes"`
	}
}

var (
	kattisKeys = newVocabulary("problem_format_version name name.en uuid type validation validator_flags languages constants.* limits.(time_limit|time_resolution|memory|output|validation_passes)",
		`name.* version author (credits|source)(.*)? source_url license rights_owner embargo_until keywords grading.show_test_data_groups scoring.show_test_data_groups
		limits.(time_multipliers?(.*)?|time_safety_margin|(compilation|validation)_(time|memory|output))`)
	domjudgeKeys = newVocabulary("name timelimit", "probid externalid short-name color points allow_submit allow_judge")
)

// words is a list, written as one or as a string with spaces.
type words []string

func (w *words) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode {
		*w = append(words{}, strings.Fields(n.Value)...)
		return nil
	}
	return n.Decode((*[]string)(w))
}

func (k *kattisProblem) is(kind string) bool {
	return slices.Contains(k.Type, kind) || slices.Contains(k.Validation, kind)
}

func (p *problem) readKattis() error {
	var about kattisProblem
	if f := p.set.File("problem.yaml"); f != nil {
		if err := p.readYAML(f, &about, kattisKeys); err != nil {
			return err
		}
	}
	names := map[string]string{}
	if p.title = about.Name.Value; about.Name.Kind == yaml.MappingNode && about.Name.Decode(&names) == nil && len(names) > 0 {
		p.title = cmp.Or(names["en"], names[slices.Min(slices.Collect(maps.Keys(names)))])
	}
	p.readConstants(about.Constants)
	groups, err := p.readKattisGroups()
	if err != nil {
		return err
	}
	if err := p.readKattisLimits(&about); err != nil {
		return err
	}
	for _, kind := range slices.Concat(about.Type, about.Validation) {
		if !slices.Contains([]string{"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer", "default", "custom", "score"}, kind) {
			p.warnLost("the problem is marked %q, which a spec cannot say", kind)
		}
	}
	if p.outputOnly = about.is("submit-answer"); about.is("multi-pass") {
		p.passes = min(cmp.Or(about.Limits.Passes, 2), 100)
	}
	p.readKattisStatements()
	p.readKattisValidators()
	if err := p.readKattisChecker(&about); err != nil {
		return err
	}
	if about.is("scoring") {
		if err := p.mergeRepeats(groups); err != nil {
			return err
		}
		p.partial = p.partial || about.is("score") || p.givesShares()
		p.scoreKattisGroups(groups, about.Version != "" && !strings.HasPrefix(about.Version, "legacy"))
	} else {
		p.partial = false
	}
	p.readKattisGraders(about.Languages)
	if err := p.readKattisSubmissions(); err != nil {
		return err
	}
	p.readKattisSamples()
	return nil
}

func (p *problem) readKattisLimits(about *kattisProblem) error {
	const usualMemory, domjudgeSeconds = 2048, 10
	p.memories = []float64{cmp.Or(about.Limits.Memory, usualMemory) * megabyte}
	p.output = about.Limits.Output * megabyte
	seconds := about.Limits.Time
	// The legacy format has no key for it, and pack leaves it in a comment.
	for _, source := range []struct{ file, pattern string }{
		{"domjudge-problem.ini", `(?m)^\s*timelimit\s*=\s*['"]?([^'"\s;]*)`}, {".timelimit", `(\S+)`}, {"problem.yaml", `(?m)^\s*# time_limit: (\S+)$`},
	} {
		f := p.set.File(source.file)
		if p.markRead(f); f == nil || seconds != 0 {
			continue
		}
		if m := regexp.MustCompile(source.pattern).FindStringSubmatch(textOf(f)); m != nil {
			var err error
			if seconds, err = strconv.ParseFloat(m[1], 64); err != nil {
				return f.Malformed(0, "the time limit %q is not a number of seconds", m[1])
			}
		}
	}
	if ini := p.set.File("domjudge-problem.ini"); ini != nil {
		if m := regexp.MustCompile(`(?m)^\s*name\s*=\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^;\n]*))`).FindStringSubmatch(textOf(ini)); m != nil && p.title == "" {
			p.title = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(m[1]) + m[2] + m[3]
		}
		seconds = cmp.Or(seconds, domjudgeSeconds)
		var keys []string
		for _, m := range regexp.MustCompile(`(?m)^\s*([\w.-]+)\s*=`).FindAllStringSubmatch(textOf(ini), -1) {
			keys = append(keys, m[1])
		}
		p.reportKeys(ini, keys, domjudgeKeys)
	}
	if seconds != 0 {
		p.times = []float64{seconds * 1000}
	}
	return nil
}

func (p *problem) readKattisStatements() {
	name := regexp.MustCompile(`^(?:(?:problem_)?statement/)?problem(?:\.([\w-]+))?\.(md|tex|pdf|html|txt)$`)
	for _, f := range p.set.Files {
		m := name.FindStringSubmatch(f.Name)
		if m == nil {
			continue
		}
		if p.addStatement(f, m[1]); m[2] == "md" {
			continue
		}
		if title := regexp.MustCompile(`\\problemname\{([^{}\\]*)\}`).FindStringSubmatch(textOf(f)); title != nil && p.title == "" {
			p.title = title[1]
		}
		for _, beside := range p.set.Under(path.Dir(f.Name)) {
			if !name.MatchString(beside.Name) {
				p.copyFile(beside)
			}
		}
	}
}

// readKattisSamples takes what contestants see in place of the samples' files.
func (p *problem) readKattisSamples() {
	for _, t := range p.samples() {
		stem := strings.TrimSuffix(t.source.Input.Name, path.Ext(t.source.Input.Name))
		p.showFile(t, inputSide, p.set.File(stem+".in.statement"))
		if out := p.set.File(stem + ".out"); out != t.source.Answer {
			p.showFile(t, answerSide, out)
		}
		p.showFile(t, answerSide, p.set.File(stem+".ans.statement"))
		// A spec has one text for both uses, and a dialogue gives both its sides.
		for side, ending := range []string{".in.download", ".ans.download"} {
			if f := p.set.File(stem + ending); f != nil && (looksAlike(textOf(f), t.seen(side)) || p.set.File(stem+".interaction") != nil) {
				p.markRead(f)
			}
		}
	}
	for _, f := range p.set.Under("data/sample") {
		if path.Ext(f.Name) != ".interaction" {
			continue
		}
		text := strings.TrimRight(textOf(f), "\n") + "\n"
		if p.hasStatement() && regexp.MustCompile(`\A([<>].*\n|---\n)+\z`).MatchString(text) {
			p.dialogues = append(p.dialogues, regexp.MustCompile(`(?m)^[<>]`).ReplaceAllString(text, "$0 "))
			p.markRead(f)
		} else {
			p.warnLost("the sample interaction %s is copied and not shown; put it in statement.md", p.copyFile(f))
		}
	}
}

// readConstants takes each constant, and each of its variants as NAME.VARIANT.
func (p *problem) readConstants(constants map[string]yaml.Node) {
	p.constants = map[string]string{}
	for name, n := range constants {
		if n.Kind == yaml.ScalarNode {
			p.constants[name+".value"] = n.Value
		}
		for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
			p.constants[name+"."+n.Content[i].Value] = n.Content[i+1].Value
		}
	}
	if len(constants) > 0 {
		p.noteAssumed("the values of the constants are written into the programs and statements: %s", strings.Join(slices.Sorted(maps.Keys(constants)), ", "))
	}
}

// withConstants replaces {{name}}, and TeX's \constant{name}. Braces round any other word stay.
func (p *problem) withConstants(text []byte) []byte {
	if len(p.constants) == 0 || bytes.IndexByte(text, 0) >= 0 {
		return text
	}
	use := regexp.MustCompile(`\{\{([\w.]+)\}\}|\\constant\{([\w.]+)\}`)
	return use.ReplaceAllFunc(text, func(found []byte) []byte {
		match := use.FindSubmatch(found)
		name := string(match[1]) + string(match[2])
		for _, key := range []string{name, name + ".value"} {
			if value, ok := p.constants[key]; ok {
				return []byte(value)
			}
		}
		return found
	})
}

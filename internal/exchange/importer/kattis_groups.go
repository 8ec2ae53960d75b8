package importer

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// kattisArguments is what a group or a single test gives the validators.
type kattisArguments struct {
	OutputFlags words     `yaml:"output_validator_flags"`
	InputFlags  yaml.Node `yaml:"input_validator_flags"`
	OutputArgs  words     `yaml:"output_validator_args"`
	InputArgs   yaml.Node `yaml:"input_validator_args"`
}

// kattisSettings is testdata.yaml in the legacy format and the drafts, and test_group.yaml in 2025-09.
type kattisSettings struct {
	Arguments kattisArguments `yaml:",inline"`

	GraderFlags words  `yaml:"grader_flags"`
	AcceptScore string `yaml:"accept_score"`
	RejectScore string `yaml:"reject_score"`
	OnReject    string `yaml:"on_reject"`
	Grading     string
	Range       words

	MaxScore    string `yaml:"max_score"`
	Aggregation string `yaml:"score_aggregation"`
	RequirePass words  `yaml:"require_pass"`

	// Draft has those three as the drafts of 2023-07 named them.
	Draft draftScoring `yaml:"scoring"`
}

type draftScoring struct {
	Score, Aggregation string
	MaxScore           string `yaml:"max_score"`
	RequirePass        words  `yaml:"require_pass"`
}

const (
	argumentKeys      = `output_validator_(flags|args) input_validator_(flags|args)(.[^.]+(.[a-z]+)?)? `
	inertTestSettings = "description (in|out)put_visualizer_args"
)

var (
	kattisTestKeys  = newVocabulary(argumentKeys, inertTestSettings)
	kattisGroupKeys = newVocabulary(argumentKeys+`grader_flags (accept|reject)_score on_reject grading range max_score score_aggregation require_pass
		scoring.(score|max_score|aggregation|require_pass)`, inertTestSettings)
)

// kattisGroup is a folder under data, with the settings that it has or inherits.
type kattisGroup struct {
	kattisSettings
	// name is its path under data, such as "secret/g1".
	name   string
	tests  []*test
	groups []*kattisGroup
	// stated is set if the folder has settings of its own.
	stated bool
}

func (g *kattisGroup) any(holds func(*kattisGroup) bool) bool {
	return holds(g) || slices.ContainsFunc(g.groups, func(inner *kattisGroup) bool { return inner.any(holds) })
}

func (g *kattisGroup) allTests() []*test {
	tests := slices.Clone(g.tests)
	for _, inner := range g.groups {
		tests = append(tests, inner.allTests()...)
	}
	return tests
}

func (p *problem) readKattisGroups() (*kattisGroup, error) {
	groups := map[string]*kattisGroup{}
	var find func(folder string) (*kattisGroup, error)
	find = func(folder string) (*kattisGroup, error) {
		if g := groups[folder]; g != nil {
			return g, nil
		}
		g := &kattisGroup{name: folder}
		if groups[folder] = g; folder != "." {
			outer, err := find(path.Dir(folder))
			if err != nil {
				return nil, err
			}
			outer.groups, g.kattisSettings = append(outer.groups, g), outer.kattisSettings
			g.MaxScore, g.Aggregation, g.RequirePass, g.Draft, g.Range = "", "", nil, draftScoring{}, nil
		}
		if f := cmp.Or(p.set.File(path.Join("data", folder, "test_group.yaml")), p.set.File(path.Join("data", folder, "testdata.yaml"))); f != nil {
			g.stated = true
			return g, p.readYAML(f, &g.kattisSettings, kattisGroupKeys)
		}
		return g, nil
	}
	p.kattisTests = map[*test]kattisArguments{}
	for _, t := range p.tests {
		g, err := find(path.Dir(t.name))
		if err != nil {
			return nil, err
		}
		settings := g.Arguments
		if f := p.set.File("data/" + t.name + ".yaml"); f != nil && !p.read[f] {
			if err := p.readYAML(f, &settings, kattisTestKeys); err != nil {
				return nil, err
			}
		}
		g.tests, p.kattisTests[t] = append(g.tests, t), settings
		if t.name = path.Base(t.name); t.sample && !strings.Contains(t.name, "sample") {
			t.name = "sample-" + t.name
		}
	}
	return find(".")
}

// mergeRepeats makes one test of the copies that stand in for dependencies: files of one name
// and one content in different groups.
func (p *problem) mergeRepeats(root *kattisGroup) error {
	type identity struct {
		name string
		content
	}
	first, merged := map[identity]*test{}, map[*test]bool{}
	var err error
	root.any(func(g *kattisGroup) bool {
		for k, t := range g.tests {
			id := identity{name: path.Base(t.source.Name)}
			if id.content, err = t.content(); err != nil {
				break
			}
			if first[id] == nil {
				first[id] = t
			} else {
				g.tests[k], merged[t] = first[id], true
			}
		}
		return err != nil
	})
	p.tests = slices.DeleteFunc(p.tests, func(t *test) bool { return merged[t] })
	return err
}

package spec

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/support/diag"
)

const (
	fullScore = 100
	maxScore  = 1_000_000
	// maxSubtasks is above any judge's limit, and bounds the work of relating them in pairs.
	maxSubtasks = 1000
)

func (d *decoder) subtasks(n *yaml.Node) {
	records := d.records(n, "subtasks")
	if len(records) > maxSubtasks {
		d.fail(n, "spec-too-large", "there are %d subtasks, want at most %d", len(records), maxSubtasks).hint("to score by test, use scoring: sum")
		return
	}
	var unscored []*Subtask
	depends := make([]*yaml.Node, len(records))
	left := fullScore
	for i, record := range records {
		f := d.fields(record, "a subtask", subtaskKeys)
		subtask := &Subtask{
			Name:  cmp.Or(d.word(f.get("name"), "name"), strconv.Itoa(i+1)),
			Score: d.integer(f.get("score"), "score", 0, maxScore, 0),
			Tests: d.patterns(f.get("tests")),
			Pos:   d.pos(record),
		}
		scoring := d.choice(f.get("scoring"), "scoring", "all", "sum", "min")
		subtask.Sum, subtask.Min = scoring == "sum", scoring == "min"
		subtask.Count, subtask.Counted = d.integer(f.get("count"), "count", 0, MaxDefaults, 0), f.get("count") != nil
		subtask.ValidatorArgs = d.validatorArgs(f)
		subtask.Where, subtask.Rules = d.where(f.get("where"))
		subtask.Want = d.want(f.get("want"))
		if first := d.spec.Subtask(subtask.Name); first != nil {
			d.fail(cmp.Or(f.get("name"), record), "repeated-name", "there is already a subtask named %q", subtask.Name).
				hint("it is on line %d; rename one of the two", first.Pos.Line)
		}
		if left -= subtask.Score; f.get("score") == nil {
			unscored = append(unscored, subtask)
		}
		d.spec.Subtasks, depends[i] = append(d.spec.Subtasks, subtask), f.get("depends")
	}
	for i, subtask := range unscored {
		subtask.Score = Share(max(left, 0), len(unscored), i)
	}
	for i, list := range depends {
		d.depends(d.spec.Subtasks[i], list)
	}
}

// Share gives part i of n whole parts of total. The last parts take the remainder.
func Share(total, n, i int) int {
	if n-i <= total%n {
		return total/n + 1
	}
	return total / n
}

// patterns reads test names and globs. It gives nil only if the key is absent.
func (d *decoder) patterns(n *yaml.Node) []string {
	if n == nil {
		return nil
	}
	patterns := append([]string{}, d.words(n, "a test's name")...)
	for _, pattern := range patterns {
		if _, err := path.Match(pattern, ""); err != nil {
			d.fail(n, "bad-glob", "%q is not a valid pattern", pattern).hint(`close the [, or write \[ for the character itself`)
		}
	}
	return patterns
}

// depends adds a subtask's dependencies one by one, refusing the one that would close a cycle.
func (d *decoder) depends(subtask *Subtask, n *yaml.Node) {
	// What did not lead back for one dependency will not for the next.
	seen := map[string]bool{}
	needed := n != nil && slices.ContainsFunc(d.spec.Subtasks, func(other *Subtask) bool { return slices.Contains(other.Depends, subtask.Name) })
	for _, item := range d.items(n) {
		other := d.subtaskNamed(item)
		switch {
		case other == nil || slices.Contains(subtask.Depends, other.Name):
		case other == subtask || needed && d.reaches(other, subtask, seen):
			clear(seen)
			d.fail(item, "dependency-cycle", "subtask %q would depend on itself, through %q", subtask.Name, other.Name).
				hint("a subtask depends on easier ones only")
		default:
			subtask.Depends = append(subtask.Depends, other.Name)
		}
	}
}

func (d *decoder) reaches(from, to *Subtask, seen map[string]bool) bool {
	seen[from.Name] = true
	return from == to || slices.ContainsFunc(from.Depends, func(name string) bool {
		return !seen[name] && d.reaches(d.spec.Subtask(name), to, seen)
	})
}

// Subtask finds a subtask by name, or gives nil.
func (s *Spec) Subtask(name string) *Subtask {
	for _, subtask := range s.Subtasks {
		if subtask.Name == name {
			return subtask
		}
	}
	return nil
}

func (d *decoder) subtaskNamed(n *yaml.Node) *Subtask {
	name := d.word(n, "a subtask's name")
	subtask := d.spec.Subtask(name)
	if name != "" && subtask == nil && !d.hasTooManyErrors() {
		names := make([]string, len(d.spec.Subtasks))
		for i, other := range d.spec.Subtasks {
			names[i] = other.Name
		}
		d.fail(n, "unknown-subtask", "there is no subtask named %s", describe(n)).hint("%s", diag.Suggest(name, names))
	}
	return subtask
}

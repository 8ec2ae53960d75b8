package spec

import (
	"path"
	"slices"

	"gopkg.in/yaml.v3"
)

func (d *decoder) solutions(n *yaml.Node) {
	seen := map[string]bool{}
	for _, f := range d.pairs(n, "solutions", "{right.cpp: AC, slow.py: TLE}") {
		solution := Solution{Path: d.path(f.key, "a solution's path"), Pos: d.pos(f.key)}
		if seen[solution.Path] {
			d.fail(f.key, "repeated-key", "%q is repeated in solutions", solution.Path).hint("keep one of the two")
		}
		seen[solution.Path] = true
		if f.value.Kind == yaml.MappingNode {
			d.expectation(&solution, d.fields(f.value, "an expected result", []string{"passes", "score"}))
		} else {
			for _, item := range d.items(f.value) {
				solution.Verdicts = append(solution.Verdicts, d.choice(item, "a verdict", Verdicts()...))
			}
		}
		if solution.Passes == nil && solution.Verdicts == nil {
			d.fail(f.key, "no-value", "%s has no expected result", path.Base(solution.Path)).
				hint("give a verdict such as AC, a list of failures such as [TLE, MLE], {passes: [subtask]} or {score: 60}")
		}
		d.spec.Solutions = append(d.spec.Solutions, solution)
	}
}

func (d *decoder) expectation(solution *Solution, f fields) {
	if list := f.get("passes"); list != nil {
		solution.Passes = []string{}
		for _, item := range d.items(list) {
			if subtask := d.subtaskNamed(item); subtask != nil {
				solution.Passes = append(solution.Passes, subtask.Name)
			}
		}
	}
	n := f.get("score")
	if n == nil {
		return
	}
	var ends []float64
	for _, item := range d.items(n) {
		ends = append(ends, d.decimal(item, "score", 0, maxScore*maxSubtasks))
	}
	if len(ends) == 0 || len(ends) > 2 || !slices.IsSorted(ends) {
		d.fail(n, "bad-value", "score is neither a number nor a range").hint("write such as 60, or [50, 70]")
	} else {
		solution.Score = &ScoreRange{ends[0], ends[len(ends)-1]}
	}
	if solution.Passes == nil {
		solution.Verdicts = slices.DeleteFunc(Verdicts(), func(verdict string) bool { return verdict == "CE" })
	}
}

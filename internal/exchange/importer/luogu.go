package importer

import (
	"maps"
	"slices"
	"strconv"

	"github.com/setter/setter/internal/tests/testfiles"
)

func (p *problem) readLuogu() error {
	file, config, err := p.set.Luogu()
	if err == nil {
		err = p.readYAML(file, new(any), newVocabulary("*.(timeLimit|memoryLimit|score|subtaskId)", "*.isPretest"))
	}
	if err != nil {
		return err
	}
	settings := map[*testfiles.File]testfiles.LuoguTest{}
	for _, name := range slices.Sorted(maps.Keys(config)) {
		settings[p.set.File(name)] = config[name]
	}
	delete(settings, nil)
	ids, scores := make([]int, len(p.tests)), make([]float64, len(p.tests))
	var unscored []int
	left := float64(fullScore)
	for k, t := range p.tests {
		own, found := settings[t.source.Input]
		if !found {
			own = settings[t.source.Answer]
		}
		if own.TimeLimit != nil {
			p.times = append(p.times, *own.TimeLimit)
		}
		if own.MemoryLimit != nil {
			p.memories = append(p.memories, *own.MemoryLimit*1024)
		}
		if ids[k] = own.SubtaskID; own.Score != nil {
			scores[k], left = *own.Score, left-*own.Score
		} else {
			unscored = append(unscored, k)
		}
	}
	for i, points := range share(left, make([]float64, len(unscored))) {
		scores[unscored[i]] = points
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		var tests []*test
		var points []float64
		for k, t := range p.tests {
			if ids[k] == id {
				tests, points = append(tests, t), append(points, scores[k])
			}
		}
		p.subtasks = append(p.subtasks, sumOf(strconv.Itoa(id), tests, points))
	}
	p.guessLuoguRules()
	p.takeFirstAsSamples()
	if p.readLoosePrograms(); p.checker == "" && p.interactor == "" {
		p.checker = "lines"
	}
	p.partial = p.partial || p.givesShares()
	return p.mergeCopies()
}

// guessLuoguRules chooses, for each subtask, between adding its tests' scores and taking their
// minimum, which only the web page says. It takes a reading that totals 100, preferring minimums.
func (p *problem) guessLuoguRules() {
	canBeMinimum := func(s *subtask) bool { return slices.Min(s.points) == slices.Max(s.points) }
	// readings maps each total that the subtasks so far can have to those taken as minimums.
	readings := map[float64][]*subtask{0: nil}
	for _, s := range p.subtasks {
		next := map[float64][]*subtask{}
		offer := func(total float64, minimums []*subtask) {
			if known, found := next[total]; total <= fullScore+rounding && len(next) < 10_000 && (!found || len(minimums) > len(known)) {
				next[total] = minimums
			}
		}
		for _, total := range slices.Sorted(maps.Keys(readings)) {
			offer(total+s.score, readings[total])
			if canBeMinimum(s) {
				offer(total+s.points[0], append(slices.Clip(readings[total]), s))
			}
		}
		readings = next
	}
	minimums, found := readings[fullScore]
	scored := slices.DeleteFunc(slices.Clone(p.subtasks), func(s *subtask) bool { return s.score == 0 })
	switch {
	case !found && len(scored) > 1:
		minimums = slices.DeleteFunc(scored, func(s *subtask) bool { return !canBeMinimum(s) })
		p.warnLost("Luogu keeps each subtask's scoring rule on its site, and no reading totals 100: check scoring in the spec")
	case !found && len(scored) == 1 && len(scored[0].tests) > 1:
		p.warnLost("Luogu keeps the scoring rule on its site, and no reading totals 100; the spec adds up the tests' scores")
	case len(scored) > 1:
		p.noteAssumed("Luogu keeps scoring rules and dependencies on its site; the spec has the rules that total 100, and no dependencies")
	}
	for _, s := range minimums {
		s.score, s.points, s.min = s.points[0], nil, true
	}
}

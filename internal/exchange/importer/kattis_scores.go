package importer

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
)

// scoreKattisGroups goes by the keys that the groups have, and only then by the stated version,
// since packages of the drafts have keys of every age.
func (p *problem) scoreKattisGroups(root *kattisGroup, newer bool) {
	p.readDraftScores(root)
	hasLegacy := root.any(func(g *kattisGroup) bool { return g.AcceptScore != "" || g.GraderFlags != nil })
	if root.any(func(g *kattisGroup) bool { return g.MaxScore+g.Aggregation != "" || g.RequirePass != nil }) {
		if newer = true; hasLegacy {
			p.warnLost("the groups have keys of two versions of the format; accept_score and grader_flags are not read")
		}
	} else if hasLegacy {
		newer = false
	}
	if !newer {
		p.checkLegacyGrading(root)
		p.readLegacyWorths(root)
	}
	byName := map[string]*subtask{}
	for _, g := range root.groups {
		switch {
		case g.name == "sample" && (newer || slices.Contains(root.GraderFlags, "ignore_sample") || p.legacyWorth(g) == 0):
			byName[g.name] = &subtask{name: "samples", tests: g.allTests()}
			p.subtasks = append(p.subtasks, byName[g.name])
		case newer:
			p.scoreGroup(g, p.secretScore(g), "sum", nil, byName)
		default:
			p.scoreLegacy(g)
		}
	}
}

// readDraftScores puts the drafts' keys under their final names. Of a group that adds up, score was
// first each test's and later the group's: it is taken to be the latter unless only the former totals 100.
func (p *problem) readDraftScores(root *kattisGroup) {
	worth := func(g *kattisGroup, byTest bool) float64 {
		score := p.kattisScore(g, cmp.Or(g.Draft.MaxScore, g.Draft.Score), 0)
		if byTest && g.Draft.MaxScore == "" && len(g.groups) == 0 && (g.Draft.Aggregation == "sum" || g.Draft.Aggregation == "" && g.name == "secret") {
			return score * float64(len(g.tests))
		}
		return score
	}
	var asGroups, asTests float64
	root.any(func(g *kattisGroup) bool {
		if len(g.groups) == 0 && g.name != "sample" {
			asGroups, asTests = asGroups+worth(g, false), asTests+worth(g, true)
		}
		return false
	})
	byTest := asTests == fullScore
	if asGroups != fullScore && !byTest && asGroups != asTests {
		p.warnLost("the drafts of the format differ on whether scoring.score is a test's or a group's; the spec takes it to be the group's")
	}
	root.any(func(g *kattisGroup) bool {
		if g.MaxScore == "" && g.Draft.MaxScore+g.Draft.Score != "" {
			g.MaxScore = strconv.FormatFloat(worth(g, byTest), 'f', -1, 64)
			if text := cmp.Or(g.Draft.MaxScore, g.Draft.Score); text == "unbounded" {
				g.MaxScore = text
			}
		}
		g.Aggregation, g.RequirePass = cmp.Or(g.Aggregation, g.Draft.Aggregation), slices.Concat(g.RequirePass, g.Draft.RequirePass)
		return false
	})
}

// checkLegacyGrading warns of what the legacy grader can do and a spec cannot.
func (p *problem) checkLegacyGrading(root *kattisGroup) {
	if !root.addsUp() && !slices.Contains(root.GraderFlags, "ignore_sample") && len(root.groups) > 1 {
		p.warnLost("the samples and the secret tests are not added up, as they are in the spec")
	}
	root.any(func(g *kattisGroup) bool {
		switch {
		case !g.stated || g.name == "sample":
		case g.Grading == "custom":
			p.warnLost("%s is scored by a grader of the package's own; the spec scores it as the default one would", path.Join("data", g.name))
		case p.kattisScore(g, g.RejectScore, 0) != 0:
			p.warnLost("a failed test of %s scores %s; in the spec it scores nothing", path.Join("data", g.name), g.RejectScore)
		case g.OnReject == "break" && g.addsUp() && g != root && len(g.tests)+len(g.groups) > 1:
			p.warnLost("judging %s stops at the first failure; in the spec the later tests still score", path.Join("data", g.name))
		}
		return false
	})
}

// readLegacyWorths finds what a test is worth where the validator gives its points, and accept_score
// is not read: by the most that its group may score.
func (p *problem) readLegacyWorths(root *kattisGroup) {
	root.any(func(g *kattisGroup) bool {
		if !p.partial || len(g.tests) == 0 || g.name == "sample" {
			return false
		}
		stated := g.Range
		if len(stated) == 0 && g.name == "secret" {
			stated = root.Range
		}
		most, err := strconv.ParseFloat(strings.Join(stated[min(len(stated), 1):], ""), 64)
		if err != nil || !(0 <= most && most <= maxScore) || len(g.groups) > 0 {
			p.warnLost("the validator scores the tests of %s with no stated bound; in the spec each is worth %s, and more is a fault", g.name, cmp.Or(g.AcceptScore, "1"))
			return false
		}
		if g.addsUp() {
			most /= float64(len(g.tests))
		}
		g.AcceptScore = strconv.FormatFloat(most, 'f', -1, 64)
		return false
	})
}

// subtaskName drops the number that only puts a folder in its place.
func (g *kattisGroup) subtaskName() string {
	return regexp.MustCompile(`^\d+-(.)`).ReplaceAllString(path.Base(g.name), "$1")
}

func (p *problem) kattisScore(g *kattisGroup, text string, fallback float64) float64 {
	if text == "" {
		return fallback
	}
	score, err := strconv.ParseFloat(string(p.withConstants([]byte(text))), 64)
	if err != nil || !(0 <= score && score <= maxScore) {
		p.warnLost("the score of %s is %s, which a spec cannot say", g.name, text)
		return fallback
	}
	return score
}

// secretScore is the whole score. If it is the least of the groups', that is all that it can reach.
func (p *problem) secretScore(secret *kattisGroup) float64 {
	total := p.kattisScore(secret, secret.MaxScore, fullScore)
	for _, g := range secret.groups {
		if secret.Aggregation == "min" {
			total = min(total, p.kattisScore(g, g.MaxScore, total))
		}
	}
	return total
}

// scoreGroup follows the 2025-09 format and its drafts. A group that adds up holds either tests
// or groups; folders with no settings only arrange its tests.
func (p *problem) scoreGroup(g *kattisGroup, score float64, usual string, required []string, byName map[string]*subtask) {
	aggregation := cmp.Or(g.Aggregation, usual)
	if !slices.Contains([]string{"sum", "min", "pass-fail"}, aggregation) {
		p.warnLost("%s is scored by %s; in the spec it is all or nothing", g.name, aggregation)
	}
	required = slices.Concat(required, g.RequirePass)
	if aggregation != "sum" || !slices.ContainsFunc(g.groups, func(inner *kattisGroup) bool { return inner.stated }) {
		s := &subtask{name: g.subtaskName(), score: score, min: aggregation == "min", tests: g.allTests()}
		if aggregation == "sum" {
			s.points = evenly(score, len(s.tests))
		}
		p.depend(s, required, byName)
		p.subtasks, byName[g.name] = append(p.subtasks, s), s
		return
	}
	if len(g.tests) > 0 {
		p.warnLost("%s has both tests and groups; in the spec only the groups score", g.name)
	}
	scores := make([]float64, len(g.groups))
	var unscored []int
	for k, inner := range g.groups {
		if scores[k] = p.kattisScore(inner, inner.MaxScore, 0); inner.MaxScore == "" {
			unscored = append(unscored, k)
		}
		score -= scores[k]
	}
	for i, share := range evenly(max(score, 0), len(unscored)) {
		scores[unscored[i]] = share
		p.noteAssumed("the groups in %s that state no score share what is left evenly", g.name)
	}
	for k, inner := range g.groups {
		p.scoreGroup(inner, scores[k], "pass-fail", required, byName)
	}
}

// scoreLegacy follows the default grader: a group that takes the minimum is all or nothing, and
// one that adds up is the sum of its tests and groups.
func (p *problem) scoreLegacy(g *kattisGroup) {
	switch {
	case slices.Contains(g.GraderFlags, "min") || slices.Contains(g.GraderFlags, "max"):
		if slices.Contains(g.GraderFlags, "max") {
			p.warnLost("%s scores its best test; in the spec it is all or nothing", g.name)
		}
		isWhole := slices.Contains(g.Arguments.OutputFlags, adapter.WholeArgument)
		p.subtasks = append(p.subtasks, &subtask{name: g.subtaskName(), score: p.legacyWorth(g), min: !isWhole, tests: g.allTests()})
	case slices.Contains(g.GraderFlags, "avg"):
		tests := g.allTests()
		p.subtasks = append(p.subtasks, sumOf(g.subtaskName(), tests, evenly(p.legacyWorth(g), len(tests))))
	case g.name != "secret" && !g.any(func(inner *kattisGroup) bool { return !inner.addsUp() }) || len(g.groups) == 0:
		var points []float64
		g.any(func(inner *kattisGroup) bool {
			points = append(points, slices.Repeat([]float64{p.kattisScore(inner, inner.AcceptScore, 1)}, len(inner.tests))...)
			return false
		})
		p.subtasks = append(p.subtasks, sumOf(g.subtaskName(), g.allTests(), points))
	default:
		if len(g.tests) > 0 {
			p.scoreLegacy(&kattisGroup{kattisSettings: g.kattisSettings, name: g.name, tests: g.tests})
		}
		for _, inner := range g.groups {
			p.scoreLegacy(inner)
		}
	}
}

func (g *kattisGroup) addsUp() bool {
	return !slices.ContainsFunc(g.GraderFlags, func(flag string) bool { return flag == "min" || flag == "max" || flag == "avg" })
}

// legacyWorth is what a group scores when every test passes.
func (p *problem) legacyWorth(g *kattisGroup) float64 {
	scores := slices.Repeat([]float64{p.kattisScore(g, g.AcceptScore, 1)}, len(g.tests))
	for _, inner := range g.groups {
		scores = append(scores, p.legacyWorth(inner))
	}
	switch sum := sumOf("", nil, scores).score; {
	case g.addsUp():
		return sum
	case slices.Contains(g.GraderFlags, "avg"):
		return sum / float64(len(scores))
	case slices.Contains(g.GraderFlags, "max"):
		return slices.Max(scores)
	}
	return slices.Min(scores)
}

package pack

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// features is a set of what a problem may ask of a judge beyond running a program on each test.
type features uint8

const (
	interaction features = 1 << iota
	shares
	graders
	outputs
	passes
	timeFactors
)

// checkFeatures refuses a problem that asks for more than the judge has.
func (b *bundle) checkFeatures() {
	var graderPos diag.Pos
	if b.Graders != nil {
		graderPos = b.Graders[0].Pos
	}
	for _, asked := range []struct {
		feature features
		isUsed  bool
		at      diag.Pos
		name    string
	}{
		{interaction, b.Kind == spec.Interactive, b.KindPos, "interactive problems"},
		{outputs, b.Kind == spec.OutputOnly, b.KindPos, "output-only problems"},
		{passes, b.HasPasses(), b.PassesPos, "multi-pass problems"},
		{graders, b.Graders != nil, graderPos, "graders"},
		{shares, b.Partial, b.PartialPos, "partial scores"},
	} {
		if asked.isUsed && b.judge.has&asked.feature == 0 {
			why := cmp.Or(b.judge.lacks[asked.feature], b.judge.title+" has no "+asked.name)
			b.refuse(asked.at, "%s", why).Hint = "these judges have " + asked.name + ": " + strings.Join(judgesWith(asked.feature), ", ")
		}
	}
	if timed := b.languages.Timed(); len(timed) > 0 && b.judge.has&timeFactors == 0 && !b.Kind.TakesOutputs() {
		b.warn("no-time-factor", timed[0].Pos, "%s has one time limit for a problem, so this is lost: %s", b.judge.title, b.timeLimitsInWords()).
			Hint = "the site may have factors of its own, for all its problems"
	}
}

func judgesWith(feature features) (names []string) {
	for _, judge := range Judges()[1:] {
		if judge.has&feature != 0 {
			names = append(names, judge.Name)
		}
	}
	return names
}

// timeLimitsInWords lists the languages that have a limit of their own.
func (b *bundle) timeLimitsInWords() string {
	var parts []string
	for _, l := range b.languages.Timed() {
		parts = append(parts, fmt.Sprintf("%s s for %s (%s times the limit)", decimal(float64(l.TimeLimit(b.Limits.Time).Milliseconds())/1000), l.Title(), decimal(l.TimeFactor)))
	}
	return strings.Join(parts, ", ")
}

// isScored reports whether a solution earns points, where a format would otherwise pass or fail it.
func (b *bundle) isScored() bool {
	return !b.unscored && (len(b.Subtasks) > 0 || b.Partial || b.Kind.TakesOutputs())
}

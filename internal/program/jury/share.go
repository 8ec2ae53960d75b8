package jury

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
)

// This file reads partial scores.

// The files in which a Kattis program gives a share, or points.
const (
	multiplierFile = "score_multiplier.txt"
	pointsFile     = "score.txt"
)

// printedPrecision is how far points that were printed with few digits may be from the test's worth.
const printedPrecision = 1e-4

func withShare(share float64, said string) Ruling {
	return Ruling{Accepted: share == 1, Share: share, Message: said}
}

// testlibShare reads "points P", where P is a share up to 1 and a percentage above that, or
// "partially correct (P)", where it is always a percentage.
func (j *Jury) testlibShare(said string, u umpire, result run.Result) (Ruling, error) {
	var share float64
	_, err := fmt.Sscanf(said, "points %g", &share)
	if !j.spec.Partial {
		if err == nil && share == 1 {
			return withShare(1, said), nil
		}
		j.noteUnusedShare(u)
		return Ruling{Message: said}, nil
	}
	if err != nil {
		_, err = fmt.Sscanf(said, "partially correct (%g)", &share)
		share /= 100
	} else if share > 1 {
		share /= 100
	}
	if err != nil || !(0 <= share && share <= 1) {
		return Ruling{}, j.fault(u.role, u.path, "gives a score that is no share of the test", result).
			Hint("quitp takes a share from 0 to 1 or a percentage up to 100, and _pc a percentage")
	}
	return withShare(share, regexp.MustCompile(`^(points \S+|partially correct \S+) ?`).ReplaceAllString(said, "")), nil
}

// withScoreFiles lowers a Kattis program's acceptance to the score that it wrote.
func (j *Jury) withScoreFiles(ruling Ruling, u umpire, box *run.Box, result run.Result) (Ruling, error) {
	found := ""
	for _, name := range []string{multiplierFile, pointsFile} {
		text, err := os.ReadFile(filepath.Join(box.Dir, feedbackFolder, name))
		if err != nil || !ruling.Accepted && found == "" {
			continue
		}
		if !j.spec.Partial {
			j.noteUnusedShare(u)
			break
		}
		written := strings.TrimSpace(string(text))
		score, err := strconv.ParseFloat(written, 64)
		switch {
		case found != "":
			return Ruling{}, j.fault(u.role, u.path, "writes both "+found+" and "+name, result).Hint("write only the first")
		case err != nil || !(score >= 0) || name == multiplierFile && score > 1:
			return Ruling{}, j.fault(u.role, u.path, fmt.Sprintf("writes %q to %s", diag.Shorten(written, 40), name), result).
				Hint("%s holds a share from 0 to 1, and %s points", multiplierFile, pointsFile)
		case name == multiplierFile:
			ruling = withShare(score, ruling.Message)
		default:
			ruling.points = &score
		}
		found = name
	}
	return ruling, nil
}

func (j *Jury) noteUnusedShare(u umpire) {
	j.warn(diag.Diagnostic{
		Level: diag.Note, Code: "no-partial-scores", Pos: diag.Pos{File: j.spec.Locate(u.path)},
		Message: "the " + u.role + " gives scores, and here a test earns all or nothing", Hint: "to count them, write partial: true",
	})
}

// weigh turns points into a share of what the test is worth. Where that is not known, as in a
// search, it is what the checker gives the answer; an interactor's points then count as full.
func (j *Jury) weigh(ctx context.Context, ruling Ruling, test Test) (Ruling, error) {
	if ruling.points == nil {
		return ruling, nil
	}
	points, worth := *ruling.points, test.Worth
	switch {
	case worth > 0 && points > worth*(1+printedPrecision):
		u := j.umpire()
		return Ruling{}, j.fault(u.role, u.path, fmt.Sprintf("gives %g points for a test that is worth %.6g", points, worth), run.Result{}).
			Hint("write a share from 0 to 1 to %s, which suits a test of any worth", multiplierFile)
	case worth == 0 && j.spec.ChecksOutput():
		if best, err := j.askChecker(ctx, test.Input, test.Answer, test.Answer); err == nil && best.points != nil {
			worth = *best.points
		}
	}
	if points >= worth*(1-printedPrecision) {
		return withShare(1, ruling.Message), ctx.Err()
	}
	return withShare(points/worth, ruling.Message), nil
}

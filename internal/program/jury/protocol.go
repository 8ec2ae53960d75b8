package jury

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compare"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
)

// The exit codes of the Kattis protocol.
const (
	kattisAccept = 42
	kattisReject = 43
)

// The files that a checker or an interactor is given, in its box.
const (
	inputFile      = "input"
	outputFile     = "output"
	answerFile     = "answer"
	feedbackFolder = "feedback"
)

// Ruling is the decision of a validator, a checker or an interactor.
type Ruling struct {
	Accepted bool
	// Share is the part of the test's points that a checker or an interactor gives: 1 if it accepts.
	Share float64
	// Message is the reason, on one line.
	Message string

	// points is set if the program accepted and stated points, which mean nothing until they are weighed.
	points *float64
}

// isFull reports whether the ruling is sure to give all of a test's points.
func (r Ruling) isFull() bool { return r.Accepted && r.points == nil }

// umpire is a checker or an interactor.
type umpire struct{ role, path string }

// umpire gives the program that meets a solution first.
func (j *Jury) umpire() umpire {
	if j.spec.Interactor != nil {
		return umpire{"interactor", j.spec.Interactor.Path}
	}
	return umpire{"checker", j.spec.Checker.Path}
}

// Check asks the spec's checker whether an output is right.
func (j *Jury) Check(ctx context.Context, input, output, answer []byte) (Ruling, error) {
	ruling, err := j.askChecker(ctx, input, output, answer)
	if err != nil {
		return Ruling{}, err
	}
	return j.weigh(ctx, ruling, Test{Input: input, Answer: answer})
}

// askChecker is Check before any points are weighed.
func (j *Jury) askChecker(ctx context.Context, input, output, answer []byte) (Ruling, error) {
	if j.spec.Checker.Path == "" {
		difference := compare.Difference(j.spec.Checker, output, answer)
		return newRuling(difference == "", difference, "checker"), nil
	}
	box, err := j.runner.Box(false)
	if err != nil {
		return Ruling{}, err
	}
	defer box.Release()
	return j.checkIn(ctx, box, input, output, answer)
}

func (j *Jury) checkIn(ctx context.Context, box *run.Box, input, output, answer []byte) (Ruling, error) {
	checker := umpire{"checker", j.spec.Checker.Path}
	party, err := j.prepareUmpire(ctx, checker, box, input, output, answer)
	if err != nil {
		return Ruling{}, err
	}
	result, err := box.Run(ctx, party.Command)
	if err != nil {
		return Ruling{}, err
	}
	return j.ruling(checker, party, result)
}

// prepareUmpire gives a checker or an interactor its files and arguments, which each protocol
// has the same for both.
func (j *Jury) prepareUmpire(ctx context.Context, u umpire, box *run.Box, input, output, answer []byte) (run.Party, error) {
	program, err := j.program(ctx, u.role, u.path)
	if err != nil {
		return run.Party{}, err
	}
	party := run.Party{Box: box}
	files := []compile.File{{Name: inputFile, Text: input}, {Name: answerFile, Text: answer}}
	if j.spec.Protocol == spec.Kattis {
		args := append([]string{inputFile, answerFile, feedbackFolder + string(filepath.Separator)}, j.spec.CheckerArgs...)
		party.Command = program.Command(j.ownLimits(), false, args...)
		party.Command.Input = output
		err = os.MkdirAll(filepath.Join(box.Dir, feedbackFolder), 0o700)
	} else {
		party.Command = program.Command(j.ownLimits(), false, inputFile, outputFile, answerFile)
		files = append(files, compile.File{Name: outputFile, Text: output})
	}
	if err == nil {
		err = compile.WriteFiles(box.Dir, files)
	}
	return party, err
}

// ruling reads the decision of a checker or an interactor.
func (j *Jury) ruling(u umpire, party run.Party, result run.Result) (Ruling, error) {
	role, path := u.role, u.path
	if result.Exceeded != run.NoLimit || result.Crash != "" {
		return Ruling{}, j.fault(role, path, result.Ending(party.Command.Limits), result)
	}
	said := cmp.Or(reason(result.Stderr), reason(result.Output))
	if j.spec.Protocol == spec.Kattis {
		if result.Exit != kattisAccept && result.Exit != kattisReject {
			return Ruling{}, j.unknownExit(role, path, result)
		}
		for _, name := range []string{"teammessage.txt", "judgemessage.txt"} {
			text, _ := os.ReadFile(filepath.Join(party.Box.Dir, feedbackFolder, name)) // Each is optional.
			said = cmp.Or(reason(text), said)
		}
		return j.withScoreFiles(newRuling(result.Exit == kattisAccept, said, role), u, party.Box, result)
	}

	const wrongAnswer, wrongFormat, fail, extraOutput, points, earlyEnd = 1, 2, 3, 4, 7, 8
	switch {
	// The exit code of the first is its score.
	case strings.HasPrefix(said, "partially correct"), result.Exit == points && strings.HasPrefix(said, "points "):
		return j.testlibShare(said, u, result)
	case result.Exit == fail:
		return Ruling{}, j.fault(role, path, "reports a fault of the jury", result).
			Hint("it exits with 3 when the input or the answer is wrong, or when a solution beats the answer")
	case result.Exit != 0 && !strings.HasPrefix(said, "wrong ") && language.Uncaught(result.Stderr):
		return Ruling{}, j.fault(role, path, "crashed", result)
	case !slices.Contains([]int{0, wrongAnswer, wrongFormat, extraOutput, earlyEnd}, result.Exit):
		return Ruling{}, j.unknownExit(role, path, result)
	}
	return newRuling(result.Exit == 0, strings.TrimPrefix(said, "wrong answer "), role), nil
}

func newRuling(accepted bool, said, role string) Ruling {
	if said == "" && !accepted {
		said = "the " + role + " gives no reason"
	}
	if accepted {
		return Ruling{Accepted: true, Share: 1, Message: said}
	}
	return Ruling{Message: said}
}

func (j *Jury) unknownExit(role, path string, result run.Result) error {
	failure := j.fault(role, path, fmt.Sprintf("exited with code %d, which means nothing under the %s protocol", result.Exit, cmp.Or(j.spec.Protocol, spec.Testlib)), result)
	switch {
	case j.spec.Protocol == spec.Kattis:
		return failure.Hint("it must exit with 42 to accept and 43 to reject; for a testlib program, write protocol: testlib")
	case result.Exit == kattisAccept || result.Exit == kattisReject:
		return failure.Hint("for a Kattis or DOMjudge program, write protocol: kattis")
	}
	return failure.Hint("it must exit with 0 to accept, and with 1 or 2 to reject")
}

// reason puts what a program said on one line. Of a Python traceback, the end says most.
func reason(said []byte) string {
	text := strings.TrimSpace(string(said[:min(len(said), 1<<16)]))
	if strings.HasPrefix(text, "Traceback") {
		lines := strings.Split(text, "\n")
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Trim(line, " ^~\r") == "" })
		text = strings.Join(lines[max(len(lines)-2, 0):], ": ")
	}
	return diag.Shorten(strings.Join(strings.Fields(text), " "), 300)
}

package audit

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

// answer is what an audit keeps of an answer file.
type answer struct {
	// digest is the same for answers with the same tokens.
	digest [sha256.Size]byte
	// special is the answer if it is -1 or a word such as NO, which solutions treat as a special
	// case.
	special string
	// largest is the greatest integer in it, if numeric is set.
	largest int64
	numeric bool
	// leads means that the first token is the largest.
	leads bool
	// shape is set if the input was drawn as a probe, and is not a test's.
	shape string
}

func readAnswer(output []byte) answer {
	var a answer
	var last []byte
	hash, tokens := sha256.New(), 0
	for token := range bytes.FieldsSeq(output) {
		hash.Write(token)
		hash.Write([]byte{' '})
		last, tokens = token, tokens+1
		if value, err := strconv.ParseInt(string(token), 10, 64); err == nil && (!a.numeric || value > a.largest) {
			a.largest, a.numeric, a.leads = value, true, tokens == 1
		}
	}
	hash.Sum(a.digest[:0])
	word := string(bytes.ToUpper(last))
	if tokens == 1 && slices.Contains([]string{"-1", "YES", "NO", "IMPOSSIBLE", "POSSIBLE", "NONE", "NIE", "TAK"}, word) {
		a.special = string(last)
	}
	return a
}

// constantShare is the share of the points, in percent, above which one fixed output earns too much.
const constantShare = 60

// checkAnswers says what a program that always prints the same would score.
func (a *auditor) checkAnswers(context.Context) error {
	if !a.spec.ChecksOutput() || len(a.tests.Tests) == 0 || slices.ContainsFunc(a.tests.Tests, func(t *suite.Test) bool { return t.Output == nil }) {
		return nil
	}
	answerOf := map[*suite.Test]answer{}
	var distinct []*suite.Test
	for _, t := range a.tests.Tests {
		output, err := t.Output.Bytes()
		if err != nil {
			return err
		}
		answerOf[t] = readAnswer(output)
		if !slices.ContainsFunc(a.answers, func(other answer) bool { return other.digest == answerOf[t].digest }) {
			distinct = append(distinct, t)
		}
		a.answers = append(a.answers, answerOf[t])
	}
	if a.spec.Graders != nil && len(distinct) == 1 { // The grader prints its own verdict.
		return nil
	}
	sameAs := func(model *suite.Test) func(*suite.Test) bool {
		return func(t *suite.Test) bool { return answerOf[t].digest == answerOf[model].digest }
	}
	for _, g := range a.subtasks() {
		if tests := suite.Scored(g.Members); len(distinct) > 1 && !slices.ContainsFunc(tests, func(t *suite.Test) bool { return !sameAs(tests[0])(t) }) {
			a.add(diag.Warning, "one-answer", g.Pos, addTest("subtask", g.Name, "want", differentFrom(tests[0])),
				"every test of subtask %s has the answer %s", g.Name, tests[0].Answer)
		}
	}
	earned := func(passes func(*suite.Test) bool) float64 {
		return a.tests.Earned(func(t *suite.Test) float64 {
			if passes(t) {
				return 1
			}
			return 0
		})
	}
	best, bestScore, total := distinct[0], -1.0, earned(func(*suite.Test) bool { return true })
	for _, t := range distinct {
		if score := earned(sameAs(t)); score > bestScore {
			best, bestScore = t, score
		}
	}
	summary := fmt.Sprintf("%d tests have %d different answers", len(a.answers), len(distinct))
	if top := withLargest(a.answers); top.numeric {
		summary += fmt.Sprintf(", the largest %d", top.largest)
	}
	if bestScore == 0 {
		summary += "; no fixed output scores anything"
	} else {
		summary += fmt.Sprintf("; always printing %s scores %s of %s", best.Answer, scoreboard.Points(bestScore), scoreboard.Points(total))
	}
	if 100*bestScore > constantShare*total {
		a.add(diag.Warning, "constant-scores", diag.Pos{}, addTest("want", differentFrom(best)), "%s", summary)
	} else {
		a.add(diag.Note, "answer-spread", diag.Pos{}, "", "%s", summary)
	}
	return nil
}

// differentFrom writes a want that rules out a test's answer.
func differentFrom(t *suite.Test) string {
	first := notation.FirstToken([]byte(t.Answer))
	if _, err := strconv.ParseFloat(first, 64); err != nil {
		first = strconv.Quote(first)
	}
	return "answer != " + first
}

// withLargest gives the first answer with the greatest integer, or one that is not numeric.
func withLargest(answers []answer) (top answer) {
	for _, x := range answers {
		if x.numeric && (!top.numeric || x.largest > top.largest) {
			top = x
		}
	}
	return top
}

// Package ranking scores a contest's submissions, and writes the ranking as a table and as a page.
package ranking

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/scratch"
	"github.com/setter/setter/internal/tests/testfiles"
)

// The verdicts that only a ranking has.
const (
	// Missing means that no file was handed in under the right name.
	Missing jury.Verdict = "MISSING"
	// Fault means that a program of the jury failed on the submission, which so has no score.
	Fault jury.Verdict = "JE"
)

// Ranking is the results of a contest. All but a line for each result is kept on disk.
type Ranking struct {
	Contest *spec.Contest
	// Chinese says in which language reasons and headings are.
	Chinese  bool
	Problems []Problem
	// Contestants are in order of rank once Finish is called.
	Contestants []*Contestant
	// Findings are about the submissions as a whole, and about faults of the jury.
	Findings []diag.Diagnostic
	// Judged counts the submissions that were run, and Reused those whose results were in the cache.
	Judged, Reused int

	set *testfiles.Set

	mu      sync.Mutex
	details *os.File
	end     int64
}

// Problem is a column of the ranking.
type Problem struct {
	Name string  `json:"name"`
	Full float64 `json:"score"`
}

// Contestant is a row of the ranking.
type Contestant struct {
	Name     string   `json:"name"`
	Rank     int      `json:"rank"`
	Total    float64  `json:"total"`
	Problems []Result `json:"problems"`

	// files are the contestant's, each with its path in the contestant's folder.
	files []handedIn
}

// Result is how a contestant did on a problem.
type Result struct {
	Name    string       `json:"name"`
	Score   float64      `json:"score"`
	Verdict jury.Verdict `json:"verdict"`
	// Reason says why the score is 0, if it is.
	Reason string `json:"reason,omitempty"`

	// at and size find its detail on disk.
	at, size int64
}

// detail is what the page shows of a result.
type detail struct {
	File, CompileError string
	Subtasks           []subtaskLine
	Tests              []testLine
}

type subtaskLine struct{ Name, Score, Full string }

type testLine struct{ Label, Verdict, Time, Memory, Message string }

// Close removes what is kept on disk.
func (r *Ranking) Close() error {
	err := r.set.Close()
	if r.details != nil {
		err = errors.Join(err, r.details.Close())
	}
	return err
}

// say fills in the one of two formats that is in the contest's language.
func (r *Ranking) say(english, chinese string, args ...any) string {
	if r.Chinese {
		return fmt.Sprintf(chinese, args...)
	}
	return fmt.Sprintf(english, args...)
}

// keep puts a value on disk, where the result finds it.
func (r *Ranking) keep(result *Result, value any) error {
	data, err := json.Marshal(value)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.details == nil && err == nil {
		r.details, err = scratch.File(os.TempDir())
	}
	if err != nil {
		return err
	}
	result.at, result.size = r.end, int64(len(data))
	r.end += result.size
	_, err = r.details.Write(data)
	return err
}

func (r *Ranking) recall(result Result, value any) error {
	if result.size == 0 {
		return nil
	}
	return json.NewDecoder(io.NewSectionReader(r.details, result.at, result.size)).Decode(value)
}

// Finish adds up the scores and orders the contestants. Equal totals share a rank.
func (r *Ranking) Finish() {
	for _, c := range r.Contestants {
		for _, result := range c.Problems {
			c.Total = math.Round((c.Total+result.Score)*1e6) / 1e6
		}
	}
	slices.SortStableFunc(r.Contestants, func(a, b *Contestant) int { return cmp.Compare(b.Total, a.Total) })
	for i, c := range r.Contestants {
		if c.Rank = i + 1; i > 0 && c.Total == r.Contestants[i-1].Total {
			c.Rank = r.Contestants[i-1].Rank
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b diag.Diagnostic) int { return strings.Compare(a.File, b.File) })
}

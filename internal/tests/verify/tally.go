package verify

import (
	"fmt"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/textfile"
)

// Tally adds up what was found in any number of sets, and says whether they pass.
type Tally struct {
	Tests    int `json:"tests"`
	Failed   int `json:"failed"`
	Compared int `json:"answers_checked"`

	blame diag.Blame
	// answered counts the tests that have an answer.
	answered int
	// These count findings. setErrors are the errors that belong to no test.
	setErrors, contentErrors, warnings int
}

// AddTest counts a test and its findings.
func (y *Tally) AddTest(t *Test) {
	findings := t.Findings()
	if y.Tests++; diag.HasError(findings) {
		y.Failed++
	}
	if t.Compared {
		y.Compared++
	}
	if t.Answers != nil {
		y.answered++
	}
	y.count(findings)
}

// Add counts findings that belong to no test.
func (y *Tally) Add(findings ...diag.Diagnostic) {
	y.setErrors += diag.Count(findings, diag.Error)
	y.count(findings)
}

// AddFailure counts the failure to open a set.
func (y *Tally) AddFailure(failure *diag.Failure) {
	y.Add(failure.Diagnostics...)
	y.blame = max(y.blame, failure.Blame)
}

func (y *Tally) count(findings []diag.Diagnostic) {
	y.warnings += diag.Count(findings, diag.Warning)
	for _, found := range findings {
		if found.Level == diag.Error {
			y.blame = max(y.blame, diag.Data)
			if !textfile.IsFormatting(found.Code) {
				y.contentErrors++
			}
		}
		if found.Code == "cannot-read" {
			y.blame = max(y.blame, diag.Request)
		}
	}
}

// Blame says whose fault the gravest error is. It is zero if the sets pass.
func (y *Tally) Blame() diag.Blame { return y.blame }

// Fixable reports whether cleaned copies would pass: no error is one of content.
func (y *Tally) Fixable() bool { return y.contentErrors == 0 }

// Summary gives the counts in one line.
func (y *Tally) Summary(s *spec.Spec) string {
	parts := []string{fmt.Sprintf("%s: %d ok", diag.Plural(y.Tests, "test"), y.Tests-y.Failed)}
	if y.Tests == 0 {
		parts[0] = "no tests"
	}
	if y.Failed > 0 {
		parts[0] += fmt.Sprintf(", %d failed", y.Failed)
	}
	if y.setErrors > 0 && y.Tests > 0 {
		parts = append(parts, diag.Plural(y.setErrors, "error")+" in the set")
	}
	if y.warnings > 0 {
		parts = append(parts, diag.Plural(y.warnings, "warning"))
	}
	switch {
	case y.Compared > 0:
		parts = append(parts, diag.Plural(y.Compared, "answer")+" checked against the reference")
	case y.answered > 0 && len(s.References) == 0:
		parts = append(parts, "answers not checked, since the spec has no reference")
	case y.answered > 0 && !s.ChecksOutput():
		parts = append(parts, "answers not checked, since the problem is "+s.Kind.String())
	}
	return strings.Join(parts, "; ")
}

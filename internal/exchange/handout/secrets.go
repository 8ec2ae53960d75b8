package handout

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"

	"github.com/setter/setter/internal/tests/suite"
)

// Secrets knows the jury's files by their content, so that a copy or a link is found too. Each
// map says in words what has a hash. The zero value is ready.
type Secrets struct {
	inputs, answers, sources map[string]string
	// programs are those that a setter may choose to give, such as a checker or a grader.
	programs map[string]string
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func (secrets *Secrets) never(sum string) string {
	if sum == hash(nil) {
		return ""
	}
	return cmp.Or(secrets.inputs[sum], secrets.answers[sum], secrets.sources[sum])
}

func (secrets *Secrets) add(tests *suite.Suite) error {
	if secrets.inputs == nil {
		*secrets = Secrets{map[string]string{}, map[string]string{}, map[string]string{}, map[string]string{}}
	}
	s := tests.Spec
	// What the statement prints is known anyway.
	known := map[string]bool{}
	for _, t := range tests.Given() {
		if known[t.Input.SHA256] = known[t.Input.SHA256] || !t.IsHandout(); t.Output != nil {
			known[t.Output.SHA256] = known[t.Output.SHA256] || !t.IsHandout()
		}
	}
	for _, t := range tests.Secret() {
		if !known[t.Input.SHA256] && !s.Kind.TakesOutputs() {
			secrets.inputs[t.Input.SHA256] = fmt.Sprintf("the test %q of %s", t.Name, s.Name)
		}
		if t.Output != nil && !known[t.Output.SHA256] {
			secrets.answers[t.Output.SHA256] = fmt.Sprintf("the answer to the test %q of %s", t.Name, s.Name)
		}
	}
	var failure error
	note := func(into map[string]string, what string, patterns ...string) {
		for _, pattern := range patterns {
			for _, file := range s.Glob(pattern) {
				data, err := s.ReadFile(file)
				into[hash(data)], failure = what+" of "+s.Name, cmp.Or(failure, err)
			}
		}
	}
	note(secrets.sources, "the spec", filepath.Base(s.Path))
	for _, solution := range s.Solutions {
		note(secrets.sources, "a solution", solution.Path)
	}
	for _, reference := range s.References {
		note(secrets.sources, "the reference", reference.Path)
	}
	for _, t := range s.Tests {
		if t.Run != nil {
			note(secrets.sources, "a generator", t.Run[0])
		}
	}
	note(secrets.programs, "the checker", s.Checker.Path)
	if s.Interactor != nil {
		note(secrets.programs, "the interactor", s.Interactor.Path)
	}
	if s.Validator != nil {
		note(secrets.programs, "the validator", s.Validator.Path)
	}
	for _, grader := range s.Graders {
		note(secrets.programs, "in the grader", grader.Files...)
	}
	return failure
}

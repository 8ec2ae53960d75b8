package pack

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/tests/suite"
)

const mebibyte = 1 << 20

// problem is the one model that every judge lays out. It never changes once it is made.
type problem struct {
	*spec.Spec
	// languages is empty if the spec has a mistake there, which is reported when a program is read.
	languages      language.Set
	tests, samples []*test
	modelOf        map[*suite.Test]*test
	handouts       []suite.Given
	// groups are the scored parts, each after those that it needs. A spec without subtasks has one.
	groups []*group
	// untested are the subtasks that have no tests.
	untested []*spec.Subtask

	// These cost time, and not every judge asks for them.
	statements func() ([]*statement.Statement, error)
	shown      func() ([]statement.Sample, error)
	answers    func() (answerSurvey, error)
	attached   func() ([]zipfile.Entry, error)
}

// test is a test with its two files. Without an answer file, the answer is empty.
type test struct {
	*suite.Test
	// Number counts from 1 without the large samples, which are no tests of a package.
	Number        int
	input, answer *zipfile.Content
	// worth is the most points that a checker may state for it.
	worth float64
}

// shown gives the texts that contestants see in place of the test's files.
func (t *test) shown() spec.Shown {
	if t.Entry == nil {
		return spec.Shown{}
	}
	return t.Entry.Shown
}

// shownDifferently lists the samples that have such a text, but for the first few.
func (p *problem) shownDifferently(skipped int) []*test {
	return slices.DeleteFunc(slices.Clone(p.samples[skipped:]), func(t *test) bool { return t.shown() == spec.Shown{} })
}

func newProblem(s *suite.Suite) *problem {
	p := &problem{Spec: s.Spec, modelOf: map[*suite.Test]*test{}, handouts: statement.Handouts(s)}
	p.languages, _ = language.ForSpec(s.Spec)
	for _, built := range s.Tests {
		if built.IsHandout() {
			continue
		}
		t := &test{built, len(p.tests) + 1, content(built.Input), content(built.Output), s.Worth(built)}
		if p.tests, p.modelOf[built] = append(p.tests, t), t; t.Sample {
			p.samples = append(p.samples, t)
		}
	}
	p.formGroups(s.Groups)
	p.statements = sync.OnceValues(func() ([]*statement.Statement, error) { return statement.Load(p.Spec) })
	p.shown = sync.OnceValues(func() ([]statement.Sample, error) { return statement.Samples(s.Tests) })
	p.attached = sync.OnceValues(func() ([]zipfile.Entry, error) { return attachmentsOf(s) })
	p.answers = sync.OnceValues(p.surveyAnswers)
	return p
}

func content(file *suite.File) *zipfile.Content {
	if file == nil {
		return zipfile.Bytes(nil)
	}
	return &zipfile.Content{Weight: file.Size, Fill: func(w io.Writer) error {
		r, err := file.Open()
		if err != nil {
			return err
		}
		_, err = io.Copy(w, io.LimitReader(r, file.Size)) // the limit keeps a small file's buffer small
		return errors.Join(err, r.Close())
	}}
}

// id is the problem's name in lower-case letters and digits, which every judge accepts.
// A name in another script gets a checksum, so that two such problems still differ.
func (p *problem) id() string {
	if strings.ContainsFunc(p.Name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return fmt.Sprintf("p%s%04x", slug(p.Name, "", ""), crc32.ChecksumIEEE([]byte(p.Name))>>16)
	}
	return slug(p.Name, "", "problem")
}

// slug keeps the ASCII letters and digits of a name, with a separator for each gap.
func slug(name, separator, fallback string) string {
	words := regexp.MustCompile(`[a-z0-9]+`).FindAllString(strings.ToLower(name), 8)
	return cmp.Or(strings.Join(words, separator), fallback)
}

// files is the stem of the files that solutions read and write, or empty for standard streams.
func (p *problem) files() string {
	if !p.Kind.ShowsInput() {
		return ""
	}
	return p.Files
}

func (p *problem) milliseconds() int { return roundUp(int64(p.Limits.Time), int64(time.Millisecond)) }

func (p *problem) seconds() float64 { return float64(p.milliseconds()) / 1000 }

func (p *problem) outputMB() int { return roundUp(p.Limits.Output, mebibyte) }

func roundUp(amount, unit int64) int { return int((amount + unit - 1) / unit) }

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// padded writes n with as many digits as most has, and at least two, so that text order is number order.
func padded(n, most int) string {
	return fmt.Sprintf("%0*d", max(2, len(strconv.Itoa(most))), n)
}

package importer

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/setter/setter/internal/tests/testfiles"
)

// The two sides of a test.
const (
	inputSide = iota
	answerSide
)

// largestShown keeps the spec, which holds such texts, well within its own limit.
const largestShown = 256 << 10

// file gives one of the test's files, or nil if the package lacks it.
func (t *test) file(side int) *testfiles.File {
	if t.source == nil {
		return nil
	}
	return []*testfiles.File{t.source.Input, t.source.Answer}[side]
}

// seen gives what contestants see of one side of a sample.
func (t *test) seen(side int) string {
	if t.shown[side] != nil {
		return *t.shown[side]
	}
	if f := t.file(side); f != nil {
		return textOf(f)
	}
	return ""
}

// show has contestants see a text for one side of a sample. In an interactive problem they
// would otherwise see none.
func (p *problem) show(t *test, side int, text string) {
	if t.file(side) == nil || p.interactor != "" || !looksAlike(text, t.seen(side)) {
		t.shown[side] = &text
	}
}

// showFile is show for a file that may be nil. One that is unfit stays unread, and so is reported.
func (p *problem) showFile(t *test, side int, f *testfiles.File) {
	if f == nil || f.Size > largestShown {
		return
	}
	if text, err := f.Text(); err == nil {
		p.show(t, side, text)
		p.markRead(f)
	}
}

// looksAlike ignores the blank space that a reader cannot see.
func looksAlike(a, b string) bool {
	lines := func(text string) []string { return strings.Split(strings.TrimRight(text, " \r\n"), "\n") }
	return slices.EqualFunc(lines(a), lines(b), func(x, y string) bool { return strings.TrimRight(x, " \r") == strings.TrimRight(y, " \r") })
}

func (p *problem) samples() []*test {
	return slices.DeleteFunc(slices.Clone(p.tests), func(t *test) bool { return !t.sample })
}

// content identifies a test by its bytes.
type content [2][sha256.Size]byte

func (t *test) content() (c content, err error) {
	for side := 0; t.sums == nil && side < len(c); side++ {
		if f := t.file(side); f != nil {
			if c[side], err = f.Sum(); err != nil {
				return c, err
			}
		}
	}
	t.sums = cmp.Or(t.sums, &c)
	return *t.sums, nil
}

// mergeCopies makes one test of a sample and the copies by which subtasks demand it, for a judge
// that has each test in one place. With partial scores, any test may have such copies. A copy that
// earns points of its own stays.
func (p *problem) mergeCopies() error {
	originals := p.samples()
	for _, s := range p.subtasks {
		s.tests = slices.Clone(s.tests)
		for k, t := range s.tests {
			if t.sample || t.source == nil || s.points != nil || len(s.tests) < 2 {
				continue
			}
			original, err := findOriginal(t, slices.DeleteFunc(slices.Clone(originals), func(other *test) bool { return slices.Contains(s.tests, other) }))
			if err != nil {
				return err
			}
			if original != nil {
				s.tests[k], p.tests = original, slices.DeleteFunc(p.tests, func(other *test) bool { return other == t })
				p.noteAssumed("tests that only repeat another are left out, and their subtasks list that one")
			}
		}
		if p.partial {
			originals = append(originals, s.tests...)
		}
	}
	return nil
}

// findOriginal gives the first of some tests that has the same files as t, or nil.
func findOriginal(t *test, among []*test) (*test, error) {
	for _, other := range among {
		if other.source == nil || other.source.Input.Size != t.source.Input.Size {
			continue
		}
		ours, err := t.content()
		theirs, otherErr := other.content()
		if err = cmp.Or(err, otherErr); err != nil || ours == theirs {
			return other, err
		}
	}
	return nil, nil
}

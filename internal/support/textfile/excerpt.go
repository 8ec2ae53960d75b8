package textfile

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/setter/setter/internal/support/diag"
)

// reach is how many characters an excerpt shows on each side of its caret.
const reach = 36

// Quote gives an excerpt to each finding that lacks one and whose place is in the window.
func (s *Scanner) Quote(findings []diag.Diagnostic) {
	for i := range findings {
		if found := &findings[i]; found.Excerpt == "" {
			found.Excerpt, found.Caret = s.excerpt(found.Line, found.Column)
		}
	}
}

// QuoteFrom is Quote for places that had left the window: it reads the file again.
func QuoteFrom(r io.Reader, findings []diag.Diagnostic) {
	last := 0
	for _, found := range findings {
		if found.Excerpt == "" {
			last = max(last, found.Line)
		}
	}
	s := newScanner(r, Options{Keep: TrailingSpaces | TrailingBlankLines})
	s.BeforeRefill = func() { s.Quote(findings) }
	unquoted := func(found diag.Diagnostic) bool { return found.Excerpt == "" }
	for s.Line <= last && !s.AtEnd() && slices.ContainsFunc(findings, unquoted) {
		s.SkipRest(fullWindow)
	}
	s.Quote(findings)
}

// excerpt gives a line, shortened around a column, and the column's offset in that. It
// is empty if the window does not hold the place and what follows it.
func (s *Scanner) excerpt(line, column int) (string, int) {
	text, first := s.Text[:s.End], s.head.column
	if line < s.head.line || line > s.Line {
		return "", 0
	}
	if s.dropped == 0 {
		text = bytes.TrimLeft(text, utf8BOM)
	}
	for range line - s.head.line {
		end := bytes.IndexAny(text, "\r\n")
		if end < 0 {
			return "", 0
		}
		text, first = text[end+lineEnding(text[end:]):], 1
	}
	whole := s.drained
	if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
		text, whole = text[:end], true
	}
	from := skipRunes(text, column-first-reach)
	caret := from + skipRunes(text[from:], min(column-first, reach))
	to := caret + skipRunes(text[caret:], reach)
	if column < first || to == len(text) && !whole {
		return "", 0
	}
	before, after := "", ""
	if from > 0 || first > 1 {
		before = "..."
	}
	if to < len(text) {
		after = "..."
	}
	return before + string(text[from:to]) + after, len(before) + caret - from
}

// skipRunes gives the length in bytes of the first count characters.
func skipRunes(text []byte, count int) int {
	at := 0
	for ; count > 0 && at < len(text); count-- {
		_, size := utf8.DecodeRune(text[at:])
		at += size
	}
	return at
}

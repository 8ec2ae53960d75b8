// Package textfile tells how a text file was saved from what it says. It names formatting
// faults such as CRLF or trailing spaces, writes copies without them, and decodes specs
// and statements.
package textfile

import (
	"io"
	"math"
	"unicode/utf8"

	"github.com/setter/setter/internal/support/diag"
)

// DefaultMaxToken is the length in bytes past which a token is refused.
const DefaultMaxToken = 64 << 20

// Options say how to scan one file.
type Options struct {
	// File names the file in findings.
	File string
	// Lenient makes formatting faults warnings.
	Lenient bool
	// Cleaned, if set, receives the text without its formatting faults.
	Cleaned io.Writer
	// MaxToken is the longest token that a Scanner holds; zero means DefaultMaxToken.
	MaxToken int
	// Keep says what is content, not formatting, in text of no known format.
	Keep Keep
}

// Keep is a set of things that look like formatting faults but may be meant.
type Keep uint8

// What can be kept.
const (
	// InnerSpaces are tabs and runs of spaces before a token, as in a picture or a table.
	InnerSpaces Keep = 1 << iota
	// TrailingSpaces are those at the end of a line. Keeping them keeps all spaces.
	TrailingSpaces
	// InnerBlankLines come before some token, as they do between the answers of two cases.
	InnerBlankLines
	// TrailingBlankLines end the file. Keeping them keeps all blank lines.
	TrailingBlankLines
)

// Check names the formatting faults of text whose format is not known, such as an answer:
// the first of each kind. It also writes the cleaned copy if the options ask for one.
// Cleaning changes no token but for the width of its digits, and cleaning twice changes
// nothing more. Its memory does not grow with the file.
func Check(r io.Reader, options Options) ([]diag.Diagnostic, error) {
	s := newScanner(r, options)
	s.SkipRest(math.MaxInt64)
	return s.Faults(), s.Close()
}

// SkipRest steps over the rest of the file, or the lines in about limit bytes of it,
// knowing nothing of its format.
func (s *Scanner) SkipRest(limit int64) {
	keep, start := s.options.Keep, s.Offset()
	// Blank lines are held back until it is known whether a token follows them.
	blanks, firstBlank := 0, 0
	for s.Offset()-start < limit && (s.At > s.Origin || !s.AtEnd()) {
		if s.At == s.Origin && keep&TrailingBlankLines == 0 && !s.lineHasText() {
			if s.AtEnd() {
				break
			}
			if blanks == 0 {
				firstBlank = s.Line
			}
			blanks += s.dropLines(keep&TrailingSpaces == 0)
			continue
		}
		if keep&InnerBlankLines == 0 && blanks > 0 {
			s.noteAt(blankLine, firstBlank, 1)
			blanks = 0
		}
		for ; blanks > 0; blanks-- {
			s.replace(0, "\n")
		}
		for s.Offset()-start < limit && s.nextKept() {
			s.skipPlainWords()
			s.take(s.measure(false, fullWindow))
		}
		if s.AtLineEnd() {
			s.EndLine()
		}
	}
	if blanks > 0 {
		s.noteAt(blankLine, firstBlank, 1)
	}
}

// skipPlainWords steps from the start of a token to the start of the last one that only
// ASCII tokens and single spaces lead to.
func (s *Scanner) skipPlainWords() {
	text := s.Text[:s.End]
	for at := s.At; at+1 < len(text); at++ {
		if text[at] == ' ' && isPlain(text[at+1]) {
			s.At = at + 1
		} else if !isPlain(text[at]) {
			return
		}
	}
}

// lineHasText reports whether the line has anything to keep, and steps to its end if not.
func (s *Scanner) lineHasText() bool {
	if s.options.Keep&(InnerSpaces|TrailingSpaces) == 0 {
		return s.Next()
	}
	return s.keptBlanks() > 0 || s.Next()
}

// nextKept is Next, leaving alone the spaces that the options keep.
func (s *Scanner) nextKept() bool {
	for s.options.Keep&(InnerSpaces|TrailingSpaces) != 0 {
		size := s.keptBlanks()
		if size == 0 {
			break
		}
		s.Origin += size - utf8.RuneCount(s.Text[s.At:s.At+size])
		s.At += size
	}
	return s.Next()
}

// keptBlanks gives the length of the run of spaces ahead, or 0 if it is trailing and not kept.
func (s *Scanner) keptBlanks() int {
	size := 0
	for size < fullWindow {
		s.need(size + utf8.UTFMax)
		rest := s.Text[s.At+size : s.End]
		if blank := blankSize(rest); blank > 0 {
			size += blank
			continue
		}
		ends := len(rest) == 0 || lineEnding(rest) > 0 || rest[0] == 0x1a && s.onlyDOSTail(size)
		if ends && s.options.Keep&TrailingSpaces == 0 {
			return 0
		}
		break
	}
	return size
}

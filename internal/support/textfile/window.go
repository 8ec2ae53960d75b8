package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/setter/setter/internal/support/diag"
)

const (
	// Padding is how many bytes past End may be loaded, so that a word can be read anywhere.
	Padding = 40
	// A window starts small, for tiny files, and grows to a size that stays in the cache.
	firstWindow, fullWindow = 4 << 10, 64 << 10
	// history is how much of the current line survives a refill, to be quoted.
	history   = 256
	sniffSize = 64
)

// Scanner reads text as tokens and lines, noting each formatting fault as it steps over
// it. It holds a window of the file, whose size does not depend on the file's.
//
// A caller may step over faultless ASCII text itself, by moving At, Line and Origin.
type Scanner struct {
	// Text[At:End] is unread. Text[End] is a zero byte, and Padding bytes can be loaded there.
	Text    []byte
	At, End int
	// Line is the current line's number. Origin is the index that its first column would
	// have if every character so far took one byte.
	Line, Origin int
	// BeforeRefill, if set, is called before text that has been read leaves the window.
	BeforeRefill func()

	options  Options
	source   io.Reader
	encoding string
	drained  bool
	err      error
	// dropped counts the bytes that have left the window, which starts at head.
	dropped int64
	head    struct{ line, column int }
	// cleaned has been given everything before Text[copied].
	cleaned *bufio.Writer
	copied  int

	// blankBytes counts the blank lines that were left out.
	blankBytes int64

	seen   uint16
	faults []diag.Diagnostic
	narrow []byte
}

// newScanner starts at the first character, past any byte order mark.
func newScanner(r io.Reader, options Options) *Scanner {
	s := new(Scanner)
	s.Reset(r, options)
	return s
}

// Reset starts on another file, and keeps the memory of the window.
func (s *Scanner) Reset(r io.Reader, options Options) {
	if options.MaxToken <= 0 {
		options.MaxToken = DefaultMaxToken
	}
	*s = Scanner{Text: s.Text, Line: 1, options: options, source: r}
	s.head.line, s.head.column = 1, 1
	size := firstWindow
	if sized, ok := r.(interface{ Len() int }); ok {
		size = min(sized.Len()+sniffSize, fullWindow)
	}
	if len(s.Text) < size+Padding {
		s.Text = make([]byte, size+Padding)
	}
	if options.Cleaned != nil {
		s.cleaned = bufio.NewWriter(options.Cleaned)
	}
	s.need(sniffSize)
	head := s.Text[:min(s.End, sniffSize)]
	if wide, ok := sniff(head, len(head)/4+1); ok {
		s.encoding = wide.name
		s.note(wideText, 1)
		rest := io.Reader(bytes.NewReader(bytes.Clone(s.Text[:s.End])))
		if !s.drained {
			rest = io.MultiReader(rest, r)
		}
		s.source, s.End, s.drained = transform.NewReader(rest, wide.encoding.NewDecoder()), 0, false
	}
	for s.need(len(utf8BOM)) && string(s.Text[s.At:s.At+len(utf8BOM)]) == utf8BOM {
		s.note(bom, 1)
		s.replace(len(utf8BOM), "")
		s.Origin = s.At
	}
}

// Column is the column of the next character.
func (s *Scanner) Column() int { return s.At - s.Origin + 1 }

// Offset is the number of bytes of text stepped over.
func (s *Scanner) Offset() int64 { return s.dropped + int64(s.At) }

// HasMoved reports whether any text has left the window.
func (s *Scanner) HasMoved() bool { return s.dropped > 0 }

// need reports whether size unread bytes are in the window, reading more if it must.
func (s *Scanner) need(size int) bool { return s.End-s.At >= size || s.refill(size) }

func (s *Scanner) refill(size int) bool {
	for idle := 0; s.End-s.At < size && !s.drained; {
		if s.End == len(s.Text)-Padding {
			s.slide()
		}
		n, err := s.source.Read(s.Text[s.End : len(s.Text)-Padding])
		s.End += n
		s.Text[s.End] = 0
		if idle++; n > 0 {
			idle = 0
		} else if err == nil && idle > 100 {
			err = io.ErrNoProgress
		}
		s.drained = err != nil
		if err != nil && !errors.Is(err, io.EOF) {
			s.err = err
		}
	}
	return s.End-s.At >= size
}

// slide makes room in a full window, keeping the unread text and a little before it.
func (s *Scanner) slide() {
	if s.BeforeRefill != nil {
		s.BeforeRefill()
	}
	s.Quote(s.faults)
	s.replace(0, "")
	cut := max(s.At-history, 0)
	cut += bytes.LastIndexAny(s.Text[cut:s.At], "\r\n") + 1
	for cut < s.At && (!utf8.RuneStart(s.Text[cut]) || s.At == s.Origin) {
		cut++
	}
	s.head.line, s.head.column = s.Line, max(s.Column()-utf8.RuneCount(s.Text[cut:s.At]), 1)
	kept := s.Text[cut:s.End]
	if size := len(s.Text) - Padding; size < fullWindow {
		s.Text = make([]byte, fullWindow+len(kept)+Padding)
	} else if len(kept) > size/2 {
		s.Text = make([]byte, max(min(2*size, s.options.MaxToken), len(kept)+fullWindow)+Padding)
	}
	s.End = copy(s.Text, kept)
	s.At, s.Origin, s.copied, s.dropped = s.At-cut, s.Origin-cut, s.copied-cut, s.dropped+int64(cut)
}

// replace steps over size bytes, for which the cleaned copy gets other text.
func (s *Scanner) replace(size int, with string) {
	if s.cleaned != nil {
		// The writer keeps its first error for Close.
		_, _ = s.cleaned.Write(s.Text[s.copied:s.At])
		_, _ = s.cleaned.WriteString(with)
	}
	s.At += size
	s.copied = s.At
}

// Close finishes the cleaned copy, and gives the first error of reading or writing.
func (s *Scanner) Close() error {
	if s.err != nil || s.cleaned == nil {
		return s.err
	}
	s.replace(0, "")
	return s.cleaned.Flush()
}

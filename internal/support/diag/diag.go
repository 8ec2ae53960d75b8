// Package diag holds diagnostics as data, and the errors that carry them.
package diag

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Level says how much a diagnostic matters.
type Level string

// The levels, mildest first.
const (
	Note    Level = "note"
	Warning Level = "warning"
	Error   Level = "error"
)

// Pos is a place in a file. Line and Column count from 1; zero means unknown.
type Pos struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// String gives "file:line:column", without the parts that are unknown.
func (p Pos) String() string {
	var parts []string
	if p.File != "" {
		parts = append(parts, p.File)
	}
	if p.Line > 0 {
		parts = append(parts, strconv.Itoa(p.Line))
		if p.Column > 0 {
			parts = append(parts, strconv.Itoa(p.Column))
		}
	}
	return strings.Join(parts, ":")
}

// Diagnostic is one thing to tell the user. Its text is raw: whoever shows it escapes it.
type Diagnostic struct {
	Level Level `json:"level"`
	// Code is a stable lower-case name for scripts, such as "out-of-range".
	Code string `json:"code"`
	Pos
	Message string `json:"message"`
	// Hint says what to do about it.
	Hint string `json:"hint,omitempty"`
	// Excerpt is the offending line, perhaps shortened, and Caret the byte offset in it to point at.
	Excerpt string `json:"-"`
	Caret   int    `json:"-"`
	// Detail is further text of several lines, such as a compiler's output.
	Detail string `json:"detail,omitempty"`
}

// String gives "file:line:column: message".
func (d Diagnostic) String() string {
	if at := d.Pos.String(); at != "" {
		return at + ": " + d.Message
	}
	return d.Message
}

// HasError reports whether any diagnostic is at level Error.
func HasError(list []Diagnostic) bool { return Count(list, Error) > 0 }

// Count gives the number of diagnostics at a level.
func Count(list []Diagnostic, level Level) (n int) {
	for _, d := range list {
		if d.Level == level {
			n++
		}
	}
	return n
}

// Blame says whose fault a failure is. Its value is the exit code.
type Blame int

// Bad data, a bad request and a broken machine are three different failures.
const (
	// Data means that a check failed: an invalid test, a corrupt archive, a reference that crashes.
	Data Blame = 1
	// Request means that the command line or the spec is wrong, or that a named path cannot be read.
	Request Blame = 2
	// Machine means no compiler, a full disk, or a bug in this tool.
	Machine Blame = 3
)

// Failure is an error made of one or more diagnostics.
type Failure struct {
	Blame       Blame
	Diagnostics []Diagnostic
}

// Fail makes a failure of one diagnostic.
func Fail(blame Blame, code string, at Pos, format string, args ...any) *Failure {
	return &Failure{blame, []Diagnostic{{Level: Error, Code: code, Pos: at, Message: fmt.Sprintf(format, args...)}}}
}

// Hint sets the hint of the first diagnostic.
func (f *Failure) Hint(format string, args ...any) *Failure {
	f.Diagnostics[0].Hint = fmt.Sprintf(format, args...)
	return f
}

// Detail sets the detail of the first diagnostic.
func (f *Failure) Detail(text string) *Failure {
	f.Diagnostics[0].Detail = text
	return f
}

func (f *Failure) Error() string {
	lines := make([]string, len(f.Diagnostics))
	for i, d := range f.Diagnostics {
		lines[i] = d.String()
		if d.Hint != "" {
			lines[i] += " (" + d.Hint + ")"
		}
	}
	return strings.Join(lines, "\n")
}

// From gives the failure inside err. Any other error is blamed on the machine.
func From(err error) *Failure {
	if f, ok := errors.AsType[*Failure](err); ok {
		return f
	}
	return Fail(Machine, "machine", Pos{}, "%v", err)
}

// CannotRead blames a file that cannot be read on whoever named it.
func CannotRead(at Pos, err error) *Failure {
	// Windows has no such file names at all, and says so.
	if strings.ContainsAny(at.File, "*?") && (errors.Is(err, fs.ErrNotExist) || runtime.GOOS == "windows") {
		return Fail(Request, "cannot-read", at, "cannot read: no file matches this pattern")
	}
	return Fail(Request, "cannot-read", at, "cannot read: %v", Cause(err))
}

// Cause strips the operation and the path from a file error, leaving such as "permission denied".
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}

// Merge sorts diagnostics, and says once what is said of many files.
func Merge(list []Diagnostic) []Diagnostic {
	const most = 3
	slices.SortFunc(list, func(a, b Diagnostic) int {
		return strings.Compare(a.Message+string(a.Level)+a.File, b.Message+string(b.Level)+b.File)
	})
	var merged []Diagnostic
	for len(list) > 0 {
		n := 1
		for n < len(list) && list[n].Message == list[0].Message && list[n].Level == list[0].Level {
			n++
		}
		if n <= most {
			merged = append(merged, list[:n]...)
		} else {
			first := list[0]
			first.Message += fmt.Sprintf(" (likewise %d others)", n-1)
			for _, other := range list[1:n] {
				first.Detail += other.File + "\n"
			}
			merged = append(merged, first)
		}
		list = list[n:]
	}
	return merged
}

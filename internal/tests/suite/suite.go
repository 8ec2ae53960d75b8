// Package suite builds a problem's tests, and says how they are scored.
package suite

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// Suite is a problem's validated tests.
type Suite struct {
	Spec *spec.Spec
	// Tests are in order of number. Samples come first, or last if contestants hand in outputs.
	Tests []*Test
	// Groups has one group for each subtask, in the spec's order. A spec without subtasks
	// has one implied group, which scores 100 points by test.
	Groups []*Group
	// Warnings are what the setter should know about the tests.
	Warnings []diag.Diagnostic

	// Default means that the tests include a default set.
	Default bool

	release func() error
}

// Test is one input with its answer.
type Test struct {
	Name string
	// Number counts from 1. Stem is the test's file name without its ending, such as "07".
	Number int
	Stem   string
	Sample bool
	// Default marks a test of the default set.
	Default bool
	// Entry is the item of the spec's tests that made it, and nil in someone else's set.
	Entry *spec.Test
	// Shape is the shape of a generated test, as the setter would write it.
	Shape string

	// Satisfies lists the spec's subtasks whose constraints the input meets.
	Satisfies []*spec.Subtask
	// Subtasks lists the spec's subtasks that the test counts towards.
	Subtasks []*spec.Subtask
	// Home is where a package lists the test. It is nil if the spec has no subtasks, or if
	// the test belongs to none.
	Home *spec.Subtask

	// Invalid marks an input in someone else's set that breaks the spec.
	Invalid bool
	Sizes   []Size
	// Answer is the start of the answer file, on one line, for tables.
	Answer string
	// Input and Output are the input and answer files. Output is nil if the spec has no
	// reference and no answer came with the input.
	Input, Output *File
}

// Size is the value of a size in a test, or its largest value if it is repeated.
type Size struct {
	Name  string `json:"name"`
	Value int64  `json:"value"`
}

// File is an input or an answer.
type File struct {
	// Path is where the file is on disk, for as long as the suite is open.
	Path   string
	Size   int64
	SHA256 string
}

func newFile(content []byte) *File {
	sum := sha256.Sum256(content)
	return &File{Size: int64(len(content)), SHA256: hex.EncodeToString(sum[:])}
}

// Open opens the file for reading.
func (f *File) Open() (io.ReadCloser, error) { return os.Open(f.Path) }

// Bytes reads the whole file.
func (f *File) Bytes() ([]byte, error) { return os.ReadFile(f.Path) }

// Close lets other runs replace the suite's files, or removes them if they were temporary.
func (s *Suite) Close() error { return s.release() }

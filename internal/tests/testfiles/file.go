package testfiles

import (
	"bytes"
	"io"
	"os"

	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/scratch"
)

// File is one file of a set. Different goroutines may open it at once.
type File struct {
	// Name is its path in the set: relative, with forward slashes, never climbing out.
	Name string
	// Path names it in messages, such as "tests.zip/data/3.in".
	Path string
	// Disk is where it lies, if it is a file of its own.
	Disk string
	// Size is in bytes. It is -1 for a stream, which can be opened only once.
	Size int64

	open func() (io.ReadCloser, error)
	link bool
}

// Open starts reading the file. A file on disk comes as an *os.File.
func (f *File) Open() (io.ReadCloser, error) {
	if f.open != nil {
		return f.open()
	}
	file, err := os.Open(f.Disk)
	if err != nil {
		return nil, unreadable(f.Path, err)
	}
	return file, nil
}

// Read gives the whole file.
func (f *File) Read() ([]byte, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close() //nolint:errcheck // Nothing was written.
	// An archive can claim any size, so only so much is reserved on its word.
	const trusted = 64 << 20
	content := bytes.NewBuffer(make([]byte, 0, min(max(f.Size, 0), trusted)+bytes.MinRead))
	_, err = content.ReadFrom(r)
	return content.Bytes(), err
}

// emptyAnswer stands for the answer of a test that its package says needs none.
func emptyAnswer(t *Test) *File {
	f := NewFile(stem(t.Input.Name)+".out", nil)
	f.Path = stem(t.Input.Path) + ".out"
	return f
}

// NewFile gives a file that is in no set, and only in memory.
func NewFile(name string, content []byte) *File {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }
	return &File{Name: name, Path: name, Size: int64(len(content)), open: open}
}

// spool is a temporary file that gives random access to what arrived as a stream.
type spool struct {
	file *os.File
	size int64
}

func (s *Set) newSpool() (*spool, error) {
	file, err := scratch.File(os.TempDir())
	if err != nil {
		return nil, noRoom(err)
	}
	sp := &spool{file: file}
	s.closers = append(s.closers, file)
	return sp, nil
}

func (sp *spool) Write(p []byte) (int, error) {
	n, err := sp.file.Write(p)
	sp.size += int64(n)
	if err != nil {
		return n, noRoom(err)
	}
	return n, nil
}

// add stores a stream, and returns its size and a way to read it back.
func (sp *spool) add(r io.Reader) (int64, func() (io.ReadCloser, error), error) {
	start := sp.size
	size, err := io.Copy(sp, r)
	return size, func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(sp.file, start, size)), nil }, err
}

func noRoom(err error) error {
	return diag.Fail(diag.Machine, "machine", diag.Pos{}, "cannot unpack the archive to a temporary file: %v", err)
}

package zipfile

import (
	"cmp"
	"context"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/support/scratch"
)

const (
	// level is the deflate level. See BenchmarkLevels for what the others cost and save.
	level = 1
	// memoryBudget is how much compressed data a store holds before it turns to its scratch file.
	memoryBudget = 16 << 20
	chunkSize    = 256 << 10
)

// Store keeps compressed contents for the zips of one problem, which are written one at a time.
type Store struct {
	dir    string
	budget int64
	done   map[*Content]*deflated
	coders sync.Pool

	mu      sync.Mutex
	scratch *os.File
	end     int64
}

// NewStore gives a store that makes its scratch file, if it needs one, in dir.
func NewStore(dir string) *Store {
	return &Store{dir: dir, budget: memoryBudget, done: map[*Content]*deflated{}}
}

// Close removes the scratch file.
func (s *Store) Close() {
	if s.scratch != nil {
		_ = s.scratch.Close() // Nothing in it is needed any more.
	}
}

// deflated is a compressed content.
type deflated struct {
	chunks       []chunk
	crc          uint32
	size, zipped int64
}

// chunk is compressed bytes, in memory or in the scratch file.
type chunk struct {
	data   []byte
	stored *io.SectionReader
}

func (d *deflated) writeTo(w io.Writer) error {
	for _, c := range d.chunks {
		var err error
		if c.stored != nil {
			_, err = io.Copy(w, io.NewSectionReader(c.stored.Outer()))
		} else {
			_, err = w.Write(c.data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) compressAll(ctx context.Context, workers *pool.Pool, entries []Entry) error {
	var todo []*Content
	for _, entry := range entries {
		if _, seen := s.done[entry.Content]; !seen && entry.Content != nil {
			s.done[entry.Content], todo = &deflated{}, append(todo, entry.Content)
		}
	}
	slices.SortStableFunc(todo, func(a, b *Content) int { return cmp.Compare(b.Weight, a.Weight) })
	err := workers.Each(ctx, len(todo), func(i int) error { return s.compress(ctx, todo[i], s.done[todo[i]]) })
	if err != nil {
		for _, content := range todo {
			delete(s.done, content)
		}
	}
	return err
}

// coder is a compressor and its output buffer, both too costly to make for each file.
type coder struct {
	flate   *flate.Writer
	pending []byte
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func (s *Store) compress(ctx context.Context, content *Content, into *deflated) error {
	c, _ := s.coders.Get().(*coder)
	if c == nil {
		c = &coder{}
		c.flate, _ = flate.NewWriter(nil, level) // the level is a valid one
	}
	defer s.coders.Put(c)
	c.pending = c.pending[:0]
	flush := func() error {
		kept, err := s.keep(c.pending)
		into.chunks, into.zipped = append(into.chunks, kept), into.zipped+int64(len(c.pending))
		c.pending = c.pending[:0]
		return err
	}
	c.flate.Reset(writerFunc(func(p []byte) (int, error) {
		if c.pending = append(c.pending, p...); len(c.pending) < chunkSize {
			return len(p), nil
		}
		return len(p), cmp.Or(ctx.Err(), flush())
	}))
	err := content.Fill(writerFunc(func(p []byte) (int, error) {
		into.crc, into.size = crc32.Update(into.crc, crc32.IEEETable, p), into.size+int64(len(p))
		return c.flate.Write(p)
	}))
	if err == nil {
		err = c.flate.Close()
	}
	if err != nil {
		return err
	}
	return flush()
}

// keep copies data to memory while the budget lasts, and then to the scratch file.
func (s *Store) keep(data []byte) (chunk, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	size := int64(len(data))
	if size <= s.budget {
		s.budget -= size
		return chunk{data: slices.Clone(data)}, nil
	}
	if s.scratch == nil {
		var err error
		if s.scratch, err = scratch.File(s.dir); err != nil {
			return chunk{}, atomicfile.Failed(s.dir, err)
		}
	}
	_, err := s.scratch.WriteAt(data, s.end)
	s.end += size
	return chunk{stored: io.NewSectionReader(s.scratch, s.end-size, size)}, atomicfile.Failed(s.dir, err)
}

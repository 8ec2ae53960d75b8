package handout

import (
	"context"
	"os"
	"path"
	"path/filepath"

	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/suite"
)

// Handout gathers what the contestants of some problems get. The zero value is ready.
type Handout struct {
	secrets Secrets
	specs   []*spec.Spec
	files   [][]File
}

// Add adds a problem. The suite may be closed afterwards.
func (h *Handout) Add(tests *suite.Suite) error {
	files, err := h.secrets.Tests(tests)
	h.specs, h.files = append(h.specs, tests.Spec), append(h.files, files)
	return err
}

// Write writes a zip with a folder for each problem, below some files and the contest's own
// attachments. It gives the names in it, and its size.
func (h *Handout) Write(ctx context.Context, workers *pool.Pool, zip string, contest *spec.Spec, top ...File) (names []string, size int64, err error) {
	var entries []zipfile.Entry
	add := func(folder string, files []File, s *spec.Spec) error {
		files, err := h.secrets.Attach(files, s)
		for _, file := range files {
			names = append(names, path.Join(folder, file.Name))
			entries = append(entries, zipfile.Entry{Name: names[len(names)-1], Content: zipfile.Bytes(file.Data)})
		}
		return err
	}
	if err := add("", top, contest); err != nil {
		return nil, 0, err
	}
	for i, s := range h.specs {
		before := len(entries)
		if err := add(s.Name, h.files[i], s); err != nil {
			return nil, 0, err
		}
		if len(entries) == before { // Contestants still work in the folder.
			entries = append(entries, zipfile.Entry{Name: s.Name + "/"})
		}
	}
	if err := os.MkdirAll(filepath.Dir(zip), 0o777); err != nil {
		return nil, 0, atomicfile.Failed(zip, err)
	}
	store := zipfile.NewStore(filepath.Dir(zip))
	defer store.Close()
	sizes, err := store.Write(ctx, workers, zip, entries)
	return names, sizes.Zipped, err
}

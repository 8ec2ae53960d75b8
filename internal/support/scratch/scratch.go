// Package scratch makes temporary folders and files that do not outlast the tool, even if it is killed.
package scratch

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

const prefix, lockName = "setter-", ".lock"

// Folder is a temporary folder. Its owner holds a lock in it, by which a later run can tell that it is still in use.
type Folder struct {
	Dir  string
	lock *flock.Flock
}

var sweepOnce sync.Once

// New makes a folder. The first call also removes those that killed runs left behind.
func New() (*Folder, error) {
	base, err := filepath.Abs(os.TempDir())
	if err == nil {
		base, err = filepath.EvalSymlinks(base) // as the system names a program's working folder
	}
	if err != nil {
		return nil, err
	}
	base = legibleToTools(base)
	sweepOnce.Do(func() { sweep(base) })
	dir, err := os.MkdirTemp(base, prefix)
	if err != nil {
		return nil, err
	}
	f := &Folder{dir, flock.New(filepath.Join(dir, lockName))}
	// Without a lock there is no mark, and the folder is never swept.
	if held, _ := f.lock.TryLock(); held {
		_ = os.WriteFile(mark(dir), nil, 0o600)
	}
	return f, nil
}

// mark names this machine, since one that shares the disk may not see our locks.
func mark(dir string) string {
	host, _ := os.Hostname()
	return filepath.Join(dir, ".scratch-"+url.QueryEscape(host))
}

func sweep(base string) {
	entries, _ := os.ReadDir(base) // What cannot be swept now is left to a later run.
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		dir := filepath.Join(base, entry.Name())
		if _, err := os.Lstat(mark(dir)); err != nil {
			continue
		}
		left := &Folder{dir, flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_RDONLY))}
		if free, _ := left.lock.TryLock(); free {
			_ = left.Remove()
		}
	}
}

// Remove removes the folder and all in it.
func (f *Folder) Remove() error {
	// The mark goes last, so that a later run takes whatever is still in use now.
	entries, _ := os.ReadDir(f.Dir)
	var err error
	for _, entry := range entries {
		if path := filepath.Join(f.Dir, entry.Name()); path != mark(f.Dir) && path != f.lock.Path() {
			err = errors.Join(err, RemoveTree(path))
		}
	}
	if err = errors.Join(err, f.lock.Unlock()); err != nil {
		return err
	}
	return RemoveTree(f.Dir)
}

// RemoveTree also removes folders whose permissions a program took away, and waits a little for a virus scanner.
func RemoveTree(root string) error {
	if os.RemoveAll(root) == nil {
		return nil
	}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // The removal below reports what is left.
		}
		return nil
	})
	return robustio.RemoveAll(root)
}

// File makes a file in a folder. It is gone once it is closed, however that happens.
func File(dir string) (*os.File, error) {
	return createUnnamed(filepath.Join(dir, "."+prefix+rand.Text()[:10]+".partial"))
}

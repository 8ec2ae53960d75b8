package cache

import (
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/rogpeppe/go-internal/robustio"
)

const (
	entriesFolder = "entries"
	// The ledger has one byte for each block in use. Appending is atomic, so every process can
	// charge to it without a lock, and its length says when to trim without a walk.
	ledgerFile = "ledger"
	lockFile   = "lock"
	blockSize  = 4096
)

// Usage describes what a cache holds.
type Usage struct {
	Dir     string `json:"dir"`
	Entries int    `json:"entries"`
	Bytes   int64  `json:"bytes"`
	Limit   int64  `json:"limit"`
}

type entry struct {
	path string
	size int64
	used time.Time
}

// Usage measures the cache.
func (c *Cache) Usage() (Usage, error) {
	entries, err := c.list()
	return c.usageOf(entries), err
}

// Clean removes every entry, and nothing else that is in the folder. It says what it removed.
func (c *Cache) Clean() (Usage, error) {
	entries, err := c.list()
	if err != nil {
		return Usage{}, err
	}
	for _, e := range append(entries, entry{path: filepath.Join(c.dir, entriesFolder, ledgerFile)}) {
		if err := robustio.RemoveAll(e.path); err != nil {
			return Usage{}, err
		}
	}
	return c.usageOf(entries), nil
}

func (c *Cache) usageOf(entries []entry) Usage {
	usage := Usage{Dir: c.dir, Entries: len(entries), Limit: c.limit}
	for _, e := range entries {
		usage.Bytes += e.size
	}
	return usage
}

// list finds the entries, and the temporary files of those being written or abandoned.
func (c *Cache) list() ([]entry, error) {
	var entries []entry
	err := filepath.WalkDir(filepath.Join(c.dir, entriesFolder), func(path string, file fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil {
			return err
		}
		name, _, _ := strings.Cut(file.Name(), ".")
		if key, err := hex.DecodeString(name); err == nil && len(key) == len(Key{}) && file.Type().IsRegular() {
			if info, err := file.Info(); err == nil {
				entries = append(entries, entry{path, info.Size(), info.ModTime()})
			}
		}
		return nil
	})
	return entries, err
}

func blocks(size int64) int64 { return (size + blockSize - 1) / blockSize }

// charge records an entry that is about to be written, and makes room for it.
func (c *Cache) charge(size int64) {
	path := filepath.Join(c.dir, entriesFolder, ledgerFile)
	ledger, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	_, _ = ledger.Write(make([]byte, blocks(size))) // A full disk fails the entry too.
	info, err := ledger.Stat()
	if ledger.Close() != nil || err != nil || info.Size()*blockSize <= c.limit {
		return
	}
	lock := flock.New(filepath.Join(c.dir, entriesFolder, lockFile))
	if held, _ := lock.TryLock(); !held {
		return // Another process is trimming.
	}
	kept := c.trim(c.limit*3/4/blockSize - blocks(size))
	_ = os.Truncate(path, kept+blocks(size)) // If this fails, the next write trims again.
	_ = lock.Unlock()
}

// trim removes the entries that were used longest ago until at most room blocks are left, and
// gives the number left.
func (c *Cache) trim(room int64) int64 {
	entries, _ := c.list() // What could be listed is trimmed.
	slices.SortFunc(entries, func(a, b entry) int { return a.used.Compare(b.used) })
	var total int64
	for _, e := range entries {
		total += blocks(e.size)
	}
	for _, e := range entries {
		if total > room && e.size > 0 && os.Remove(e.path) == nil {
			total -= blocks(e.size)
		}
	}
	return total
}

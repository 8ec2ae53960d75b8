package suite

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"

	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/scratch"
)

// What a problem's output folder holds. The hidden names are the build's own.
const (
	testsFolder  = "tests"
	manifestName = "manifest.json"

	lockName = ".lock"
	// stagingFolder holds the tests being made, and nothing else.
	stagingFolder = ".building"
	// nextManifest waits to become the manifest.
	nextManifest = ".building.json"
	// replacedFolder holds the earlier tests, and anything of the user's among them, until it is swept.
	replacedFolder = ".replaced"
	// ledgerName lists the files that builds wrote, while the manifest cannot be relied on for that.
	ledgerName = ".written"
)

// output is a problem's output folder, held by one run at a time.
//
// Whenever manifest.json exists, tests/ holds exactly what it describes. Whenever tests/
// exists, it is one whole build. A run that is killed leaves only hidden names, which the
// next one clears up.
type output struct {
	dir string
	// Either the lock is held, or the folder is a temporary one.
	lock      *flock.Flock
	temporary *scratch.Folder
}

func openOutput(ctx context.Context, dir string, waiting func()) (*output, error) {
	if dir == "" {
		temp, err := scratch.New()
		if err != nil {
			return nil, atomicfile.Failed(os.TempDir(), err)
		}
		o := &output{dir: temp.Dir, temporary: temp}
		return o, o.stage()
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, atomicfile.Failed(dir, err)
	}
	o := &output{dir: dir, lock: flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))}
	held, err := o.lock.TryLock()
	if err == nil && !held {
		if waiting != nil {
			waiting()
		}
		_, err = o.lock.TryLockContext(ctx, 20*time.Millisecond)
	}
	if err != nil {
		return nil, atomicfile.Failed(dir, err)
	}
	atomicfile.RemovePartials(dir)
	if err := o.sweep(o.written()); err != nil {
		return o, err
	}
	return o, o.stage()
}

func (o *output) path(names ...string) string {
	return filepath.Join(append([]string{o.dir}, names...)...)
}

func (o *output) stage() error {
	if err := o.unstage(); err != nil {
		return err
	}
	return atomicfile.Failed(o.dir, os.Mkdir(o.path(stagingFolder), 0o777))
}

func (o *output) unstage() error {
	return atomicfile.Failed(o.dir, errors.Join(robustio.RemoveAll(o.path(stagingFolder)), robustio.RemoveAll(o.path(nextManifest))))
}

func (o *output) close() error {
	if o.temporary != nil {
		return o.temporary.Remove()
	}
	return errors.Join(o.unstage(), o.lock.Unlock())
}

// write stages one file.
func (o *output) write(f *File, name string, content []byte) error {
	f.Path = o.path(stagingFolder, name)
	return atomicfile.Failed(o.path(testsFolder, name), os.WriteFile(f.Path, content, 0o666))
}

func (t *Test) files() []*File {
	if t.Output == nil {
		return []*File{t.Input}
	}
	return []*File{t.Input, t.Output}
}

// discard removes a staged test.
func (o *output) discard(t *Test) error {
	for _, f := range t.files() {
		if err := robustio.RemoveAll(f.Path); err != nil {
			return atomicfile.Failed(f.Path, err)
		}
	}
	return nil
}

// renumber moves a staged test to its new stem, which must be free.
func (o *output) renumber(t *Test) error {
	for _, f := range t.files() {
		old := f.Path
		f.Path = o.path(stagingFolder, t.Stem+filepath.Ext(old))
		if err := robustio.Rename(old, f.Path); err != nil {
			return atomicfile.Failed(f.Path, err)
		}
	}
	return nil
}

// written gives the names in tests/ that earlier builds wrote.
func (o *output) written() map[string]bool {
	names := map[string]bool{}
	ledger, _ := os.ReadFile(o.path(ledgerName)) // there is none unless a run was killed
	for name := range strings.FieldsSeq(string(ledger)) {
		names[name] = true
	}
	if m, err := ReadManifest(o.dir); err == nil {
		for _, f := range m.files() {
			names[path.Base(f.Path)] = true
		}
	}
	return names
}

// ReadManifest reads the manifest in a problem's output folder.
func ReadManifest(dir string) (*Manifest, error) {
	text, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil {
		return nil, err
	}
	m := &Manifest{}
	if err = json.Unmarshal(text, m); err == nil && (m.Format == 0 || m.Tests == nil) {
		err = errors.New("not a manifest")
	}
	return m, err
}

// commit replaces the earlier tests with the staged ones. All that needs room on the disk is
// written first, so that the switch itself is only renames.
func (o *output) commit(s *Suite) error {
	m, ours := s.Manifest(), o.written()
	if err := o.checkWay(m, ours); err != nil {
		return err
	}
	text, err := indentedJSON(m)
	if err != nil {
		return err
	}
	if err := os.WriteFile(o.path(nextManifest), text, 0o666); err != nil {
		return atomicfile.Failed(o.path(manifestName), err)
	}
	for _, f := range m.files() {
		ours[path.Base(f.Path)] = true
	}
	if err := atomicfile.WriteFile(o.path(ledgerName), []byte(strings.Join(slices.Sorted(maps.Keys(ours)), "\n"))); err != nil {
		return err
	}
	if err := o.swap(text); err != nil {
		return err
	}
	for _, t := range s.Tests {
		for _, f := range t.files() {
			f.Path = o.path(testsFolder, filepath.Base(f.Path))
		}
	}
	if err := o.sweep(ours); err != nil {
		return err
	}
	return atomicfile.Failed(o.dir, os.Remove(o.path(ledgerName)))
}

// swap withdraws a manifest that is about to be untrue, and then switches tests and manifest.
func (o *output) swap(text []byte) error {
	manifest := o.path(manifestName)
	old, err := os.ReadFile(manifest)
	withdrawn := err == nil && !slices.Equal(old, text)
	if withdrawn {
		if err := robustio.RemoveAll(manifest); err != nil {
			return atomicfile.Failed(manifest, err)
		}
	}
	if err := atomicfile.ReplaceDir(o.path(stagingFolder), o.path(testsFolder), o.path(replacedFolder)); err != nil {
		if withdrawn {
			_ = atomicfile.WriteFile(manifest, old) // the failure to replace is the one to report
		}
		return err
	}
	return atomicfile.Failed(manifest, robustio.Rename(o.path(nextManifest), manifest))
}

// checkWay refuses to overwrite anything that no build wrote, unless that changes no byte.
func (o *output) checkWay(m *Manifest, ours map[string]bool) error {
	inTheWay := func(path, what string) error {
		return diag.Fail(diag.Request, "in-the-way", diag.Pos{File: path}, "%s, so the build will not replace it", what).
			Hint("move it away, or choose another folder with --out")
	}
	if _, err := ReadManifest(o.dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return inTheWay(o.path(manifestName), "this is not a manifest that a build wrote")
	}
	if info, err := os.Lstat(o.path(testsFolder)); err != nil {
		return nil
	} else if !info.IsDir() {
		return inTheWay(o.path(testsFolder), "this is not a plain folder")
	}
	for _, f := range m.files() {
		name := path.Base(f.Path)
		if ours[name] {
			continue
		}
		content, err := os.ReadFile(o.path(testsFolder, name))
		if !errors.Is(err, fs.ErrNotExist) && (err != nil || newFile(content).SHA256 != f.SHA256) {
			return inTheWay(o.path(testsFolder, name), "no earlier build wrote this file")
		}
	}
	return nil
}

// sweep empties the replaced folder: what builds wrote is removed, and the rest goes back to tests/.
func (o *output) sweep(ours map[string]bool) error {
	replaced := o.path(replacedFolder)
	entries, err := os.ReadDir(replaced)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if _, err := os.Lstat(o.path(testsFolder)); errors.Is(err, fs.ErrNotExist) {
		// A run was killed between two renames.
		return atomicfile.Failed(replaced, robustio.Rename(replaced, o.path(testsFolder)))
	}
	for _, entry := range entries {
		from, to := o.path(replacedFolder, entry.Name()), o.path(testsFolder, entry.Name())
		if ours[entry.Name()] && !entry.IsDir() {
			err = errors.Join(err, robustio.RemoveAll(from))
			continue
		}
		for _, taken := os.Lstat(to); taken == nil; _, taken = os.Lstat(to) {
			to += ".kept"
		}
		err = errors.Join(err, robustio.Rename(from, to))
	}
	if err == nil {
		err = os.Remove(replaced)
	}
	return atomicfile.Failed(replaced, err)
}

// Contents reads the test's input, and its answer if it has one.
func (t *Test) Contents() (input, output []byte, err error) {
	if input, err = t.Input.Bytes(); err == nil && t.Output != nil {
		output, err = t.Output.Bytes()
	}
	return input, output, err
}

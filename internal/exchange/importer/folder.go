package importer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/testfiles"

	"github.com/rogpeppe/go-internal/robustio"
)

const testsFolder = "tests"

// stem is where test k goes, without its ending.
func (p *problem) stem(k int) string {
	return fmt.Sprintf("%s/%0*d", testsFolder, max(len(strconv.Itoa(len(p.tests))), 2), k+1)
}

// requireVacant refuses a folder that already has one of the names.
func requireVacant(dir string, names ...string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return diag.Fail(diag.Request, "exists", diag.Pos{File: dir}, "is a file, want a folder for the new spec").Hint("the form is: setter import PATH DIR")
	}
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return diag.Fail(diag.Request, "exists", diag.Pos{File: filepath.Join(dir, name)}, "already exists, and import replaces nothing").Hint("name a new folder")
		}
	}
	return nil
}

// write fills a hidden folder inside dir, and moves its contents out with the spec last, so
// that an import cut short never looks finished.
func (p *problem) write(ctx context.Context, dir string, copier *testCopier, specText string) (s *spec.Spec, err error) {
	if _, missing := os.Stat(dir); errors.Is(missing, fs.ErrNotExist) {
		defer func() {
			if err != nil {
				_ = os.Remove(dir) // It goes only if it is empty again.
			}
		}()
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, atomicfile.Failed(dir, err)
	}
	stage, err := os.MkdirTemp(dir, ".import-")
	if err != nil {
		return nil, atomicfile.Failed(dir, err)
	}
	defer os.RemoveAll(stage) //nolint:errcheck // A hidden folder left behind harms nothing.
	out := staging{stage, dir}
	if err := copier.copyAll(ctx, out); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(p.copies)) {
		edit := func(text []byte) ([]byte, error) {
			if text = p.withConstants(text); strings.HasPrefix(name, "statement.") {
				text = p.convertStatement(text)
			}
			return text, nil
		}
		if err := out.copy(name, p.copies[name], edit); err != nil {
			return nil, err
		}
	}
	if err := out.put(spec.FileName, strings.NewReader(specText)); err != nil {
		return nil, err
	}
	if s, err = spec.Load(filepath.Join(stage, spec.FileName)); err != nil {
		return nil, diag.Fail(diag.Data, "bad-package", diag.Pos{File: p.set.Path}, "cannot be stated as a spec: %s", diag.From(err).Diagnostics[0].Message)
	}
	if err := p.setAsideUnfitStatements(s); err != nil {
		return nil, err
	}
	if err := out.moveOut(); err != nil {
		return nil, err
	}
	return spec.Load(filepath.Join(dir, spec.FileName))
}

// staging is the hidden folder, and the one that it is for.
type staging struct{ stage, dir string }

// largestEdited bounds what is held in memory. A larger file is copied as it is.
const largestEdited = 512 << 20

// copy writes a file of the set, through edit if that is not nil.
func (s staging) copy(name string, f *testfiles.File, edit func([]byte) ([]byte, error)) error {
	if edit != nil && f.Size <= largestEdited {
		content, err := f.Read()
		if err == nil {
			content, err = edit(content)
		}
		if err != nil {
			return err
		}
		return s.put(name, bytes.NewReader(content))
	}
	content, err := f.Open()
	if err != nil {
		return err
	}
	return cmp.Or(s.put(name, content), content.Close())
}

func (s staging) put(name string, content io.Reader) error {
	to := filepath.Join(s.stage, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return atomicfile.Failed(filepath.Join(s.dir, name), err)
	}
	file, err := os.Create(to)
	if err == nil {
		_, err = io.Copy(file, content)
		err = cmp.Or(err, file.Close())
	}
	if damage, ok := errors.AsType[*diag.Failure](err); ok {
		return damage
	}
	return atomicfile.Failed(filepath.Join(s.dir, name), err)
}

func (s staging) moveOut() error {
	entries, err := os.ReadDir(s.stage)
	if err != nil {
		return atomicfile.Failed(s.dir, err)
	}
	var names []string
	for _, entry := range entries {
		if entry.Name() != spec.FileName {
			names = append(names, entry.Name())
		}
	}
	names = append(names, spec.FileName)
	if err := requireVacant(s.dir, names...); err != nil {
		return err
	}
	for _, name := range names {
		to := filepath.Join(s.dir, name)
		if err := robustio.Rename(filepath.Join(s.stage, name), to); err != nil {
			return atomicfile.Failed(to, err)
		}
	}
	return nil
}

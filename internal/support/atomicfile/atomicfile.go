// Package atomicfile writes files and replaces folders so that a reader, or a run that is
// killed half way, sees either all of the old or all of the new.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/setter/setter/internal/support/diag"

	"github.com/rogpeppe/go-internal/robustio"
)

const partial = ".partial"

// WriteFile replaces the file at path with data, making its folder if need be.
func WriteFile(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Write replaces the file at path with what fill writes, making its folder if need be. If
// fill fails, the old file stays. A symbolic link is followed, and permissions are kept.
func Write(path string, fill func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	old, err := os.Stat(target)
	if err == nil && !old.Mode().IsRegular() {
		// A device or a pipe must be written to, not replaced; a folder fails here.
		return writeTo(path, path, os.O_WRONLY, fill)
	}
	dir, name := filepath.Split(target)
	if err := os.MkdirAll(filepath.Clean(dir), 0o777); err != nil {
		return Failed(path, err)
	}
	temp := dir + "." + name + "." + rand.Text()[:8] + partial
	err = writeTo(path, temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fill)
	if err == nil && old != nil {
		err = Failed(path, os.Chmod(temp, old.Mode().Perm()))
	}
	if err == nil {
		err = Failed(path, robustio.Rename(temp, target))
	}
	if err != nil {
		_ = os.Remove(temp) // the first error is the one to report
	}
	return err
}

func writeTo(shown, path string, flag int, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, flag, 0o666)
	if err != nil {
		return Failed(shown, err)
	}
	buffer := bufio.NewWriterSize(file, 64<<10)
	fillErr := fill(buffer)
	// A buffer remembers a failed write, which is then the cause of whatever fill returned.
	if err := errors.Join(buffer.Flush(), file.Close()); err != nil {
		return Failed(shown, err)
	}
	return fillErr
}

// RemovePartials deletes what killed writes left in a folder. No write may be under way there.
func RemovePartials(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, ".") && strings.HasSuffix(name, partial) {
			_ = os.Remove(filepath.Join(dir, name)) // one that stays does no harm
		}
	}
}

// Failed explains why path could not be written. It gives nil if err is nil.
func Failed(path string, err error) error {
	if err == nil {
		return nil
	}
	failure := diag.Fail(diag.Machine, "cannot-write", diag.Pos{File: path}, "cannot write: %v", diag.Cause(err))
	wrongKind := errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.EISDIR)
	if wrongKind || errors.Is(err, fs.ErrPermission) {
		failure.Blame = diag.Request
		failure = failure.Hint("choose another place to write to")
	}
	if runtime.GOOS == "windows" && mayBeInUse(err) {
		return failure.Hint("close the program that has it open, such as an editor, Explorer or a terminal in that folder, and try again")
	}
	return failure
}

// mayBeInUse reads an error of Windows, which says only that access is denied when what is to be renamed is open.
func mayBeInUse(err error) bool {
	const accessDenied, sharingViolation, lockViolation syscall.Errno = 5, 32, 33
	_, isRename := errors.AsType[*os.LinkError](err)
	return errors.Is(err, sharingViolation) || errors.Is(err, lockViolation) || isRename && errors.Is(err, accessDenied)
}

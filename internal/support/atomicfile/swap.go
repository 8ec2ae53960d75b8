package atomicfile

import (
	"errors"
	"io/fs"
	"os"

	"github.com/rogpeppe/go-internal/robustio"
)

// ReplaceDir puts the folder fresh at path, and moves the folder that was there, if any,
// to old. Where the system can exchange two names, path is never missing; a kill may then
// leave either folder at old. Elsewhere path is missing between two renames.
func ReplaceDir(fresh, path, old string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return Failed(path, robustio.Rename(fresh, path))
	}
	if err := robustio.Rename(fresh, old); err != nil {
		return Failed(path, err)
	}
	if exchange(old, path) == nil {
		return nil
	}
	if err := robustio.Rename(old, fresh); err != nil {
		return Failed(path, err)
	}
	if err := robustio.Rename(path, old); err != nil {
		return Failed(path, err)
	}
	if err := robustio.Rename(fresh, path); err != nil {
		return Failed(path, errors.Join(err, robustio.Rename(old, path)))
	}
	return nil
}

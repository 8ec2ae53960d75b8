//go:build unix

package scratch

import "os"

func legibleToTools(dir string) string { return dir }

func createUnnamed(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		_ = os.Remove(path) // The file serves either way.
	}
	return file, err
}

// Package testenv gives tests what lies outside the repository, or skips them with the reason.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Root gives the top folder of the repository, in which tests start.
func Root() string {
	dir, _ := os.Getwd()
	for ; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}

// SharedDir gives the folder of public contest data beside the repository. It may not exist.
func SharedDir() string { return filepath.Join(filepath.Dir(Root()), "shared") }

// NeedShared skips the test if SharedDir is absent. CI excuses a skip with these words alone.
func NeedShared(t interface{ Skip(...any) }) {
	if _, err := os.Stat(SharedDir()); err != nil {
		t.Skip("the public contest data is not at " + SharedDir())
	}
}

// Shared gives the path of a file or folder in SharedDir, and skips the test if it is absent.
func Shared(t testing.TB, rel string) string {
	t.Helper()
	NeedShared(t)
	path := filepath.Join(SharedDir(), filepath.FromSlash(rel))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs %s", path)
	}
	return path
}

// Need skips the test unless every program is on the PATH.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("needs %s on the PATH", program)
		}
	}
}

// Folder writes files, named with slashes, into a new temporary folder and gives its path.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Allocated gives the bytes that the whole process allocates during some work.
func Allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// SetTemp makes a folder the system's temporary one, until the test ends.
func SetTemp(t testing.TB, dir string) {
	for _, name := range []string{"TMPDIR", "TMP", "TEMP"} {
		t.Setenv(name, dir)
	}
}

// Quick reports whether slow tests are left out, as they are unless SETTER_TESTS is "all".
func Quick() bool { return os.Getenv("SETTER_TESTS") != "all" }

// Slow skips a quick run's test, which does what the words say.
func Slow(t testing.TB, does string) {
	t.Helper()
	if Quick() {
		t.Skip(does + "; SETTER_TESTS=all runs it")
	}
}

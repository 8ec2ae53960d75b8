package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/specs"
)

// commandIn prepares a program to run in a folder, with a cache inside that folder.
func commandIn(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "SETTER_PROGRESS_SECONDS=0", "SETTER_CACHE_DIR="+filepath.Join(dir, ".cache"))
	return cmd
}

// mustRun gives a program's standard output.
func mustRun(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd.Args, err, &stderr)
	}
	return string(output)
}

// visible gives the SHA-256 of each file under a folder that is not hidden.
func visible(t *testing.T, dir string) map[string]string {
	t.Helper()
	hashes := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains("/"+name, "/.") {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		hashes[name] = fmt.Sprintf("%x", sha256.Sum256(content))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return hashes
}

// TestGolden pins the bytes of every shipped problem. A manifest holds the hash of each test,
// so its own hash pins them all. After a change that is meant, run it with -update.
func TestGolden(t *testing.T) {
	for _, name := range specs.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			compiles := !slices.Contains([]string{"carpet", "chess", "maze"}, name)
			if compiles {
				testenv.Need(t, "g++")
				testenv.Slow(t, "compiles a reference")
			}
			dir := t.TempDir()
			pack := func(out string, flags ...string) map[string]string {
				mustRun(t, commandIn(dir, append([]string{"setter", "pack", name, "--out", out}, flags...)...))
				return visible(t, filepath.Join(dir, out, name))
			}
			files := pack("eight", "--jobs", "8")
			if !maps.Equal(files, pack("cached")) || !compiles && !maps.Equal(files, pack("one", "--jobs", "1", "--no-cache")) {
				t.Error("the bytes depend on the number of workers, or on the cache")
			}
			got := fmt.Sprintf("%s  manifest.json\n%s  plain/%s.zip\n", files["manifest.json"], files["plain/"+name+".zip"], name)
			golden := filepath.Join("testdata", "golden", name+".sha256")
			if *update {
				if err := os.WriteFile(golden, []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(golden); string(want) != got {
				t.Errorf("got\n%swant\n%s%v", got, want, err)
			}
		})
	}
}

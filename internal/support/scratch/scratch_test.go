package scratch

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
)

func TestAKilledRunLeavesNothingForLong(t *testing.T) {
	if os.Getenv("TEST_CHILD") != "" {
		folder, err := New()
		file, other := File(os.TempDir())
		if err := errors.Join(err, other, os.WriteFile(filepath.Join(folder.Dir, "program"), nil, 0o600)); err != nil {
			t.Fatal(err)
		}
		fmt.Println(folder.Dir)
		_, _ = fmt.Scanln()
		t.Fatal("was not killed", folder.Remove(), file.Close())
	}
	base := testenv.Folder(t, map[string]string{"setter-notes/.lock": "", "setter-notes/mine": ""})
	testenv.SetTemp(t, base)
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "TEST_CHILD=1")
	_, held := child.StdinPipe()
	said, piped := child.StdoutPipe()
	if err := errors.Join(held, piped, child.Start()); err != nil {
		t.Fatal(err)
	}
	dir, _ := bufio.NewReader(said).ReadString('\n')
	sweep(base)
	if _, err := os.Stat(filepath.Join(strings.TrimSpace(dir), "program")); err != nil {
		t.Errorf("a live run lost its folder: %v", err)
	}
	if err := child.Process.Kill(); err != nil || child.Wait() == nil {
		t.Fatalf("the run was not killed: %v", err)
	}
	sweepOnce = sync.Once{}
	next, err := New()
	if err := errors.Join(err, next.Remove()); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(base); len(left) != 1 || left[0].Name() != "setter-notes" {
		t.Errorf("%v are left, want only the user's own folder", left)
	}
}

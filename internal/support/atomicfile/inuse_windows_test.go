package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/support/diag"
)

func wantAdviceToClose(t *testing.T, err error) {
	t.Helper()
	if err == nil || !strings.Contains(diag.From(err).Diagnostics[0].Hint, "close the program") {
		t.Errorf("got %v, want the advice to close a program", err)
	}
}

func TestAFileInUseIsWaitedFor(t *testing.T) {
	path := filepath.Join(testenv.Folder(t, map[string]string{"a.zip": "old"}), "a.zip")
	open, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	wantAdviceToClose(t, WriteFile(path, []byte("new")))
	mustHold(t, path, "old")
	time.AfterFunc(100*time.Millisecond, func() { _ = open.Close() })
	if err := WriteFile(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	mustHold(t, path, "new")
}

// Wine renames a folder that holds an open file, so this is the error that Windows documents.
func TestAFolderInUseIsNamed(t *testing.T) {
	wantAdviceToClose(t, Failed("tests", &os.LinkError{Op: "rename", Old: "tests", New: ".replaced", Err: syscall.ERROR_ACCESS_DENIED}))
}

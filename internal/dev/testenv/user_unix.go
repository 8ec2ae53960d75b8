//go:build unix

package testenv

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// AsOrdinaryUser runs the package's tests that match a pattern again, in a new process of a user
// with no privileges. Root becomes nobody, and any other user stays who they are.
func AsOrdinaryUser(t *testing.T, pattern string) {
	t.Helper()
	const nobody = 65534
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	// The test's own folder and executable are out of another user's reach.
	home, err := os.MkdirTemp("", "ordinary-")
	must(err)
	defer func() { must(os.RemoveAll(home)) }()
	self, err := os.Executable()
	must(err)
	program, err := os.ReadFile(self)
	must(err)
	command := exec.Command(filepath.Join(home, "tests"), "-test.v", "-test.run="+pattern)
	syscall.ForkLock.RLock() // A child forked meanwhile would keep the file open for writing.
	err = os.WriteFile(command.Path, program, 0o755)
	syscall.ForkLock.RUnlock()
	must(err)
	command.Dir, command.Env = home, append(os.Environ(), "TMPDIR="+home)
	if os.Geteuid() == 0 {
		must(os.Chown(home, nobody, nobody))
		command.Env = append(command.Env, "HOME="+home)
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	output, err := command.CombinedOutput()
	switch {
	case err != nil || !bytes.Contains(output, []byte("--- PASS")) && !bytes.Contains(output, []byte("--- SKIP")):
		t.Fatalf("as an ordinary user: %v\n%s", err, output)
	case bytes.Contains(output, []byte("--- SKIP")):
		t.Skipf("as an ordinary user, some tests were skipped:\n%s", output)
	}
}

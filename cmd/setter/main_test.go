package main

import (
	"archive/zip"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/dev/testenv/shell"
	"github.com/setter/setter/internal/program/run"
)

var update = flag.Bool("update", false, "rewrite expected output and golden hashes")

func TestMain(m *testing.M) {
	run.ServeIfSupervisor()
	commands := map[string]func(){"setter": main}
	if runtime.GOOS == "windows" {
		commands["sh"] = shell.Main
	}
	testscript.Main(m, commands)
}

// TestScript runs testdata/script. Beside testscript's own commands, a script has:
//
//	exits CODE PROGRAM ARG...   like exec, but demands that exit code
//	need PROGRAM...             skip unless the programs are on the PATH
//	shared                      skip unless the public data is there, at $SHARED
//	unzipped ZIP [NAME...]      print those files of a zip, or else list it
//	[quick] skip                leave a slow script out unless SETTER_TESTS is "all"
//
// $ROOT is the repository, and $SETTER the command, for a script that changes the PATH. Scripts share one cache, so that a program is compiled once; a
// script that looks at the cache sets SETTER_CACHE_DIR itself.
func TestScript(t *testing.T) {
	cache := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		UpdateScripts:       *update,
		Setup: func(env *testscript.Env) error {
			env.Values["T"] = env.T()
			env.Vars = append(env.Vars, toolchainEnv()...)
			env.Setenv("SETTER_CACHE_DIR", cache)
			env.Setenv("SETTER_PROGRESS_SECONDS", "0")
			env.Setenv("ROOT", testenv.Root())
			env.Setenv("SHARED", testenv.SharedDir())
			setter, err := exec.LookPath("setter")
			env.Setenv("SETTER", setter)
			return err
		},
		Condition: func(name string) (bool, error) {
			if name != "quick" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return testenv.Quick(), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "need": need, "shared": shared, "unzipped": unzipped},
	})
}

// toolchainEnv is what compilers installed under the user's home need in order to start.
func toolchainEnv() []string {
	var env []string
	for _, name := range []string{"HOME", "GOCACHE", "GOROOT", "RUSTUP_HOME", "CARGO_HOME", "PYENV_ROOT", "JAVA_HOME", "NODE_PATH", "USERPROFILE", "LOCALAPPDATA"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func need(ts *testscript.TestScript, _ bool, programs []string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			ts.Value("T").(testscript.T).Skip("needs " + program + " on the PATH")
		}
	}
}

func shared(ts *testscript.TestScript, _ bool, _ []string) {
	testenv.NeedShared(ts.Value("T").(testscript.T))
}

func unzipped(ts *testscript.TestScript, _ bool, args []string) {
	archive, err := zip.OpenReader(ts.MkAbs(args[0]))
	ts.Check(err)
	defer func() { ts.Check(archive.Close()) }()
	var text []byte
	for _, name := range args[1:] {
		content, err := fs.ReadFile(archive, name)
		ts.Check(err)
		text = append(text, content...)
	}
	for i := 0; len(args) == 1 && i < len(archive.File); i++ {
		text = append(text, archive.File[i].Name+"\n"...)
	}
	_, err = ts.Stdout().Write(text)
	ts.Check(err)
}

package compile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"
)

// tool is an installed compiler or interpreter.
type tool struct {
	path string
	// version is its number, such as 12.2.0, if it tells one.
	version string
	// identity changes when the tool is replaced.
	identity string
	// readable is what it, or a program that it made, needs in order to start.
	readable []string
	// compiling is what else of its installation it needs in order to compile.
	compiling []string
}

func (c *Compiler) tool(ctx context.Context, name string, source Source) (*tool, error) {
	found, err := c.tools.Get(ctx, name, func() (*tool, error) { return c.find(ctx, name) })
	if err == nil && found == nil {
		return nil, diag.Fail(diag.Machine, "no-compiler", diag.Pos{File: source.Name}, "this program needs %s, which is not on the PATH", name).
			Hint("install it, as setter doctor says, or name another command under languages in the spec")
	}
	return found, err
}

// find gives the best installed copy of a tool, or nil. Much that is called Python is not: the Microsoft
// Store's alias, a launcher or a shim with nothing behind it, Python 2. So there the search goes on.
func (c *Compiler) find(ctx context.Context, name string) (_ *tool, firstFailure error) {
	for _, command := range language.Commands(name) {
		for path := range copiesOnPath(command) {
			found, err := c.examine(ctx, path)
			if name != "python3" || ctx.Err() != nil || err == nil && !strings.HasPrefix(found.version, "2.") {
				return found, err
			}
			firstFailure = cmp.Or(firstFailure, err)
		}
	}
	return nil, firstFailure
}

// copiesOnPath gives the files that a command could mean, in the order of the PATH. It looks no further than it is asked to.
func copiesOnPath(command string) iter.Seq[string] {
	candidates := []string{command}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(dir) && filepath.Base(command) == command {
			candidates = append(candidates, filepath.Join(dir, command))
		}
	}
	return func(yield func(string) bool) {
		seen := map[string]bool{}
		for _, candidate := range candidates {
			path, err := exec.LookPath(candidate)
			if path = onDisk(path).path; err != nil || seen[path] {
				continue
			}
			if seen[path] = true; !yield(path) {
				return
			}
		}
	}
}

// pythonProbe prints the interpreter, its version, and the folders that it reads. It is one line, for a shim that is a batch file.
const pythonProbe = `import os, sys; print(chr(10).join([sys.executable, ' '.join(sys.version.split()), os.path.join(sys.prefix, 'pyvenv.cfg')] + sys.path[1:]))`

// examine asks a tool what it is. The file on the PATH may be a version manager's shim,
// which says nothing of the version, is slow to start, and would not work when confined.
func (c *Compiler) examine(ctx context.Context, path string) (*tool, error) {
	t := &tool{path: path}
	var err error
	switch name := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe"); {
	case name == "py" || strings.HasPrefix(name, "python") || strings.HasPrefix(name, "pypy"):
		t.identity, err = c.ask(ctx, path, "-c", pythonProbe)
		if lines := strings.Split(t.identity, "\n"); len(lines) > 2 && filepath.IsAbs(lines[0]) {
			t.path, t.version, t.readable = lines[0], lines[1], lines[2:]
		}
	case name == "java":
		var settings string
		settings, err = c.ask(ctx, path, "-XshowSettings:properties", "-version")
		if home := regexp.MustCompile(`java\.home = ([^\r\n]+)`).FindStringSubmatch(settings); home != nil {
			t.path = filepath.Join(home[1], "bin", filepath.Base(path))
		}
		_, t.version, _ = strings.Cut(settings, "java.version = ")
	case name == "go":
		t.identity, err = c.ask(ctx, path, "version")
	case name == "rustc":
		var root string
		if root, err = c.ask(ctx, path, "--print", "sysroot"); err == nil {
			if own, err := exec.LookPath(filepath.Join(strings.TrimSpace(root), "bin", "rustc")); err == nil {
				t.path = own
			}
			t.identity, err = c.compilerVersion(ctx, t.path)
		}
	case name == "cc" || strings.Contains(name, "++") || strings.Contains(name, "gcc") || strings.Contains(name, "clang"):
		t.identity, err = c.compilerVersion(ctx, path)
	}
	if err != nil {
		return nil, err
	}
	t.version = versionIn(cmp.Or(t.version, t.identity))
	target, stamp := stampOf(t.path)
	t.identity, t.readable = t.identity+stamp, append(t.readable, target)
	if dir := filepath.Dir(target); filepath.Base(dir) == "bin" {
		for _, part := range []string{"bin", "lib", "lib64", "libexec", "conf", "release"} {
			t.readable = append(t.readable, filepath.Join(filepath.Dir(dir), part))
		}
		parts := []string{"include", "*-linux-gnu"}
		if filepath.Base(target) == "go" {
			parts = []string{"src", "pkg", "go.env", "VERSION"}
		}
		for _, part := range parts {
			found, _ := filepath.Glob(filepath.Join(filepath.Dir(dir), part)) // A folder that is no pattern has none of them.
			t.compiling = append(t.compiling, found...)
		}
	}
	return t, nil
}

// versionIn finds the number in the first line of what a program says of its version.
func versionIn(said string) string {
	line, _, _ := strings.Cut(said, "\n")
	return regexp.MustCompile(`\d+(\.\d+)+|\b\d+\b`).FindString(line)
}

// stampOf follows links, and gives a text that changes when the file at their end is replaced.
func stampOf(path string) (target, stamp string) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	if info, err := os.Stat(target); err == nil {
		stamp = fmt.Sprint(target, info.Size(), info.ModTime().UnixNano())
	}
	return target, stamp
}

// compilerVersion remembers the answer of a file that is GCC or Clang itself, so that rebuilding
// an unchanged problem starts no process. A wrapper is asked each time, since what it calls may
// have changed; on macOS the compilers on the PATH are all wrappers.
func (c *Compiler) compilerVersion(ctx context.Context, path string) (string, error) {
	target, stamp := stampOf(path)
	key := cache.Sum("version", path, stamp)
	if version, ok := c.cache.Get(key); ok {
		return string(version), nil
	}
	version, err := c.ask(ctx, path, "--version")
	if name := filepath.Base(target); err == nil && runtime.GOOS == "linux" && isELF(target) &&
		(strings.Contains(name, "g++") || strings.Contains(name, "gcc") || strings.Contains(name, "clang")) {
		c.cache.Put(key, []byte(version))
	}
	return version, err
}

func isELF(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	start := make([]byte, len(language.ELFMagic))
	_, err = io.ReadFull(file, start)
	return errors.Join(err, file.Close()) == nil && string(start) == language.ELFMagic
}

func (c *Compiler) ask(ctx context.Context, args ...string) (string, error) {
	// A version manager chooses by the working folder, so this runs where the user is.
	here, _ := os.Getwd()
	limits := run.Limits{Wall: time.Minute, Output: 1 << 20}
	result, err := c.runner.Run(ctx, run.Command{Args: args, Dir: here, Env: trustedEnv(), Limits: limits})
	if err != nil {
		return "", err
	}
	if !result.Succeeded() {
		return "", diag.Fail(diag.Machine, "no-compiler", diag.Pos{}, "%s does not work: asked for its version, it %s", args[0], result.Ending(limits)).
			Hint("setter doctor says what to install").Detail(string(result.Stderr))
	}
	return cmp.Or(string(result.Output), string(result.Stderr)), nil
}

// fixedEnv makes programs behave alike for every user. The leak checker cannot work in a
// traced program, and a leak is no fault in a contest.
func fixedEnv() []string {
	return []string{
		"PYTHONHASHSEED=0", "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1", "ASAN_OPTIONS=detect_leaks=0",
		"GOTOOLCHAIN=local", "GO111MODULE=off", "GOFLAGS=", "CGO_ENABLED=0", "LC_ALL=C",
	}
}

// trustedEnv is our own environment under the fixed settings.
func trustedEnv() []string { return run.SetEnv(os.Environ(), fixedEnv()...) }

// confinedEnv has only what a program needs in order to start, so no secret reaches a solution.
func confinedEnv() []string {
	env := fixedEnv()
	for _, name := range []string{"PATH", "HOME", "LD_LIBRARY_PATH", "SystemRoot", "SystemDrive", "USERPROFILE", "APPDATA", "LOCALAPPDATA"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

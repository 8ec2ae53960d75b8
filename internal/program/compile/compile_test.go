package compile

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"

	"github.com/setter/setter/internal/dev/testenv/shell"
)

func TestMain(m *testing.M) {
	run.ServeIfSupervisor()
	os.Exit(shell.RunTests(m))
}

const specStart = "name: p\ninput: n\nconstraints: 0 <= n <= 9\n"

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// workshop is a problem's folder with a cache. Each use has a new compiler, as a new run would.
type workshop struct {
	t     *testing.T
	dir   string
	cache *cache.Cache
}

func newWorkshop(t *testing.T, files map[string]string) *workshop {
	w := &workshop{t, testenv.Folder(t, files), cache.Open(t.TempDir())}
	w.write("spec.yaml", specStart)
	return w
}

func (w *workshop) write(name, text string) {
	if err := WriteFiles(w.dir, []File{{name, []byte(text)}}); err != nil {
		w.t.Fatal(err)
	}
}

func newCompiler(t *testing.T, s *spec.Spec, store *cache.Cache) *Compiler {
	runner := new(run.Runner)
	t.Cleanup(func() {
		if err := runner.Close(); err != nil {
			t.Error(err)
		}
	})
	return New(s, runner, store)
}

func (w *workshop) open(name string) (*Compiler, Source) {
	s := must(spec.Load(w.dir))(w.t)
	return newCompiler(w.t, s, w.cache), must(SpecSource(s, name))(w.t)
}

func output(t *testing.T, c *Compiler, source Source) string {
	t.Helper()
	p := must(c.Compile(t.Context(), source))(t)
	if p.CompileError != "" {
		t.Fatal(p.CompileError)
	}
	box := must(c.runner.Box(true))(t)
	defer box.Release()
	result := must(box.Run(t.Context(), p.Command(run.Limits{Wall: time.Minute, Memory: 256 << 20}, true)))(t)
	return strings.TrimSpace(string(result.Output) + string(result.Stderr))
}

func (w *workshop) prints(name, want string) {
	w.t.Helper()
	c, source := w.open(name)
	if got := output(w.t, c, source); got != want {
		w.t.Errorf("%s prints %q, want %q", name, got, want)
	}
}

func (w *workshop) fails(name string, blame diag.Blame, text string) {
	w.t.Helper()
	c, source := w.open(name)
	if _, err := c.Compile(w.t.Context(), source); err == nil || diag.From(err).Blame != blame || !strings.Contains(err.Error(), text) {
		w.t.Errorf("%s gives %v, want blame %d and %q", name, err, blame, text)
	}
}

const printK = "\n#include <stdio.h>\nint main(void) { printf(\"%d\", K); }\n"

func TestEveryKindOfIncludeIsInTheKey(t *testing.T) {
	testenv.Need(t, "gcc")
	for _, c := range []struct{ how, include, header, flags string }{
		{"beside", `#include "k.h"`, "src/k.h", ""},
		{"above, through another", `  #  include "../库/outer.h"`, "库/deep/k.h", ""},
		{"if it exists", "#if __has_include(\"k.h\")\n#include \"k.h\"\n#endif", "src/k.h", ""},
		{"by a macro", "#define NAME \"k.h\"\n#include NAME", "src/k.h", ""},
		{"on the path", "#include <k.h>", "lib/k.h", "-Ilib"},
		{"on the path, through another", "#include <outer.h>", "库/deep/k.h", "-isystem 库"},
		{"by a flag", "", "lib/k.h", "-include lib/k.h"},
		{"in CPATH", "#include <k.h>", "env/k.h", ""},
		{"testlib beside the spec", "#include <testlib.h>", "testlib.h", ""},
		{"testlib in CPATH", `#include "testlib.h"`, "env/testlib.h", ""},
	} {
		t.Run(c.how, func(t *testing.T) {
			w := newWorkshop(t, map[string]string{"src/a.c": c.include + printK, "库/outer.h": "#pragma once\n#include \"outer.h\"\n#include \"deep/k.h\"\n"})
			t.Setenv("CPATH", filepath.Join(w.dir, "env"))
			if c.flags != "" {
				w.write("spec.yaml", specStart+"languages: {c: {flags: "+c.flags+"}}")
			}
			for _, k := range []string{"1", "2"} {
				w.write(c.header, "#define K "+k+"\n")
				w.prints("src/a.c", k)
			}
		})
	}
}

func TestCacheSparesTheCompilerUntilSomethingChanges(t *testing.T) {
	testenv.Need(t, "gcc")
	w := newWorkshop(t, map[string]string{"a.c": printK})
	log := filepath.Join(w.dir, "log")
	wrapper := "#!/bin/sh\necho >>'" + log + "'\nexec gcc \"$@\" "
	for i, step := range []struct {
		wrapper, flag, prints string
		compiled              int
	}{{"", "-DK=1", "1", 1}, {"", "-DK=1", "1", 1}, {"", "-DK=2", "2", 2}, {"", "-DK=1", "1", 2}, {"-UK -DK=3", "-DK=1", "3", 3}} {
		if i == 0 || step.wrapper != "" {
			w.write("build.sh", wrapper+step.wrapper+"\n")
		}
		w.write("spec.yaml", specStart+"languages:\n  c:\n    compile: "+map[string]string{"windows": "sh "}[runtime.GOOS]+"./build.sh -o {binary} {source}\n    flags: "+step.flag)
		w.prints("a.c", step.prints)
		if got := len(must(os.ReadFile(log))(t)); got != step.compiled {
			t.Errorf("step %d: compiled %d times, want %d", i, got, step.compiled)
		}
	}
}

func TestChangedTextKeepsItsIncludes(t *testing.T) {
	testenv.Need(t, "gcc")
	files := fstest.MapFS{
		"p/spec.yaml": {Data: []byte(specStart)}, "p/k.h": {Data: []byte("#define K 1 + MORE")},
		"p/s/a.c": {Data: []byte(`#include "../k.h"` + printK)},
	}
	s := must(spec.LoadFS(files, "p"))(t)
	source := must(SpecSource(s, "s/a.c"))(t)
	source.Text, source.Flags = []byte(strings.Replace(string(source.Text), "K)", "10 * K)", 1)), []string{"-DMORE=2", "-O0"}
	if got := output(t, newCompiler(t, s, nil), source); got != "12" {
		t.Errorf("got %q", got)
	}
	if headers := must(Included(source))(t); len(headers) != 1 || headers[0].Name != "../k.h" {
		t.Errorf("got the headers %q", headers)
	}
}

func TestSourcesAsTheyAreSaved(t *testing.T) {
	testenv.Need(t, "gcc", "python3")
	// In GBK, the last byte of the comment is a backslash.
	for name, text := range map[string]string{
		"答案.c":   "#include <stdio.h>\r\nint main(void) { // 錦\r\nputs(\"是\"); }\r\n",
		"答案.PY":  "# 注释\r\nprint('是')\r\n",
		"own.py": "# coding: utf-8\nprint('是')\n",
	} {
		for _, saved := range []string{
			text, "\ufeff" + text, must(simplifiedchinese.GBK.NewEncoder().String(text))(t),
			must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))(t),
		} {
			newWorkshop(t, map[string]string{"题 目/" + name: saved}).prints("题 目/"+name, "是")
		}
	}
	newWorkshop(t, map[string]string{"a.py": "# coding: latin-1\nprint('\xe9\xe9')\n"}).prints("a.py", "éé")
}

func TestLanguagesOfASpec(t *testing.T) {
	testenv.Need(t, "gcc", "sh", "python3")
	w := newWorkshop(t, map[string]string{"a.txt": "echo $1", "a.rb": "", "a.c": "#include <testlib.h>\n", "script": "#!/usr/bin/env python3\nprint(__debug__)"})
	w.fails("a.rb", diag.Request, "cannot tell the language")
	w.fails("a.c", diag.Machine, "github.com/MikeMirzayanov/testlib")
	for languages, check := range map[string]func(){
		"shell: {extensions: txt, run: 'sh {source} {memory}'}": func() { w.prints("a.txt", "256") },
		"python: {flags: -O}": func() { w.prints("script", "False") },
		"ruby: {extensions: rb, run: 'no-such-ruby {source}'}":    func() { w.fails("a.rb", diag.Machine, "needs no-such-ruby") },
		"ruby: {extensions: rb, run: 'sh {sorce}'}":               func() { w.fails("a.rb", diag.Request, `did you mean "{source}"`) },
		"ruby: {extensions: rb, compile: 'sh {source} {binary}'}": func() { w.fails("a.rb", diag.Request, "made no program") },
		"ruby: {flags: -w}": func() { w.fails("a.rb", diag.Request, "not built in") },
		"shell: {extensions: [txt, c], run: 'sh {source} {stack}'}": func() { w.prints("a.c", "") },
	} {
		w.write("spec.yaml", specStart+"languages: {"+languages+"}")
		check()
	}
}

func TestReadyExecutable(t *testing.T) {
	testenv.Need(t, "gcc")
	w := newWorkshop(t, map[string]string{"a.c": printK})
	must(exec.Command("gcc", "-DK=5", "-o", filepath.Join(w.dir, "a.exe"), filepath.Join(w.dir, "a.c")).Output())(t)
	w.prints("a.exe", "5")
}

func TestAnExecutableThatGoMadeStillStarts(t *testing.T) {
	c, _ := newWorkshop(t, nil).open("spec.yaml")
	p := must(c.Compile(t.Context(), must(ReadSource(must(os.Executable())(t)))(t)))(t)
	result := must(c.runner.Run(t.Context(), p.Command(run.Limits{Wall: time.Minute}, false, "-test.list="+t.Name())))(t)
	if string(result.Output) != t.Name()+"\n" {
		t.Errorf("it printed %q and %s", result.Output, result.Stderr)
	}
}

func TestAnotherStandardIsTriedOnlyIfNoneWasChosen(t *testing.T) {
	testenv.Need(t, "g++")
	w := newWorkshop(t, map[string]string{
		"new.cpp": "#include <bit>\nint main() { return std::popcount(0u); }",
		"old.cpp": "#include <array>\nusing namespace std;\nint size;\nint main() { return size; }",
		"set.cpp": "#include <set>\nstruct Less { bool operator()(int a, int b) { return a < b; } };\nint main() { std::set<int, Less>().insert(1); }",
		"own.cpp": "#include <vector>\nusing namespace std;\ntemplate <class T> int size(const T &x) { return x.size(); }\nint main() { return size(vector<int>()); }",
	})
	for range 2 { // The second round comes from the cache.
		for name, want := range map[string]string{"new.cpp": "gnu++20", "old.cpp": "gnu++14", "set.cpp": "gnu++14", "own.cpp": "gnu++14"} {
			c, source := w.open(name)
			if p := must(c.Compile(t.Context(), source))(t); p.Standard != want || p.CompileError != "" {
				t.Errorf("%s: got %q, %s", name, p.Standard, p.CompileError)
			}
		}
	}
	w.write("spec.yaml", specStart+"languages: {c++: {flags: -std=c++17}}")
	c, source := w.open("new.cpp")
	if p := must(c.Compile(t.Context(), source))(t); p.CompileError == "" {
		t.Error("the chosen standard was not kept")
	}
}

func TestLibraryIsPrecompiledOnceItPays(t *testing.T) {
	testenv.Slow(t, "compiles the standard library")
	testenv.Need(t, "g++")
	w := newWorkshop(t, nil)
	w.write("spec.yaml", specStart+"languages: {cpp: {flags: -O0}}")
	const library = "// A comment may come first.\n#include <bits/stdc++.h>\n"
	w.write("a.cpp", library)
	c, source := w.open("a.cpp")
	r := must(c.plan(t.Context(), source))(t)
	for use := 1; use <= paysAfter+1; use++ {
		c, _ = w.open("a.cpp")
		if flags := must(c.libraryFlags(t.Context(), r))(t); (len(flags) > 0) != (use > paysAfter) {
			t.Fatalf("use %d has the flags %q", use, flags)
		}
	}
	c, _ = w.open("a.cpp")
	flags := must(c.libraryFlags(t.Context(), r))(t)
	// With -H the compiler lists the headers that it reads, and marks a precompiled one with "!".
	listing := exec.Command("g++", "-O2", language.DefaultStandard, "-DONLINE_JUDGE", "-pthread", "-O0", "-H", "-fsyntax-only", flags[0], flags[1], source.Name)
	if said := must(listing.CombinedOutput())(t); !strings.HasPrefix(string(said), "! ") {
		t.Errorf("the cached library was not used: %.300s", said)
	}
	for k, damage := range []bool{false, true} {
		if damage {
			if err := os.Truncate(flags[1]+".gch", 1<<20); err != nil {
				t.Fatal(err)
			}
		}
		w.write("a.cpp", library+"#include <bits/stdc++.h>\nint main() { std::cout << std::vector{"+strconv.Itoa(k)+"}[0]; }")
		w.prints("a.cpp", strconv.Itoa(k))
	}
}

func TestOnlyALeadingLibraryMayBePrecompiled(t *testing.T) {
	const library = "#include<bits/stdc++.h>\n"
	for before, want := range map[string]bool{
		"": true, "/* a\n**/ // b\n\n": true,
		"#define _GLIBCXX_DEBUG\n": false, "#pragma GCC optimize(3)\n": false, "// a \\\n": false, "/* a */ int a; /* b */\n": false, "/*\n": false,
	} {
		if startsWithLibrary([]byte(before+library)) != want {
			t.Errorf("after %q: want %v", before, want)
		}
	}
}

func TestFingerprintFollowsAWrappedCompiler(t *testing.T) {
	testenv.Need(t, "sh")
	w := newWorkshop(t, map[string]string{"a.c": ""})
	w.write("bin/gcc", "#!/bin/sh\necho $VERSION\n")
	w.write("bin/gcc.bat", "@echo %VERSION%\r\n")
	t.Setenv("PATH", filepath.Join(w.dir, "bin"))
	keys := map[cache.Key]bool{}
	for _, version := range []string{"1", "2", "1"} {
		t.Setenv("VERSION", version)
		c, source := w.open("a.c")
		keys[must(c.Fingerprint(t.Context(), source))(t)] = true
	}
	if len(keys) != 2 {
		t.Errorf("two versions gave %d fingerprints", len(keys))
	}
}

// macOS grants a stack of 64 MB, and gives a program the larger one that its file states.
func TestTheStackThatCounts(t *testing.T) {
	granted := run.Result{Stack: 64 << 20}
	for name, want := range map[string]int64{language.CPP: 256 << 20, language.Python: 64 << 20, language.Java: 0, language.Go: 0} {
		var p Program
		if p.Language, p.statedStack = language.Named(name).OnSystem("darwin", 256<<20); p.Stack(granted) != want {
			t.Errorf("%s has %d bytes, want %d", name, p.Stack(granted), want)
		}
	}
}

package language

import (
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/internal/problem/spec"
)

func TestAnEndingMeansOneLanguage(t *testing.T) {
	set, err := ForSpec(&spec.Spec{})
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"a.c": C, "a.C": CPP, "a.CPP": CPP, "a.c++": CPP, "a.py": Python, "a.py3": Python, "dir.c/a.PY3": Python, "A.java": Java, "a.h": "", "a": "",
	} {
		detected, _ := set.Detect(file, nil)
		if Of(file).Name != want || detected.Name != want {
			t.Errorf("%s is %q by name and %q when compiled, want %q", file, Of(file).Name, detected.Name, want)
		}
	}
	for _, l := range table {
		for _, ending := range l.Endings {
			if got := Of("a" + ending).Name; got != l.Name {
				t.Errorf("%s and %s both claim %s", l.Name, got, ending)
			}
		}
	}
}

func TestFirstBytesNameALanguage(t *testing.T) {
	for text, want := range map[string]string{ELFMagic: Executable, "#!/usr/bin/env python3\n": Python, "#!/bin/sh\npython3 a.py\n": Executable, "python\n": ""} {
		if l, err := Set(table).Detect("a", []byte(text)); l.Name != want || (err == nil) != l.Known() {
			t.Errorf("%q is %q (%v), want %q", text, l.Name, err, want)
		}
	}
}

func TestASpecChangesOnlyItsOwnLanguages(t *testing.T) {
	set, err := ForSpec(&spec.Spec{Languages: []spec.Language{
		{Name: "Python3", Run: words("pypy3 {source}"), Extensions: words(".pypy")},
		{Name: "old", Compile: words("clang -o {binary} {source}"), Extensions: words(".c")},
	}})
	if err != nil {
		t.Fatal(err)
	}
	if l := set.ByEnding("a.pypy"); l.Name != Python || l.Compile != nil || l.Imports == nil {
		t.Errorf("another interpreter gives %+v", l)
	}
	if l := set.ByEnding("a.c"); l.Name != "old" || !l.Preprocessed || !slices.Equal(l.Run, words("{binary}")) {
		t.Errorf("another C compiler gives %+v", l)
	}
	if Of("a.pypy").Known() || Of("a.c").Name != C {
		t.Error("the table has changed")
	}
	_, err = ForSpec(&spec.Spec{Languages: []spec.Language{{Name: "kotlin"}}})
	if err == nil || !strings.Contains(err.Error(), "are c, cpp, python, java, go and rust") {
		t.Errorf("a language with no commands gives %v", err)
	}
}

func TestWhatStandardErrorShows(t *testing.T) {
	for stderr, want := range map[string][2]bool{
		"Traceback (most recent call last):\nMemoryError\n":       {true, true},
		"terminate called after throwing 'std::bad_alloc'":        {true, false},
		"panic: boom\n\ngoroutine 1 [running]:\n":                 {false, true},
		"wrong answer: found Exception in thread main, want 10\n": {false, false},
	} {
		if got := [2]bool{RanOutOfMemory([]byte(stderr)), Uncaught([]byte(stderr))}; got != want {
			t.Errorf("%q: out of memory and uncaught are %v, want %v", stderr, got, want)
		}
	}
}

func TestStacksOnEachSystem(t *testing.T) {
	set, err := ForSpec(&spec.Spec{Languages: []spec.Language{
		{Name: "own", Extensions: words(".own"), Compile: words("clang++ -Wl,--stack,9 {source}"), Flags: words("-Wl,-stack=9 -Wl,-stack_size,9")},
		{Name: "pascal", Extensions: words(".pas"), Compile: words("fpc {source}")},
	}})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		system, language, ends string
		wanted, stated         int64
	}{
		{"linux", CPP, "{source}", 256, 0},
		{"linux", "own", "clang++ {source} -Wl,-stack_size,9", 256, 0},
		{"windows", CPP, "{source} -static", 256, 256},
		{"windows", Rust, "{source}", 2048, 1024},
		{"windows", "pascal", "fpc {source}", 256, 256},
		{"windows", Python, "{source}", 256, 0},
		{"darwin", CPP, "-Wl,-stack_size,0x10000000", 256, 256},
		{"darwin", Rust, " -Clink-arg=-Wl,-stack_size,0x20000000", 1024, 512},
		{"darwin", "own", "clang++ {source} -Wl,-stack_size,0x10000000 -Wl,-stack_size,9", 256, 256},
		{"darwin", "pascal", "fpc {source}", 256, 0},
	} {
		l, stated := set.named(c.language).OnSystem(c.system, c.wanted<<20)
		if line := strings.Join(slices.Concat(l.Compile, l.Flags), " "); stated != c.stated<<20 || !strings.HasSuffix(line, c.ends) {
			t.Errorf("%s on %s: got %d bytes and %s", c.language, c.system, stated, line)
		}
	}
}

package coverage

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
)

func TestMain(m *testing.M) {
	run.ServeIfSupervisor()
	os.Exit(m.Run())
}

func meterOf(t *testing.T, yaml, name, text string) (m *Meter, notes []diag.Diagnostic) {
	t.Helper()
	s, err := spec.Load(testenv.Folder(t, map[string]string{
		"spec.yaml": "name: p\ninput: n\nconstraints: 0 <= n <= 99\nreference: " + name + "\n" + yaml,
		name:        text, "own.h": "int unused(int n) { if (n) return 1; return 2; }\n",
	}))
	if err != nil {
		t.Fatal(err)
	}
	j := jury.New(s, jury.Options{Warn: func(d diag.Diagnostic) { notes = append(notes, d) }})
	t.Cleanup(func() {
		if err := j.Close(); err != nil {
			t.Error(err)
		}
	})
	if m, err = New(t.Context(), j); err != nil {
		t.Fatal(err)
	}
	return m, notes
}

func mustMeasure(t *testing.T, yaml, name, text string) *Meter {
	t.Helper()
	m, notes := meterOf(t, yaml, name, text)
	if m == nil {
		t.Fatalf("got no meter, and %+v", notes)
	}
	return m
}

// wantHoles runs the inputs side by side, and compares the holes that they leave, a line for each.
func wantHoles(t *testing.T, m *Meter, inputs, want string) {
	t.Helper()
	each := strings.Fields(inputs)
	sets := make([]Reached, len(each))
	err := pool.New(4).Each(t.Context(), len(each), func(i int) (err error) {
		sets[i], err = m.Run(t.Context(), []byte(each[i]+"\n"), nil)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	var all Reached
	for _, set := range sets {
		all = all.Union(set)
	}
	var got []string
	for _, hole := range m.Summary(all).Holes {
		got = append(got, hole.String())
	}
	if got := strings.Join(got, "\n"); got != strings.TrimSpace(want) {
		t.Errorf("inputs %s leave:\n%s\nwant:\n%s", inputs, got, want)
	}
}

const cppSource = `#pragma GCC optimize("O3")
#include <cassert>
#include <iostream>
#include <string>
#include <vector>
#include "own.h"
#define rep(i, n) for (int i = 0; i < (n); i++)
std::vector<int> lists[9];
constexpr int larger(int a, int b) { return a > b ? a : b; }
template <class T> T never(T a) { if (a) return a; return 0; }
template <class T> bool between(T a) { return 2 < a && a < 50; }
int main() {
    int n, table[larger(1, 2)] = {};
    std::cin >> n;
    assert(n >= 0);
    static std::string s = R"x(if (")x"; // if (a ? b
    if (n == 7 || (n > 8 && !(n % 2))) s += "?";
    if (std::string(n, 'a') == "aaa") {
        std::vector<int> v(n);
        rep(i, n) s += '"';
    } else
        s += n > 20 ? std::string("many") : s + "few";
#ifdef LOCAL
    if (n) return 1;
#endif
    for (auto&& c : s) if (int d = c - 'a') table[0] += d;
    while (true) if (!n--) break;
    for (int i = 0; i < (int)s.size() &&
                    s[i] != '?'; i++) continue;
    std::cout << between(s.size()) << between(1'0 * (int)s.size()) << between(0.5);
}
`

const lambdaSource = `#include <functional>
#include <iostream>
#include <string>
#define rep(i, n) for (int i = 0; i < (n); i++)
int main() {
    int n;
    std::cin >> n;
    std::function<int(int)> depth = [&](int i) -> int {
        return i == n ? 0 : depth(i + 1);
    };
    rep(i, n) i == 4 ? depth(0) : depth(1);
    try {
        if (n == 3) throw std::string("three");
    } catch (const std::string& s) {
        std::cout << s
                  << std::string(2, 'a');
    }
    do {
        n /= 2;
    } while (n);
}
`

func TestHolesInCPP(t *testing.T) {
	for _, tools := range [][]string{{"g++", "gcov"}, {"clang++", "llvm-cov"}} {
		t.Run(tools[0], func(t *testing.T) {
			testenv.Need(t, tools...)
			yaml := "languages: {cpp: {compile: '" + tools[0] + " -std=c++17 -O2 -o {binary} {source}'}}"
			m := mustMeasure(t, yaml, "a.cpp", lambdaSource)
			wantHoles(t, m, "2", "`i == 4` on line 11 is never true\n`n == 3` on line 13 is never true\nline 15 never runs")
			wantHoles(t, m, "3 5", "")

			m = mustMeasure(t, yaml, "my right.cpp", cppSource)
			wantHoles(t, m, "1 9", "`n == 7` on line 17 is never true\n`!(n % 2)` on line 17 is never true\n"+
				"`std::string(n, 'a') == \"aaa\"` on line 18 is never true\nlines 19 to 20 never run\n"+
				"`n > 20` on line 22 is never true\n`s[i] != '?'` on line 29 is never false")
			wantHoles(t, m, "1 3 7 9 22", "")
			if reached, err := m.Run(t.Context(), []byte("-1\n"), nil); len(reached) > 0 || err != nil {
				t.Errorf("a crash reaches %v with error %v, want neither", reached, err)
			}
		})
	}
}

func TestCKeepsItsConstants(t *testing.T) {
	testenv.Need(t, "gcc", "gcov")
	m := mustMeasure(t, "", "right.c", "#include <stdio.h>\r\nint main(void) {\r\n  enum { N = 1 < 2 ? 3 : 4 };\r\n  int n;\r\n  scanf(\"%d\", &n);\r\n"+
		"  switch (n) {\r\n  case 1: puts(\"one\"); break;\r\n  default: if (n > N) puts(\"many\");\r\n  }\r\n}")
	wantHoles(t, m, "5", "line 7 never runs\n`n > N` on line 8 is never false")
	wantHoles(t, m, "1 2 5", "")
}

const pythonSource = `"""A docstring."""
from __future__ import annotations
import os, sys, threading
def main() -> None:
    n = int(input())
    if n == 7 or (n > 8 and not n % 2): print("é", n if n > 20 else 0)
    elif n == 3:
        print(n)

        print([i for i in range(n) if i])
    while True:
        break
    assert (n and "word") in (0, "word") and __doc__
    if n == 9: os._exit(0)
if __name__ == "__main__":
    threading.Thread(target=main).start()
`

func TestHolesInPython(t *testing.T) {
	testenv.Need(t, "python3")
	m := mustMeasure(t, "", "right.py", pythonSource)
	wantHoles(t, m, "0 9 10", "`n == 7` on line 6 is never true\n`n > 20` on line 6 is never true\n`n == 3` on line 7 is never true\nlines 8 to 10 never run")
	wantHoles(t, m, "0 3 7 9 22", "")
}

func TestWhatCannotBeMeasuredGetsANote(t *testing.T) {
	testenv.Need(t, "python3", "gcc", "go")
	for name, text := range map[string]string{"a.go": "package main\nfunc main() {}\n", "a.c": "int main( {\n", "a.py": "if (\n"} {
		if m, notes := meterOf(t, "", name, text); m != nil || len(notes) != 1 || notes[0].Code != "no-coverage" {
			t.Errorf("%s: got %v and %+v, want only a note", name, m, notes)
		}
	}
}

func TestSets(t *testing.T) {
	a, b := Reached{1, 3, 5}, Reached{0, 3}
	if union := a.Union(b); !slices.Equal(union, Reached{0, 1, 3, 5}) {
		t.Errorf("got the union %v", union)
	}
}

func FuzzMarkingKeepsItsLines(f *testing.F) {
	for _, text := range []string{cppSource, "if (", "{ ? ) ? :", "return !", "if (!) R\"(", "{ ] a ? b", "for (;;) '"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ts := scan(text)
		marked := mark(text, ts, slices.Concat(ts.statementConditions(), ts.choiceConditions()))
		if lines := strings.Count(string(marked.text), "\n") + 1; lines != len(marked.points) {
			t.Errorf("got %d lines for %d points", lines, len(marked.points))
		}
	})
}

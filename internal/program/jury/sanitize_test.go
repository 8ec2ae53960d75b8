package jury

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
)

// faulty has one defect for each input from 1, on the line that names that input. Input 0 does
// what right solutions do, and the negative ones fail without a defect.
const faulty = `#include <cassert>
#include <cstdio>
#include <cstring>
#include <vector>
#include "own.h"
int global[4], *volatile nowhere;
struct Last { int n, a[4]; };
int positive(int n) { if (n < 0) return 1; } // 7
int depth(int n) { volatile char frame[999]; frame[0] = 1; return n == 0 ? 0 : depth(n + 1) + frame[0]; }
int main() {
    int n, local[4] = {};
    if (scanf("%d", &n) != 1) return 1;
    std::vector<int> v(2), empty;
    v.reserve(64);
    int *heap = new int[4](), *volatile p = global;
    Last *last = new Last[2]();
    for (int i = 0; i < 3000; i++) fprintf(stderr, "x.cpp:1:1: runtime error: only talk\n");
    if (n == 1) return global[n + 3]; // 1
    if (n == 2) return heap[n + 2]; // 2
    if (n == 3) return n + 2147483647 > v[0]; // 3
    if (n == 4) return 1 << (n + 30); // 4
    if (n == 5) return v[n]; // 5
    if (n == 6) return empty.front(); // 6
    if (n == 7) return positive(n);
    if (n == 8) return p[n - 4]; // 8
    if (n == 9) return delete[] heap, heap[1]; // 9
    if (n == 10) return last->a[n - 6]; // 10
    if (n == 11) return p = local, p[n - 7]; // 11
    if (n == 12) return v.data()[n]; // 12
    if (n == 13) return v[n]; // 13
    if (n == 14) return half(n);
    if (n == -1) assert(n > 0);
    if (n == -2) return depth(1);
    if (n == -3) return v.at(9);
    if (n == -4) for (;;) puts("more than the output limit allows, sooner or later");
    memcpy(nowhere, global, n);
    int none[n];
    delete heap;
    printf("%d %d\n", (n - 1) << 31, (int)sizeof none);
}
`

func sanitized(t *testing.T, yaml, name, text string) (*bench, *Sanitized) {
	t.Helper()
	b := newBench(t, "limits: {memory: 16MB, output: 1MB}\n"+yaml, map[string]string{name: text, "own.h": "int half(int n) {\n  return 7 / (n - 14);\n}\n"})
	source, err := b.Source(name)
	if err != nil {
		t.Fatal(err)
	}
	s, err := b.Sanitize(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	return b, s
}

func wantDefect(t *testing.T, s *Sanitized, input int, kind, message string) {
	t.Helper()
	d, err := s.Run(t.Context(), fmt.Appendln(nil, input), nil)
	if err != nil || d == nil {
		t.Errorf("input %d: got no defect and error %v, want %s", input, err, kind)
		return
	}
	want := "own.h:2"
	if before, _, ok := strings.Cut(faulty, fmt.Sprintf("// %d\n", input)); ok {
		want = fmt.Sprint("my faulty.cpp:", strings.Count(before, "\n")+1)
	}
	if got := fmt.Sprint(filepath.Base(d.Pos.File), ":", d.Pos.Line); got != want || d.Kind != kind || !strings.Contains(d.Message, message) {
		t.Errorf("input %d: got %s at %s (%s), want %s at %s (%s)", input, d.Kind, got, d.Message, kind, want, message)
	}
}

func wantNoDefects(t *testing.T, s *Sanitized) {
	t.Helper()
	for input := 0; input >= -4; input-- {
		if d, err := s.Run(t.Context(), fmt.Appendln(nil, input), nil); d != nil || err != nil {
			t.Errorf("input %d: got %+v and error %v, want neither", input, d, err)
		}
	}
	if got := s.Unfinished(); got != 4 {
		t.Errorf("got %d unfinished runs, want 4", got)
	}
}

func TestSanitizersNameTheLine(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("MinGW has no library for sanitizers")
	}
	for _, compiler := range []string{"g++", "clang++"} {
		t.Run(compiler, func(t *testing.T) {
			testenv.Need(t, compiler)
			b, s := sanitized(t, "languages: {cpp: {compile: '"+compiler+" -O2 -o {binary} {source}'}}", "my faulty.cpp", faulty)
			if len(b.warnings) > 0 {
				t.Fatalf("got %+v, want no note", b.warnings)
			}
			for i, want := range [][2]string{
				{"out-of-bounds-index", "index 4 out of bounds"},
				{"heap-buffer-overflow", "read of 4 bytes, 0 bytes after 16-byte region"},
				{"signed-integer-overflow", "cannot be represented"},
				{"invalid-shift-exponent", "34"},
				{"library-assertion", "vector::operator[] needs n < size()"},
				{"library-assertion", "vector::front needs !empty()"},
				{"missing-return", "without returning a value"},
				{"global-buffer-overflow", "global variable"},
				{"heap-use-after-free", "read of 4 bytes"},
				{"out-of-bounds-index", "index 4"},
				{"stack-buffer-overflow", "'local'"},
				{"container-overflow", "read"},
				{"library-assertion", "operator[]"},
				{"integer-divide-by-zero", "division by zero"},
			} {
				wantDefect(t, s, i+1, want[0], want[1])
			}
			wantNoDefects(t, s)
		})
	}
}

func TestWithoutItsLibraryASanitizerTraps(t *testing.T) {
	testenv.Need(t, "g++")
	// AddressSanitizer cannot be linked statically.
	b, s := sanitized(t, "languages: {cpp: {flags: -static}}", "my faulty.cpp", faulty)
	for input, want := range map[string]string{"1": "trap", "3": "trap", "5": "library-assertion", "0": ""} {
		if d, err := s.Run(t.Context(), []byte(input), nil); err != nil || cmp.Or(d, &Defect{}).Kind != want || !b.warned("partly-sanitized") {
			t.Errorf("input %s: got %+v, %v and the notes %v, want %q", input, d, err, b.warnings, want)
		}
	}
}

func TestWhatCannotBeSanitizedGetsANote(t *testing.T) {
	testenv.Need(t, "python3", "gcc")
	for name, text := range map[string]string{"a.py": "print(1)\n", "a.c": "int main( {\n"} {
		if b, s := sanitized(t, "", name, text); s != nil || !b.warned("not-sanitized") {
			t.Errorf("%s: got %v and %+v, want only a note", name, s, b.warnings)
		}
	}
}

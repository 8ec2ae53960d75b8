package jury

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/specs"
)

// obedient is a jury program that prints the rest of its input on standard error, and exits with
// the number that starts it. It reads the file that it is given first, if any.
const obedient = `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
	FILE* input = argc > 1 ? fopen(argv[1], "r") : stdin;
	int code, c;
	if (fscanf(input, "%d ", &code) != 1) abort();
	while ((c = fgetc(input)) != EOF) fputc(c, stderr);
	fflush(stderr);
	if (code < 0) *(volatile int*)0 = 0;
	return code;
}`

// rulingCase wants an error that holds fault if that is set, and else the ruling.
type rulingCase struct {
	protocol, input string
	want            Ruling
	fault           string
}

func testRulings(t *testing.T, role string, cases []rulingCase, ask func(b *bench, input []byte) (Ruling, error)) {
	testenv.Need(t, "gcc")
	for _, c := range cases {
		b := newBench(t, role+": o.c\nprotocol: "+c.protocol, map[string]string{"o.c": obedient})
		got, err := ask(b, []byte(c.input))
		if c.fault != "" {
			wantFailure(t, err, diag.Data, "o.c: the "+role, c.fault)
		} else if err != nil || got.Accepted != c.want.Accepted || !strings.HasPrefix(got.Message, c.want.Message) {
			t.Errorf("%s %q: got %+v, %v; want %+v", c.protocol, c.input, got, err, c.want)
		}
	}
}

func TestPitfallCheckerFaultIsNoVerdict(t *testing.T) {
	testRulings(t, "checker", []rulingCase{
		{"testlib", "0 ok fine", Ruling{Accepted: true, Message: "ok fine"}, ""},
		{"testlib", "1 wrong answer 1st words\ndiffer", Ruling{Message: "1st words differ"}, ""},
		{"testlib", "2 wrong output format", Ruling{Message: "wrong output format"}, ""},
		{"testlib", "7 points 0.5 half", Ruling{Message: "points 0.5"}, ""},
		{"testlib", "7 points 1 all", Ruling{Accepted: true, Message: "points 1"}, ""},
		{"testlib", "0 partially correct (0) none", Ruling{Message: "partially"}, ""},
		{"testlib", "3 partially correct (3) some", Ruling{Message: "partially"}, ""},
		{"testlib", "1 wrong answer got\nTraceback (most recent call last)", Ruling{Message: "got"}, ""},
		{"testlib", "3 FAIL bad answer", Ruling{}, "FAIL bad answer"},
		{"testlib", "1 Traceback (most recent call last):\nValueError", Ruling{}, "ValueError"},
		{"testlib", "-1 last words", Ruling{}, "last words"},
		{"testlib", "42", Ruling{}, "protocol: kattis"},
		{"kattis", "42", Ruling{Accepted: true, Message: ""}, ""},
		{"kattis", "43 no", Ruling{Message: "no"}, ""},
		{"kattis", "0", Ruling{}, "protocol: testlib"},
		{"kattis", "1", Ruling{}, "code 1"},
	}, func(b *bench, input []byte) (Ruling, error) { return b.Check(t.Context(), input, nil, nil) })
}

func TestValidatorProtocols(t *testing.T) {
	testRulings(t, "validator", []rulingCase{
		{"testlib", "0", Ruling{Accepted: true, Message: ""}, ""},
		{"testlib", "3 FAIL Expected EOLN", Ruling{Message: "Expected EOLN"}, ""},
		{"testlib", "assertion", Ruling{Message: "it "}, ""},
		{"testlib", "-1", Ruling{}, "crashed"},
		{"testlib", "42", Ruling{}, "protocol: kattis"},
		{"kattis", "42", Ruling{Accepted: true, Message: ""}, ""},
		{"kattis", "43 too large", Ruling{Message: "too large"}, ""},
		{"kattis", "0", Ruling{Message: "it exited with code 0, and only 42"}, ""},
	}, func(b *bench, input []byte) (Ruling, error) { return b.Validate(t.Context(), input) })
}

func TestCheckerArguments(t *testing.T) {
	testenv.Need(t, "python3")
	for protocol, program := range map[string]string{
		"testlib": "import sys\nprint(*(open(p).read() for p in sys.argv[1:]), file=sys.stderr)\n",
		"kattis":  "import sys\ni, a, f = sys.argv[1:]\nopen(f + 'judgemessage.txt', 'w').write(' '.join([open(i).read(), input(), open(a).read()]))\nsys.exit(42)\n",
	} {
		b := newBench(t, "checker: c.py\nprotocol: "+protocol, map[string]string{"c.py": program})
		if got, err := b.Check(t.Context(), []byte("in"), []byte("out"), []byte("ans")); err != nil || got != (Ruling{Accepted: true, Share: 1, Message: "in out ans"}) {
			t.Errorf("%s: got %+v, %v", protocol, got, err)
		}
	}
}

func shippedJury(t *testing.T, name string) *Jury {
	t.Helper()
	s, err := spec.LoadFS(specs.Files(), name)
	if err != nil {
		t.Fatal(err)
	}
	j := New(s, Options{Cache: sharedCache})
	t.Cleanup(func() {
		if err := j.Close(); err != nil {
			t.Error(err)
		}
	})
	return j
}

func TestPitfallShippedCheckerSurvivesJunk(t *testing.T) {
	testenv.Need(t, "g++")
	j := shippedJury(t, "pair")
	var everyByte []byte
	for i := range 1 << 16 {
		everyByte = append(everyByte, byte(i*i>>3))
	}
	for output, want := range map[string]bool{
		"1 2\n": true, "1 2": true, "4\r\n3\r\n": true,
		"": false, "-1": false, "1": false, "1 1": false, "1 3": false, "1 2 3": false, "0 6": false, "+1 2": false, "01 2": false, "1.0 2": false,
		"4294967297 2": false, strings.Repeat("9", 1e5) + " 1": false, string(everyByte): false,
	} {
		if got, err := j.Check(t.Context(), []byte("5 9\n2 7 4 5 1\n"), []byte(output), []byte("1 2\n")); err != nil || got.Accepted != want {
			t.Errorf("%.20q: got %+v, %v", output, got, err)
		}
	}
	_, err := j.Check(t.Context(), []byte("2 2\n1 1\n"), []byte("1 2"), []byte("-1\n"))
	wantFailure(t, err, diag.Data, "fault of the jury")
}

const echo = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }"

func TestPitfallBuiltinCheckers(t *testing.T) {
	testenv.Need(t, "gcc")
	files := map[string]string{"echo.c": echo}
	b := newBench(t, "", files)
	b.expect("echo.c", "1 2\n3", "1 2 \n3\n", AC, "")
	b.expect("echo.c", "3", "3\n", AC, "")
	b.expect("echo.c", "03\n", "3\n", WA, `line 1, token 1: got "03", want "3"`)
	b = newBench(t, "checker: float(1e-6)", files)
	b.expect("echo.c", "1000000000 0.5000001", "1000000000 0.5\n", AC, "")
	b.expect("echo.c", "1000000001 0.5", "1000000000 0.5\n", WA, "integers must be equal")
	b.expect("echo.c", "nan", "0.5\n", WA, "")
}

func TestReferences(t *testing.T) {
	testenv.Need(t, "gcc")
	files := map[string]string{
		"echo.c": echo, "o.c": obedient, "broken.c": "int main( {",
		"one.c":    "#include <stdio.h>\nint main(void) { puts(\" 1\"); }",
		"greedy.c": "#include <stdio.h>\nint main(void) { for (;;) puts(\"1\"); }",
	}
	answer := func(yaml, input string) ([]byte, error) {
		return newBench(t, yaml, files).Answer(t.Context(), []byte(input), nil)
	}
	if got, err := answer("reference: [echo.c, one.c]", "1\n"); err != nil || string(got) != "1\n" {
		t.Errorf("got %q, %v; want the first reference's bytes", got, err)
	}
	_, err := answer("reference: [echo.c, one.c]", "2\n")
	wantFailure(t, err, diag.Data, `one.c disagrees with echo.c: line 1, token 1: got "1", want "2"`)
	_, err = answer("reference: o.c", "5 out of range")
	wantFailure(t, err, diag.Data, "the reference exited with code 5", "out of range")
	_, err = answer("reference: greedy.c\nlimits: {output: 1MB}", "")
	wantFailure(t, err, diag.Data, "wrote more than 1 MB")
	_, err = answer("reference: broken.c", "")
	wantFailure(t, err, diag.Data, "the reference does not compile", "broken.c:1:")
	_, err = answer("reference: absent.c", "")
	wantFailure(t, err, diag.Request, "absent.c")
	_, err = answer("", "")
	wantFailure(t, err, diag.Request, "no reference")
}

func TestBuiltinsNeedNoProcessAndNoFolder(t *testing.T) {
	t.Setenv("PATH", "")
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	j := shippedJury(t, "carpet")
	if _, err := j.Fingerprint(t.Context()); err != nil {
		t.Fatal(err)
	}
	if got, err := j.Answer(t.Context(), []byte("1 3\n.#.\n"), nil); err != nil || string(got) != "2\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFilesOrStreams(t *testing.T) {
	testenv.Need(t, "gcc")
	const open = `freopen("chess.in", "r", stdin);`
	const create = `freopen("chess.out", "w", stdout);`
	for prelude, wantWarning := range map[string]bool{open + create: false, open: true, create: true, "": true, open + `fopen("chess.out", "w");`: true} {
		b := newBench(t, "files: chess", map[string]string{"s.c": strings.Replace(echo, "{", "{"+prelude, 1)})
		b.expect("s.c", "7\n", "7\n", AC, "")
		b.expect("s.c", "7\n", "8\n", WA, "")
		if b.warned("standard-streams") != wantWarning || len(b.warnings) > 1 {
			t.Errorf("%q: got warnings %v", prelude, b.warnings)
		}
	}
}

func TestGenerator(t *testing.T) {
	testenv.Need(t, "python3")
	b := newBench(t, "", map[string]string{
		"gen/g.py": `import os, sys
here = os.path.dirname(__file__)
sys.path.append(os.path.join(here, "..", "lib"))
from shared import last
print(open("words.txt").read(), open(sys.argv[1]).read(), last(), open(os.path.join(here, "words.txt")).read())`,
		"lib/shared.py": "import sys\ndef last(): return sys.argv[-1]\n",
		"gen/words.txt": "a", "data/more.txt": "b",
	})
	line := []string{"gen/g.py", "data/more.txt", "--seed={seed}"}
	if got, err := b.Generate(t.Context(), line, 1<<40+5); err != nil || string(got) != "a b --seed=5 a\n" {
		t.Errorf("got %q, %v", got, err)
	}
	_, err := b.Generate(t.Context(), []string{"gen/g.py", "absent"}, 0)
	wantFailure(t, err, diag.Data, "the generator exited with code 1, given absent", "FileNotFoundError")

	seen := map[string]bool{}
	for _, changed := range []string{"unrelated.txt", "gen/words.txt", "data/more.txt", "lib/shared.py"} {
		if err := os.WriteFile(filepath.Join(b.dir, changed), []byte("new"), 0o600); err != nil {
			t.Fatal(err)
		}
		fingerprint, err := b.GeneratorFingerprint(t.Context(), line)
		if err != nil || seen[fingerprint] {
			t.Errorf("changing %s kept the fingerprint: %v", changed, err)
		}
		seen[fingerprint] = true
	}
}

func TestEveryLanguageRunsConfined(t *testing.T) {
	for tool, files := range map[string]map[string]string{
		"g++": {"解 答.cpp": "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n + 1); }"},
		"python3": {
			"解 答.py":           "import math, threading\nfrom tools.add import one\nprint(int(input()) + one)\n",
			"tools/add.py":     "from .values import one\n",
			"tools/values.py":  "one = 1\n",
			"tools/unused.txt": "",
		},
		"javac": {
			"解 答.java": "package a.b;\n// public class Wrong\nclass First { static class Main {} }\npublic class Sum { public static void main(String[] args) {\n" +
				"System.out.println(new java.util.Scanner(System.in).nextInt() + Helper.depth(1000000) / 1000000); } }",
			"Helper.java": "package a.b;\nclass Helper { static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); } }",
		},
		"go":    {"解 答.go": "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n + 1) }"},
		"rustc": {"解 答.rs": "mod k;\nfn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!(\"{}\", s.trim().parse::<i32>().unwrap() + k::K); }", "k.rs": "pub const K: i32 = 1;"},
		"sh":    {"解 答.sh": "#!/bin/sh\r\nread n\r\necho $((n + 1))\r\n"},
	} {
		t.Run(tool, func(t *testing.T) {
			testenv.Need(t, tool)
			b := newBench(t, "limits: {time: 20s}", files)
			for name := range files {
				if strings.HasPrefix(name, "解") {
					b.expect(name, "41\n", "42\n", AC, "")
				}
			}
			if len(b.warnings) > 0 && !b.warned("not-confined") {
				t.Errorf("got warnings %v", b.warnings)
			}
		})
	}
}

func TestCompileErrorIsAVerdict(t *testing.T) {
	testenv.Need(t, "gcc", "python3")
	b := newBench(t, "", map[string]string{"my file.c": "int main( {", "s.py": "def f(:\n"})
	for _, name := range []string{"my file.c", "s.py"} {
		if o := b.expect(name, "", "", CE, ""); !strings.Contains(string(o.Stderr), filepath.Join(b.dir, name)) {
			t.Errorf("the complaint does not name %s:\n%s", name, o.Stderr)
		}
	}
}

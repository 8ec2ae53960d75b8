package adapter

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compare"
	"github.com/setter/setter/internal/program/language"
)

// build gives the command line of a program, compiled as the oldest judge would.
func build(t *testing.T, in language.Language, text []byte) []string {
	t.Helper()
	dir := testenv.Folder(t, map[string]string{"main" + in.Endings[0]: string(text)})
	source := filepath.Join(dir, "main"+in.Endings[0])
	if in.Name == language.Python {
		testenv.Need(t, "python3")
		// A version manager's python3 is a script that takes longer than the program.
		python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
		if err != nil {
			t.Fatal(err)
		}
		return []string{string(python), "-S", source}
	}
	testenv.Need(t, "g++")
	if out, err := exec.Command("g++", "-std=c++14", "-fno-asm", "-Wall", "-Wextra", "-Werror", "-o", filepath.Join(dir, "main"), source).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return []string{filepath.Join(dir, "main")}
}

// ruling is a verdict as a judge reads it: a share of the score, or fault.
type ruling struct {
	share, message string
}

const fault = "fault"

// judge calls a program as a judge does. The solution is output for a checker, and prints it to an interactor.
func judge(t *testing.T, target Target, role Role, program []string, input, output, answer string) (r ruling, heard string) {
	t.Helper()
	convention := target.Convention
	dir := testenv.Folder(t, map[string]string{
		"input": input, "input.txt": input, "1.in": input, "user_out": output, "answer": answer, "1.out": answer, "feedback/none": "",
	})
	args := map[Convention][]string{
		Testlib: {"input", "user_out", "answer"}, DMOJ: {"input", "user_out", "answer"}, Polygon: {"input", "user_out", "answer"},
		Kattis: {"input", "answer", "feedback/"},
		CMS:    {"input", "answer", "user_out"}, HUSTOJ: {"input", "answer", "user_out"},
	}[convention]
	switch {
	case role != Interactor:
	case convention == CMS:
		args = []string{"user_out", "to_solution"}
	case convention == HUSTOJ:
		args = []string{"1.in", "user.out"}
	case target.ReadOnly:
		args[1] = "/dev/stdin"
	}
	cmd := exec.Command(program[0], append(program[1:], args...)...)
	var stdout, stderr bytes.Buffer
	if cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr; convention == Kattis || role == Interactor && convention != CMS {
		cmd.Stdin = strings.NewReader(output)
	}
	if err := os.WriteFile(filepath.Join(dir, "to_solution"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	// To make a file, even for a moment, is to change its folder.
	long := time.Unix(1e9, 0)
	if err := errors.Join(os.Chtimes(dir, long, long), cmd.Run()); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	if info, err := os.Stat(dir); err != nil || target.ReadOnly && !info.ModTime().Equal(long) {
		t.Errorf("the program writes a file: %v", err)
	}
	file := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		return string(text)
	}
	code, first := cmd.ProcessState.ExitCode(), strings.SplitN(stderr.String(), " ", 2)[0]
	r.message, heard = stderr.String(), stdout.String()
	switch convention {
	case Testlib, DMOJ, Polygon:
		failure := map[bool]string{false: "3 FAIL", true: "3 "}[target.SilentFault]
		r.share = map[string]string{"0 ok": "1", "1 wrong": "0", failure: fault}[fmt.Sprint(code, " ", first)]
		half := map[Convention]string{Testlib: "points 0.500000001 ", DMOJ: "partial 500000000/1000000000\n", Polygon: "points 50 "}[convention]
		if code == 7 && strings.HasPrefix(r.message, half) || code == 0 && file("user_out") == "setter points 50\n" {
			r.share = "0.5"
		}
	case Kattis:
		r.share, r.message = map[int]string{42: "1", 43: "0", 1: fault}[code], r.message+file("feedback/judgemessage.txt")
		r.share = cmp.Or(strings.TrimSpace(file("feedback/score_multiplier.txt")), r.share)
	case HUSTOJ:
		r.share = map[bool]map[int]string{false: {0: "1", 1: "0"}, true: {100: "1", 50: "0.5", 0: "0"}}[target.Shares][code]
	case CMS:
		r.share, heard = map[string]string{"0 1.000000\n": "1", "0 0.500000\n": "0.5", "0 0.000000\n": "0", "1 ": fault}[fmt.Sprint(code, " ", heard)], file("to_solution")
	case SYZOJ:
		score := heard
		if role == Interactor {
			score = file("score.txt")
		}
		r.share = map[string]string{"100": "1", "50": "0.5", "0": "0", "": fault}[score]
	}
	return r, heard
}

// Each program says what it read, and then does as the solution's word asks. It falls off the end
// of main to accept, makes noise on both streams, and redefines int, as real ones do.
const (
	cppTestlib = `#include <fstream>
#include <iostream>
#define int long long
using namespace std;
signed main(signed, char *argv[]) {
    string in, out, answer; // a brace in a comment: }
    ifstream(argv[1]) >> in, ifstream(argv[3]) >> answer, cout << "hello" << endl;
    if (INTERACTIVE) cin >> out; else ifstream(argv[2]) >> out;
    if (out == "half") return cerr << "points 0.5 ", 7;
    if (out == "percent") return cerr << "partially correct (50) ", 50;
    cerr << in << '}' << R"x(")}")x" << 1'0 << answer << "\n";
    if (out == "wrong") std::exit(1);
    if (out == "short") exit(2);
    if (out == "fault") return 3;
}`
	cppKattis = `#include <fstream>
#include <iostream>
std::ofstream message;
int main(int, const char **argv) {
    std::string in, out, answer;
    std::ifstream(argv[1]) >> in, std::ifstream(argv[2]) >> answer, std::cout << "hello" << std::endl, std::cin >> out;
    message.open(std::string(argv[3]) + "judgemessage.txt"), message << in << answer, std::cerr << "noise";
    if (out == "half") std::ofstream(std::string(argv[3]) + "score_multiplier.txt") << 0.5;
    if (out == "percent") std::ofstream(std::string(argv[3]) + "score.txt") << 10;
    if (out != "fault") exit(out == "wrong" || out == "short" ? 43 : 42);
}`
	pythonTestlib = `import sys
print("hello", flush=True)  # "é" \
out = input() if INTERACTIVE else open(sys.argv[2]).read()
said = {"half": "points 0.5 ", "percent": "partially correct (50) "}.get(out, open(sys.argv[1]).read() + open(sys.argv[3]).read())
print(said, file=sys.stderr)
if __name__ == "__main__" and out != "right":
    sys.exit({"half": 7, "percent": 50, "wrong": 1, "short": 2}[out])
`
	pythonKattis = `import sys
print("hello", flush=True)
open(sys.argv[3] + "judgemessage.txt", "w").write(open(sys.argv[1]).read() + open(sys.argv[2]).read())
out = input()
for name, score in {"half": [("score_multiplier.txt", "0.5")], "percent": [("score.txt", "10")]}.get(out, []):
    with open(sys.argv[3] + name, "w") as file:
        file.write(score)
sys.exit({"wrong": 43, "short": 43, "fault": 0}.get(out, 42))
`
)

var cpp, python = language.Named(language.CPP), language.Named(language.Python)

func TestEveryConvention(t *testing.T) {
	if testenv.Quick() || runtime.GOOS == "windows" {
		t.Skip("compiles many programs for POSIX judges")
	}
	for _, from := range []Program{
		{Language: cpp, Speaks: Testlib, Text: []byte(cppTestlib)}, {Language: cpp, Speaks: Kattis, Text: []byte(cppKattis)},
		{Language: python, Speaks: Testlib, Text: []byte(pythonTestlib)}, {Language: python, Speaks: Kattis, Text: []byte(pythonKattis)},
	} {
		for name, to := range targets {
			// The two halves of an adapter are independent, so a Kattis program need not meet every judge.
			if from.Speaks == Kattis && to.Convention != Testlib && to.Convention != CMS || to.ReadOnly && (from.Language.Name != language.CPP || runtime.GOOS != "linux") {
				continue
			}
			for _, role := range []Role{Checker, Interactor} {
				t.Run(fmt.Sprint(from.Speaks, from.Language.Endings[0], "/", role, "/", name), func(t *testing.T) { testConvention(t, from, role, to) })
			}
		}
	}
}

func withShares(convention Convention) Target {
	return Target{Convention: convention, Partial: true, Shares: true, Worth: 20}
}

var targets = map[string]Target{
	"testlib": withShares(Testlib), "dmoj": withShares(DMOJ), "polygon": withShares(Polygon), "kattis": withShares(Kattis),
	"cms": withShares(CMS), "syzoj": withShares(SYZOJ), "hustoj": withShares(HUSTOJ),
	"hustoj, all or nothing": {Convention: HUSTOJ}, "kattis, all or nothing": {Convention: Kattis},
	"uoj": {Convention: Testlib, ReadOnly: true, SilentFault: true, Partial: true, Shares: true, Worth: 20},
}

func testConvention(t *testing.T, p Program, role Role, to Target) {
	t.Parallel()
	p.Name, p.Role = "my \"own\"\n.x", role
	p.Text = bytes.ReplaceAll(p.Text, []byte("INTERACTIVE"), []byte(map[Role]string{Checker: "0", Interactor: "1"}[role]))
	program := build(t, p.Language, p.To(to))
	half, failure := "0", fault
	if to.Shares {
		half = "0.5"
	}
	if to.Convention == HUSTOJ { // It has no exit code for a fault.
		failure = "0"
	}
	for output, want := range map[string]string{"right": "1", "wrong": "0", "short": "0", "half": half, "percent": half, "fault": failure} {
		got, heard := judge(t, to, role, program, "question", output, "truth")
		if got.share != want {
			t.Errorf("for %q the judge reads %q, want %q", output, got, want)
		}
		answerless := role == Interactor && to.Convention == CMS
		if output == "wrong" && (!strings.Contains(got.message, "question") || strings.Contains(got.message, "truth") == answerless) {
			t.Errorf("the message is %q, want the input and the answer", got.message)
		}
		if role == Interactor && heard != "hello\n" {
			t.Errorf("the solution reads %q", heard)
		}
	}
}

func TestValidatorsForKattis(t *testing.T) {
	for name, text := range map[string]string{
		language.CPP:    "#include <iostream>\nint main() { int n = 0; std::cin >> n; if (n != 1) return 3; }",
		language.Python: "assert input() == '1'",
	} {
		in := language.Named(name)
		program := build(t, in, Program{Name: "v", Role: Validator, Language: in, Speaks: Testlib, Text: []byte(text)}.To(Target{Convention: Kattis}))
		for input, want := range map[string]string{"1\n": "1", "2\n": "0"} {
			if got, _ := judge(t, Target{Convention: Kattis}, Validator, program, "", input, ""); got.share != want {
				t.Errorf("the %s validator gives %q for %q, want %s", name, got, input, want)
			}
		}
	}
}

func TestBuiltinsDecideAsOursDo(t *testing.T) {
	testenv.Slow(t, "compiles and runs many programs")
	layouts := []string{"", "\n", "1 2\n3\n", "1 2\n3", "1 2 \t\r\n3\n\n", "1  2\n3\n", " 1 2\n3\n", "1 2\n\n3\n", "1 2 3\n", "1 2\n", "1\x002\n3\n", "1\v2\f3"}
	for builtin, texts := range map[string][]string{
		"tokens": layouts, "lines": layouts, "exact": layouts,
		"yesno":    {"YES", "yes", "No", "no\n", "yeſ", "y", "Y", "yes no", "YES NO", ""},
		"caseless": {"Ab z", "aB\nZ", "a[", "A{", "é", "É", "ab", ""}, "float caseless": {"Area 0.5", "AREA 0.5000001", "area 0.6", "arena 0.5"},
		"float": {
			"0.5", "0.500001", "0.500002", ".5", "5e-1", "+0.5", "00.5", "0x.8p0", "0.5x", "nan", "1e999", "-", "0", "-0", "1e-999",
			"1000000000", "1000000001", "1000000000.0", "1000000001.0",
			"100000000000000001", "100000000000000001.0000005", "100000000000000000.9999995", "1e17", "0.100000000000000001e18", "-100000000000000001", "-100000000000000001.",
		},
	} {
		t.Run(builtin, func(t *testing.T) {
			t.Parallel()
			name, caseless := strings.CutSuffix(builtin, " caseless")
			checker := spec.Checker{Builtin: name, Tolerance: 1e-6, Caseless: caseless}
			program := build(t, cpp, Builtin(checker, Target{Convention: Testlib}, builtin == "yesno"))
			files := map[string]string{}
			for i, text := range texts {
				files[fmt.Sprint(i)] = text
			}
			dir := testenv.Folder(t, files)
			for i, output := range texts {
				for j, answer := range texts {
					cmd := exec.Command(program[0], "0", fmt.Sprint(i), fmt.Sprint(j))
					cmd.Dir = dir
					said, err := cmd.CombinedOutput()
					want := map[bool]string{true: "ok ", false: "wrong answer "}[compare.Difference(checker, []byte(output), []byte(answer)) == ""]
					if !strings.HasPrefix(string(said), want) || (err == nil) != (want == "ok ") {
						t.Errorf("output %q for answer %q gives %q, want %s", output, answer, said, want)
					}
				}
			}
		})
	}
}

func TestReturnFromMain(t *testing.T) {
	for source, want := range map[string]string{
		"int main() { f(); }":                   "int main() { f();     return 0;\n}",
		"int main() { if (a) return 1; }":       "int main() { if (a) return 1;     return 0;\n}",
		"int main() { f(); return 1; }":         "int main() { f(); return 1; }",
		"// main() {\nauto main() -> int {}":    "// main() {\nauto main() -> int {    return 0;\n}",
		"int main();\nvoid domain() { \"}\"; }": "int main();\nvoid domain() { \"}\"; }",
	} {
		if got := string(returnFromMain([]byte(source))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

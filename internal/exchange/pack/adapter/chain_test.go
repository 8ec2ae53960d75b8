package adapter

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/program/language"
)

// The interactors pass the solution's word on. The C++ programs share names, and leave a file to be flushed at exit.
var (
	cppRelay = Program{Name: "talk.cpp", Role: Interactor, Language: cpp, Speaks: Testlib, Text: []byte(`#include <fstream>
#include <iostream>
#define LIMIT 1
std::ofstream file;
std::string word;
int main(int, char **argv) {
    std::cin >> word, file.open(argv[2]), file << word;
    return word == "rude" ? LIMIT : 0;
}`)}
	pythonRelay = Program{Name: "talk.py", Role: Interactor, Language: python, Speaks: Testlib, Text: []byte(`import sys
word, file = input(), open(sys.argv[2], "w")
file.write(word)
sys.exit(word == "rude")
`)}
	cppThen = Program{Name: "check.cpp", Role: Checker, Language: cpp, Speaks: Testlib, Text: []byte(`#include <fstream>
#include <iostream>
#define LIMIT 7
std::string word, file;
int main(int, char **argv) {
    std::ifstream(argv[2]) >> word, std::ifstream(argv[3]) >> file;
    if (word == "half") return std::cerr << "points 0.5", LIMIT;
    return word == "fault" ? 3 : word == "wrong" || word.empty() || file != "truth";
}`)}
	pythonThen = Program{Name: "check.py", Role: Checker, Language: python, Speaks: Testlib, Text: []byte(`import sys
word = open(sys.argv[2]).read()
print("points 0.5" if word == "half" else open(sys.argv[3]).read(), file=sys.stderr)
sys.exit({"right": 0, "rude": 0, "wrong": 1, "half": 7}[word])
`)}
)

func chained(interactor, checker Program) Program {
	interactor.Then = &checker
	return interactor
}

func TestACheckerReadsWhatTheInteractorWrote(t *testing.T) {
	if testenv.Quick() || runtime.GOOS != "linux" {
		t.Skip("compiles many programs for judges on Linux")
	}
	for _, c := range []struct {
		program Program
		target  string
	}{
		{chained(cppRelay, cppThen), "uoj"}, {chained(cppRelay, cppThen), "kattis"}, {chained(cppRelay, pythonThen), "testlib"}, {chained(pythonRelay, pythonThen), "syzoj"},
	} {
		t.Run(fmt.Sprint(c.program.Name, "+", c.program.Then.Name, "/", c.target), func(t *testing.T) {
			t.Parallel()
			program := build(t, c.program.Language, c.program.To(targets[c.target]))
			for word, want := range map[string]string{"right": "1", "rude": "0", "wrong": "0", "half": "0.5", "fault": fault} {
				if got, _ := judge(t, targets[c.target], Interactor, program, "", word, "truth"); got.share != want {
					t.Errorf("for %q the judge reads %q, want %q", word, got, want)
				}
			}
		})
	}
}

func TestUnwrapGivesTheProgramsBack(t *testing.T) {
	withArgs := Program{Name: "c.py", Role: Checker, Language: python, Speaks: Kattis, Text: []byte(pythonKattis), Args: []string{"a \"b", "é"}}
	describe := func(p *Program) (text string) {
		for ; p != nil; p = p.Then {
			text += fmt.Sprintf("%s %s %s %q\n%s\n", p.Role, p.Language.Name, p.Speaks, p.Args, bytes.TrimSpace(p.Text))
		}
		return text
	}
	for _, p := range []Program{cppRelay, withArgs, chained(cppRelay, cppThen), chained(cppRelay, pythonThen), chained(pythonRelay, pythonThen)} {
		for name, target := range targets {
			got, partial, ok := Unwrap(string(p.To(target)))
			if !ok || partial != target.Partial || describe(&got) != describe(&p) {
				t.Errorf("from %s comes (partial: %v)\n%s\nwant\n%s", name, partial, describe(&got), describe(&p))
			}
		}
	}
	if _, _, ok := Unwrap(cppKattis); ok {
		t.Error("a plain program is taken for an adapter")
	}
}

// Hydro runs each pass in a new folder, carries only state.txt over, and shows that to the solution.
func TestFilesLastFromPassToPassUnseen(t *testing.T) {
	if testenv.Quick() || runtime.GOOS == "windows" {
		t.Skip("compiles a program for a POSIX judge")
	}
	for name, text := range map[string]string{
		language.CPP: `#include <fstream>
int main(int, char **argv) {
    std::string folder = argv[3], kept;
    if (std::ifstream(folder + "kept") >> kept) return kept == "secret" ? 42 : 43;
    std::ofstream(folder + "kept") << "secret", std::ofstream(folder + "nextpass.in") << "next";
    return 42;
}`,
		language.Python: `import os, sys
os.chdir(sys.argv[3])
if not os.path.exists("kept"):
    open("kept", "w").write("secret"), open("nextpass.in", "w").write("next")
sys.exit(42 if open("kept").read() == "secret" else 43)
`,
	} {
		in := language.Named(name)
		program := build(t, in, Program{Name: "c", Role: Checker, Language: in, Speaks: Kattis, Text: []byte(text)}.To(Target{Convention: Testlib, Passes: true}))
		files := map[string]string{"empty": ""}
		for _, want := range []string{"next", ""} {
			cmd := exec.Command(program[0], append(program[1:], "empty", "empty", "empty")...)
			cmd.Dir = testenv.Folder(t, files)
			said, err := cmd.CombinedOutput()
			next, _ := os.ReadFile(filepath.Join(cmd.Dir, "nextpass.in"))
			state, _ := os.ReadFile(filepath.Join(cmd.Dir, "state.txt"))
			if err != nil || !strings.HasPrefix(string(said), "ok") || string(next) != want || bytes.Contains(state, []byte("secret")) {
				t.Errorf("the %s checker says %q (%v), and leaves %q and %q", name, said, err, next, state)
			}
			files["state.txt"] = string(state)
		}
	}
}

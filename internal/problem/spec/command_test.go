package spec

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
)

func amongFiles(t *testing.T, lines string) (s *Spec, warnings string) {
	t.Helper()
	dir := testenv.Folder(t, map[string]string{
		FileName: minimal + lines, "gen/g.py": "", "gen/tree.py": "", "data/new words.txt": "", "data/n.txt": "", "include/a.h": "", "Main.cpp": "", "random/x": "",
	})
	s, err := Load(dir)
	if err != nil {
		t.Fatalf("%s: %v", lines, err)
	}
	for _, d := range s.Warnings {
		warnings += d.Code
	}
	return s, warnings
}

func TestBackslashesInCommands(t *testing.T) {
	for _, c := range []struct{ written, words, warning string }{
		{`gen\g.py 5`, "gen/g.py|5", ""},
		{`gen\tree.py data\n.txt --from=.\data\n.txt`, "gen/tree.py|data/n.txt|--from=./data/n.txt", ""},
		{`gen\\g.py "data\new words.txt" data\new\ words.txt`, "gen/g.py|data/new words.txt|data/new words.txt", ""},
		{`[gen\g.py, data\n.txt, \d+]`, `gen/g.py|data/n.txt|\d+`, ""},
		{`absent\g.py`, "absent/g.py", ""},
		{`C:\tools\new.exe -Iinclude\x -ID:\lib {dir}\a`, "C:/tools/new.exe|-Iinclude/x|-ID:/lib|{dir}/a", ""},
		{`g.py a\ b \"c\" d\\e \(f\) '\d' x\ty\n`, "g.py|a b|\"c\"|d\\e|(f)|\\d|x\ty\n", ""},
		{`g.py .\# Random`, "g.py|.#|Random", "lost-backslash"},
		{`g.py data\absent.txt`, "g.py|dataabsent.txt", "lost-backslash"},
		{`Gen\G.py`, "gen/g.py", "letter-case"},
		{`g.py DATA/n.txt`, "g.py|data/n.txt", "letter-case"},
		{`aux.py con`, "aux.py|con", "reserved-name"},
	} {
		s, warnings := amongFiles(t, "tests:\n  - run: "+c.written)
		if got := strings.Join(s.Tests[0].Run, "|"); got != c.words || warnings != c.warning {
			t.Errorf("%s: got %q with %q, want %q with %q", c.written, got, warnings, c.words, c.warning)
		}
	}
}

func TestSeedsDoNotFollowTheDisk(t *testing.T) {
	const tests = "tests: [{run: [Gen\\g.py, '{seed}']}]"
	if s, _ := amongFiles(t, tests); s.Tests[0].Label != parsed(t, minimal+tests).Tests[0].Label || !strings.Contains(s.Tests[0].Label, `Gen\\g.py`) {
		t.Errorf("the label is %s", s.Tests[0].Label)
	}
}

func TestPathsThatOnlySomeSystemsTake(t *testing.T) {
	for written, want := range map[string][2]string{
		"Main.cpp": {"Main.cpp", ""}, "main.cpp": {"Main.cpp", "letter-case"}, `GEN\absent.py`: {"gen/absent.py", "letter-case"},
		"Con.cpp": {"Con.cpp", "reserved-name"}, "nul/a.py": {"nul/a.py", "reserved-name"}, "console.cpp": {"console.cpp", ""},
	} {
		if s, warnings := amongFiles(t, "reference: "+written); s.References[0].Path != want[0] || warnings != want[1] {
			t.Errorf("%s: got %s with %q, want %q", written, s.References[0].Path, warnings, want)
		}
	}
	if s, err := Parse(filepath.Join("aux", FileName), []byte(minimal)); err != nil || len(s.Warnings) != 1 {
		t.Errorf("a problem in the folder aux gives %v", err)
	}
}

package verify

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/testfiles"
)

func TestMain(m *testing.M) {
	run.ServeIfSupervisor()
	os.Exit(m.Run())
}

// A corridor's answer is its length less one, or -1 if it has a wall.
const corridor = `
input: |
  H W
  repeat H: S
constraints: |
  1 <= H, W <= 5000
  S in [.#]
  len(S) = W
board: {cells: S, moves: open, wall: "#"}
reference: builtin:board
subtasks: [{name: short, where: W <= 2}, {name: any}]
`

type files = map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t testing.TB, text string, beside files) *spec.Spec {
	t.Helper()
	all := files{"spec.yaml": text}
	maps.Copy(all, beside)
	s, err := spec.Load(filepath.Join(testenv.Folder(t, all), "spec.yaml"))
	must(t, err)
	return s
}

// check gives the tests, and every finding as "file:code". If fix is set, copies go there.
func check(t testing.TB, s *spec.Spec, path, fix string, options Options) (tests []*Test, found string, err error) {
	t.Helper()
	set, err := testfiles.Open(path, testfiles.Limits{})
	must(t, err)
	options.Jury, options.Pool = jury.New(s, jury.Options{}), pool.New(3)
	defer func() { must(t, set.Close()); must(t, options.Jury.Close()) }()
	if fix != "" {
		if options.Fix, err = NewFixer(fix, []*testfiles.Set{set}); err != nil {
			return nil, "", err
		}
		defer func() { must(t, options.Fix.Close()) }()
	}
	var findings []diag.Diagnostic
	rest, err := Check(t.Context(), s, set, options, func(test *Test) {
		tests, findings = append(tests, test), append(findings, test.Findings()...)
	})
	var codes []string
	for _, d := range append(findings, rest...) {
		codes = append(codes, filepath.Base(d.File)+":"+d.Code)
	}
	return tests, strings.Join(codes, " "), err
}

func TestFindings(t *testing.T) {
	s := load(t, corridor, nil)
	const two, three = "1 2\n..\n", "1 3\n...\n"
	for _, c := range []struct {
		name  string
		files files
		want  string
	}{
		{"fit", files{"1.in": two, "1.out": "1\n", "2.in": three, "2.ans": "2\n"}, ""},
		{"wrong answer", files{"1.in": two, "1.out": "2\n"}, "1.out:wrong-answer"},
		{"an empty answer is there, and wrong", files{"1.in": two, "1.out": ""}, "1.out:wrong-answer"},
		{"no answer", files{"1.in": two, "1.out": "1\n", "2.in": three}, "2.in:missing-answer"},
		{"no input", files{"1.in": two, "1.out": "1\n", "2.out": ""}, "2.out:missing-input"},
		{"a right answer in UTF-16", files{"1.in": two, "1.out": "\xff\xfe1\x00\r\x00\n\x00"}, "1.out:utf-16 1.out:crlf"},
		{"formatting hides no wrong answer", files{"1.in": "1 2\r\n..\r\n", "1.out": "7"}, "1.in:crlf 1.out:no-final-newline 1.out:wrong-answer"},
		{"an invalid input is not solved", files{"1.in": "1 2\n.\n", "1.out": "7\n"}, "1.in:broken-rule"},
		{"two answers that agree", files{"1.in": two, "1.out": "1\n", "1.ans": "1\n"}, ""},
		{"two answers that disagree", files{"1.in": two, "1.out": "5\n", "1.ans": "1\n"}, "1.out:wrong-answer 1.out:answers-disagree"},
		{"a duplicate but for formatting", files{"1.in": two, "1.out": "1\n", "2.in": "1 2 \n..\n", "2.out": "1\n"}, "2.in:trailing-space 2.in:duplicate-test"},
		{"a duplicate with another answer", files{"1.in": two, "1.out": "1\n", "2.in": two, "2.out": "3\n"}, "2.in:duplicate-test 2.out:wrong-answer 2.out:answers-disagree"},
		{"a test shared by Kattis groups", files{"problem.yaml": "", "data/secret/a/1.in": two, "data/secret/a/1.ans": "1\n", "data/secret/b/1.in": two, "data/secret/b/1.ans": "1\n"}, ""},
	} {
		if _, found, err := check(t, s, testenv.Folder(t, c.files), "", Options{}); err != nil || found != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, found, err, c.want)
		}
	}
}

func TestValidIsOfAFilesOwnBytes(t *testing.T) {
	set := testenv.Folder(t, files{"1.in": "1 2\n..\n", "1.out": "9\n", "2.in": "1 3\r\n...\r\n"})
	for lenient, want := range map[bool]string{false: "true [short any] false; false [any]", true: "true [short any] false; true [any]"} {
		tests, _, err := check(t, load(t, corridor, nil), set, "", Options{Lenient: lenient})
		must(t, err)
		a, b := tests[0], tests[1]
		if got := fmt.Sprintf("%v %v %v; %v %v", a.Input.Valid, a.Subtasks, a.Answers[0].Valid, b.Input.Valid, b.Subtasks); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOutsidePrograms(t *testing.T) {
	testenv.Need(t, "python3")
	s := load(t, "input: n\nconstraints: 0 <= n <= 9\nreference: half.py\nvalidator: even.py\n", files{
		"half.py": "n = int(input())\nprint(n // 2, 8 // n, '')\n",
		"even.py": "import sys\nsys.exit(0 if sys.stdin.buffer.read() in (b'0\\n', b'2\\n', b'4\\n') else 3)\n",
	})
	set := testenv.Folder(t, files{
		"1.in": "2\r\n", "1.out": "1 4 \r\n", // The trailing space is the reference's own.
		"2.in": "3\n", "2.out": "1 2\n",
		"3.in": "0\n", "3.out": "0\n",
		"4.in": "4\n", "4.out": "2 2\n\n",
	})
	const want = "1.in:crlf 1.out:crlf 2.in:validator-refused 3.in:reference-failed 4.out:blank-line"
	if _, found, err := check(t, s, set, "", Options{}); err != nil || found != want {
		t.Errorf("got %q, %v; want %q", found, err, want)
	}
}

func readAll(t *testing.T, dir string) files {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	all := files{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		all[entry.Name()] = string(content)
	}
	return all
}

func TestFixingRestoresTheSetAndIsIdempotent(t *testing.T) {
	s := load(t, corridor, nil)
	damages := []func(string) string{
		func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		func(text string) string { return strings.ReplaceAll(text, "\n", " \n") },
		func(text string) string { return strings.ReplaceAll(text, " ", "\t") },
		func(text string) string { return strings.ReplaceAll(text, "1", "１") },
		func(text string) string { return strings.TrimSuffix(text, "\n") },
		func(text string) string { return "\ufeff" + text },
		func(text string) string { return text + "\n\n" },
		func(text string) string { return text + "\x1a" },
	}
	clean, damaged := files{"config.yml": "1.in: {score: 100}\r\n"}, files{"config.yml": "1.in: {score: 100}\r\n"}
	for k := 1; k <= 60; k++ {
		for name, text := range (files{fmt.Sprint(k, ".in"): fmt.Sprintf("1 %d\n%s\n", k+1, strings.Repeat(".", k+1)), fmt.Sprint(k, ".out"): fmt.Sprintln(k)}) {
			clean[name], damaged[name] = text, damages[(k+len(name))%len(damages)](text)
		}
	}
	original, once, twice := testenv.Folder(t, damaged), t.TempDir(), t.TempDir()
	for _, step := range [][2]string{{original, once}, {original, once}, {once, twice}} {
		_, found, err := check(t, s, step[0], step[1], Options{})
		must(t, err)
		if (found == "") != (step[0] == once) || !maps.Equal(readAll(t, step[1]), clean) {
			t.Fatalf("found %q, and wrote %q", found, readAll(t, step[1]))
		}
	}
	if !maps.Equal(readAll(t, original), damaged) {
		t.Error("the originals changed")
	}
}

func TestFixingReplacesNothing(t *testing.T) {
	s, before := load(t, corridor, nil), files{"1.in": "1 2\r\n..\r\n", "1.out": "1\n"}
	original, occupied := testenv.Folder(t, before), testenv.Folder(t, files{"1.in": "mine"})
	targets := []string{original, occupied}
	if linked := t.TempDir(); runtime.GOOS != "windows" && os.Symlink(filepath.Join(occupied, "new.in"), filepath.Join(linked, "1.in")) == nil {
		targets = append(targets, linked)
	}
	for _, target := range targets {
		if _, _, err := check(t, s, original, target, Options{}); err == nil || diag.From(err).Blame != diag.Request {
			t.Errorf("got %v", err)
		}
	}
	if !maps.Equal(readAll(t, original), before) || !maps.Equal(readAll(t, occupied), files{"1.in": "mine"}) {
		t.Error("a file was written")
	}
}

func zipOf(t testing.TB, entries int, entry func(k int) (name string, content io.Reader)) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "set.zip"))
	must(t, err)
	archive := zip.NewWriter(file)
	for k := range entries {
		name, content := entry(k)
		w, err := archive.Create(name)
		must(t, err)
		_, err = io.Copy(w, content)
		must(t, err)
	}
	must(t, archive.Close())
	must(t, file.Close())
	return file.Name()
}

func corridors(t testing.TB, tests int) string {
	return zipOf(t, 2*tests, func(k int) (string, io.Reader) {
		const width = 4000
		if row := []byte(strings.Repeat(".", width)); k%2 == 0 {
			row[1+k/2] = '#'
			return fmt.Sprint(k/2+1, ".in"), strings.NewReader(fmt.Sprintf("1 %d\n%s\n", width, row))
		}
		return fmt.Sprint(k/2+1, ".out"), strings.NewReader("-1\n")
	})
}

func TestWorkGrowsLinearly(t *testing.T) {
	s := load(t, corridor, nil)
	var spent []uint64
	for _, count := range []int{100, 1000} {
		path := corridors(t, count)
		spent = append(spent, testenv.Allocated(func() {
			tests, found, err := check(t, s, path, "", Options{})
			inOrder := slices.IsSortedFunc(tests, func(a, b *Test) int { return testfiles.Compare(a.Name, b.Name) })
			if err != nil || found != "" || len(tests) != count || !inOrder {
				t.Fatalf("got %d tests, %q, %v", len(tests), found, err)
			}
		}))
	}
	if spent[1] > 13*spent[0] {
		t.Errorf("100 tests took %d bytes, and 1,000 took %d", spent[0], spent[1])
	}
}

type endless byte

func (c endless) Read(p []byte) (int, error) {
	for k := range p {
		p[k] = byte(c)
	}
	return len(p), nil
}

func TestHugeJunkIsNotKept(t *testing.T) {
	testenv.Slow(t, "packs 160 MB")
	s := load(t, corridor, nil)
	path := zipOf(t, 2, func(k int) (string, io.Reader) {
		return []string{"1.in", "1.out"}[k], io.LimitReader(endless('7'), 80<<20)
	})
	spent := testenv.Allocated(func() {
		const want = "1.in:token-too-long 1.out:answer-too-large"
		if _, found, err := check(t, s, path, "", Options{MaxToken: 1 << 20}); err != nil || found != want {
			t.Errorf("got %q, %v; want %q", found, err, want)
		}
	})
	if spent > 16<<20 {
		t.Errorf("it took %d bytes", spent)
	}
}

func BenchmarkZip(b *testing.B) {
	s := load(b, corridor, nil)
	for _, count := range []int{100, 1000} {
		path := corridors(b, count)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _, err := check(b, s, path, "", Options{})
				must(b, err)
			}
		})
	}
}

package report

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/setter/setter/internal/assess/audit"
	"github.com/setter/setter/internal/assess/coverage"
	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/suite"
)

const markup = `<img src=x onerror="console.error(1)">`

// carpetPage reports on thirty boards of up to 500 by 500, with markup wherever text can go.
func carpetPage(t *testing.T) string {
	t.Helper()
	s, err := spec.Load(filepath.Join(testenv.Root(), "specs", "carpet"))
	if err != nil {
		t.Fatal(err)
	}
	s.Title, s.Solutions = markup, nil
	workers, j := pool.New(2), jury.New(s, jury.Options{})
	tests, err := suite.Build(t.Context(), s, suite.Options{Pool: workers, Jury: j})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = tests.Close(), j.Close() })
	result, err := audit.Run(t.Context(), tests, audit.Options{Jury: j, Pool: workers})
	if err != nil {
		t.Fatal(err)
	}
	tests.Tests[0].Name = markup
	row := &scoreboard.Row{Entrant: scoreboard.Entrant{Path: markup}, Verdict: jury.WA, CPU: time.Second, Limit: s.Limits.Time}
	for range tests.Tests {
		row.Cells = append(row.Cells, scoreboard.Cell{Verdict: jury.WA, CPU: time.Second, Message: `">` + markup})
	}
	source := &coverage.Summary{File: markup, Source: []string{strings.Repeat(markup, 20)}, Holes: []coverage.Hole{
		{Never: coverage.True, Span: coverage.Span{Line: 1, Column: 1, EndLine: 1, EndColumn: 99}, Condition: markup},
	}}
	var page bytes.Buffer
	err = Write(t.Context(), &page, Subject{
		Tests: tests, Matrix: &scoreboard.Matrix{Suite: tests, Rows: []*scoreboard.Row{row}}, Reaches: result.Reaches,
		Coverage: &audit.Coverage{Summary: source},
		Findings: append(result.Findings, diag.Diagnostic{Level: diag.Warning, Message: markup, Hint: markup, Detail: markup}),
	}, workers)
	if err != nil {
		t.Fatal(err)
	}
	return page.String()
}

// browse loads a page in a frame of some width, and gives what the console printed and
// how far the page overflows the frame.
func browse(t *testing.T, page string, width int) (console []string, overflow string) {
	t.Helper()
	dir := testenv.Folder(t, map[string]string{"page.html": page, "frame.html": fmt.Sprintf(
		`<iframe src="page.html" width="%d" onload="const e = contentDocument.documentElement; document.title = e.scrollWidth - e.clientWidth"></iframe>`, width)})
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--allow-file-access-from-files", "--user-data-dir=" + t.TempDir(), "--enable-logging=stderr", "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	var log bytes.Buffer
	browser := exec.CommandContext(t.Context(), "chromium", append(args, filepath.Join(dir, "frame.html"))...)
	browser.Stderr = &log
	dom, err := browser.Output()
	title := regexp.MustCompile(`<title>(.*)</title>`).FindSubmatch(dom)
	if err != nil || title == nil {
		t.Fatalf("chromium: %v\n%s\n%s", err, dom, &log)
	}
	return regexp.MustCompile(`.*:CONSOLE.*`).FindAllString(log.String(), -1), string(title[1])
}

func TestPageInABrowser(t *testing.T) {
	testenv.Slow(t, "starts a browser")
	testenv.Need(t, "chromium")
	page := carpetPage(t)
	if pictures := strings.Count(page, "<svg"); pictures != 30 || len(page) > 1<<20 || strings.Contains(page, "<img") {
		t.Errorf("%d pictures in %d bytes, want 30 in at most 1 MB and no markup from the spec", pictures, len(page))
	}
	for _, width := range []int{360, 1400} {
		if console, overflow := browse(t, page, width); len(console) > 0 || overflow != "0" {
			t.Errorf("at %d pixels it overflows by %s, and the console has %q", width, overflow, console)
		}
	}
	broken := strings.Replace(page, "</h1>", `</h1><svg><path d="x"/></svg><div style="width:900px">x</div>`, 1)
	if console, overflow := browse(t, broken, 360); len(console) == 0 || overflow == "0" {
		t.Errorf("a broken page went unnoticed: it overflows by %s, and the console has %q", overflow, console)
	}
}

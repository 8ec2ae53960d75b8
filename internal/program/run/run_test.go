package run

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/dev/testenv/shell"
)

// What programs do under limits and confinement is tested through the jury, which compiles them.

func TestMain(m *testing.M) {
	ServeIfSupervisor()
	os.Exit(shell.RunTests(m))
}

func find(t testing.TB, name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("needs %s on the PATH", name)
	}
	return path
}

func TestOneBoxServesManyRuns(t *testing.T) {
	scratch := t.TempDir()
	testenv.SetTemp(t, scratch)
	var runner Runner
	shell := find(t, "sh")
	for _, input := range []string{strings.Repeat("long\n", 1e5), "short\n", ""} {
		// Except on Windows, an argument need not be UTF-8, nor fit in one packet.
		argument := "\xff," + input[:len(input)/5]
		if runtime.GOOS == "windows" {
			argument = `题 "\,`
		}
		start, _, _ := strings.Cut(argument, ",")
		result, err := runner.Run(t.Context(), Command{Args: []string{shell, "-c", `[ -e left ] && echo left; : >left; cat; printf %s "${0%%,*}" >&2; exit 3`, argument}, Input: []byte(input)})
		if err != nil || string(result.Output) != input || string(result.Stderr) != start || result.Exit != 3 || result.ReadInput != (input != "") {
			t.Fatalf("got %.20q, %q, exit %d, %v", result.Output, result.Stderr, result.Exit, err)
		}
	}
	if len(runner.boxes) != 1 {
		t.Errorf("%d boxes were made", len(runner.boxes))
	}
	if _, err := runner.Run(t.Context(), Command{Args: []string{filepath.Join(scratch, "absent")}}); err == nil || !strings.Contains(err.Error(), "cannot start") {
		t.Errorf("an absent program gave %v", err)
	}
	if result, err := runner.Run(t.Context(), Command{Args: []string{shell, "-c", ":"}}); err != nil || !result.Succeeded() {
		t.Errorf("the run after a failure gave %+v, %v", result, err)
	}
	if err := runner.Close(); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("%s is left", left[0].Name())
	}
}

func TestWallLimitSparesAProgramThatComputes(t *testing.T) {
	for _, c := range []struct {
		wall, sinceProgress time.Duration
		want                Limit
	}{{30 * time.Second, 30 * time.Second, NoLimit}, {2 * time.Minute, time.Second, WallLimit}, {2 * time.Minute, -time.Hour, NoLimit}, {11 * time.Minute, -time.Hour, WallLimit}} {
		w := newWatch(Limits{Wall: time.Minute}, os.Stdin)
		w.start, w.progress = w.start.Add(-c.wall), w.progress.Add(-c.sinceProgress)
		if w.over(usage{}); w.exceeded != c.want {
			t.Errorf("%+v: got %v", c, w.exceeded)
		}
	}
}

func TestStandardErrorKeepsBothEnds(t *testing.T) {
	for _, size := range []int{0, 20 << 10, 1 << 20} {
		text := "first" + strings.Repeat("x", size) + "last"
		got := string(readEnds(iotest.HalfReader(strings.NewReader(text))))
		if !strings.HasPrefix(got, "first") || !strings.HasSuffix(got, "last") || len(got) > 33<<10 || (got == text) != (size < 32<<10) {
			t.Errorf("%d bytes became %d", len(text), len(got))
		}
	}
}

// BenchmarkOverhead reports the cost of a confined run of an empty program, over a bare start.
func BenchmarkOverhead(b *testing.B) {
	bare, supervised, err := Overhead(b.Context(), find(b, "true"), b.N)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(supervised.Nanoseconds()), "ns/op")
	b.ReportMetric(float64(supervised)/float64(bare), "times-bare")
}

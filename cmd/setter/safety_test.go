//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/dev/testenv"
)

// twoVersions is a folder with two specs of one name, which differ in every test and in the
// number of tests, and with what each packs to.
type twoVersions struct {
	dir   string
	packs [2]map[string]string
}

func smallSpec(seed, tests, side int) string {
	return fmt.Sprintf(`seed: %d
input: |
  H W
  repeat H: S
constraints: |
  2 <= H, W <= %d
  S in [.#]
  len(S) = W
board: {cells: S, moves: different}
reference: builtin:board
tests: [{name: t, shape: uniform, count: %d}]
`, seed, side, tests)
}

func newTwoVersions(t *testing.T) twoVersions {
	v := twoVersions{dir: testenv.Folder(t, map[string]string{"0/p.yaml": smallSpec(0, 12, 100), "1/p.yaml": smallSpec(1, 16, 100)})}
	for i := range v.packs {
		mustRun(t, v.pack(i, fmt.Sprint("clean", i)))
		v.packs[i] = visible(t, filepath.Join(v.dir, fmt.Sprint("clean", i), "p"))
	}
	return v
}

func (v twoVersions) pack(version int, out string) *exec.Cmd {
	return commandIn(v.dir, "setter", "pack", fmt.Sprintf("%d/p.yaml", version), "--no-cache", "--out", out)
}

func part(files map[string]string, prefix string) map[string]string {
	kept := maps.Clone(files)
	maps.DeleteFunc(kept, func(name, _ string) bool { return !strings.HasPrefix(name, prefix) })
	return kept
}

// mustBeWhole demands that the tests are all of one version, that a manifest describes them,
// and that the zip is all of one version.
func (v twoVersions) mustBeWhole(t *testing.T, out string) {
	t.Helper()
	got := visible(t, filepath.Join(v.dir, out, "p"))
	version := func(prefix string) int {
		return slices.IndexFunc(v.packs[:], func(pack map[string]string) bool { return maps.Equal(part(pack, prefix), part(got, prefix)) })
	}
	if version("tests/") < 0 || version("plain/") < 0 || got["manifest.json"] != "" && version("manifest") != version("tests/") {
		t.Fatalf("tests, manifest and zip are of versions %d, %d and %d", version("tests/"), version("manifest"), version("plain/"))
	}
}

// mustBeClean demands exactly one version, and no litter.
func (v twoVersions) mustBeClean(t *testing.T, out string, version int) {
	t.Helper()
	hidden, _ := filepath.Glob(filepath.Join(v.dir, out, "p", ".[^l]*"))
	deeper, _ := filepath.Glob(filepath.Join(v.dir, out, "p", "*", ".*"))
	if !maps.Equal(visible(t, filepath.Join(v.dir, out, "p")), v.packs[version]) || len(hidden)+len(deeper) > 0 {
		t.Errorf("the output is not version %d, or holds %v %v", version, hidden, deeper)
	}
}

func TestKillAtRandomMoments(t *testing.T) {
	t.Parallel()
	v, r := newTwoVersions(t), random.New(1)
	start := time.Now()
	mustRun(t, v.pack(0, "out"))
	span, mine := time.Since(start), filepath.Join(v.dir, "out", "p", "tests", ".mine")
	if err := os.WriteFile(mine, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	rounds, killed := 150, 0
	if testenv.Quick() {
		rounds = 20
	}
	for i := range rounds {
		cmd := v.pack(i%2, "out")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(r.Between(int64(span)/4, int64(span))))
		_ = cmd.Process.Kill() // it may have ended
		_ = cmd.Wait()         // its state says how
		// The span follows the machine's load, so that kills keep falling all through a run.
		switch code := cmd.ProcessState.ExitCode(); code {
		case 0:
			span -= span / 5
		case -1:
			span, killed = span+span/20, killed+1
		default:
			t.Fatalf("after a kill, the next run ended with exit code %d", code)
		}
		v.mustBeWhole(t, "out")
	}
	mustRun(t, v.pack(1, "out"))
	if err := os.Remove(mine); err != nil || killed == 0 {
		t.Errorf("%d runs were killed; the user's file: %v", killed, err)
	}
	v.mustBeClean(t, "out", 1)
}

func TestRunsAtOnce(t *testing.T) {
	t.Parallel()
	v := newTwoVersions(t)
	for range 5 {
		var runs sync.WaitGroup
		for i := range 4 {
			runs.Go(func() {
				if output, err := v.pack(i%2, "out").CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, output)
				}
			})
		}
		runs.Wait()
		got := visible(t, filepath.Join(v.dir, "out", "p"))
		if !maps.Equal(got, v.packs[0]) && !maps.Equal(got, v.packs[1]) {
			t.Fatal("the output mixes two runs")
		}
	}
}

// TestFullDisk gives a pack more and more room until it succeeds, so that it fails in the
// tests and then in the zip. Room is limited by the size of a file and, where a process may
// have mounts of its own, by a small file system.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	v := newTwoVersions(t)
	const pack = "setter pack 1/p.yaml --no-cache --out out"
	ways := map[string]func(room int) []string{
		"file too large": func(room int) []string { return []string{"sh", "-c", fmt.Sprintf("ulimit -f %d; %s", 3*room+1, pack)} },
	}
	private := []string{"unshare", "--map-root-user", "--mount", "sh", "-c"}
	if commandIn(v.dir, append(private, "mount -t tmpfs none clean0")...).Run() == nil {
		ways["no space left"] = func(room int) []string {
			return append(private, fmt.Sprintf(`mount -t tmpfs -o size=4m none out && cp -R clean0/p out/ &&
				{ cat /dev/zero > out/filler 2>/dev/null; truncate -s -%dK out/filler; }
				%s; code=$?; cp -R out/p . && umount out && rm -r out/p && mv p out/ && exit $code`, 12*room, pack))
		}
	}
	for cause, way := range ways {
		failedIn := map[bool]int{}
		for room := 0; ; room++ {
			mustRun(t, v.pack(0, "out"))
			cmd := commandIn(v.dir, way(room)...)
			output, err := cmd.CombinedOutput()
			if v.mustBeWhole(t, "out"); err == nil {
				break
			}
			if cmd.ProcessState.ExitCode() != 3 || !bytes.Contains(output, []byte(cause)) || room > 100 {
				t.Fatalf("with room %d: %v: %s", room, err, output)
			}
			inZip := bytes.Contains(output, []byte("p.zip"))
			if failedIn[inZip]++; !inZip {
				v.mustBeClean(t, "out", 0)
			}
		}
		if v.mustBeClean(t, "out", 1); failedIn[false] == 0 || cause == "file too large" && failedIn[true] == 0 {
			t.Errorf("%s: the tests failed %d times, and the zip %d", cause, failedIn[false], failedIn[true])
		}
	}
}

func archive(t *testing.T, problems int) string {
	files := map[string]string{}
	for i := range problems {
		files[fmt.Sprintf("archive/%02d/p%03d/spec.yaml", i%20, i)] = smallSpec(i, 2, 8)
	}
	return testenv.Folder(t, files)
}

func TestShardsUnderGNUParallel(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "parallel")
	dir := archive(t, 40)
	mustRun(t, commandIn(dir, "setter", "build", "archive", "--out", "whole", "--no-cache"))
	output := mustRun(t, commandIn(dir, "parallel", "--will-cite", "setter", "build", "archive", "--shard", "{}/4", "--jobs", "1", ":::", "1", "2", "3", "4"))
	if n := strings.Count(output, "== p"); n != 40 || !maps.Equal(visible(t, filepath.Join(dir, "out")), visible(t, filepath.Join(dir, "whole"))) {
		t.Errorf("the shards built %d problems, or other bytes than one run", n)
	}
}

// TestKilledRunResumesFromTheCache has a reference that logs each input, and that stalls on the
// last until it is let go.
func TestKilledRunResumesFromTheCache(t *testing.T) {
	t.Parallel()
	log, gate := filepath.Join(t.TempDir(), "log"), filepath.Join(t.TempDir(), "gate")
	files := map[string]string{"archive/r.sh": fmt.Sprintf(`read n; echo $n >> '%s'; while [ $n = 5 ] && [ ! -e '%s' ]; do sleep 0.05; done; echo $n`, log, gate)}
	for n := 1; n <= 5; n++ {
		files[fmt.Sprintf("archive/p%d.yaml", n)] = fmt.Sprintf("languages: {sh: {extensions: [.sh], run: 'sh {source}'}}\nlimits: {time: 60s}\nreference: r.sh\ntests: [{input: %d}]", n)
	}
	dir := testenv.Folder(t, files)
	build := func() *exec.Cmd { return commandIn(dir, "setter", "build", "archive", "--jobs", "1") }
	solved := func() string {
		text, _ := os.ReadFile(log)
		return strings.Join(strings.Fields(string(text)), "")
	}
	cmd := build()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); solved() != "12345" && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	if err := cmd.Process.Kill(); err != nil || cmd.Wait() == nil || os.WriteFile(gate, nil, 0o666) != nil {
		t.Fatalf("the run was not killed: %v", err)
	}
	if mustRun(t, build()); solved() != "123455" {
		t.Errorf("the reference solved %s", solved())
	}
}

func TestThousandProblems(t *testing.T) {
	testenv.Slow(t, "builds 1,000 problems")
	t.Parallel()
	dir := archive(t, 1000)
	// Few descriptors, so that a leak of one for each problem shows.
	output := mustRun(t, commandIn(dir, "sh", "-c", "ulimit -n 64; setter build archive --jobs 4"))
	answers, _ := filepath.Glob(filepath.Join(dir, "out", "*", "tests", "*.out"))
	if len(answers) != 2000 || !strings.HasSuffix(output, "1000 problems, 0 failed\n") {
		t.Errorf("%d answers; the output ends %q", len(answers), output[max(len(output)-200, 0):])
	}
}

func TestReleaseArchiveWorksInAnEmptyFolder(t *testing.T) {
	testenv.Slow(t, "compiles the tool")
	t.Parallel()
	testenv.Need(t, "bash", "go", "tar")
	dir, name := t.TempDir(), "setter-v1.2.3-"+runtime.GOOS+"-"+runtime.GOARCH
	script := commandIn(dir, "bash", filepath.Join(testenv.Root(), "scripts", "release"), "v1.2.3", runtime.GOOS+"/"+runtime.GOARCH)
	script.Env = append(script.Env, "DIST=dist")
	mustRun(t, script)
	mustRun(t, commandIn(dir, "tar", "-xzf", filepath.Join("dist", name+".tar.gz")))
	empty, binary := t.TempDir(), filepath.Join(dir, name, "setter")
	if got := mustRun(t, commandIn(empty, binary, "--version")); got != "setter version v1.2.3\n" {
		t.Errorf("the version is %q", got)
	}
	alone := commandIn(empty, binary, "pack", "chess")
	alone.Env = []string{"PATH="}
	mustRun(t, alone)
	packed, err := zip.OpenReader(filepath.Join(empty, "out", "chess", "plain", "chess.zip"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := fs.Stat(packed, "1.out"); errors.Join(err, packed.Close()) != nil {
		t.Errorf("the zip lacks 1.out: %v", err)
	}
	content, _ := os.ReadFile(filepath.Join(dir, "dist", name+".tar.gz"))
	sums, _ := os.ReadFile(filepath.Join(dir, "dist", "setter-v1.2.3.sha256"))
	if want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(content), name); string(sums) != want {
		t.Errorf("the sums are %q, want %q", sums, want)
	}
}

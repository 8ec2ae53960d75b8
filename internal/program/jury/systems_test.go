package jury

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/support/diag"
)

// These hold on every system, and each takes other means on Windows.

const deep = `#include <stdio.h>
static long descend(long megabytes) {
	volatile char frame[1 << 20];
	for (int i = sizeof frame - 1; i >= 0; i -= 1024) frame[i] = 1;
	return megabytes == 0 ? 0 : descend(megabytes - 1) + frame[1023];
}
int main(void) { long n; if (scanf("%ld", &n) == 1) printf("%ld\n", descend(n)); }`

func TestMemoryCountsEveryProcess(t *testing.T) {
	testenv.Need(t, "python3")
	// On Windows a virtual environment's python.exe only starts the real one.
	venv := filepath.Join(t.TempDir(), "venv")
	if said, err := exec.Command("python3", "-m", "venv", "--without-pip", venv).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	python := filepath.Join(venv, map[bool]string{true: "Scripts", false: "bin"}[runtime.GOOS == "windows"], "python")
	b := newBench(t, fmt.Sprintf("limits: {time: 20s, memory: 128MB}\nlanguages: {python: {run: ['%s', '{source}']}}", python), map[string]string{
		"alone.py": "import time\nheld = b'x' * (int(input()) << 20)\ntime.sleep(0.2)\nprint(1)\n",
		"three.py": `import subprocess, sys
line = [sys.executable, "-c", "import time; held = b'x' * (60 << 20); time.sleep(5)"]
for child in [subprocess.Popen(line) for _ in range(3)]: child.wait()`,
	})
	if o := b.expect("alone.py", "50", "1", AC, ""); o.Memory < 50<<20 {
		t.Errorf("50 MB are counted as %d bytes", o.Memory)
	}
	b.expect("alone.py", "300", "1", MLE, "128 MB")
	b.expect("three.py", "", "", MLE, "128 MB")
}

func TestAStackIsAsLargeAsPromised(t *testing.T) {
	testenv.Need(t, "gcc")
	files := map[string]string{"deep.c": deep}
	for _, c := range []string{"{}", "{compile: 'gcc -o {binary} {source}'}", "{flags: '-Wl,--stack=4000000'}"} {
		b := newBench(t, "limits: {time: 20s}\nlanguages: {c: "+c+"}", files)
		if b.expect("deep.c", "100", "100", AC, ""); len(b.warnings) > 0 {
			t.Errorf("%s: got the warnings %v", c, b.warnings)
		}
	}
	b := newBench(t, "limits: {time: 20s, memory: 32MB}\nreference: deep.c", files)
	b.expect("deep.c", "4", "4", AC, "")
	if answer, err := b.Answer(t.Context(), []byte("200"), nil); err != nil || string(answer) != "200\n" {
		t.Errorf("a reference that needs 200 MB gave %q, %v", answer, err)
	}
}

func TestAnAbortRejectsWhateverTheLibrary(t *testing.T) {
	testenv.Need(t, "gcc")
	b := newBench(t, "validator: v.c", map[string]string{"v.c": `#include <stdlib.h>
int main(void) {
#ifdef _WIN32
	_exit(0xC0000409); // as abort ends in the Universal C Runtime
#endif
	abort();
}`})
	if ruling, err := b.Validate(t.Context(), nil); err != nil || ruling.Accepted || !strings.HasPrefix(ruling.Message, "it crashed") {
		t.Errorf("got %+v, %v", ruling, err)
	}
}

func TestOutputExitCodeAndHome(t *testing.T) {
	testenv.Need(t, "gcc")
	t.Setenv("USERPROFILE", "home")
	b := newBench(t, "limits: {time: 20s, output: 1000B}", map[string]string{"a.c": `#include <stdio.h>
#include <stdlib.h>
int main(void) {
	int lines;
	if (scanf("%d", &lines) != 1 || lines < 0) return -1;
	if (lines == 0) puts(getenv("USERPROFILE") ? getenv("USERPROFILE") : "none");
	while (lines--) puts("");
}`})
	b.expect("a.c", "1000", "", AC, "")
	b.expect("a.c", "1001", "", OLE, "")
	b.expect("a.c", "0", "home", AC, "")
	b.expect("a.c", "-1", "", RE, map[bool]string{true: "code -1", false: "code 255"}[runtime.GOOS == "windows"])
}

func TestATemporaryFolderWithAChineseName(t *testing.T) {
	testenv.Need(t, "gcc")
	dir := filepath.Join(t.TempDir(), "临时 文件")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	b := newBench(t, "limits: {time: 20s}", map[string]string{"echo.c": echo + "// " + t.Name()})
	testenv.SetTemp(t, dir)
	b.expect("echo.c", "7", "7", AC, "")
}

func TestAPythonThatWorksIsFoundBehindOneThatDoesNot(t *testing.T) {
	testenv.Need(t, "gcc", "python3")
	aliases := testenv.Folder(t, map[string]string{"alias.c": "int main(void) { return 9009; }"})
	for _, name := range []string{"py", "python", "python3"} {
		if said, err := exec.Command("gcc", "-o", filepath.Join(aliases, name), filepath.Join(aliases, "alias.c")).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, said)
		}
	}
	files := map[string]string{"a.py": "print(input())\n"}
	t.Setenv("PATH", aliases+string(os.PathListSeparator)+os.Getenv("PATH"))
	newBench(t, "limits: {time: 20s}", files).expect("a.py", "7", "7", AC, "")
	t.Setenv("PATH", aliases)
	_, err := newBench(t, "reference: a.py", files).Answer(t.Context(), nil, nil)
	wantFailure(t, err, diag.Machine, aliases, "does not work")
}

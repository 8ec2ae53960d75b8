package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
)

// TestTemplatesCatchTheirWrongSolutions judges each template against what its spec expects.
// So that no verdict depends on the machine's speed, it lifts the time limit and leaves out
// the solutions whose fault is to be slow.
func TestTemplatesCatchTheirWrongSolutions(t *testing.T) {
	testenv.Need(t, "g++")
	testenv.Slow(t, "compiles every solution")
	listed := regexp.MustCompile(`(?m)^  (solutions/\S+): .*\n`)
	for _, name := range []string{"array", "tree", "graph", "queries", "string", "keys", "fire", "tolls"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			mustRun(t, commandIn(dir, "setter", "new", "copy", "--from", name))
			read := func(file string) string {
				content, err := os.ReadFile(filepath.Join(dir, "copy", file))
				if err != nil {
					t.Fatal(err)
				}
				return string(content)
			}
			wrong := 0
			text := listed.ReplaceAllStringFunc(read("spec.yaml"), func(line string) string {
				if !strings.HasPrefix(read(listed.FindStringSubmatch(line)[1]), "// Wrong:") {
					return "" // the right ones are references, which the build runs
				}
				wrong++
				return line
			})
			text = strings.NewReplacer("time: 1s", "time: 60s", "defaults: true", "defaults: false").Replace(text)
			if err := os.WriteFile(filepath.Join(dir, "copy", "spec.yaml"), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			output := mustRun(t, commandIn(dir, "setter", "judge", "copy"))
			if caught := strings.Count(output, ": WA on test"); wrong < 3 || caught != wrong {
				t.Errorf("%d of %d wrong solutions are caught:\n%s", caught, wrong, output)
			}
		})
	}
}

// TestTheDefaultSetAloneCatchesTheShippedWrongSolutions takes away the tests that were tuned for them.
// Slow solutions are left out as above, but not those whose fault is a short array.
func TestTheDefaultSetAloneCatchesTheShippedWrongSolutions(t *testing.T) {
	testenv.Need(t, "g++")
	testenv.Slow(t, "compiles every solution")
	tests, passed := regexp.MustCompile(`(?ms)^tests:.*?^(solutions:)`), regexp.MustCompile(`(?m)^  solutions/\S+: (AC|.*TLE.*)\n`)
	for _, name := range []string{"chess", "carpet"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, text := editedTemplate(t, name, func(text string) string {
				return strings.Replace(passed.ReplaceAllString(tests.ReplaceAllString(text, "$1"), ""), "time: 1s", "time: 60s", 1)
			})
			output := mustRun(t, commandIn(dir, "setter", "judge", "copy"))
			if wrong, caught := strings.Count(text, "\n  solutions/"), strings.Count(output, " on test"); strings.Contains(text, "\ntests:") || wrong < 3 || caught != wrong {
				t.Errorf("%d of %d wrong solutions are caught:\n%s", caught, wrong, output)
			}
		})
	}
}

func TestTemplatesOfEachKindScoreAsTheySay(t *testing.T) {
	testenv.Need(t, "g++", "python3")
	testenv.Slow(t, "compiles every solution")
	for name, want := range map[string]string{
		"cover": `matching.py +PC .* 20 +30 +50 `, "peak": `climb.cpp +WA .* 30 +0 +30 `, "ruler": `by-hand +WA +36 `, "relay": `plain.py: WA .*\(pass 2\)`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, _ := editedTemplate(t, name, strings.NewReplacer("time: 1s", "time: 60s", "defaults: true", "defaults: false").Replace)
			if output := mustRun(t, commandIn(dir, "setter", "judge", "copy", "--werror")); !regexp.MustCompile(want).MatchString(output) {
				t.Errorf("want %s in\n%s", want, output)
			}
		})
	}
}

// editedTemplate gives a folder that holds the problem "copy", and that problem's spec.
func editedTemplate(t *testing.T, name string, edit func(string) string) (dir, text string) {
	t.Helper()
	dir = t.TempDir()
	mustRun(t, commandIn(dir, "setter", "new", "copy", "--from", name))
	path := filepath.Join(dir, "copy", "spec.yaml")
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text = edit(string(content))
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir, text
}

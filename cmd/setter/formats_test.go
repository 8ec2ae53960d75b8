package main

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/tests/suite"
)

// -update leaves these hashes alone. They say what a release made, so a spec's line is written once.
var releaseBinary = flag.String("release", "", "record the hashes that are missing, with this binary of a release")

// TestEachFormatKeepsItsBytes builds the specs of each archive under each format, and compares every input with the
// one that a release made. An archive's file pins-FORMAT has a line for each spec, with a word for each of its tests.
func TestEachFormatKeepsItsBytes(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "formats", "*.txtar"))
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, file := range archive.Files {
			if format, isPins := strings.CutPrefix(file.Name, "pins-"); isPins {
				name := strings.TrimSuffix(filepath.Base(path), ".txtar")
				t.Run(format+"/"+name, func(t *testing.T) {
					if *releaseBinary != "" {
						recordPins(t, path, archive, &archive.Files[i], format)
						return
					}
					if name != "rules" {
						testenv.Slow(t, "builds thousands of tests")
					}
					checkPins(t, archive, pinsIn(file), format)
				})
			}
		}
	}
}

func pinsIn(file txtar.File) map[string][]string {
	pins := map[string][]string{}
	for line := range strings.Lines(string(file.Data)) {
		words := strings.Fields(line)
		pins[words[0]] = words[1:]
	}
	return pins
}

func checkPins(t *testing.T, archive *txtar.Archive, pins map[string][]string, format string) {
	built, said := buildAll(t, "setter", archive, format, func(name string) bool { return pins[name] != nil })
	if len(pins) == 0 || len(built) != len(pins) {
		t.Fatalf("%d specs are pinned, and %d were built\n%s", len(pins), len(built), said)
	}
	for name, m := range built {
		if change := firstChange(m, pins[name], format); change != "" {
			t.Errorf("%s: %s", name, change)
		}
	}
}

// recordPins passes over the specs that the release refuses.
func recordPins(t *testing.T, path string, archive *txtar.Archive, file *txtar.File, format string) {
	pins := pinsIn(*file)
	built, _ := buildAll(t, *releaseBinary, archive, format, func(name string) bool { return pins[name] == nil })
	for _, name := range slices.Sorted(maps.Keys(built)) {
		file.Data = append(file.Data, name...)
		for k := range built[name].Tests {
			file.Data = append(file.Data, " "+pin(built[name], k, format)...)
		}
		file.Data = append(file.Data, '\n')
	}
	if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
		t.Fatal(err)
	}
}

// buildAll gives the manifest of each wanted spec that builds, by its name, and the messages.
func buildAll(t *testing.T, program string, archive *txtar.Archive, format string, wanted func(name string) bool) (map[string]*suite.Manifest, string) {
	t.Helper()
	files := map[string]string{}
	for _, file := range archive.Files {
		if name, isSpec := strings.CutSuffix(file.Name, ".yaml"); isSpec && wanted(name) {
			files[file.Name] = "format: " + format + "\n" + string(file.Data)
		} else if filepath.Ext(file.Name) == ".cpp" {
			testenv.Need(t, "g++")
			files[file.Name] = string(file.Data)
		}
	}
	dir := testenv.Folder(t, files)
	var said strings.Builder
	build := commandIn(dir, program, "build", ".")
	build.Stderr = &said
	_ = build.Run() // A spec that fails has no manifest.
	paths, _ := filepath.Glob(filepath.Join(dir, "out", "*", "manifest.json"))
	built := map[string]*suite.Manifest{}
	for _, path := range paths {
		m := readJSON[*suite.Manifest](t, path)
		built[m.Name] = m
	}
	return built, said.String()
}

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// pin is shorter from format 2 on, whose sets are large and have long names.
func pin(m *suite.Manifest, k int, format string) string {
	test := m.Tests[k]
	if format == "1" {
		return test.Name + "=" + test.Input.SHA256[:6]
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(test.Name+test.Input.SHA256)))[:4]
}

// firstChange names the first request whose test is not the pinned one, or gives "".
func firstChange(m *suite.Manifest, pins []string, format string) string {
	for k, test := range m.Tests {
		request := fmt.Sprintf("test %d, %s, with shape %q and sizes %v,", k+1, test.Name, test.Shape, test.Sizes)
		if k == len(pins) {
			return fmt.Sprintf("%s is new: %s", request, pin(m, k, format))
		}
		if pin(m, k, format) != pins[k] {
			return fmt.Sprintf("%s is %s, want %s", request, pin(m, k, format), pins[k])
		}
	}
	if len(pins) > len(m.Tests) {
		return "the test " + pins[len(m.Tests)] + " is gone"
	}
	return ""
}

// The first release wrote the spec, its lock file and its output folder.
func TestFilesOfTheFirstReleaseStillOpen(t *testing.T) {
	stored, dir := filepath.Join("testdata", "formats", "stored"), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(stored)); err != nil {
		t.Fatal(err)
	}
	// Only by reading the old manifest can a build know that it may replace the old tests.
	mustRun(t, commandIn(dir, "setter", "build", "walls", "--locked", "--out", "built"))
	manifest := filepath.Join("built", "walls", "manifest.json")
	if lost := firstLoss(readJSON[any](t, filepath.Join(stored, manifest)), readJSON[any](t, filepath.Join(dir, manifest)), "manifest"); lost != "" {
		t.Error(lost)
	}
}

// firstLoss names a value of an old JSON document that a new one lacks. Keys may be added.
func firstLoss(old, now any, path string) string {
	switch old := old.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for key, value := range old {
			if lost := firstLoss(value, object[key], path+"."+key); lost != "" {
				return lost
			}
		}
		return ""
	case []any:
		if list, _ := now.([]any); len(list) == len(old) {
			for k, value := range old {
				if lost := firstLoss(value, list[k], fmt.Sprintf("%s[%d]", path, k)); lost != "" {
					return lost
				}
			}
			return ""
		}
	}
	if !reflect.DeepEqual(old, now) {
		return fmt.Sprintf("%s is %v, want %v", path, now, old)
	}
	return ""
}

// Package pdf has Typst set a booklet.
package pdf

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
)

const install = "it is one program, version 0.14 or later: winget install Typst.Typst, brew install typst, conda install -c conda-forge typst, or a download from https://github.com/typst/typst/releases"

// Find gives the path of Typst, or says how to get it.
func Find() (string, error) {
	path, err := exec.LookPath("typst")
	if err != nil {
		return "", diag.Fail(diag.Machine, "no-typst", diag.Pos{}, "a PDF needs Typst, which is not on the PATH").Hint(install)
	}
	return filepath.Abs(path)
}

// Make gives a booklet's PDF.
func Make(ctx context.Context, booklet *statement.Booklet) ([]byte, error) {
	sources, err := booklet.Typst()
	if err != nil {
		return nil, err
	}
	return set(ctx, sources)
}

// set has Typst compile main.typ among the sources.
func set(ctx context.Context, sources map[string][]byte) ([]byte, error) {
	typst, err := Find()
	if err != nil {
		return nil, err
	}
	var runner run.Runner
	defer func() { _ = runner.Close() }() // it only removes scratch files
	dir, err := runner.Folder()
	if err != nil {
		return nil, err
	}
	for name, text := range sources {
		if err := compile.WriteFiles(dir, []compile.File{{Name: name, Text: text}}); err != nil {
			return nil, err
		}
	}
	// Under the archival standard, a character that no font has is an error, and not an empty box.
	limits := run.Limits{CPU: 5 * time.Minute, Wall: 10 * time.Minute, Memory: 4 << 30, Output: 1 << 30}
	result, err := runner.Run(ctx, run.Command{
		Args: []string{typst, "compile", "--root", dir, "--pdf-standard", "a-2b", "--diagnostic-format", "short", filepath.Join(dir, "main.typ")},
		Dir:  workingFolder(), Env: os.Environ(), Limits: limits,
	})
	switch {
	case err != nil:
		return nil, err
	case !result.Succeeded():
		return nil, explain(string(result.Stderr), result.Ending(limits))
	}
	return os.ReadFile(filepath.Join(dir, "main.pdf"))
}

// workingFolder is where a relative TYPST_FONT_PATHS starts from.
func workingFolder() string {
	here, _ := os.Getwd() // Typst then runs in its scratch folder.
	return here
}

// explain turns Typst's complaints into what the setter can mend.
func explain(said, ending string) error {
	var missing []string
	for _, match := range regexp.MustCompile("the text `?\"(.+?)\"`? could not be displayed").FindAllStringSubmatch(said, -1) {
		if !slices.Contains(missing, match[1]) {
			missing = append(missing, match[1])
		}
	}
	switch shown := diag.Shorten(strings.Join(missing, " "), 40); {
	case strings.ContainsFunc(shown, func(r rune) bool { return unicode.Is(unicode.Han, r) }):
		return diag.Fail(diag.Machine, "no-font", diag.Pos{}, "no font here has these Chinese characters: %s", shown).
			Hint("install one, such as Noto Serif CJK (on Debian: apt install fonts-noto-cjk), or name its folder in TYPST_FONT_PATHS")
	case missing != nil:
		return diag.Fail(diag.Machine, "no-font", diag.Pos{}, "no font here has these characters: %+q", shown).
			Hint("take them out of the statement, or install a font that has them")
	}
	// It also warns of each of the layout's fonts that belongs to another system.
	complaints := strings.Join(regexp.MustCompile(`(?m)\berror: .*`).FindAllString(said, 5), "\n")
	failure := diag.Fail(diag.Machine, "typst-failed", diag.Pos{}, "Typst %s", ending).Detail(complaints)
	if strings.Contains(complaints, "decode") || strings.Contains(complaints, "SVG") {
		failure.Blame = diag.Request
		return failure.Hint("a picture is damaged, or is not of the kind that its ending says")
	}
	return failure.Hint("check that typst --version says 0.14 or later")
}

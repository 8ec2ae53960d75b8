package main

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/setter/setter/internal/dev/testenv"
)

// page is a Markdown file of the manual.
type page struct {
	path   string
	source []byte
	root   ast.Node
}

func manual(t *testing.T) []page {
	t.Helper()
	readmes, _ := filepath.Glob(filepath.Join(testenv.Root(), "README*.md"))
	docs, _ := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	var pages []page
	for _, path := range append(readmes, docs...) {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
		pages = append(pages, page{path, source, parser.Parse(text.NewReader(source))})
	}
	if len(pages) == 0 {
		t.Fatal("the manual has no pages")
	}
	return pages
}

func (p page) walk(visit func(ast.Node)) {
	_ = ast.Walk(p.root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			visit(n)
		}
		return ast.WalkContinue, nil
	})
}

// TestDocs follows each page as a reader would, in a folder of its own that holds a copy of specs/.
//
// A block whose first line is a comment that names a file, such as "# sum/spec.yaml", is
// written to that file; in a text block that line is left out. In a console block each line
// that starts with "$ " is run by bash, and the lines under it must be its output, where "..."
// stands for anything. A command with no output shown must only succeed; one that fails must
// show its output.
func TestDocs(t *testing.T) {
	testenv.Slow(t, "runs every example")
	cache := t.TempDir()
	for _, p := range manual(t) {
		t.Run(filepath.Base(p.path), func(t *testing.T) {
			t.Parallel()
			r := &follower{t: t, top: t.TempDir(), cache: cache, state: filepath.Join(t.TempDir(), "cwd")}
			r.dir = r.top
			if err := os.CopyFS(filepath.Join(r.top, "specs"), os.DirFS(filepath.Join(testenv.Root(), "specs"))); err != nil {
				t.Fatal(err)
			}
			p.walk(func(n ast.Node) {
				if block, ok := n.(*ast.FencedCodeBlock); ok {
					r.follow(string(block.Language(p.source)), string(block.Lines().Value(p.source)))
				}
			})
		})
	}
}

// follower is the state of one reader's shell.
type follower struct {
	t *testing.T
	// top is the page's folder, and dir the shell's, which the file state carries between commands.
	top, dir, state string
	cache           string
	status          int
}

var fileComment = regexp.MustCompile(`^(?:#|//|<!--|--|%) ([\w./-]+\.[a-z]+)(?: -->)?\n`)

func (r *follower) follow(language, body string) {
	if language == "console" {
		testenv.Need(r.t, "bash", "g++", "python3")
		for _, step := range strings.Split("\n"+body, "\n$ ")[1:] {
			command, want, _ := strings.Cut(strings.ReplaceAll(step, "\\\n", ""), "\n")
			r.run(command, want)
		}
		return
	}
	named := fileComment.FindStringSubmatch(body)
	if named == nil || language == "sh" {
		return
	}
	if language == "text" || language == "" {
		body = body[len(named[0]):]
	}
	path := filepath.Join(r.dir, named[1])
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(body), 0o666)); err != nil {
		r.t.Fatal(err)
	}
}

func (r *follower) run(command, want string) {
	script := fmt.Sprintf("set -o pipefail; trap 'pwd > \"$STATE\"' EXIT; (exit %d)\n%s", r.status, strings.ReplaceAll(command, "go run ./cmd/setter", "setter"))
	shell := exec.CommandContext(r.t.Context(), "bash", "-c", script)
	shell.Dir, shell.Env = r.dir, append(os.Environ(), "STATE="+r.state, "SETTER_CACHE_DIR="+r.cache, "SETTER_PROGRESS_SECONDS=0", "NO_COLOR=1", "LC_ALL=C")
	output, err := shell.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		r.t.Fatal(err)
	}
	if dir, err := os.ReadFile(r.state); err == nil {
		r.dir = strings.TrimSpace(string(dir))
	}
	r.status, want = shell.ProcessState.ExitCode(), trimLines(want)
	// A pipe into head ends the writer by a signal, which is no failure of the example.
	const brokenPipe = 141
	if want == "" && r.status != 0 && r.status != brokenPipe || want != "" && !matchesShown(want, trimLines(string(output))) {
		r.t.Errorf("$ %s\nexit code %d, with the output:\n%s\nbut the page shows:\n%s", command, r.status, output, want)
	}
	if want == "...\n" && r.status > 1 && r.status != brokenPipe {
		r.t.Errorf("$ %s\nexit code %d, with the output:\n%s", command, r.status, output)
	}
}

// trimLines drops spaces at the ends of lines, and empty lines at the end.
func trimLines(text string) string {
	var b strings.Builder
	for line := range strings.Lines(strings.TrimRight(text, " \r\n")) {
		b.WriteString(strings.TrimRight(line, " \r\n") + "\n")
	}
	return b.String()
}

// matchesShown reports whether output fits what a page shows. A line of "..." stands for any
// lines, and "..." within a line for any characters.
func matchesShown(shown, output string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(shown) {
		if strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*"))
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(output)
}

func TestMatchesShown(t *testing.T) {
	for _, c := range []struct {
		shown, output string
		want          bool
	}{
		{"a\n", "a\n", true},
		{"a\n", "a\nb\n", false},
		{"a\n...\nd\n", "a\nb\nc\nd\n", true},
		{"a\n...\nd\n", "a\nb\nc\n", false},
		{"took ... ms\n", "took 12 ms\n", true},
		{"a ... b\n", "a \n b\n", false},
		{"a.c\n", "abc\n", false},
	} {
		if got := matchesShown(c.shown, c.output); got != c.want {
			t.Errorf("matchesShown(%q, %q) = %v", c.shown, c.output, got)
		}
	}
}

func TestDocsLinks(t *testing.T) {
	for _, p := range manual(t) {
		p.walk(func(n ast.Node) {
			var target []byte
			switch n := n.(type) {
			case *ast.Link:
				target = n.Destination
			case *ast.Image:
				target = n.Destination
			}
			link, err := url.Parse(string(target))
			if err == nil && link.Scheme == "" && link.Path != "" {
				_, err = os.Stat(filepath.Join(filepath.Dir(p.path), link.Path))
			}
			if err != nil {
				t.Errorf("%s links to %s: %v", filepath.Base(p.path), target, err)
			}
		})
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, command := range commands() {
		if !command.Hidden && !strings.Contains(command.Description+command.UsageText, "setter "+command.Name) {
			t.Errorf("the help of %s has no example", command.Name)
		}
	}
}

func TestDocsNameEveryCommandAndFlag(t *testing.T) {
	reference, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "commands.md"))
	if err != nil {
		t.Fatal(err)
	}
	known := map[string]bool{"--help": true, "--version": true}
	for _, command := range newApp(&console{}).Commands {
		if command.Hidden {
			continue
		}
		for _, word := range append(flagNames(command.Flags), " "+command.Name) {
			known[word] = true
			if !regexp.MustCompile(word + `[^\w-]`).Match(reference) {
				t.Errorf("docs/commands.md does not mention %s of %s", word, command.Name)
			}
		}
	}
	for _, flag := range regexp.MustCompile(`--[a-z][a-z-]*`).FindAllString(string(reference), -1) {
		if !known[flag] {
			t.Errorf("docs/commands.md mentions %s, which no command has", flag)
		}
	}
}

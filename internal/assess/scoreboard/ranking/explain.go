package ranking

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/lazy"
)

var (
	firstError     = lazy.Regexp(`(?m)^.*(?:[Ee]rror|undefined reference).*$`)
	slashComments  = lazy.Regexp(`(?s)/\*.*?\*/|//[^\n]*`)
	scriptComments = lazy.Regexp(`#[^\n]*`)
	openedFile     = lazy.Regexp(`["']([^"'\n]{1,80}\.(?:in|out|ans|txt))["']`)
)

// whyNothing says why a submission that was judged has no points.
func (c *column) whyNothing(sub *submission, row *scoreboard.Row) string {
	if row.CompileError != "" {
		first, _, _ := strings.Cut(strings.TrimSpace(row.CompileError), "\n")
		return c.say("does not compile: %s", "编译错误：%s", diag.Shorten(cmp.Or(firstError().FindString(row.CompileError), first), 160))
	}
	passedSome := slices.ContainsFunc(row.Cells, func(cell scoreboard.Cell) bool { return cell.Share > 0 })
	if s := c.tests.Spec; s.Files != "" && s.Kind.ShowsInput() && s.Graders == nil && !passedSome {
		if why := c.whyNoFiles(sub, s.Files); why != "" {
			return why
		}
	}
	first := row.FirstFailure()
	return c.say("%s on test %s: %s", "%s（测试点 %s）：%s", row.Verdict, c.labels()[first], diag.Shorten(row.Cells[first].Message, 160))
}

// whyNoFiles guesses from a source's text how it failed to use the files. It decides no score.
func (c *column) whyNoFiles(sub *submission, stem string) string {
	text, comments := string(sub.Source.Text), slashComments()
	if language.Of(sub.file).Interpreted {
		comments = scriptComments()
	}
	code := comments.ReplaceAllString(text, "")
	var opened []string
	for _, match := range openedFile().FindAllStringSubmatch(code, -1) {
		opened = append(opened, match[1])
	}
	for _, want := range []string{stem + ".in", stem + ".out"} {
		other := slices.IndexFunc(opened, func(name string) bool { return name != stem+".in" && name != stem+".out" })
		switch {
		case slices.Contains(opened, want):
		case other >= 0:
			return c.say("opens %s, want %s", "打开的是 %s，应为 %s", opened[other], want)
		case strings.Contains(text, want) && !strings.Contains(code, want):
			return c.say("the freopen of %s is commented out", "打开 %s 的 freopen 被注释掉了", want)
		case !strings.Contains(code, strings.TrimPrefix(want, stem)+`"`) && !strings.Contains(code, strings.TrimPrefix(want, stem)+"'"):
			return c.say("no freopen: it never opens %s", "没有 freopen：未打开 %s", want)
		}
	}
	return ""
}

// labels names the tests as the booklet numbers them.
func (c *column) labels() []string {
	labels, samples := make([]string, len(c.tests.Tests)), 0
	for i, t := range c.tests.Tests {
		if labels[i] = strconv.Itoa(i + 1 - samples); t.Sample {
			samples++
			labels[i] = c.say("sample %d", "样例 %d", samples)
		}
	}
	return labels
}

func (c *column) describe(sub *submission, row *scoreboard.Row) detail {
	d := detail{File: sub.file}
	if row.CompileError != "" {
		d.CompileError = jury.Excerpt([]byte(row.CompileError))
		return d
	}
	for i, g := range c.tests.Groups {
		if !g.Implied {
			d.Subtasks = append(d.Subtasks, subtaskLine{strconv.Itoa(i + 1), scoreboard.Points(row.Subtasks[i].Score), strconv.Itoa(g.Score)})
		}
	}
	for i, label := range c.labels() {
		cell := row.Cells[i]
		line := testLine{Label: label, Verdict: string(cell.Verdict)}
		if cell.Failed() {
			line.Message = diag.Shorten(cell.Message, 200)
		}
		if sub.Outputs == nil {
			line.Time, line.Memory = scoreboard.Seconds(cell.CPU), diag.Size(cell.Memory)
		}
		d.Tests = append(d.Tests, line)
	}
	return d
}

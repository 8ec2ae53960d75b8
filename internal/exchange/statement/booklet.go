package statement

import (
	"cmp"
	_ "embed" // for the layout
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/setter/setter/internal/problem/contest"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

//go:embed booklet.typ
var layout string

// Booklet is statements to be printed together.
type Booklet struct {
	// Contest is nil for a statement that stands alone, with no cover.
	Contest *spec.Contest
	// Language is that of the statements to take. If it is empty, the first problem's main one sets it.
	Language string
	// Findings warn of what may not be shown as the setter meant.
	Findings []diag.Diagnostic

	problems []printedProblem
}

type printedProblem struct {
	*Document
	// tests counts the secret ones, and even says that they are all worth the same.
	tests int
	even  bool
}

// Alone gives the booklet of one statement that was filled in for printing.
func Alone(d *Document) *Booklet {
	return &Booklet{Language: d.Language, problems: []printedProblem{{Document: d}}}
}

// Add adds a problem. The suite may be closed afterwards.
func (b *Booklet) Add(tests *suite.Suite) error {
	s := tests.Spec
	st, err := In(s, b.Language)
	if err != nil && b.Contest != nil {
		if st, err = In(s, ""); err == nil {
			b.warn("no-translation", diag.Pos{File: st.Path}, "write statement."+b.Language+".md", "the booklet is in %q, and has this statement in %q", b.Language, st.Language)
		}
	}
	if err != nil {
		return err
	}
	if st.Path == "" {
		b.warn("no-statement", diag.Pos{File: s.Path}, "`setter statement SPEC --draft` starts one", "there is no statement.md, so the PDF lacks the task")
	}
	samples, err := Samples(tests.Tests)
	if err != nil {
		return err
	}
	d, err := st.Fill(Options{Samples: samples, Handouts: Handouts(tests), Style: Tagged, Printed: true, Tests: tests})
	if err != nil {
		return err
	}
	b.Language, b.Findings = cmp.Or(b.Language, d.Language), append(b.Findings, d.Findings...)
	for _, p := range d.remote {
		b.warn("picture-left-out", p.at, "save it beside the spec", "a PDF cannot show %s, so it has its description instead", diag.Shorten(p.link, 60))
	}
	b.problems = append(b.problems, printedProblem{d, len(tests.Secret()), areWorthTheSame(tests)})
	return nil
}

func (b *Booklet) warn(code string, at diag.Pos, hint, format string, args ...any) {
	b.Findings = append(b.Findings, diag.Diagnostic{Level: diag.Warning, Code: code, Pos: at, Message: fmt.Sprintf(format, args...), Hint: hint})
}

func areWorthTheSame(tests *suite.Suite) bool {
	var points []int
	for _, t := range tests.Secret() {
		sum := 0
		for _, g := range tests.Groups {
			if sum += g.Points(t); !g.Sum {
				return false
			}
		}
		points = append(points, sum)
	}
	return len(slices.Compact(points)) == 1
}

// Title is the contest's, or the one statement's.
func (b *Booklet) Title() string {
	if b.Contest == nil {
		return b.problems[0].Title
	}
	return b.Contest.File.Title
}

// Typst gives the files of a Typst document that starts in main.typ.
func (b *Booklet) Typst() (map[string][]byte, error) {
	w, files := wording{IsLanguage(b.Language, Chinese)}, map[string][]byte{}
	var code strings.Builder
	body := func(d *Document, folder string) (string, error) {
		for _, p := range d.Pictures {
			files[folder+"/"+p.Name] = p.Data
		}
		return d.typst(folder)
	}
	spoken, _, _ := strings.Cut(strings.ToLower(b.Language), "-")
	fmt.Fprintf(&code, "#let language = %s\n#let title = %s\n#let has-cover = %t\n%s\n#show: booklet\n", typstString(spoken), typstString(b.Title()), b.Contest != nil, layout)
	if b.Contest != nil {
		d, err := b.notes()
		if err != nil {
			return nil, err
		}
		notes, err := body(d, "notes")
		if err != nil {
			return nil, err
		}
		cover, err := b.cover(w)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&code, "#cover(%s, if %t {%s})\n", cover, b.Contest.Notes.Text != "", notes)
	}
	for i, p := range b.problems {
		text, err := body(p.Document, "problem"+strconv.Itoa(i+1))
		if err != nil {
			return nil, err
		}
		heading := p.Title
		if b.Contest != nil {
			heading = w.say("Problem %[1]s: %[2]s", "%[2]s（%[3]s）", contest.Label(i), p.Title, p.spec.Name)
		}
		fmt.Fprintf(&code, "#problem(%s, %s, %s)\n", typstString(heading), typstString(p.limits), text)
	}
	files["main.typ"] = []byte(code.String())
	return files, nil
}

// notes reads the contest's notes as a statement with no problem behind it.
func (b *Booklet) notes() (*Document, error) {
	c := b.Contest
	// Empty lines keep the notes on their own lines of the file, for messages.
	st := &Statement{Language: b.Language, Path: c.File.Path, spec: c.File, text: strings.Repeat("\n", max(c.Notes.Pos.Line-1, 0)) + c.Notes.Text}
	d, err := st.Fill(Options{Printed: true})
	if err == nil {
		b.Findings = append(b.Findings, d.Findings...)
	}
	return d, err
}

func typstList(items []string) string { return "(" + strings.Join(items, ", ") + ",)" }

func typstCode(text string) string { return "raw(" + typstString(text) + ")" }

// cover gives the arguments of the layout's cover: the time, a row for each fact about the problems, and a row for each language.
func (b *Booklet) cover(w wording) (string, error) {
	var facts, options []string
	fact := func(heading string, cell func(p printedProblem) string) {
		facts = append(facts, typstList(append([]string{typstString(heading)}, mapped(b.problems, cell)...)))
	}
	some := func(holds func(s *spec.Spec) bool) bool {
		return slices.ContainsFunc(b.problems, func(p printedProblem) bool { return holds(p.spec) })
	}
	// ofPrograms is for a fact that an output-only problem does not have.
	ofPrograms := func(heading string, cell func(s *spec.Spec) string) {
		fact(heading, func(p printedProblem) string {
			if p.spec.Kind.TakesOutputs() {
				return typstString("—")
			}
			return cell(p.spec)
		})
	}
	fact(w.say("Problem", "题目名称"), func(p printedProblem) string {
		return typstString(w.say("%s. %s", "%[2]s", contest.Label(slices.Index(b.problems, p)), p.Title))
	})
	if w.chinese || some(func(s *spec.Spec) bool { return w.kind(s) != w.kind(&spec.Spec{}) }) {
		fact(w.say("Kind", "题目类型"), func(p printedProblem) string { return typstString(w.kind(p.spec)) })
	}
	if b.Contest.Layout == spec.InFolders {
		fact(w.say("Folder", "目录"), func(p printedProblem) string { return typstCode(p.spec.Name) })
	}
	allowed, err := language.ForContest(b.problems[0].spec, b.Contest.Flags)
	if err != nil {
		return "", err
	}
	if b.Contest.Flags == nil {
		allowed = allowed[:1]
	}
	ofPrograms(w.say("Source file", "源程序文件名"), func(s *spec.Spec) string {
		return typstCode(strings.Join(mapped(allowed, func(l language.Language) string { return s.Name + l.Endings[0] }), "\n"))
	})
	if w.chinese || some(func(s *spec.Spec) bool { return s.Files != "" }) {
		for _, side := range [][3]string{
			{w.say("Input", "输入文件名"), ".in", w.say("standard input", "标准输入")}, {w.say("Output", "输出文件名"), ".out", w.say("standard output", "标准输出")},
		} {
			ofPrograms(side[0], func(s *spec.Spec) string {
				if s.Files == "" || !s.Kind.ShowsInput() {
					return typstString(side[2])
				}
				return typstCode(s.Files + side[1])
			})
		}
	}
	ofPrograms(w.say("Time limit", "每个测试点时限"), func(s *spec.Spec) string { return typstString(w.time(s)) })
	ofPrograms(w.say("Memory limit", "内存限制"), func(s *spec.Spec) string { return typstString(memory(s)) })
	fact(w.say("Tests", "测试点数目"), func(p printedProblem) string { return typstString(strconv.Itoa(p.tests)) })
	if w.chinese {
		fact("测试点是否等分", func(p printedProblem) string { return typstString(map[bool]string{true: "是", false: "否"}[p.even]) })
	}
	for _, l := range allowed {
		if stated := l.Options(); len(stated) > 0 {
			options = append(options, typstList([]string{typstString(l.Title()), typstCode(strings.Join(stated, " "))})+",")
		}
	}
	return fmt.Sprintf("%s, %s, (%s)", typstString(w.schedule(b.Contest)), typstList(facts), strings.Join(options, " ")), nil
}

func (w wording) kind(s *spec.Spec) string {
	switch {
	case s.Kind.TakesOutputs():
		return w.say("output only", "提交答案型")
	case s.HasPasses():
		return w.say("multi-pass", "通信型")
	case s.Kind == spec.Interactive:
		return w.say("interactive", "交互型")
	case s.Graders != nil:
		return w.say("function calls", "交互型")
	}
	return w.say("batch", "传统型")
}

// schedule says when the contest is, as far as its file does.
func (w wording) schedule(c *spec.Contest) string {
	day, parts := w.say("2 January 2006", "2006 年 1 月 2 日"), []string{}
	if !c.Start.IsZero() {
		parts = append(parts, c.Start.Format(day))
	}
	switch end := c.Start.Add(c.Duration); {
	case c.HasHour && c.Duration == 0:
		parts = append(parts, c.Start.Format("15:04"))
	case c.HasHour && end.Format(day) == parts[0]:
		parts = append(parts, c.Start.Format("15:04")+w.say("–", " ～ ")+end.Format("15:04"))
	case c.HasHour:
		parts = append(parts, c.Start.Format("15:04")+w.say(" – ", " ～ ")+end.Format(day+" 15:04"))
	case c.Duration%(30*time.Minute) != 0 || c.Duration > 0 && c.Duration <= time.Hour:
		parts = append(parts, w.say("%.0f minutes", "共 %.0f 分钟", c.Duration.Minutes()))
	case c.Duration > 0:
		parts = append(parts, w.say("%g hours", "共 %g 小时", c.Duration.Hours()))
	}
	return strings.Join(parts, w.say(", ", " "))
}

// TypstSample gives the files of a document that has only some plain words, in a Chinese booklet's fonts.
func TypstSample(words string) map[string][]byte {
	const start = "#let (language, title, has-cover) = (\"zh\", \"sample\", false)\n"
	return map[string][]byte{"main.typ": []byte(start + layout + "\n#set document(date: datetime(year: 2000, month: 1, day: 1))\n#text(font: serif)[" + words + "]\n")}
}

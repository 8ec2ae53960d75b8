package statement

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/setter/setter/internal/exchange/statement/formula"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/lazy"
	"github.com/setter/setter/internal/tests/suite"
)

// Options say what a judge does for itself.
type Options struct {
	Samples []Sample
	// Handouts are the large samples, which are only named.
	Handouts []suite.Given
	Style    SampleStyle
	// Printed is set for a PDF. Tests, if set, lets its table of subtasks have their numbers.
	Printed bool
	Tests   *suite.Suite
	// Streams is set for a judge that gives standard streams even if the spec names files.
	Streams bool
	// Unscored leaves the subtasks out.
	Unscored bool
}

// filler turns one statement into Markdown that means the same here and on every site.
type filler struct {
	*Statement
	wording
	Options
	document *Document
	current  *revision
	numbers  map[string]notation.Number
	findings []diag.Diagnostic
	// dialogues is how many samples may have a dialogue, and sampled says that the text has placed the samples.
	dialogues int
	sampled   bool
	// namedHandouts says that it has placed the large samples, which follow the last of the others.
	namedHandouts bool
}

// Fill replaces the placeholders, checks the formulas, and reads the pictures that the text shows.
func (st *Statement) Fill(options Options) (*Document, error) {
	d := &Document{Language: st.Language, Title: cmp.Or(st.spec.Title, st.spec.Name), wording: st.wording()}
	f := &filler{Statement: st, wording: d.wording, Options: options, document: d, current: &revision{text: st.text, path: st.Path}, dialogues: len(options.Samples)}
	if f.numbers = f.namedNumbers(); !st.spec.ShowsSamples() {
		f.Samples = nil // an interactor's input is not what a solution reads
	}
	// Each round changes how the next parses the text.
	f.current = f.current.apply(f.dropComments())
	f.current = f.current.apply(f.mendTables())
	if err := f.current.checkLimits(); err != nil {
		return nil, err
	}
	edits, err := f.fill()
	if err != nil {
		return nil, err
	}
	body := f.current.apply(edits).text
	if !f.sampled {
		body += closeFence(body) + "\n\n## " + f.say("Samples", "样例") + "\n\n" + f.samples(0, len(f.Samples))
	}
	if rest := f.handouts(); rest != "" {
		body += closeFence(body) + "\n\n" + rest
	}
	f.checkSamples()
	d.limits, d.spec = f.limits(), st.spec
	if stem := st.spec.Files; f.Printed && !f.Streams && stem != "" && st.spec.Kind.ShowsInput() {
		d.limits += f.say(" Files: %s.in, %[1]s.out.", "文件：%s.in、%[1]s.out。", stem)
	}
	d.Findings = f.findings
	d.setBody(body)
	return d, nil
}

// closeFence ends a block of code that the text leaves open, which would swallow what is added to it.
func closeFence(body string) string {
	source := []byte(body + "\n\nend")
	block, isCode := parse(source).LastChild().(*ast.FencedCodeBlock)
	if !isCode {
		return ""
	}
	return "\n" + regexp.MustCompile("```+|~~~+").FindString(body[max(block.Pos(), 0):])
}

// verbatim marks the bytes that are code, and so stand for themselves.
func verbatim(root ast.Node, source []byte) []bool {
	marks := make([]bool, len(source))
	visit(root, func(node ast.Node) {
		switch n := node.(type) {
		case *ast.Text:
			if n.Parent().Kind() == ast.KindCodeSpan {
				mark(marks, n.Segment.Start, n.Segment.Stop)
			}
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			for _, line := range n.Lines().Sliced(0, n.Lines().Len()) {
				mark(marks, line.Start, line.Stop)
			}
		}
	})
	return marks
}

func mark(marks []bool, start, stop int) {
	for i := start; i < stop; i++ {
		marks[i] = true
	}
}

func (f *filler) dropComments() []edit {
	text := f.current.text
	if !strings.Contains(text, "<!--") {
		return nil
	}
	var edits []edit
	source := []byte(text)
	isCode := verbatim(parse(source), source)
	for at := 0; at < len(text); at++ {
		switch {
		case isCode[at]:
		case text[at] == '\\':
			at++
		case strings.HasPrefix(text[at:], "<!--"):
			size := strings.Index(text[at+2:], "-->")
			if size < 0 {
				f.warn("open-comment", at, "end it with -->", "this comment is never closed, so it is shown")
				return edits
			}
			edits = append(edits, edit{at, at + size + 5, ""})
			at += size + 4
		}
	}
	return edits
}

// special finds what prose cannot keep as it is: what would open a tag or a formula on some site, and placeholders.
var special = lazy.Regexp(`\\[[:punct:]]|<[A-Za-z/!?]|\$|\{\{[^{}\n]*\}\}`)

// fill gives the edits of the last round.
func (f *filler) fill() (edits []edit, err error) {
	text, source := f.current.text, []byte(f.current.text)
	root := parse(source)
	settled := verbatim(root, source)
	visit(root, func(node ast.Node) {
		switch n := node.(type) {
		case *maths:
			mark(settled, n.start, n.stop)
			edits = append(edits, f.inline(n)...)
		case *display:
			mark(settled, n.start, n.stop)
			edits = append(edits, f.displayed(n, source)...)
		case *ast.FencedCodeBlock:
			edits = append(edits, f.dialogue(n)...)
		case *ast.AutoLink:
			mark(settled, n.Pos(), n.Pos()+len(n.Label(source))+1)
		case *ast.Image, *ast.Link:
			if address := destination(n); len(address) > 0 && err == nil {
				at := offsetOf(n, source)
				mark(settled, at-1, at+len(address))
				err = f.readLink(n, source)
			}
		}
	})
	for _, span := range special().FindAllStringIndex(text, -1) {
		e := edit{start: span[0], stop: span[1]}
		switch first := text[e.start]; {
		case err != nil:
			return nil, err
		case settled[e.start] || first == '\\':
			continue
		case first == '<':
			if e.text, e.stop = "&lt;", e.start+1; strings.EqualFold(text[e.start:min(e.start+5, len(text))], "<img ") {
				f.warn("html-is-text", e.start, "write ![description](figure.png)", "a statement has no HTML, so this shows no picture")
			}
		case first == '$':
			e.text = `\$`
			f.checkDollar(e.start)
		default:
			e.text, err = f.placeholder(e.start, e.stop)
		}
		edits = append(edits, e)
	}
	return edits, err
}

// checkDollar warns of a dollar that opens no formula, if TeX follows it.
func (f *filler) checkDollar(at int) {
	text := f.current.text
	after := text[at+1 : min(at+200, len(text))]
	after = after[:strings.IndexAny(after+"`", "`$")]
	if after, _, _ = strings.Cut(after, "\n\n"); isTeX(after) {
		f.warn("open-formula", at, `close it, or write a dollar that is text as \$`, "this seems to open a formula that is never closed, so it is shown as text")
	}
}

// inline writes a formula as every site takes it: between dollars that hug it, with no digit after them.
func (f *filler) inline(n *maths) []edit {
	text := f.current.text
	from := n.start + len(n.open)
	from = n.stop - len(strings.TrimSpace(text[from:n.stop]))
	tex := (&revision{text: n.tex}).apply(f.numbersIn(n.tex, from)).text
	f.check(tex, from)
	// On one line it needs none of the marks of the quotation or list that it is in.
	e := edit{n.start, n.stop, math(strings.ReplaceAll(formula.WithoutComments(tex), "\n", " "))}
	if n.display {
		e.text = math(e.text)
	} else if n.stop < len(text) && isDigit(text[n.stop]) {
		e.text, e.stop = e.text+"&#x3"+text[n.stop:n.stop+1]+";", n.stop+1
	}
	return []edit{e}
}

func (f *filler) displayed(n *display, source []byte) []edit {
	var edits []edit
	var whole strings.Builder
	for _, line := range n.Lines().Sliced(0, n.Lines().Len()) {
		tex := string(source[line.Start:line.Stop])
		tex = (&revision{text: tex}).apply(f.numbersIn(tex, line.Start)).text
		edits = append(edits, edit{line.Start, line.Stop, formula.WithoutComments(tex)})
		whole.WriteString(tex)
	}
	f.check(whole.String(), n.start+2)
	return edits
}

// check warns of what is wrong in a formula that starts at an offset.
func (f *filler) check(tex string, offset int) {
	// Filling in may have moved the columns, and a quotation's marks too, but never the lines.
	place := func(fault formula.Fault) int {
		text, at, lines := f.current.text, offset, strings.Split(tex[:fault.Offset], "\n")
		for range lines[1:] {
			at += strings.IndexByte(text[at:], '\n') + 1
		}
		line, _, _ := strings.Cut(text[at:], "\n")
		return at + min(len(lines[len(lines)-1]), len(line))
	}
	read, fault := formula.Parse(tex)
	if fault != nil {
		fault.Offset = min(fault.Offset, len(strings.TrimRight(tex, " \n")))
		f.warn("unreadable-formula", place(*fault), "until it is mended, HTML shows its TeX, and LaTeX may refuse it", "cannot read this formula: %s", fault.Message)
		return
	}
	if len(read.Slips) > 0 {
		f.warn("doubtful-formula", place(read.Slips[0]), "", "%s", read.Slips[0].Message)
	}
}

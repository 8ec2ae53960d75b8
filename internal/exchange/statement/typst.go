package statement

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"

	"github.com/setter/setter/internal/exchange/statement/formula"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/lazy"
)

// typstRenderer writes Markdown as Typst's code. The setter's text is only ever inside a string.
// The functions that Typst itself lacks are in booklet.typ.
type typstRenderer struct {
	document *Document
	source   []byte
	// folder is where the document's pictures lie.
	folder string
	// fault is the first formula that cannot be read.
	fault *formula.Fault
}

var typstString = formula.TypstString

func (d *Document) typst(folder string) (string, error) {
	for _, finding := range d.Findings {
		if finding.Code == "unreadable-formula" {
			return "", diag.Fail(diag.Request, finding.Code, finding.Pos, "%s", finding.Message).Hint(`a PDF needs every formula; write a dollar that is text as \$`)
		}
	}
	r := &typstRenderer{document: d, source: []byte(d.body), folder: folder}
	code := r.children(parse(r.source))
	if r.fault != nil {
		return "", diag.Fail(diag.Request, "unreadable-formula", diag.Pos{}, "cannot read a formula of %s: %s", d.Title, r.fault.Message)
	}
	return code, nil
}

var sampleTag = lazy.Regexp(`^(input|output)(\d+)$`)

// sampleSide gives the side and the number of a block of code that is tagged as part of a sample.
func (r *typstRenderer) sampleSide(node ast.Node) (side, number string) {
	if block, ok := node.(*ast.FencedCodeBlock); ok {
		if match := sampleTag().FindSubmatch(block.Language(r.source)); match != nil {
			return string(match[1]), string(match[2])
		}
	}
	return "", ""
}

// startsSample reports whether a node and the next are a sample's input and output.
func (r *typstRenderer) startsSample(node ast.Node) bool {
	if side, number := r.sampleSide(node); side == "input" {
		next, same := r.sampleSide(node.NextSibling())
		return next == "output" && same == number
	}
	return false
}

var samplesHeading = regexp.MustCompile(`(?i)^(samples?|examples?|样例|输入输出样例)$`)

func (r *typstRenderer) children(node ast.Node) string {
	parts := []string{"[]"}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		switch _, isHeading := child.(*ast.Heading); {
		case child.Type() == ast.TypeInline:
			parts = append(parts, r.inline(child))
		case r.startsSample(child):
			_, number := r.sampleSide(child)
			parts = append(parts, fmt.Sprintf("sample(%s, %s, %s)", typstString(number), r.code(child), r.code(child.NextSibling())))
			child = child.NextSibling()
		case isHeading && r.startsSample(child.NextSibling()) && samplesHeading.Match(child.Lines().Value(r.source)):
			// Each sample has headings of its own.
		default:
			parts = append(parts, r.block(child))
		}
	}
	return "{" + strings.Join(parts, "\n") + "}"
}

func (r *typstRenderer) code(block ast.Node) string {
	return typstString(strings.TrimSuffix(string(block.Lines().Value(r.source)), "\n"))
}

func (r *typstRenderer) block(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Heading:
		return fmt.Sprintf("heading(level: %d, %s)", max(n.Level, 2), r.children(n))
	case *ast.Blockquote:
		return "quotation(" + r.children(n) + ")"
	case *ast.List:
		opening := fmt.Sprintf("list(tight: %t", n.IsTight)
		if n.IsOrdered() {
			opening = fmt.Sprintf("enum(tight: %t, start: %d", n.IsTight, n.Start)
		}
		return opening + r.each(n) + ")"
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return "listing(" + r.code(n) + ")"
	case *ast.ThematicBreak:
		return "line(length: 100%, stroke: 0.5pt)"
	case *display:
		return r.formula(texOf(n, r.source))
	case *tables.Table:
		aligns, rows := "", ""
		for _, alignment := range n.Alignments {
			aligns += strings.Replace(alignment.String(), "none", "left", 1) + ","
		}
		for row := n.FirstChild(); row != nil; row = row.NextSibling() {
			rows += ", (" + strings.TrimPrefix(r.each(row), ", ") + ",)"
		}
		return "ruled((" + aligns + ")" + rows + ")"
	case *ast.Paragraph:
		if n.ChildCount() == 1 && n.FirstChild().Kind() == ast.KindImage {
			return "align(center, " + r.children(n) + ")"
		}
		return "{parbreak(); " + r.children(n) + "; parbreak()}"
	}
	return r.children(node)
}

// each writes what is in each of a node's children as a further argument.
func (r *typstRenderer) each(node ast.Node) string {
	var b strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		b.WriteString(", " + r.children(child))
	}
	return b.String()
}

func (r *typstRenderer) formula(tex string, displayed bool) string {
	read, fault := formula.Parse(tex)
	if r.fault = cmp.Or(r.fault, fault); fault != nil {
		return "[]"
	}
	return read.Typst(displayed)
}

func (r *typstRenderer) inline(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Text:
		text := literal(n.Value(r.source))
		if last, _ := utf8.DecodeLastRuneInString(text); n.SoftLineBreak() && !isChinese(last) {
			text += " "
		}
		if n.HardLineBreak() {
			return typstString(text) + "; linebreak()"
		}
		return typstString(text)
	case *ast.CodeSpan:
		return "raw(" + typstString(strings.ReplaceAll(codeOf(n, r.source), "\n", " ")) + ")"
	case *ast.Emphasis:
		return []string{"emph(", "strong("}[n.Level-1] + r.children(n) + ")"
	case *ast.AutoLink:
		return "raw(" + typstString(string(n.URL(r.source))) + ")"
	case *ast.Link:
		if r.document.picture(n) == nil {
			return r.children(n) + `; " ("; raw(` + typstString(literal(n.Destination)) + `); ")"`
		}
	case *ast.Image:
		if p := r.document.picture(n); p != nil {
			return "picture(" + typstString(r.folder+"/"+p.Name) + ")"
		}
	case *maths:
		return r.formula(n.tex, n.display)
	}
	return r.children(node)
}

// isChinese reports whether a character is one that no space follows at the end of a line.
func isChinese(r rune) bool {
	return unicode.Is(unicode.Han, r) || 0x3000 <= r && r <= 0x303f || 0xff00 <= r && r <= 0xffef
}

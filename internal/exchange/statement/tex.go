package statement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"

	"github.com/setter/setter/internal/exchange/statement/formula"
	"github.com/setter/setter/internal/support/lazy"
)

// EscapeTeX makes text print as itself.
func EscapeTeX(text string) string {
	var b strings.Builder
	previous := rune(0)
	for _, r := range text {
		if (r == '-' || r == ',') && previous == r || r == '[' && previous == 0 {
			b.WriteString("{}") // against ligatures, and against a bracket being read as an option
		}
		switch previous = r; {
		case r != '…' && r != '·' && formula.Command(r) != "":
			b.WriteString(math(formula.Command(r)))
		case unicode.IsSpace(r):
			b.WriteByte(' ')
		case !unicode.IsControl(r):
			b.WriteString(formula.Escape(string(r)))
		}
	}
	return b.String()
}

// formulaTeX gives a formula as LaTeX takes it, or as it was written if it cannot be read.
func formulaTeX(tex string, displayed bool) string {
	if read, fault := formula.Parse(tex); fault == nil {
		tex = strings.TrimSpace(read.LaTeX)
	}
	if tex = trimTeX(strings.ReplaceAll(tex, "\n", " ")); displayed {
		return `\[ ` + tex + ` \]`
	}
	return math(cmp.Or(tex, "{}"))
}

// TeX gives the text as the body of a problem in the ICPC format. It needs amsmath, amssymb and
// graphicx, and xcolor if a formula has colours.
func (d *Document) TeX() string {
	return `\problemname{` + EscapeTeX(d.Title) + "}\n\n" + d.tex(d.body)
}

// TeXPage gives a whole document, for XeLaTeX.
func (d *Document) TeXPage() string {
	body, packages := d.tex(d.body), "amsmath,amssymb,graphicx"
	if strings.Contains(body, `\color`) || strings.Contains(body, `\textcolor`) {
		packages += ",xcolor"
	}
	return fmt.Sprintf(`\documentclass[11pt,a4paper]{%s}
\usepackage[margin=25mm]{geometry}
\usepackage{%s}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\begin{document}
\begin{center}
{\LARGE\bfseries %s\par}
%s
\end{center}

%s\end{document}
`, d.say("article", "ctexart"), packages, EscapeTeX(d.Title), EscapeTeX(d.limits), body)
}

func (d *Document) tex(markdown string, definitions ...parser.Reference) string {
	r := texRenderer{document: d, source: []byte(markdown)}
	return strings.TrimRight(r.children(parse(r.source, definitions...)), "\n") + "\n"
}

type texRenderer struct {
	document *Document
	source   []byte
	// depth counts the lists and quotations that are open, and inCell is set within a table or a heading, where nothing can be displayed.
	depth  int
	inCell bool
}

func (r texRenderer) children(node ast.Node) string {
	var b strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if child.Type() == ast.TypeInline {
			b.WriteString(r.inline(child))
		} else {
			b.WriteString(strings.TrimRight(r.block(child), "\n") + "\n\n")
		}
	}
	return b.String()
}

func environment(name, body string) string {
	return `\begin{` + name + "}\n" + strings.TrimRight(body, "\n") + "\n" + `\end{` + name + "}"
}

func (r texRenderer) block(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Heading:
		r.inCell = true
		return `\` + strings.Repeat("sub", min(max(n.Level-2, 0), 2)) + "section*{" + r.children(n) + "}"
	case *ast.Blockquote:
		if r.depth++; r.depth <= deepestList {
			return environment("quote", r.children(n))
		}
	case *ast.List:
		return r.list(n)
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return codeTeX(string(n.Lines().Value(r.source)))
	case *ast.ThematicBreak:
		return `\medskip\hrule\medskip`
	case *display:
		return formulaTeX(texOf(n, r.source))
	case *tables.Table:
		return r.table(n)
	}
	return r.children(node)
}

// deepestList is as far as LaTeX nests lists. Deeper items keep their marks and not their indentation.
const deepestList = 4

func (r texRenderer) list(list *ast.List) string {
	r.depth++
	var items []string
	for item, number := list.FirstChild(), list.Start; item != nil; item, number = item.NextSibling(), number+1 {
		label, start := `\textbullet`, `\item `
		if list.IsOrdered() {
			label = fmt.Sprint(number, ".")
		}
		if r.depth > deepestList {
			start = label + `\ `
		} else if list.IsOrdered() && (list.Start != 1 || r.depth > 1) {
			start = `\item[` + label + "] " // LaTeX would count from 1, or in letters
		}
		items = append(items, start+strings.TrimRight(r.children(item), "\n"))
	}
	if r.depth > deepestList {
		return strings.Join(items, "\n\n")
	}
	return environment(map[bool]string{true: "enumerate", false: "itemize"}[list.IsOrdered()], strings.Join(items, "\n"))
}

// codeTeX writes a block of code. It is not verbatim, which a line of the text could end. A line
// that would run off the page is folded, after a space if there is one, and marked with an arrow.
func codeTeX(code string) string {
	const widest = 68
	var lines []string
	for line := range strings.Lines(code) {
		rest, arrow := []rune(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")), ""
		for more := true; more; arrow = `$\hookrightarrow$` {
			end := len(rest)
			if more = end > widest; more {
				for end = widest; end > 0 && rest[end-1] != ' '; {
					end--
				}
				end = cmp.Or(end, widest)
			}
			lines, rest = append(lines, `\mbox{`+arrow+typewriter(string(rest[:end]))+"}"), rest[end:]
		}
	}
	return environment("quote", cmp.Or(strings.Join(lines, "\\\\\n"), `\mbox{}`))
}

var spaces = lazy.Regexp(`^ +| {2,}`)

func typewriter(text string) string {
	text = strings.ReplaceAll(EscapeTeX(text), "'", `\textquotesingle{}`)
	return `\texttt{` + spaces().ReplaceAllStringFunc(text, func(run string) string { return strings.Repeat("~", len(run)) }) + "}"
}

func (r texRenderer) table(table *tables.Table) string {
	const widest = 70 // letters of source beyond which a column is set as paragraphs
	r.inCell = true
	var rows []string
	long := make([]bool, len(table.Alignments))
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil && len(cells) < len(long); cell = cell.NextSibling() {
			text := r.children(cell)
			long[len(cells)] = long[len(cells)] || len(text) > widest
			cells = append(cells, text)
		}
		rows = append(rows, "{}"+strings.Join(cells, " & ")+` \\ \hline`)
	}
	wrapped := len(slices.DeleteFunc(slices.Clone(long), func(is bool) bool { return !is }))
	columns := "|"
	for i, alignment := range table.Alignments {
		column := strings.Replace(alignment.String()[:1], "n", "l", 1)
		if long[i] {
			column = fmt.Sprintf("p{%dmm}", 100/wrapped)
		}
		columns += column + "|"
	}
	return environment("center", `\begin{tabular}{`+columns+"}\n\\hline\n"+strings.Join(rows, "\n")+"\n\\end{tabular}")
}

func (r texRenderer) inline(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Text:
		text := EscapeTeX(literal(n.Value(r.source)))
		if n.HardLineBreak() {
			return text + "\\\\\n{}"
		} else if n.SoftLineBreak() {
			return text + "\n"
		}
		return text
	case *ast.CodeSpan:
		return typewriter(codeOf(n, r.source))
	case *ast.Emphasis:
		return []string{`\emph{`, `\textbf{`}[n.Level-1] + r.children(n) + "}"
	case *ast.AutoLink:
		return typewriter(string(n.URL(r.source)))
	case *ast.Link:
		return r.children(n) + " (" + typewriter(r.address(n)) + ")"
	case *ast.Image:
		if p := r.document.picture(n); p != nil && p.SuitsTeX() {
			return `\includegraphics[width=0.5\textwidth]{` + p.Name + "}"
		}
	case *maths:
		return formulaTeX(n.tex, n.display && !r.inCell)
	}
	return r.children(node)
}

func (r texRenderer) address(link *ast.Link) string {
	if p := r.document.picture(link); p != nil {
		return p.Name
	}
	return literal(link.Destination)
}

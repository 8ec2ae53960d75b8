package statement

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// Document is a statement with its placeholders filled in.
type Document struct {
	Language string
	// Title is the statement's opening heading, or else the spec's title. It is plain text.
	Title string
	// Pictures are the files beside the spec that the text shows.
	Pictures []Picture
	// Interactions are the samples' dialogues, which the style Apart leaves out of the text.
	// In each line, "<" starts what the interactor says and ">" what the solution says.
	Interactions []string
	// Findings warn of what may not be shown as the setter meant.
	Findings []diag.Diagnostic

	wording
	spec         *spec.Spec
	body, limits string
	// remote lists the pictures that are not files.
	remote []Picture
}

// setBody takes the title from the text, and drops the headings that have nothing under them.
func (d *Document) setBody(body string) {
	list := sections(body)
	isTop := func(s section) bool { return s.level == 1 }
	if len(list) > 1 && isTop(list[1]) && strings.TrimSpace(list[0].body) == "" && !slices.ContainsFunc(list[2:], isTop) {
		d.Title, list = list[1].title, list[1:]
		list[0].heading = ""
	}
	var kept []string
	nextLevel := 0
	for _, s := range slices.Backward(list) {
		if s.body = strings.Trim(s.body, "\n"); strings.TrimSpace(s.body) != "" || nextLevel > s.level {
			kept, nextLevel = append(kept, strings.Trim(s.heading+"\n"+s.body, "\n")), s.level
		}
	}
	slices.Reverse(kept)
	d.body = strings.Trim(strings.Join(kept, "\n\n"), "\n") + "\n"
}

// MarkdownPage gives the title, the limits and the text.
func (d *Document) MarkdownPage() string {
	return "# " + plainText(d.Title) + "\n\n" + d.limits + "\n\n" + d.Markdown("")
}

// WithBracketedFormulas gives the document with \(x\) for $x$, for a site that does not take
// single dollars. The result is of use only as Markdown.
func (d *Document) WithBracketedFormulas() *Document {
	var edits []edit
	visit(parse([]byte(d.body)), func(node ast.Node) {
		if n, ok := node.(*maths); ok && !n.display {
			edits = append(edits, edit{n.start, n.stop, `\(` + n.tex + `\)`})
		}
	})
	copied := *d
	copied.body = (&revision{text: d.body}).apply(edits).text
	return &copied
}

// Parts is a statement in the four fields of a judge's form.
type Parts struct{ Description, Input, Output, Hint string }

// Parts gives the fields as HTML.
func (d *Document) Parts() Parts { return d.cut(d.html) }

// TeXParts gives the fields as TeX.
func (d *Document) TeXParts() Parts { return d.cut(d.tex) }

// cut cuts the text at its Input and Output headings. What follows them is the hint.
func (d *Document) cut(render func(markdown string, definitions ...parser.Reference) string) Parts {
	var p Parts
	heading := regexp.MustCompile(`(?i)^[【\[]?(?:(input|输入)|(output|输出))(?: format| specification|格式|描述)?[】\]:：]?$`)
	into, level := &p.Description, 0
	for _, s := range sections(d.body) {
		switch match := heading.FindStringSubmatch(s.title); {
		case match != nil && match[1] != "" && p.Input == "":
			into, level, s.heading = &p.Input, s.level, ""
		case match != nil && match[2] != "" && p.Output == "":
			into, level, s.heading = &p.Output, s.level, ""
		case s.level <= level && level > 0:
			into = &p.Hint
		}
		*into += s.heading + s.body
	}
	// A link in any part may be defined in another.
	definitions := parser.NewContext()
	dialect().Parser().Parse(text.NewReader([]byte(d.body)), parser.WithContext(definitions))
	for _, part := range []*string{&p.Description, &p.Input, &p.Output, &p.Hint} {
		*part = render(*part, definitions.References()...)
	}
	return p
}

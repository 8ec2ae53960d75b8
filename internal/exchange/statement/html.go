package statement

import (
	"encoding/base64"
	"fmt"
	"html"
	"path"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"github.com/setter/setter/internal/exchange/statement/formula"
)

const pageStyle = `body { font: 17px/1.55 Georgia, "Times New Roman", serif; max-width: 46em; margin: 2em auto; padding: 0 1em; color: #1c1c1c; background: #fff }
h1, h2, h3 { font-family: system-ui, sans-serif; line-height: 1.2 }
h1 { margin-bottom: .2em }
h2 { font-size: 1.2em; margin-top: 1.6em }
.limits { color: #555; margin-top: 0 }
pre, blockquote { background: #f4f4f2; border-radius: 4px; margin: .6em 0; padding: .6em 1em; overflow-x: auto }
blockquote p { margin: 0 }
code { font: .88em/1.35 ui-monospace, Consolas, monospace; background: #f4f4f2; padding: .1em .25em; border-radius: 3px }
pre { line-height: 1.2 }
pre code { padding: 0 }
table { border-collapse: collapse }
th, td { border: 1px solid #ccc; padding: .3em .8em }
math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", math }
math[display] { margin: .6em 0 }
img { max-width: 100% }`

// HTMLPage gives a whole page that needs no other file, no script and no network.
func (d *Document) HTMLPage() string {
	return fmt.Sprintf(`<!DOCTYPE html>
<html lang="%s">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>
%s
</style>
</head>
<body>
<h1>%[2]s</h1>
<p class="limits">%[4]s</p>
%[5]s</body>
</html>
`, d.Language, html.EscapeString(d.Title), pageStyle, html.EscapeString(d.limits), d.html(d.body))
}

func (d *Document) html(markdown string, definitions ...parser.Reference) string {
	source := []byte(markdown)
	converter := dialect(goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(htmlRenderer{}, 0))))
	root := parse(source, definitions...)
	visit(root, d.embedPicture)
	var b strings.Builder
	_ = converter.Renderer().Render(&b, source, root) // a builder takes every write
	return b.String()
}

// embedPicture puts a picture's data in the place of its address.
func (d *Document) embedPicture(node ast.Node) {
	p := d.picture(node)
	if p == nil {
		return
	}
	address := []byte("data:image/" + mediaType(p.Name) + ";base64," + base64.StdEncoding.EncodeToString(p.Data))
	switch n := node.(type) {
	case *ast.Image:
		n.Destination = address
	case *ast.Link:
		// A browser saves such an address, but does not go to it.
		n.Destination = address
		n.SetAttributeString("download", path.Base(p.Name))
	}
}

// htmlRenderer renders formulas, and pictures, since the library's own renderer refuses the data of some.
type htmlRenderer struct{}

func (r htmlRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{kindMaths, kindDisplay, ast.KindImage} {
		registry.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			if entering {
				fmt.Fprint(w, r.render(source, node))
			}
			return ast.WalkSkipChildren, nil
		})
	}
}

func (htmlRenderer) render(source []byte, node ast.Node) string {
	switch n := node.(type) {
	case *ast.Image:
		var label strings.Builder
		visit(n, func(inner ast.Node) {
			switch t := inner.(type) {
			case *ast.Text:
				label.WriteString(literal(t.Value(source)))
			case *maths:
				label.WriteString(t.tex)
			}
		})
		return `<img src="` + html.EscapeString(literal(n.Destination)) + `" alt="` + html.EscapeString(label.String()) + `">`
	case *display:
		return "<p>" + formulaHTML(texOf(n, source)) + "</p>\n"
	}
	return formulaHTML(texOf(node, source))
}

// formulaHTML gives MathML. A formula that cannot be read stays as TeX, for a site that typesets that.
func formulaHTML(tex string, displayed bool) string {
	if read, fault := formula.Parse(tex); fault == nil {
		return read.MathML(displayed)
	}
	if displayed {
		tex = math(tex)
	}
	return html.EscapeString(math(tex))
}

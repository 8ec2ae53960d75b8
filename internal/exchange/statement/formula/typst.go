package formula

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Typst writes the formula as an expression in Typst's code. It uses none of Typst's maths
// markup, so no character of the formula can have a meaning there.
func (f *Formula) Typst(display bool) string {
	return fmt.Sprintf("math.equation(block: %t, %s)", display, typst(f.Root))
}

// TypstString quotes text, so that Typst shows it as it is.
func TypstString(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteString("    ")
		case !unicode.IsControl(r):
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

func call(function string, args ...string) string {
	return "math." + function + "(" + strings.Join(args, ", ") + ")"
}

func typstRow(parts []*Node) string {
	written := []string{"[]"}
	for _, part := range parts {
		written = append(written, typst(part))
	}
	return "{" + strings.Join(written, "; ") + "}"
}

// typst gives content, or none for a part that is absent.
func typst(n *Node) string {
	if n == nil {
		return "none"
	}
	switch n.Kind {
	case Row:
		return typstClassed(n, typstRow(n.Parts))
	case Name, Number, Words:
		return typstText(n)
	case Function:
		return call("op", TypstString(n.Text))
	case Symbol:
		return typstSymbol(n)
	case Space:
		return fmt.Sprintf("h(%.3fem)", min(n.Size, 99))
	case Fraction:
		return call("frac", typst(n.Parts[0]), typst(n.Parts[1]))
	case Stack:
		return call("vec", "delim: none", typst(n.Parts[0]), typst(n.Parts[1]))
	case Root:
		return call("root", typst(n.Parts[1]), typst(n.Parts[0]))
	case Scripts:
		base := [...]string{Beside: "scripts(%s)", Stacked: "limits(%s)", StackedInDisplay: "limits(%s, inline: false)"}[n.Parts[0].Limits]
		return call("attach", "math."+fmt.Sprintf(base, typst(n.Parts[0])), "b: "+typst(n.Parts[1]), "t: "+typst(n.Parts[2]))
	case Fenced:
		return typstFenced(n)
	case Over, Under:
		return typstMarked(n)
	case Table:
		return typstTable(n)
	case Styled:
		form := map[string]string{
			"display": "math.display(%s)", "inline": "math.inline(%s)", "phantom": "hide(%s)",
			"boxed": "box(stroke: 0.5pt, inset: (x: 0.3em), outset: (y: 0.35em), math.equation(%s))",
		}[n.Text]
		return fmt.Sprintf(form, typst(n.Parts[0]))
	case Coloured:
		return fmt.Sprintf("text(fill: rgb(%q), %s)", cmp.Or(colours[n.Text], n.Text), typst(n.Parts[0]))
	case Rule: // its table draws it
	}
	return "[]"
}

// colours has the values that the named colours have on the web.
var colours = pairs(`black #000 white #fff gray #808080 red #f00 green #008000 blue #00f cyan #0ff magenta #f0f yellow #ff0 orange #ffa500
	purple #800080 violet #ee82ee brown #a52a2a pink #ffc0cb olive #808000 teal #008080 lime #0f0 darkgray #a9a9a9 lightgray #d3d3d3`)

var typstClasses = [...]string{
	Ordinary: "normal", Binary: "vary", Relation: "relation", Opening: "opening", Closing: "closing", Punctuation: "punctuation", Large: "large", Fence: "fence",
}

func typstClassed(n *Node, content string) string {
	switch n.Class {
	case Ordinary:
		return content
	case Large:
		return call("op", content)
	default:
		return call("class", TypstString(typstClasses[n.Class]), content)
	}
}

// glyph gives one character, or one with a stroke through it, as a sign.
func glyph(text string) string {
	if text = norm.NFC.String(text); utf8.RuneCountInString(strings.TrimSuffix(text, "\u0338")) != 1 {
		return "[#" + TypstString(text) + "]"
	}
	return "[#symbol(" + TypstString(text) + ")]"
}

func typstSymbol(n *Node) string {
	content := glyph(n.Text)
	switch {
	case n.Text == "":
		return "[]"
	case n.Size > 0:
		content = call("stretch", content, fmt.Sprintf("size: %gem", n.Size))
	case n.Class == Large:
		return content
	case n.Class == Ordinary:
		content = typstFont(cmp.Or(n.Font, Upright), content)
	}
	return call("class", TypstString(typstClasses[n.Class]), content)
}

func typstText(n *Node) string {
	font, content := n.Font, "[#"+TypstString(n.Text)+"]"
	switch {
	case font == Typewriter:
		return "raw(" + TypstString(n.Text) + ")"
	case n.Kind == Name && utf8.RuneCountInString(n.Text) == 1:
		content = glyph(n.Text)
	case n.Kind == Name:
		font = cmp.Or(font, Italic)
	}
	return typstFont(font, content)
}

func typstFont(font Font, content string) string {
	names := map[Font]string{
		Upright: "upright", Italic: "italic", Bold: "upright bold", BoldItalic: "italic bold", Sans: "upright sans", Typewriter: "mono", Blackboard: "bb", Script: "cal", Fraktur: "frak",
	}[font]
	for name := range strings.FieldsSeq(names) {
		content = call(name, content)
	}
	return content
}

func typstFenced(n *Node) string {
	var parts []string
	for i, part := range n.Parts {
		switch {
		case part.Class != Fence:
			parts = append(parts, typst(part))
		case part.Text == "": // Without something at this end, a bracket inside would be taken for it.
			parts = append(parts, "box()")
		case i == 0 || i == len(n.Parts)-1:
			parts = append(parts, glyph(part.Text))
		default:
			parts = append(parts, call("mid", glyph(part.Text)))
		}
	}
	return call("lr", "{"+strings.Join(parts, "; ")+"}")
}

func typstMarked(n *Node) string {
	if function := map[string]string{"‾": "overline", "_": "underline", "⏞": "overbrace", "⏟": "underbrace"}[n.Text]; function != "" {
		return call(function, typst(n.Parts[0]))
	}
	combining := map[string]rune{"^": 0x302, "~": 0x303, "¯": 0x304, "→": 0x20d7, "←": 0x20d6, "↔": 0x20e1, "˙": 0x307, "¨": 0x308, "ˇ": 0x30c, "˘": 0x306, "´": 0x301, "ˋ": 0x300}
	return call("accent", typst(n.Parts[0]), fmt.Sprintf(`"\u{%x}"`, combining[n.Text]))
}

// typstTable aligns a column by the side of its cells on which an alignment point stands.
func typstTable(n *Node) string {
	if strings.Contains(n.Text, "|") || slices.ContainsFunc(n.Parts, func(r *Node) bool { return r.Kind == Rule }) {
		return typstRuled(n)
	}
	const point = "$&$.body"
	args := []string{"delim: none", "column-gap: 0.9em", "row-gap: 0.35em"}
	for _, r := range n.Parts {
		var cells []string
		if n.Text == "rl" { // Each pair of cells is one line of a derivation.
			for pair := range slices.Chunk(r.Parts, 2) {
				cells = append(cells, call("display", "{"+typst(pair[0])+"; "+point+"; "+typstRow(pair[1:])+"}"))
			}
		} else {
			for k, cell := range r.Parts {
				form := map[byte]string{'l': "{" + point + "; %s}", 'c': "%s", 'r': "{%s; " + point + "}"}[n.Text[k%len(n.Text)]]
				cells = append(cells, fmt.Sprintf(form, typst(cell)))
			}
		}
		args = append(args, "("+strings.Join(cells, ", ")+",)")
	}
	return call("mat", args...)
}

// typstRuled uses a grid, since a matrix's outer rules overshoot its corners.
func typstRuled(n *Node) string {
	var aligns, items []string
	for _, c := range n.Text {
		if c == '|' {
			items = append(items, fmt.Sprintf("grid.vline(x: %d, stroke: 0.5pt)", len(aligns)))
		} else {
			aligns = append(aligns, map[rune]string{'l': "left", 'c': "center", 'r': "right"}[c]+" + horizon,")
		}
	}
	columns, y := len(aligns), 0
	for _, r := range n.Parts {
		if r.Kind == Rule {
			items = append(items, fmt.Sprintf("grid.hline(y: %d, stroke: 0.5pt)", y))
			continue
		}
		for x, cell := range r.Parts {
			items = append(items, fmt.Sprintf("grid.cell(x: %d, y: %d, math.equation(%s))", x, y, typst(cell)))
		}
		columns, y = max(columns, len(r.Parts)), y+1
	}
	grid := fmt.Sprintf("grid(columns: %d, inset: 0.45em, align: (%s), %s)", columns, strings.Join(aligns, " "), strings.Join(items, ", "))
	return call("vec", "delim: none", "box("+grid+")") // which centres it on the line
}

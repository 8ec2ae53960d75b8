package statement

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdownParser reads CommonMark with formulas, and without HTML: vector<int> is text.
func markdownParser() parser.Parser {
	blocks := []parser.BlockParser{
		displayParser{}, parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), shallow{parser.NewListParser()}, parser.NewListItemParser(),
		parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(), shallow{parser.NewBlockquoteParser()}, parser.NewParagraphParser(),
	}
	inlines := []parser.InlineParser{
		parser.NewCodeSpanParser(), mathsParser{}, sparing{parser.NewLinkParser()}, parser.NewAutoLinkParser(), sparing{parser.NewEmphasisParser()},
	}
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(blocks)...), parser.WithInlineParsers(inOrder(inlines)...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
}

// dialect adds tables to that.
func dialect(options ...goldmark.Option) goldmark.Markdown {
	return goldmark.New(append(options, goldmark.WithParser(markdownParser()), goldmark.WithExtensions(extension.Table))...)
}

func inOrder[T any](parsers []T) []util.PrioritizedValue {
	values := make([]util.PrioritizedValue, len(parsers))
	for i, p := range parsers {
		values[i] = util.Prioritized(p, i)
	}
	return values
}

func parse(source []byte, definitions ...parser.Reference) ast.Node {
	context := parser.NewContext()
	for _, definition := range definitions {
		context.AddReference(definition)
	}
	return dialect().Parser().Parse(text.NewReader(source), parser.WithContext(context))
}

// visit calls do on each node, parents first.
func visit(root ast.Node, do func(ast.Node)) {
	do(root)
	for child := root.FirstChild(); child != nil; child = child.NextSibling() {
		visit(child, do)
	}
}

// literal gives the characters that Markdown text stands for, with its escapes undone.
func literal(source []byte) string {
	var b strings.Builder
	for len(source) > 0 {
		plain, rest, found := bytes.Cut(source, []byte(`\`))
		b.Write(util.ResolveEntityNames(util.ResolveNumericReferences(plain)))
		switch source = rest; {
		case len(rest) > 0 && util.IsPunct(rest[0]):
			b.WriteByte(rest[0])
			source = rest[1:]
		case found:
			b.WriteByte('\\')
		}
	}
	return b.String()
}

func codeOf(span *ast.CodeSpan, source []byte) string {
	var code []byte
	for child := span.FirstChild(); child != nil; child = child.NextSibling() {
		if t, ok := child.(*ast.Text); ok {
			code = append(code, t.Value(source)...)
		}
	}
	return string(code)
}

// section is a heading and what follows it, up to the next heading of any level.
type section struct {
	level                int
	title, heading, body string
}

// sections cuts Markdown at its headings. The first section has none, and level 0.
func sections(markdown string) []section {
	list, from := []section{{}}, 0
	lineEnd := func(at int) int { return at + len(strings.SplitAfterN(markdown[at:], "\n", 2)[0]) }
	for node := parse([]byte(markdown)).FirstChild(); node != nil; node = node.NextSibling() {
		heading, ok := node.(*ast.Heading)
		if !ok || heading.Lines().Len() == 0 {
			continue
		}
		first, last := heading.Lines().At(0), heading.Lines().At(heading.Lines().Len()-1)
		start, end := strings.LastIndexByte(markdown[:first.Start], '\n')+1, lineEnd(last.Start)
		if !strings.Contains(markdown[start:first.Start], "#") {
			end = lineEnd(end) // the underline
		}
		list[len(list)-1].body = markdown[from:start]
		title := strings.Join(strings.Fields(literal([]byte(markdown[first.Start:last.Stop]))), " ")
		list, from = append(list, section{level: heading.Level, title: title, heading: markdown[start:end]}), end
	}
	list[len(list)-1].body = markdown[from:]
	return list
}

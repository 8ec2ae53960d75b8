package pack

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/setter/setter/internal/exchange/statement"
)

// polygonStatements adds each statement in the three forms that readers of the format look for:
// TeX for the olymp style, the same in sections, and HTML.
func polygonStatements(b *bundle, root *node) {
	names, statements := root.add("names"), root.add("statements")
	pages := b.documents(statement.Labelled, false)
	for i, d := range b.documents(statement.Apart, false) {
		word := polygonLanguage(d.Language)
		if b.has("statements/" + word + "/problem.tex") {
			b.note("one-statement", "the format has one statement in %s, so another lies beside the zip, as %s", word, b.statementBeside(d))
			continue
		}
		if b.err != nil {
			return
		}
		names.add("name", "language", word, "value", d.Title)
		folder, sections, page := "statements/"+word, "statement-sections/"+word, "statements/.html/"+word+"/problem.html"
		statements.add("statement", "charset", "UTF-8", "language", word, "path", folder+"/problem.tex", "type", "application/x-tex")
		statements.add("statement", "charset", "UTF-8", "language", word, "path", page, "type", "text/html")
		b.addText(page, pages[i].HTMLPage())

		parts := d.TeXParts()
		samples := polygonSamples(b, folder, sections)
		b.addTeX(d, folder, "problem.tex", polygonTeX(b, d, parts, len(samples)))
		b.addTeX(d, sections, "legend.tex", parts.Description)
		for _, section := range [][2]string{{"name", d.Title}, {"input", parts.Input}, {"output", parts.Output}, {"notes", parts.Hint}} {
			if strings.TrimSpace(section[1]) != "" {
				b.addText(sections+"/"+section[0]+".tex", section[1])
			}
		}
		b.addText(folder+"/problem-properties.json", b.json(map[string]any{
			"name": d.Title, "language": word, "legend": parts.Description, "input": parts.Input, "output": parts.Output, "notes": parts.Hint,
			"interaction": nil, "scoring": nil, "tutorial": nil, "sampleTests": samples,
			"timeLimit": b.milliseconds(), "memoryLimit": b.memoryMB() * mebibyte, "inputFile": b.streamName("stdin", ".in"), "outputFile": b.streamName("stdout", ".out"),
		}))
	}
}

// polygonLanguage gives the English word for a language, such as "chinese".
func polygonLanguage(tag string) string {
	base, _, _ := strings.Cut(tag, "-")
	return cmp.Or(map[string]string{
		"en": "english", "zh": "chinese", "ru": "russian", "uk": "ukrainian", "ja": "japanese", "ko": "korean", "vi": "vietnamese",
		"de": "german", "fr": "french", "es": "spanish", "pt": "portuguese", "it": "italian", "pl": "polish", "sv": "swedish",
	}[base], base)
}

// streamName gives the file that solutions use, or else a name for the standard stream.
func (b *bundle) streamName(standard, ending string) string {
	if stem := b.files(); stem != "" {
		return stem + ending
	}
	return standard
}

func polygonSamples(b *bundle, folders ...string) []map[string]string {
	samples := []map[string]string{}
	for i, sample := range b.sampleTexts() {
		name := fmt.Sprintf("example.%02d", i+1)
		if !b.ShowsSamples() {
			break
		}
		for _, folder := range folders {
			b.addText(folder+"/"+name, sample.Input)
			b.addText(folder+"/"+name+".a", sample.Output)
		}
		samples = append(samples, map[string]string{"input": sample.Input, "output": sample.Output, "inputFile": name, "outputFile": name + ".a"})
	}
	return samples
}

func polygonTeX(b *bundle, d *statement.Document, parts statement.Parts, samples int) string {
	tex := fmt.Sprintf("\\begin{problem}{%s}{%s}{%s}{%s s}{%d MB}\n\n%s", statement.EscapeTeX(d.Title),
		statement.EscapeTeX(b.streamName("standard input", ".in")), statement.EscapeTeX(b.streamName("standard output", ".out")), decimal(b.seconds()), b.memoryMB(), parts.Description)
	section := func(command, body string) {
		if strings.TrimSpace(body) != "" {
			tex += "\n" + command + "\n" + body
		}
	}
	section(`\InputFile`, parts.Input)
	section(`\OutputFile`, parts.Output)
	var examples string
	for number := 1; number <= samples; number++ {
		examples += fmt.Sprintf("\\exmpfile{example.%02d}{example.%02[1]d.a}%%\n", number)
	}
	if samples > 0 {
		section(`\Examples`, "\\begin{example}\n"+examples+"\\end{example}\n")
	}
	section(`\Note`, parts.Hint)
	return tex + "\n\\end{problem}\n"
}

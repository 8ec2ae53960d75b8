package pack

import (
	"slices"
	"strings"
	"unicode"

	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/support/diag"
)

// documents gives the statements, filled in. There is at least one, even after a failure.
func (b *bundle) documents(style statement.SampleStyle, streams bool) []*statement.Document {
	list, err := b.statements()
	b.fail(err)
	options := statement.Options{Samples: b.sampleTexts(), Handouts: b.handouts, Style: style, Streams: streams, Unscored: b.unscored}
	var documents []*statement.Document
	for _, st := range list {
		if st.Path == "" {
			b.note("no-statement", "there is no statement.md, so the statement lacks the task; `setter statement SPEC --draft` starts one")
		}
		d, err := st.Fill(options)
		if b.fail(err); err == nil {
			documents = append(documents, d)
			for _, w := range d.Findings {
				b.warn(w.Code, w.Pos, "%s", w.Message).Hint = w.Hint
			}
		}
	}
	if b.err != nil {
		return []*statement.Document{{}}
	}
	return documents
}

// oneDocument gives the statement for a judge that shows only one, in a language if there is such.
func (b *bundle) oneDocument(language string, style statement.SampleStyle, streams bool) *statement.Document {
	documents := b.documents(style, streams)
	chosen := documents[0]
	for _, d := range documents {
		if statement.IsLanguage(d.Language, language) && !statement.IsLanguage(chosen.Language, language) {
			chosen = d
		}
	}
	for _, d := range documents {
		if d != chosen {
			b.statementBeside(d)
		}
	}
	if len(documents) > 1 {
		b.note("one-statement", "the package has the statement in %q; the others lie beside it", chosen.Language)
	}
	return chosen
}

// addPDF adds the statement in a document's language as a PDF, and reports whether it could.
func (b *bundle) addPDF(name string, like *statement.Document, streams bool) bool {
	if b.typeset == nil || b.err != nil {
		return false
	}
	list, _ := b.statements() // The document came from them.
	st := list[slices.IndexFunc(list, func(st *statement.Statement) bool { return st.Language == like.Language })]
	d, err := st.Fill(statement.Options{Samples: b.sampleTexts(), Handouts: b.handouts, Style: statement.Tagged, Printed: true, Streams: streams, Unscored: b.unscored})
	var data []byte
	if err == nil {
		data, err = b.typeset(statement.Alone(d))
	}
	if err != nil {
		first := diag.From(err).Diagnostics[0]
		said := b.warn("no-pdf", first.Pos, "the package has no PDF: %s", first.Message)
		said.Level, said.Hint = diag.Note, first.Hint // The statement is there in another form.
		return false
	}
	b.add(name, zipfile.Bytes(data))
	return true
}

func (b *bundle) sampleTexts() []statement.Sample {
	samples, err := b.shown()
	b.fail(err)
	return samples
}

func (b *bundle) statementBeside(d *statement.Document) string {
	name := "statement." + d.Language + ".md"
	b.putBeside(name, []byte(d.MarkdownPage()))
	for _, picture := range d.Pictures {
		b.putBeside(picture.Name, picture.Data)
	}
	return name
}

// pasteStatements writes the statements beside the zip, for a site that takes them by hand.
func (b *bundle) pasteStatements(documents []*statement.Document) {
	var names []string
	pictures := ""
	for _, d := range documents {
		names = append(names, b.statementBeside(d))
		if len(d.Pictures) > 0 {
			pictures = ", and upload its pictures"
		}
	}
	b.step("Paste the statement from %s, beside the zip%s.", strings.Join(names, " or "), pictures)
}

// addTeX adds a statement in TeX, with its pictures in the same folder.
func (b *bundle) addTeX(d *statement.Document, folder, name, tex string) {
	b.addText(folder+"/"+name, tex)
	if !statement.IsLanguage(d.Language, statement.Chinese) && strings.ContainsFunc(tex, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		b.warn("no-font", diag.Pos{}, "%s has Chinese characters, for which its TeX has no font", name).Hint = "open the statement with a `# Title` in its own language"
	}
	for _, picture := range d.Pictures {
		if picture.SuitsTeX() {
			b.add(folder+"/"+picture.Name, zipfile.Bytes(picture.Data))
		} else {
			b.warn("picture-left-out", diag.Pos{}, "TeX cannot show %s, so the statement has its description instead", picture.Name).Hint = "use PNG or JPEG"
		}
	}
}

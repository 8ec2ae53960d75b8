package pack

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// element is an XML element. Its attributes are ours, and its text may be anyone's.
type element struct {
	name, attributes string
	text             *zipfile.Content
}

var hustojLacks = map[features]string{graders: "HUSTOJ can paste text around a solution, but cannot link a grader"}

// hustoj is one FPS XML file, with the tests inside it.
func hustoj(b *bundle) {
	text := func(s string) *zipfile.Content {
		return zipfile.Bytes([]byte(strings.Map(func(r rune) rune {
			if notXML(0, r) {
				return -1
			}
			return r
		}, s)))
	}
	// The site shows one sample itself, and judges it; otherwise the statement has them all.
	style, asTested := statement.Apart, b.Kind.ShowsInput() && len(b.shownDifferently(0)) == 0
	if len(b.samples) > 1 || !asTested {
		style = statement.Labelled
	}
	d := b.oneDocument(statement.Chinese, style, false)
	parts := d.Parts()
	time := element{"time_limit", ` unit="s"`, text(decimal(b.seconds()))}
	if b.milliseconds()%1000 != 0 {
		time = element{"time_limit", ` unit="ms"`, text(fmt.Sprint(b.milliseconds()))}
	}
	elements := []element{
		{"title", "", text(d.Title)}, time, {"memory_limit", ` unit="mb"`, text(fmt.Sprint(b.memoryMB()))},
		{"description", "", text(cmp.Or(parts.Description, "<p></p>"))}, {"input", "", text(cmp.Or(parts.Input, "<p></p>"))}, {"output", "", text(cmp.Or(parts.Output, "<p></p>"))},
	}
	b.step("Import %s on the administration page (导入问题).", b.zipName())
	if len(b.samples) > 0 && asTested {
		elements = append(elements, element{"sample_input", "", b.samples[0].input}, element{"sample_output", "", b.samples[0].answer})
		b.step("Delete sample.in and sample.out from the problem's data: they repeat the first test, for 10 extra points.")
	}
	elements = append(elements, hustojTests(b)...)
	elements = append(elements, element{"hint", "", text(parts.Hint)}, element{"source", "", text("")})

	if !b.useOwnComparison("lines") {
		p := withShebang(b.checkerOrInteractor(host{Target: adapter.Target{Convention: adapter.HUSTOJ}, python: true, byHand: true}))
		name := map[adapter.Role]string{adapter.Checker: "spj", adapter.Interactor: "interactor"}[p.role]
		elements = append(elements, element{name, ` language="C++"`, text(string(p.text))})
		b.compileStep(p, "In the problem's data folder", name+".cc", hustojExecutable(b, name))
	}
	b.putBeside("judge.conf", []byte("OJ_TIME_LIMIT_TO_TOTAL=0\n"))
	b.step("Upload judge.conf, from beside the zip, to the problem's data. Without it the time limit is for all tests together.")
	if stem := b.files(); stem != "" {
		b.step("In the problem's data folder, put %s.in in a file input.name and %[1]s.out in a file output.name.", stem)
	}
	b.add(b.id()+".xml", &zipfile.Content{Fill: func(w io.Writer) error { return writeFPS(w, elements) }})
	b.most.Unpacked = 100 * mebibyte
}

// hustojExecutable gives the name under which HUSTOJ reads a checker's exit code as a percentage, if it must.
func hustojExecutable(b *bundle, usual string) string {
	if !b.takesShares() {
		return usual
	}
	if b.Kind == spec.Interactive {
		b.refuse(b.PartialPos, "HUSTOJ takes no partial score from an interactor")
	}
	if names := b.groupsWhere(func(g *group) bool { return !g.sum }); names != "" {
		b.refuse(b.PartialPos, "HUSTOJ counts a share only for a test that is scored alone, and not in %s", names).Hint = "write scoring: sum"
	}
	b.note("scores-differ", "HUSTOJ rounds each share down to a whole percentage")
	return "upj"
}

// hustojTests names the tests. A name holds the test's points in brackets, and neighbours whose
// names agree up to the first dot are all or nothing.
func hustojTests(b *bundle) []element {
	for _, t := range b.tests {
		if b.containsPair(t.input, notXML) || b.containsPair(t.answer, notXML) {
			b.refuse(diag.Pos{}, "test %s has a control character or is not UTF-8, which XML cannot carry", t.Name).Hint = "pack it as plain, and upload that as the problem's data"
			return nil
		}
	}
	var elements []element
	groups := b.withSamples(b.unlinked())
	for id, g := range groups {
		separator := "."
		if g.sum {
			separator = "-"
		}
		for i, t := range g.tests {
			name := fmt.Sprintf(` name="%s%s%s[%d]"`, padded(id+1, len(groups)), separator, padded(t.Number, len(b.tests)), g.points(i))
			elements = append(elements, element{"test_input", name, t.input}, element{"test_output", name, t.answer})
		}
	}
	if b.isScored() {
		b.step("Scores count only where the judge runs in OI mode.")
	}
	return elements
}

func notXML(_, r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF
}

func writeFPS(to io.Writer, elements []element) error {
	w := bufio.NewWriter(to)
	// Version 1.2 is the newest that other judges' FPS readers take.
	fmt.Fprint(w, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<fps version=\"1.2\">\n<item>\n")
	escaped := xmlText{w, strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")}
	for _, e := range elements {
		fmt.Fprintf(w, "<%s%s>", e.name, e.attributes)
		if err := e.text.Fill(escaped); err != nil {
			return err
		}
		fmt.Fprintf(w, "</%s>\n", e.name)
	}
	fmt.Fprint(w, "</item>\n</fps>\n")
	return w.Flush()
}

// xmlText escapes what is written to it. Unlike xml.EscapeText, it leaves line ends as they are,
// and takes text in pieces that may end within a character.
type xmlText struct {
	to      io.Writer
	escapes *strings.Replacer
}

func (x xmlText) Write(text []byte) (int, error) {
	_, err := x.escapes.WriteString(x.to, string(text))
	return len(text), err
}

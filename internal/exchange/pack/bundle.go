package pack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/support/diag"
)

// bundle is one judge's package while it is laid out. The first failure is kept, and whatever
// is laid out after it is thrown away, so a judge's code need not check each step.
type bundle struct {
	*problem
	judge Judge
	// unscored is set for a package that leaves the subtasks out on purpose.
	unscored bool
	// adaptsShares says that the package's checker or interactor is behind an adapter that gives
	// shares, and statesPoints that the program itself gives points.
	adaptsShares, statesPoints bool
	// hasAttachments says that the package has a place for them.
	hasAttachments bool
	// typeset makes a PDF. It is nil without Typst.
	typeset func(*statement.Booklet) ([]byte, error)

	// entries are the zip's. second are those of another zip, for a judge that takes two
	// layouts, and beside are loose files.
	entries, second, beside []zipfile.Entry
	secondName              string
	// folders lists where an ICPC package has its tests.
	folders []testFolder
	// most holds the judge's default caps on the zip; zero is no cap.
	most zipfile.Sizes

	findings []diag.Diagnostic
	steps    []string
	// commands are those of the steps that make a program.
	commands []string
	err      error
}

func (b *bundle) add(name string, c *zipfile.Content) {
	b.entries = append(b.entries, zipfile.Entry{Name: name, Content: c})
}

func (b *bundle) addText(name, text string) { b.entries = append(b.entries, textFile(name, text)) }

// appendText adds to the end of a file, which need not be there yet.
func (b *bundle) appendText(name, text string) {
	if at := b.index(name); at >= 0 {
		b.entries[at] = textFile(name, b.textOf(name)+text)
	} else {
		b.addText(name, text)
	}
}

// textOf gives the content of a file that is there.
func (b *bundle) textOf(name string) string {
	var text strings.Builder
	b.fail(b.entries[b.index(name)].Content.Fill(&text))
	return text.String()
}

func textFile(name, text string) zipfile.Entry {
	return zipfile.Entry{Name: name, Content: zipfile.Bytes([]byte(text))}
}

func (b *bundle) index(name string) int {
	return slices.IndexFunc(b.entries, func(e zipfile.Entry) bool { return e.Name == name })
}

func (b *bundle) has(name string) bool { return b.index(name) >= 0 }

// addTest adds a test's two files.
func (b *bundle) addTest(t *test, stem, answerEnding string) {
	b.add(stem+".in", t.input)
	b.add(stem+answerEnding, t.answer)
}

func (b *bundle) putBeside(name string, data []byte) {
	b.beside = append(b.beside, zipfile.Entry{Name: name, Content: zipfile.Bytes(data)})
}

// under gives entries moved into a folder.
func under(folder string, entries []zipfile.Entry) []zipfile.Entry {
	moved := slices.Clone(entries)
	for i := range moved {
		moved[i].Name = folder + "/" + moved[i].Name
	}
	return moved
}

func (b *bundle) zipName() string { return b.Name + ".zip" }

func (b *bundle) setSecond(suffix string, entries []zipfile.Entry) {
	b.second, b.secondName = entries, b.Name+"-"+suffix+".zip"
}

// addUnscored packs the problem a second time without its scores, for a contest that only passes or fails.
func (b *bundle) addUnscored(layOut func(*bundle)) {
	passFail := &bundle{problem: b.problem, judge: b.judge, unscored: true, typeset: b.typeset}
	layOut(passFail)
	b.fail(passFail.err)
	b.findings = append(b.findings, passFail.findings...)
	b.setSecond("pass-fail", passFail.entries)
}

// quotedText is a setter's text in YAML. In quotes, no parser takes it for a date, a number or a flag.
type quotedText string

func (q quotedText) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: string(q)}, nil
}

func (b *bundle) yaml(value any) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	b.fail(errors.Join(encoder.Encode(value), encoder.Close()))
	return text.String()
}

func (b *bundle) json(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	b.fail(encoder.Encode(value))
	return text.String()
}

func (b *bundle) fail(err error) { b.err = cmp.Or(b.err, err) }

// refuse gives the package up, because the judge would give other verdicts than the spec.
func (b *bundle) refuse(at diag.Pos, format string, args ...any) *diag.Diagnostic {
	failure := diag.Fail(diag.Request, "cannot-express", b.placed(at), "%s: %s", b.judge.Name, fmt.Sprintf(format, args...))
	b.fail(failure)
	return &failure.Diagnostics[0]
}

// warn says that something of the spec is lost, or that a cap is passed. The caller may set the hint at once.
func (b *bundle) warn(code string, at diag.Pos, format string, args ...any) *diag.Diagnostic {
	b.findings = append(b.findings, diag.Diagnostic{Level: diag.Warning, Code: code, Pos: b.placed(at), Message: b.judge.Name + ": " + fmt.Sprintf(format, args...)})
	return &b.findings[len(b.findings)-1]
}

// distinctFindings gives each finding once, though several programs or packages may have drawn it.
func (b *bundle) distinctFindings() []diag.Diagnostic {
	seen := map[diag.Diagnostic]bool{}
	return slices.DeleteFunc(b.findings, func(d diag.Diagnostic) bool {
		defer func() { seen[d] = true }()
		return seen[d]
	})
}

// note tells of a difference that is unlikely to matter.
func (b *bundle) note(code, format string, args ...any) {
	b.warn(code, diag.Pos{}, format, args...).Level = diag.Note
}

func (b *bundle) placed(at diag.Pos) diag.Pos { return cmp.Or(at, diag.Pos{File: b.Path}) }

func (b *bundle) step(format string, args ...any) {
	b.steps = append(b.steps, fmt.Sprintf(format, args...))
}

// checkTests makes the checks that every judge needs.
func (b *bundle) checkTests() {
	if len(b.groups) == 0 {
		b.refuse(diag.Pos{}, "there are no tests to pack, samples aside").Hint = "list some under tests:"
	}
	unanswered := slices.DeleteFunc(slices.Clone(b.tests), func(t *test) bool { return t.Output != nil })
	if len(unanswered) > 0 && b.UsesBuiltinChecker() {
		b.refuse(diag.Pos{}, "there is no answer for %s", named(unanswered)).Hint = "give the spec a reference"
	}
	for _, g := range b.groups {
		if len(g.ungated) > 0 {
			b.warn("subtask-differs", g.pos, "subtask %q earns its points even if the sample %s fails, which belongs to a subtask that it depends on", g.name, named(g.ungated))
		}
	}
	for _, subtask := range b.untested {
		b.warn("empty-subtask", subtask.Pos, "subtask %q has no tests, so it and its %d points are left out", subtask.Name, subtask.Score)
	}
}

// limit warns if an amount is above one of the judge's default caps. The format takes both.
func (b *bundle) limit(amount, most int, format string) {
	if amount > most {
		b.warn("over-cap", diag.Pos{}, format, amount, most)
	}
}

func (b *bundle) checkSizes(sizes zipfile.Sizes) {
	check := func(what string, size, most int64) {
		unit := int64(mebibyte)
		if most%unit != 0 {
			unit = 1e6
		}
		if most > 0 {
			b.limit(roundUp(size, unit), int(most/unit), what+" %d MB, and "+b.judge.title+" takes %d MB by default")
		}
	}
	check("the zip has", sizes.Zipped, b.most.Zipped)
	check("the files unpack to", sizes.Unpacked, b.most.Unpacked)
}

// memoryMB is the memory limit for a judge that takes whole MB.
func (b *bundle) memoryMB() int {
	whole := roundUp(b.Limits.Memory, mebibyte)
	if b.Limits.Memory%mebibyte != 0 {
		b.warn("memory-rounded", diag.Pos{}, "the memory limit is raised to %d MB, as %s takes whole MB", whole, b.judge.title)
	}
	return whole
}

// limitsInWords is for a judge whose limits are typed into a form.
func (b *bundle) limitsInWords() string {
	if b.Kind.TakesOutputs() {
		return "the problem's type to output-only (提交答案)"
	}
	return fmt.Sprintf("the time limit to %d ms and the memory limit to %d MB", b.milliseconds(), b.memoryMB())
}

// streamsOnly warns for a judge that has no file input and output.
func (b *bundle) streamsOnly() {
	if stem := b.files(); stem != "" {
		b.warn("no-file-io", diag.Pos{}, "%s has no file input and output, so solutions there use the standard streams, not %s.in and %[2]s.out", b.judge.title, stem)
	}
}

// ranges writes ascending numbers as "1-3, 7".
func ranges(tests []*test) string {
	var parts []string
	for len(tests) > 0 {
		n := 1
		for n < len(tests) && tests[n].Number == tests[0].Number+n {
			n++
		}
		part := fmt.Sprint(tests[0].Number)
		if n > 1 {
			part += fmt.Sprint("-", tests[n-1].Number)
		}
		parts, tests = append(parts, part), tests[n:]
	}
	return strings.Join(parts, ", ")
}

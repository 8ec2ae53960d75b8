package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/input/infer"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// specFormat is the format of a new spec.
const specFormat = 2

// specFile writes YAML by hand, for the sake of its comments and its spacing. Whatever came
// from the package goes through scalar or comment.
type specFile struct {
	strings.Builder
	plain *regexp.Regexp
}

// scalar quotes any text that some YAML reader might take for something else.
func (f *specFile) scalar(text string) string {
	reserved := []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
	if f.plain.MatchString(text) && !slices.Contains(reserved, strings.ToLower(text)) {
		return text
	}
	return strconv.Quote(text)
}

// list gives a flow sequence, on as many lines as it takes.
func (f *specFile) list(items []string) string {
	const width = 80
	text, start := []byte{'['}, 0
	for k, item := range items {
		if k > 0 && len(text)-start > width {
			text, start = append(text, ",\n      "...), len(text)
		} else if k > 0 {
			text = append(text, ", "...)
		}
		text = append(text, f.scalar(item)...)
	}
	return string(text) + "]"
}

func (f *specFile) key(key, text string) {
	if text != "" {
		fmt.Fprintf(f, "%s: %s\n", key, f.scalar(text))
	}
}

func (f *specFile) listKey(key string, items []string) {
	if len(items) > 0 {
		fmt.Fprintf(f, "%s: %s\n", key, f.list(items))
	}
}

// textKey writes text of any number of lines, as a block where that is sure to read back the same.
func (f *specFile) textKey(margin, key, text string) {
	if !regexp.MustCompile(`\A[!-~][ -~\n]*\z`).MatchString(text) || strings.HasSuffix(text, "\n\n") {
		fmt.Fprintf(f, "%s%s: %s\n", margin, key, strconv.Quote(text))
		return
	}
	fmt.Fprintf(f, "%s%s: |\n", margin, key)
	for line := range strings.Lines(text) {
		f.WriteString(margin + "  " + strings.TrimSuffix(line, "\n") + "\n")
	}
}

func (f *specFile) comment(format string, args ...any) {
	f.WriteString("# " + diag.Escape(fmt.Sprintf(format, args...)) + "\n")
}

func (f *specFile) paragraph() {
	if !strings.HasSuffix(f.String(), "\n\n") {
		f.WriteString("\n")
	}
}

// limits are a problem's settled limits; zero is the default.
type limits struct{ time, memory, output int64 }

// specText gives spec.yaml. If setAside is not empty, it says why the draft is not in force.
func (p *problem) specText(l limits, draft *infer.Draft, setAside string) string {
	f := &specFile{plain: regexp.MustCompile(`^\pL([\pL\pN_./() -]*[\pL\pN_)])?$`)}
	f.comment("Imported from a %s.", p.set.Layout)
	for _, found := range p.findings {
		if found.Code == "not-carried" {
			f.comment("Not carried over: %s.", found.Message)
		}
	}
	fmt.Fprintf(f, "format: %d\n", specFormat)
	f.key("title", oneLine(p.title))
	f.writeLimits(l)
	f.key("files", p.files)
	f.paragraph()
	f.writeDraft(draft, setAside)
	f.paragraph()
	if p.needsReference() {
		f.key("reference", p.main)
	} else if p.main != "" && p.interactor == "" {
		f.comment("The package's answers are used as they are. To check them, and to add or hack tests:")
		f.comment("reference: %s", f.scalar(p.main))
	}
	f.key("validator", p.validator)
	f.listKey("validator_args", p.validatorArgs)
	if p.checker != "tokens" {
		f.key("checker", p.checker)
	}
	f.key("interactor", p.interactor)
	f.listKey("checker_args", p.checkerArgs)
	if p.protocol == spec.Kattis && (p.validator+p.interactor != "" || p.copies[p.checker] != nil) {
		f.key("protocol", string(p.protocol))
	}
	f.writeKind(p.kind)
	f.paragraph()
	f.writeSubtasks(p.subtasks, p.partial)
	f.paragraph()
	f.writeTests(p)
	if p.solutions != nil {
		f.WriteString("\nsolutions:\n")
	}
	for _, s := range p.solutions {
		expected := s.verdicts[0]
		if len(s.verdicts) > 1 {
			expected = f.list(s.verdicts)
		}
		if s.score != nil {
			expected = fmt.Sprintf("{score: [%s, %s]}", strconv.FormatFloat(s.score[0], 'f', -1, 64), strconv.FormatFloat(s.score[len(s.score)-1], 'f', -1, 64))
		}
		fmt.Fprintf(f, "  %s: %s\n", f.scalar(s.path), expected)
	}
	return f.String()
}

func (f *specFile) writeLimits(l limits) {
	var stated []string
	if l.time != 0 {
		stated = append(stated, "time: "+showTime(l.time))
	}
	if l.memory != 0 {
		stated = append(stated, "memory: "+diag.ExactSize(l.memory))
	}
	if l.output != 0 {
		stated = append(stated, "output: "+diag.ExactSize(l.output))
	}
	if stated == nil {
		f.comment("limits: {time: 1s, memory: 256MB}")
	} else {
		fmt.Fprintf(f, "limits: {%s}\n", strings.Join(stated, ", "))
	}
}

func (f *specFile) writeDraft(draft *infer.Draft, setAside string) {
	if draft.Format == nil {
		f.comment("input and constraints could not be inferred: %s.", draft.Why)
		f.comment("The spec works without them; write them to validate, generate and hack.")
		return
	}
	margin := ""
	if setAside != "" {
		margin = "# "
		f.comment("DRAFT, inferred from the tests and not in force: %s.", setAside)
	} else {
		f.comment("DRAFT, inferred from the tests and verified to accept every one of them. The bounds")
		f.comment("are the values seen, and the names are made up: check both against the statement.")
	}
	for _, block := range [][2]string{{"input", draft.Input}, {"constraints", draft.Constraints}} {
		f.WriteString(margin + block[0] + ": |\n")
		for line := range strings.Lines(block[1]) {
			f.WriteString(margin + "  " + line)
		}
	}
}

func (f *specFile) writeSubtasks(subtasks []*subtask, partial bool) {
	if subtasks != nil {
		f.WriteString("subtasks:\n")
	}
	for _, s := range subtasks {
		f.key("  - name", s.name)
		fmt.Fprintf(f, "    score: %d\n", int(s.score))
		if s.points != nil {
			f.key("    scoring", "sum")
		} else if partial && s.min {
			f.key("    scoring", "min")
		}
		var depends, tests []string
		for _, other := range s.depends {
			depends = append(depends, other.name)
		}
		for _, t := range s.tests {
			tests = append(tests, t.name)
		}
		f.listKey("    depends", depends)
		f.listKey("    tests", tests)
		f.listKey("    validator_args", s.args)
	}
}

func (f *specFile) writeTests(p *problem) {
	f.WriteString("tests:\n")
	for k, t := range p.tests {
		f.key("  - name", t.name)
		if t.sample {
			f.WriteString("    sample: true\n")
		}
		if t.source != nil {
			f.key("    file", p.stem(k)+".in")
		} else {
			f.listKey("    run", t.run)
		}
		f.listKey("    validator_args", t.args)
		if t.shown != [2]*string{} {
			f.WriteString("    shown:\n")
		}
		for side, key := range []string{"input", "output"} {
			if t.shown[side] != nil {
				f.textKey("      ", key, *t.shown[side])
			}
		}
	}
}

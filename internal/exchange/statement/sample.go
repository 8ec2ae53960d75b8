package statement

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/lazy"
	"github.com/setter/setter/internal/tests/suite"
)

// Sample is a sample's input and answer.
type Sample struct{ Input, Output string }

// Handouts lists a suite's large samples.
func Handouts(tests *suite.Suite) []suite.Given {
	return slices.DeleteFunc(tests.Given(), func(g suite.Given) bool { return !g.IsHandout() })
}

// Samples reads the samples among some tests, but for the large ones.
func Samples(tests []*suite.Test) ([]Sample, error) {
	var samples []Sample
	for _, t := range tests {
		if !t.Sample || t.IsHandout() {
			continue
		}
		input, output, err := t.Shown()
		if err != nil {
			return nil, err
		}
		samples = append(samples, Sample{string(input), string(output)})
	}
	return samples, nil
}

// SampleStyle says how a judge wants samples in the text.
type SampleStyle int

// The styles.
const (
	// Labelled samples are code blocks under "Sample input 1" and "Sample output 1".
	Labelled SampleStyle = iota
	// Tagged samples are code blocks tagged input1 and output1.
	Tagged
	// Apart leaves the samples out, for a judge that shows them itself.
	Apart
)

func (f *filler) samples(from, to int) string {
	f.sampled = true
	var parts []string
	for i := from; i < to; i++ {
		sample, number := f.Samples[i], strconv.Itoa(i+1)
		switch f.Style {
		case Labelled:
			parts = append(parts,
				"**"+f.say("Sample input ", "样例输入 ")+number+"**", codeBlock("", sample.Input),
				"**"+f.say("Sample output ", "样例输出 ")+number+"**", codeBlock("", sample.Output))
		case Tagged:
			parts = append(parts, codeBlock("input"+number, sample.Input), codeBlock("output"+number, sample.Output))
		case Apart:
		}
	}
	if to == len(f.Samples) {
		parts = append(parts, f.handouts())
	}
	return strings.TrimSuffix(strings.Join(parts, "\n\n"), "\n\n")
}

// handouts names the large samples, the first time that it is called.
func (f *filler) handouts() string {
	if f.namedHandouts {
		return ""
	}
	f.namedHandouts = true
	return strings.Join(mapped(f.Handouts, func(h suite.Given) string {
		label, stem := "**"+f.say("Sample %d", "样例 %d", h.Place)+"**", h.FileStem
		if f.Printed {
			label, stem = "## "+strings.Trim(label, "*"), f.spec.Name+"/"+stem
		}
		files := []string{codeSpan(stem + ".in")}
		if h.Output != nil && (f.spec.ChecksOutput() || h.Entry.Shown.Output != nil) {
			files = append(files, codeSpan(stem+".ans"))
		}
		text := f.say("See %s among the files that you are given.", "见下发文件中的 %s。", f.all(files))
		if at := slices.Index(f.spec.Subtasks, h.Entry.Subtask); at >= 0 && !f.Unscored {
			text += f.say(" It meets the constraints of subtask %d.", "该样例满足子任务 %d 的限制。", at+1)
		}
		return label + "\n\n" + text
	}), "\n\n")
}

// A sample with more lines than a page or two, or with a line that must be folded many times, is too long to print.
const (
	mostLines  = 100
	widestLine = 200
)

func (f *filler) checkSamples() {
	for i, sample := range f.Samples {
		for k, text := range []string{sample.Input, sample.Output} {
			lines, widest := 0, 0
			for line := range strings.Lines(text) {
				lines, widest = lines+1, max(widest, utf8.RuneCountInString(strings.TrimSuffix(line, "\n")))
			}
			size := diag.Plural(lines, "line")
			if widest > widestLine {
				size = "a line of " + diag.Plural(widest, "character")
			} else if lines <= mostLines {
				continue
			}
			f.findings = append(f.findings, diag.Diagnostic{
				Level: diag.Warning, Code: "long-sample", Pos: diag.Pos{File: f.spec.Path},
				Message: "sample " + strconv.Itoa(i+1) + " is too long to print: its " + []string{"input", "output"}[k] + " has " + size,
				Hint:    "make it smaller, or write `handout: true` in place of `sample: true`",
			})
			break
		}
	}
}

var (
	dialogueSyntax = lazy.Regexp("^```interaction *\n((?:[<>].*\n|---\n)+)``` *(?m:$)")
	speaker        = lazy.Regexp(`(?m)^([<>]) `)
)

// dialogue notes the dialogues of the first samples, and gives the edit that shows a block of
// code as one: a table, or nothing if the judge shows it itself.
func (f *filler) dialogue(block *ast.FencedCodeBlock) []edit {
	if block.Info == nil {
		return nil
	}
	text, d := f.current.text, f.document
	start := strings.LastIndexByte(text[:block.Info.Segment.Start], '\n') + 1
	match := dialogueSyntax().FindStringSubmatch(text[start:])
	if match == nil {
		return nil
	}
	dialogue, table := speaker().ReplaceAllString(match[1], "$1"), edit{start: start, stop: start + len(match[0])}
	if len(d.Interactions) < f.dialogues {
		if d.Interactions = append(d.Interactions, dialogue); f.Style == Apart {
			return []edit{table}
		}
	}
	rows := []string{f.say("| You read | You print |", "| 读入 | 输出 |"), "|:--|:--|"}
	for line := range strings.Lines(dialogue) {
		if line[0] == '-' {
			rows = append(rows, "| "+f.say("*The next pass*", "*下一次运行*")+" | |")
			continue
		}
		cell := strings.ReplaceAll(codeSpan(line[1:len(line)-1]), "|", `\|`)
		rows = append(rows, map[byte]string{'<': "| " + cell + " | |", '>': "| | " + cell + " |"}[line[0]])
	}
	table.text = setApart(text, table.start, table.stop, strings.Join(rows, "\n"))
	return []edit{table}
}

package statement

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/lazy"
)

var (
	placeholderSyntax = lazy.Regexp(`\\[[:punct:]]|\{\{[^{}\n]*\}\}`)
	placeholderNames  = []string{"input", "constraints", "subtasks", "samples", "sample 1", "title", "time", "memory"}
)

func placeholderName(found string) string {
	return strings.Join(strings.Fields(strings.Trim(found, "{}")), " ")
}

// namedNumbers gives each number that has a placeholder.
func (f *filler) namedNumbers() map[string]notation.Number {
	numbers := map[string]notation.Number{}
	if f.spec.Checker.Builtin == "float" {
		numbers["tolerance"], _ = notation.ParseNumber(strconv.FormatFloat(f.spec.Checker.Tolerance, 'f', -1, 64))
	}
	if f.spec.Format != nil {
		maps.Copy(numbers, f.spec.Format.Constants)
	}
	return numbers
}

// constantLike is what is more likely a misspelt placeholder than TeX in two pairs of braces.
var constantLike = lazy.Regexp(`^[A-Z][A-Z_0-9]{2,}$`)

// numbersIn gives the edits that fill in the numbers of a formula, which starts at an offset in the text.
func (f *filler) numbersIn(tex string, offset int) []edit {
	var edits []edit
	for _, span := range placeholderSyntax().FindAllStringIndex(tex, -1) {
		name := placeholderName(tex[span[0]:span[1]])
		if value, isNumber := f.numbers[name]; isNumber {
			text, binding := number(value)
			if !standsBare(tex[:span[0]], binding, tex[span[1]:]) {
				text = "(" + text + ")"
			}
			edits = append(edits, edit{span[0], span[1], "{" + text + "}"})
		} else if constantLike().MatchString(name) || name == "tolerance" || slices.Contains(placeholderNames, name) {
			f.warn("placeholder-in-formula", offset+span[0], "only the spec's constants and a float checker's tolerance work in a formula", "{{%s}} is not filled in", name)
		}
	}
	return edits
}

// What may stand before and after a number in a formula, by how tightly it would pull on a part of that.
var (
	takesArgument = lazy.Regexp(`(?:[_^]|\\(?:[dtc]?frac|[dt]?binom)(?:\s*(?:\w|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}))?|\\(?:sqrt(?:\[[^\]]*\])?|pmod|overline|boxed|math[a-z]+))$`)
	divides       = lazy.Regexp(`(?:/|%|\\(?:div|bmod|log|ln|lg)|\\log_(?:\w|\{\w*\}))$`)
	multiplies    = lazy.Regexp(`(?:[-*)}−×·]|\\(?:times|cdot|pm|oplus|sum)|(?:^|[^\\A-Za-z])[A-Za-z]+)$`)
	raised        = lazy.Regexp(`^[\^_!']`)
	multiplied    = lazy.Regexp(`^(?:[*/(×·A-Za-z]|\\(?:times|cdot|div|bmod|oplus|%|[dt]?frac|sqrt|left|log)\b|\{\{)`)
)

// standsBare reports whether a number such as 10^9 + 7 keeps its meaning without brackets, between two parts of a formula.
func standsBare(before string, binding notation.Binding, after string) bool {
	before, after = strings.TrimSpace(before[max(0, len(before)-200):]), strings.TrimSpace(after[:min(len(after), 20)])
	switch {
	case takesArgument().MatchString(before):
		return true
	case raised().MatchString(after):
		return binding == notation.AsAtom
	case divides().MatchString(before):
		return binding >= notation.AsPower
	case before != "" && isDigit(before[len(before)-1]) || after != "" && isDigit(after[0]) || strings.HasSuffix(before, "}}"):
		return false // the digits would run together
	}
	return binding >= notation.AsProduct || !multiplies().MatchString(before) && !multiplied().MatchString(after)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// placeholder gives the Markdown for a placeholder outside a formula.
func (f *filler) placeholder(start, end int) (string, error) {
	text := f.current.text
	name := placeholderName(text[start:end])
	if value, isNumber := f.numbers[name]; isNumber {
		tex, _ := number(value)
		return math(tex), nil
	}
	fail := func(format string, args ...any) *diag.Failure {
		return diag.Fail(diag.Request, "statement", f.current.at(start), format, args...)
	}
	t := &typesetter{wording: f.wording}
	if f.spec.Format != nil {
		t = newTypesetter(f.wording, f.spec.Format)
	}
	var block string
	switch number, notSample := strconv.Atoi(strings.TrimPrefix(name, "sample ")); {
	case name == "title":
		return plainText(cmp.Or(f.spec.Title, f.spec.Name)), nil
	case name == "time":
		return f.time(f.spec), nil
	case name == "memory":
		return memory(f.spec), nil
	case (name == "input" || name == "constraints") && t.format == nil:
		return "", fail("{{%s}} needs the spec's input and constraints", name).Hint("add them to the spec, or write this part out")
	case name == "input" && f.Streams:
		block = t.inputFormat("")
	case name == "input":
		block = t.inputFormat(f.spec.Files)
	case name == "constraints":
		block = t.constraints(f.spec.Want)
	case name == "subtasks":
		if !f.Unscored {
			block = t.subtasks(f.spec, f.Options)
		}
	case name == "samples":
		block = f.samples(0, len(f.Samples))
	case notSample == nil && strings.HasPrefix(name, "sample "):
		if number < 1 || number > len(f.Samples) {
			return "", fail("there is no sample %d to show: the problem has %d", number, len(f.Samples)).Hint("mark a test with `sample: true`")
		}
		block = f.samples(number-1, number)
	default:
		names := slices.Concat(placeholderNames, slices.Sorted(maps.Keys(f.numbers)))
		return "", fail("unknown placeholder {{%s}}", diag.Shorten(name, 40)).
			Hint(`%s; for the braces themselves write \{{`, strings.TrimSuffix(diag.Suggest(name, names), "?"))
	}
	return setApart(text, start, end, block), nil
}

// setApart gives a block the empty line that it needs on each side, in the place of some text.
func setApart(text string, start, end int, block string) string {
	if start > 0 && !strings.HasSuffix(text[:start], "\n\n") {
		block = "\n\n" + block
	}
	if rest := text[end:]; rest != "" && rest != "\n" && !strings.HasPrefix(rest, "\n\n") {
		block += "\n\n"
	}
	return block
}

// limits gives the sentence under the title.
func (f *filler) limits() string {
	if f.spec.Kind.TakesOutputs() {
		return f.say("Output only.", "提交答案题。")
	}
	return f.say("Time limit: %s. Memory limit: %s.", "时间限制：%s。内存限制：%s。", f.time(f.spec), memory(f.spec))
}

func (w wording) time(s *spec.Spec) string {
	seconds := func(d time.Duration) string {
		return strconv.FormatFloat(d.Round(time.Millisecond).Seconds(), 'f', -1, 64) + w.say(" s", " 秒")
	}
	var others []string
	languages, _ := language.ForSpec(s) // A mistake there is reported when a program is compiled.
	for _, l := range languages.Timed() {
		others = append(others, l.Title()+" "+seconds(l.TimeLimit(s.Limits.Time)))
	}
	if others == nil {
		return seconds(s.Limits.Time)
	}
	return seconds(s.Limits.Time) + w.say(" (%s)", "（%s）", strings.Join(others, w.say(", ", "，")))
}

func memory(s *spec.Spec) string {
	return strconv.FormatFloat(float64(s.Limits.Memory)/(1<<20), 'f', -1, 64) + " MB"
}

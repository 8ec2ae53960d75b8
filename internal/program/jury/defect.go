package jury

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/lazy"
)

// Defect is a memory error or undefined behaviour that a sanitized run met.
type Defect struct {
	// Kind is the sanitizer's name for it, such as "heap-buffer-overflow", or "library-assertion".
	// Message says it on one line.
	Kind, Message string
	// Pos is the innermost place in the user's own files. Its line is 0 if that is not known.
	Pos diag.Pos
	// Report gives the calls that led there, and where the memory was allocated and freed.
	Report string

	// code is the text of the line.
	code string
}

// Diagnostic gives the defect as an error that quotes the line.
func (d *Defect) Diagnostic() diag.Diagnostic {
	code := strings.TrimSpace(strings.ReplaceAll(d.code, "\t", " "))
	found := diag.Diagnostic{Level: diag.Error, Code: "undefined-behaviour", Pos: d.Pos, Message: d.Message, Detail: d.Report}
	const widest = 160
	if d.Pos.Column > 0 && len(code) <= widest {
		found.Excerpt, found.Caret = code, d.Pos.Column-1-(len(d.code)-len(strings.TrimLeft(d.code, " \t")))
	} else if code != "" {
		found.Detail = strings.TrimSpace(diag.Shorten(code, widest) + "\n" + d.Report)
	}
	return found
}

var (
	summaryLine   = lazy.Regexp(`SUMMARY: (Address|UndefinedBehavior)Sanitizer: ([\w-]+)`)
	undefinedLine = lazy.Regexp(`\S*: runtime error: (.*)`)
	addressLine   = lazy.Regexp(`ERROR: AddressSanitizer: .*`)
	accessLine    = lazy.Regexp(`(READ|WRITE) of size (\d+)`)
	whereLine     = lazy.Regexp(`is located (\d+ bytes (?:to the \w+ of|after|before|inside of) (?:global variable '[^']*'|\d+-byte region))`)
	variableLine  = lazy.Regexp(`('\w+')(?: \(line \d+\))? <== Memory access`)
	// assertionLine is libstdc++'s or libc++'s. The program's own assert quotes in another way.
	assertionLine = lazy.Regexp(`\S*c\+\+\S*:\d+: (?:(.*): Assertion '(.*)' failed|.*assertion .* failed: (.*))`)
	methodName    = lazy.Regexp(`std::(?:\w+::)*(\w+)<[^()]*>::(operator[^(]+|\w+)\(`)
	placeInLine   = lazy.Regexp(`(?m)^(?: +#\d+ )?(.+?):(\d+)(?::(\d+))?(?:: runtime error|\r?$| \(discriminator)`)
)

// defect reads what a run that failed left on its standard error.
func (s *Sanitized) defect(result run.Result) *Defect {
	text := string(result.Stderr)
	d := &Defect{Pos: diag.Pos{File: s.toolchain.Files[0].Name}}
	summary, assertion := lastMatch(summaryLine(), text), lastMatch(assertionLine(), text)
	switch {
	case result.Exceeded != run.NoLimit:
		return nil
	case s.trapping && assertion != nil, result.Exit == sanitizerExit && assertion != nil:
		d.Kind, d.Message, text = "library-assertion", assertionMessage(assertion), from(assertionLine(), text)
	case s.trapping && (strings.Contains(result.Crash, "SIGILL") || strings.Contains(result.Crash, "SIGTRAP") || strings.Contains(result.Crash, "illegal instruction")):
		d.Kind, d.Message, text = "trap", "undefined behaviour, such as an index out of bounds or a signed overflow", ""
	case result.Exit != sanitizerExit || summary == nil || !isDefect(summary[2], text):
		return nil
	case summary[1] == "Address":
		text = from(addressLine(), text)
		d.Kind, d.Message = strings.ToLower(summary[2]), addressMessage(summary[2], text)
	default:
		text = from(undefinedLine(), text)
		d.Kind, d.Message = summary[2], strings.ReplaceAll(summary[2], "-", " ")
		if said := undefinedLine().FindStringSubmatch(text); said != nil {
			d.Message = diag.Shorten(said[1], 200)
		}
	}
	s.place(d, text)
	return d
}

// isDefect sets aside the reports of a limit, of an abort that the program asked for, and of an
// instruction that this processor lacks.
func isDefect(kind, text string) bool {
	// After an exception leaves a very deep recursion, the sanitizer's map of the stack is stale.
	if strings.Contains(text, "False positive error reports may follow") && !strings.Contains(text, "runtime error: ") {
		return false
	}
	return !slices.Contains([]string{"stack-overflow", "ABRT", "ILL", "out-of-memory", "allocation-size-too-big", "rss-limit-exceeded",
		"bad-__sanitizer_annotate_contiguous_container"}, kind)
}

func lastMatch(pattern *regexp.Regexp, text string) []string {
	all := pattern.FindAllStringSubmatch(text, -1)
	if all == nil {
		return nil
	}
	return all[len(all)-1]
}

// from drops what comes before the last match, which is what the program itself printed.
func from(pattern *regexp.Regexp, text string) string {
	if all := pattern.FindAllStringIndex(text, -1); all != nil {
		return text[all[len(all)-1][0]:]
	}
	return text
}

func assertionMessage(match []string) string {
	if match[3] != "" {
		return match[3]
	}
	callee := "the standard library"
	if name := methodName().FindStringSubmatch(match[1]); name != nil {
		callee = name[1] + "::" + name[2]
	}
	return callee + " needs " + strings.NewReplacer("this->", "", "__", "").Replace(match[2]) + ", which is false"
}

func addressMessage(kind, text string) string {
	if kind == "SEGV" {
		return "access through a null or wild pointer"
	}
	message := strings.ReplaceAll(kind, "-", " ")
	if access := accessLine().FindStringSubmatch(text); access != nil {
		size, _ := strconv.ParseInt(access[2], 10, 64) // The pattern has only digits.
		message += ": " + strings.ToLower(access[1]) + " of " + diag.Plural(size, "byte")
	}
	if where := whereLine().FindStringSubmatch(text); where != nil {
		message += ", " + strings.NewReplacer("to the right of", "after", "to the left of", "before").Replace(where[1])
	} else if variable := variableLine().FindStringSubmatch(text); variable != nil {
		message += ", at variable " + variable[1]
	}
	return message
}

// place finds the first of the user's lines in a report, and keeps the others as the defect's own report.
func (s *Sanitized) place(d *Defect, report string) {
	var kept []string
	const calledFrom = "called from "
	lead := calledFrom
	report, _, _ = strings.Cut(report, "SUMMARY: ")
	report, _, _ = strings.Cut(report, "is located in stack") // What follows is where a function starts.
	for line := range strings.SplitSeq(report, "\n") {
		match, index := placeInLine().FindStringSubmatch(line), -1
		if match != nil {
			index = s.toolchain.Find(match[1])
		}
		switch {
		case index >= 0:
			file := s.toolchain.Files[index]
			at := diag.Pos{File: file.Name}
			at.Line, _ = strconv.Atoi(match[2])
			at.Column, _ = strconv.Atoi(match[3]) // It may be absent.
			if lines := file.Lines(); d.Pos.Line == 0 && 0 < at.Line && at.Line <= len(lines) {
				d.Pos, d.code = at, lines[at.Line-1]
			} else if said := lead + at.String(); !slices.Contains(kept, said) && (lead != calledFrom || at.File != d.Pos.File || at.Line != d.Pos.Line) {
				kept, lead = append(kept, said), calledFrom
			}
		case strings.HasSuffix(line, " here:"):
			lead = "the memory was " + strings.Fields(strings.TrimPrefix(line, "previously "))[0] + " at "
		}
	}
	d.Report = Excerpt([]byte(strings.Join(kept, "\n")))
}

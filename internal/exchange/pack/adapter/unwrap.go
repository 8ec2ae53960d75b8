package adapter

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/program/language"
)

// header is the line of an adapter that says what it holds.
type header struct {
	Role    Role       `json:"role"`
	Speaks  Convention `json:"protocol"`
	Args    []string   `json:"args,omitempty"`
	Partial bool       `json:"partial,omitempty"`
}

func (p Program) header(target Target) string {
	text, _ := json.Marshal(header{p.Role, p.Speaks, p.Args, target.Partial && target.Shares}) // Strings always can be.
	return string(text)
}

// Unwrap gives the program that To has put behind an adapter, if the text is such. The adapter
// suits only its own judge, and could not be put behind another. Partial says that it passes shares on.
func Unwrap(text string) (p Program, partial, ok bool) {
	var said header
	match := regexp.MustCompile(`\A(?:#!.*\n)?(//|#) setter adapter: (.*)\n`).FindStringSubmatch(text)
	if match == nil || json.Unmarshal([]byte(match[2]), &said) != nil || said.Speaks != Testlib && said.Speaks != Kattis {
		return p, false, false
	}
	var parts []Program
	for _, section := range regexp.MustCompile(`(?ms)^(?://|#) ---- (\S+) begins ----\n(.*?)^(?://|#) ---- \S+ ends ----$`).FindAllStringSubmatch(text, -1) {
		part := Program{Name: plainName(section[1]), Role: Checker, Speaks: said.Speaks, Language: language.Named(language.CPP)}
		if part.Text, ok = unquoteLines(section[2]); ok {
			part.Language = language.Named(language.Python)
		} else {
			part.Text = []byte(strings.ReplaceAll(section[2], hoisted, ""))
		}
		parts = append(parts, part)
	}
	switch {
	case len(parts) == 1:
		p = parts[0]
	case len(parts) != 2:
		return p, false, false
	case match[1] == "//": // In C++ the checker comes first.
		p = parts[1]
		p.Then = &parts[0]
	default:
		p = parts[0]
		p.Then = &parts[1]
	}
	p.Role, p.Args = said.Role, said.Args
	return p, said.Partial, true
}

func unquoteLines(quoted string) (text []byte, ok bool) {
	for line := range strings.Lines(quoted) {
		plain, err := strconv.Unquote(strings.TrimPrefix(strings.TrimSpace(line), "b"))
		if err != nil {
			return nil, false
		}
		text = append(text, plain...)
	}
	return text, true
}

// The lines around the text of testlib.h, where that is written into a source.
const (
	testlibBegins = "// testlib.h\n"
	testlibEnds   = "\n// testlib.h ends here."
)

// WrittenTestlib gives what stands for the line that includes testlib.h, where it cannot lie beside a source.
func WrittenTestlib(testlib []byte) []byte {
	return slices.Concat([]byte(testlibBegins), testlib, []byte(testlibEnds))
}

// CutTestlib undoes WrittenTestlib. The header is empty if the source does not hold it.
func CutTestlib(source string) (rest, testlib string) {
	before, after, _ := strings.Cut(source, testlibBegins)
	testlib, after, found := strings.Cut(after, testlibEnds)
	if !found {
		return source, ""
	}
	return before + `#include "testlib.h"` + after, testlib
}

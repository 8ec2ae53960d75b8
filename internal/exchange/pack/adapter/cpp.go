package adapter

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// Code gives C++ source with its comments and literals blanked out, byte for byte, so that a
// search finds only code, at its true offset.
func Code(source []byte) []byte {
	// Numbers and words are matched too, so that the quote in 1'000 opens nothing.
	piece := regexp.MustCompile(`//(?:\\\r?\n|.)*|(?s:/\*.*?\*/)|(?:u8|[uUL])?R"([^\s()\\]*)\(|\d[\w']*|\w+|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	code := bytes.Clone(source)
	for at := 0; ; {
		found := piece.FindSubmatchIndex(source[at:])
		if found == nil {
			return code
		}
		start, end, raw := at+found[0], at+found[1], found[2] >= 0
		if raw {
			closing := slices.Concat([]byte(")"), source[at+found[2]:at+found[3]], []byte(`"`))
			_, rest, _ := bytes.Cut(source[end:], closing)
			end = len(source) - len(rest)
		}
		if raw || bytes.IndexByte([]byte(`/"'`), source[start]) >= 0 {
			for i := start; i < end; i++ {
				if code[i] != '\n' {
					code[i] = ' '
				}
			}
		}
		at = end
	}
}

// returnFromMain writes out the "return 0" that only main may leave unsaid, since the adapter
// renames it. Falling off the end of any other function is undefined, and does crash.
func returnFromMain(source []byte) []byte {
	code := Code(source)
	heads := regexp.MustCompile(`\bmain\s*\([^(){};]*\)\s*(?:->\s*\w+\s*|try\s*)?\{`).FindAllIndex(code, -1)
	for _, head := range slices.Backward(heads) {
		depth, at := 1, head[1]
		for ; at < len(code) && depth > 0; at++ {
			switch code[at] {
			case '{':
				depth++
			case '}':
				depth--
			}
		}
		if depth == 0 && !regexp.MustCompile(`(?:[{;}]\s*)return\b[^;{}]*;\s*$`).Match(code[head[1]-1:at-1]) {
			source = slices.Concat(source[:at-1], []byte("    return 0;\n"), source[at-1:])
		}
	}
	return source
}

// hoisted marks a directive that an adapter has moved out of a program.
const hoisted = "//hoisted "

// hoistIncludes comments out a source's #include lines, which cannot stand in a namespace, and adds
// them to a list. A condition that was around one is lost, so each asks whether its header is there.
func hoistIncludes(source string, includes []string) (string, []string) {
	directives := regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include\b`).FindAllIndex(Code([]byte(source)), -1)
	var text strings.Builder
	done := 0
	for _, at := range directives {
		header := regexp.MustCompile(`\A[ \t]*("[^"\n]+"|<[^>\n]+>)`).FindStringSubmatch(source[at[1]:])
		if header == nil {
			continue
		}
		line := "#if __has_include(" + header[1] + ")\n#include " + header[1] + "\n#endif\n"
		if header[1][0] == '"' {
			line = "#include " + header[1] + "\n"
		}
		if !slices.Contains(includes, line) {
			includes = append(includes, line)
		}
		text.WriteString(source[done:at[0]] + hoisted)
		done = at[0]
	}
	return text.String() + source[done:], includes
}

// undefineMacros ends the macros of one program before the next begins.
func undefineMacros(source []byte) string {
	var text strings.Builder
	for _, match := range regexp.MustCompile(`(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)`).FindAllSubmatch(Code(source), -1) {
		text.WriteString("#undef " + string(match[1]) + "\n")
	}
	return text.String()
}

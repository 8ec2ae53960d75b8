// Package statement fills a problem's Markdown statements in from its spec, and renders them
// as Markdown, HTML and TeX.
package statement

import (
	"cmp"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/textfile"
)

// The languages that have their own wording. Any other gets the English.
const (
	English = "en"
	Chinese = "zh"
)

// Statement is a statement as the setter wrote it, in one language.
type Statement struct {
	// Language is a code such as "en" or "pt-BR".
	Language string
	// Path names the file in messages. It is empty for a statement made from the spec alone.
	Path string

	spec *spec.Spec
	text string
}

// Load gives a problem's statements: that of statement.md first, then English, then the others
// by language. A blank file is no statement, and a problem that has none gets one made from the spec alone.
func Load(s *spec.Spec) ([]*Statement, error) {
	entries, _ := fs.ReadDir(s.FS, ".") // a folder that cannot be listed has no statements
	fileName := regexp.MustCompile(`(?i)^statement(?:[._-]([a-z]{2,3})([_-][a-z]{2,4})?)?\.md$`)
	var list []*Statement
	rank := map[*Statement]int{}
	for _, entry := range entries {
		match := fileName.FindStringSubmatch(entry.Name())
		if match == nil {
			continue
		}
		st := &Statement{Language: strings.ToLower(match[1]) + strings.ReplaceAll(match[2], "_", "-"), Path: s.Locate(entry.Name()), spec: s}
		raw, err := s.ReadFile(entry.Name())
		if err == nil {
			raw, err = textfile.Decode(st.Path, raw)
		}
		if err != nil {
			return nil, err
		}
		if st.text = string(raw); strings.TrimSpace(st.text) == "" {
			continue
		}
		switch st.Language {
		case "":
			st.Language, rank[st] = languageOf(st.text), -2
		case English:
			rank[st] = -1
		}
		if at := slices.IndexFunc(list, func(other *Statement) bool { return other.Language == st.Language }); at >= 0 {
			return nil, diag.Fail(diag.Request, "statement", diag.Pos{File: st.Path}, "this and %s are both in the language %q", list[at].Path, st.Language).
				Hint("name each after its language, as in statement.en.md and statement.zh.md")
		}
		list = append(list, st)
	}
	if len(list) == 0 {
		return []*Statement{outline(s, languageOf(s.Title))}, nil
	}
	slices.SortStableFunc(list, func(a, b *Statement) int { return cmp.Compare(rank[a], rank[b]) })
	return list, nil
}

// languageOf tells Chinese from English. A character says as much as several letters do.
func languageOf(text string) string {
	balance := 0
	for _, r := range text {
		if unicode.Is(unicode.Han, r) {
			balance += 8
		} else if unicode.IsLetter(r) {
			balance--
		}
	}
	if balance > 0 {
		return Chinese
	}
	return English
}

// IsLanguage reports whether a code such as "zh-TW" is a language, or a regional form of it.
func IsLanguage(code, language string) bool {
	return strings.HasPrefix(strings.ToLower(code)+"-", strings.ToLower(language)+"-")
}

// In gives the statement in a language, or the first if the language is empty.
func In(s *spec.Spec, language string) (*Statement, error) {
	list, err := Load(s)
	switch {
	case err != nil:
		return nil, err
	case language == "":
		return list[0], nil
	case list[0].Path == "" && (IsLanguage(language, English) || IsLanguage(language, Chinese)):
		return outline(s, language), nil
	}
	for _, st := range list {
		if IsLanguage(st.Language, language) {
			return st, nil
		}
	}
	languages := mapped(list, func(st *Statement) string { return st.Language })
	return nil, diag.Fail(diag.Request, "statement", diag.Pos{File: s.Path}, "there is no statement in the language %q", language).
		Hint("choose from %s, or write statement.%s.md", strings.Join(languages, ", "), language)
}

// Draft gives the text of a statement for the setter to finish.
func Draft(s *spec.Spec, language string) string {
	st := outline(s, language)
	w := st.wording()
	return w.say("<!-- Tell the task here. -->", "<!-- 在这里写题目描述。 -->") + "\n\n" + st.text + "## " + w.say("Samples", "样例") + "\n\n{{samples}}\n"
}

// outline gives a statement of all that the spec knows: everything but the task itself.
func outline(s *spec.Spec, language string) *Statement {
	st := &Statement{Language: language, spec: s}
	w := st.wording()
	section := func(heading, body string) { st.text += "## " + heading + "\n\n" + body + "\n\n" }
	if s.Format != nil && s.Kind.ShowsInput() {
		section(w.say("Input", "输入格式"), "{{input}}")
	}
	output := w.say("Print the answer.", "输出答案。")
	switch {
	case s.Kind == spec.Interactive:
		output = w.say("This problem is interactive. Flush the output after each line.", "这是一道交互题。每输出一行都要刷新缓冲区。")
	case s.Kind.TakesOutputs():
		output = w.say("This is an output-only problem. Hand in one output file for each input file.", "这是一道提交答案题。请为每个输入文件提交一个输出文件。")
	case s.Checker.Builtin == "float":
		output += w.say(" An absolute or relative error of at most {{tolerance}} is accepted.", "绝对误差或相对误差不超过 {{tolerance}} 即视为正确。")
	case s.Checker.Builtin == "yesno":
		output += w.say(" `YES` and `NO` may be in any letter case.", "`YES` 和 `NO` 不区分大小写。")
	}
	section(w.say("Output", "输出格式"), output)
	if s.Format != nil {
		section(w.say("Constraints", "数据范围"), "{{constraints}}")
	}
	section(w.say("Subtasks", "子任务"), "{{subtasks}}")
	return st
}

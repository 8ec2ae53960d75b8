package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/support/diag"
)

const (
	// maxErrors is how many errors one load reports; more would only hide the first.
	maxErrors = 20
	// maxWord is the longest name or path, in bytes.
	maxWord = 512
	// maxSearched is the longest line in which places are looked up. A line of many values
	// would otherwise cost quadratic time.
	maxSearched = 4096
)

// decoder fills a Spec from YAML nodes. It records errors and carries on, so that one run
// shows them all. Its methods take a nil node for a key that is absent.
type decoder struct {
	Loader
	spec     *Spec
	lines    []string
	failures []*diag.Failure
	// formatFailed means that the blocks are broken, so nothing that uses their names can be checked.
	formatFailed bool
	// folders remembers what namesIn has listed.
	folders map[string]map[string][]string
}

func (d *decoder) pos(n *yaml.Node) diag.Pos {
	return diag.Pos{File: d.spec.Path, Line: n.Line, Column: n.Column}
}

// recorded is a diagnostic that has been recorded, and waits for its hint.
type recorded struct{ *diag.Diagnostic }

func (r recorded) hint(format string, args ...any) { r.Hint = fmt.Sprintf(format, args...) }

func (d *decoder) fail(n *yaml.Node, code, format string, args ...any) recorded {
	return d.failAt(d.pos(n), code, format, args...)
}

func (d *decoder) failAt(at diag.Pos, code, format string, args ...any) recorded {
	failure := diag.Fail(diag.Request, code, at, format, args...)
	d.accept(failure)
	return recorded{&failure.Diagnostics[0]}
}

func (d *decoder) warn(n *yaml.Node, code, format string, args ...any) recorded {
	d.spec.Warnings = append(d.spec.Warnings, diag.Diagnostic{Level: diag.Warning, Code: code, Pos: d.pos(n), Message: fmt.Sprintf(format, args...)})
	return recorded{&d.spec.Warnings[len(d.spec.Warnings)-1]}
}

// accept records another package's error, and reports whether there was none.
func (d *decoder) accept(err error) bool {
	if err != nil {
		d.failures = append(d.failures, diag.From(err))
	}
	return err == nil
}

// hasTooManyErrors reports that no further error would be shown.
func (d *decoder) hasTooManyErrors() bool { return len(d.failures) > maxErrors }

// err gives the recorded errors in the order of the file, each once.
func (d *decoder) err() error {
	if len(d.failures) == 0 {
		return nil
	}
	var list []diag.Diagnostic
	for _, failure := range d.failures {
		list = append(list, failure.Diagnostics...)
	}
	slices.SortStableFunc(list, func(a, b diag.Diagnostic) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	list = slices.Compact(list)
	if len(list) > maxErrors {
		list = append(list[:maxErrors], diag.Diagnostic{Level: diag.Note, Code: "more-errors", Pos: diag.Pos{File: d.spec.Path}, Message: "further errors are not shown"})
	}
	d.spec.Quote(list)
	return &diag.Failure{Blame: diag.Request, Diagnostics: list}
}

// field is a key of a map with its value.
type field struct{ key, value *yaml.Node }

// fields is a map in the order written.
type fields []field

// find gives the field of that key, or one of nils.
func (f fields) find(key string) field {
	for _, field := range f {
		if field.key.Value == key {
			return field
		}
	}
	return field{}
}

func (f fields) get(key string) *yaml.Node { return f.find(key).value }

// pairs reads a map of any keys, with those merged in by "<<" last. What describes the map.
func (d *decoder) pairs(n *yaml.Node, what, example string) fields {
	if d.absent(n) {
		return nil
	}
	if n.Kind != yaml.MappingNode {
		d.fail(n, "wrong-type", "%s is %s, want keys with values", what, describe(n)).hint("for example: %s", example)
		return nil
	}
	var own, merged fields
	seen := map[string]*yaml.Node{}
	for i := 0; i < len(n.Content) && !d.hasTooManyErrors(); i += 2 {
		key, value := resolve(n.Content[i]), resolve(n.Content[i+1])
		switch first := seen[key.Value]; {
		case key.Kind != yaml.ScalarNode:
			d.fail(key, "wrong-type", "a key in %s is %s, want a word", what, describe(key)).hint("put it in quotes")
		case key.Tag == "!!merge":
			for _, source := range d.items(value) {
				merged = append(merged, d.pairs(source, "what << merges", "<<: *name")...)
			}
		case first != nil:
			d.fail(key, "repeated-key", "%q is repeated in %s", key.Value, what).hint("it is first on line %d; keep one of the two", first.Line)
		default:
			seen[key.Value], own = key, append(own, field{key, value})
		}
	}
	for _, f := range merged {
		if seen[f.key.Value] == nil {
			seen[f.key.Value], own = f.key, append(own, f)
		}
	}
	return own
}

// fields reads a map of known keys. Keys that start with "x-" are the setter's own.
func (d *decoder) fields(n *yaml.Node, what string, known []string) fields {
	all := d.pairs(n, what, "{"+known[0]+": ...}")
	for _, f := range all {
		if key := f.key.Value; !slices.Contains(known, key) && !strings.HasPrefix(key, "x-") {
			d.fail(f.key, "unknown-key", "unknown key %q in %s", diag.Shorten(key, 40), what).hint("%s", keyHint(key, known))
		}
	}
	return all
}

// keyHint knows what other tools call our keys, and which keys belong one level down.
func keyHint(key string, known []string) string {
	const commaHint = "a comma separates items inside [ ] and { }; write numbers without one"
	switch {
	case key != "" && key[0] >= '0' && key[0] <= '9':
		return commaHint
	case strings.ContainsAny(key, ":："):
		return "a key ends in an ASCII colon and a space"
	case slices.Contains(known, synonym(key)):
		return diag.Suggest(synonym(key), known)
	case diag.Nearest(key, known) != "":
		return diag.Suggest(key, known)
	}

	for _, section := range sections {
		if slices.Contains(section.keys, cmp.Or(synonym(key), key)) && slices.Contains(known, section.name) {
			return "it belongs under " + section.name + ":, indented"
		}
	}
	if slices.Contains(topKeys, key) {
		return "it belongs at the top of the spec, not indented"
	}
	return diag.Suggest(key, known)
}

// synonym gives our key for one of another tool's, or "".
func synonym(key string) string {
	return synonyms[strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(key))]
}

// absent reports a key that is missing, or whose list or map is left empty.
func (d *decoder) absent(n *yaml.Node) bool {
	return n == nil || isPlain(n) && n.Tag == "!!null"
}

// items reads a list, taking anything else for a list of one.
func (d *decoder) items(n *yaml.Node) []*yaml.Node {
	if d.absent(n) {
		return nil
	}
	if n.Kind != yaml.SequenceNode {
		return []*yaml.Node{n}
	}
	items := make([]*yaml.Node, len(n.Content))
	for i, item := range n.Content {
		items[i] = resolve(item)
	}
	return items
}

// records reads a list of maps, such as the tests.
func (d *decoder) records(n *yaml.Node, what string) []*yaml.Node {
	if !d.absent(n) && n.Kind != yaml.SequenceNode {
		d.fail(n, "wrong-type", "%s is %s, want a list", what, describe(n)).hint(`start each item with "- ", as in "- name: small"`)
		return nil
	}
	return d.items(n)
}

func describe(n *yaml.Node) string {
	switch n.Kind {
	case yaml.MappingNode:
		return "a map"
	case yaml.SequenceNode:
		return "a list"
	}
	return `"` + diag.Shorten(n.Value, 40) + `"`
}

// text reads one value exactly as it is written: YAML's own numbers, booleans and nulls are
// never used. It reports false if the key is absent or wrong.
func (d *decoder) text(n *yaml.Node, what string) (diag.Snippet, bool) {
	switch {
	case n == nil:
	case n.Kind != yaml.ScalarNode:
		d.fail(n, "wrong-type", "%s is %s, want one value", what, describe(n)).
			hint(`put text that starts with [ or {, or that holds ": ", in quotes`)
	case isEmpty(n) && strings.HasPrefix(d.after(n), "#"):
		d.fail(n, "no-value", "%s has no value, because # starts a comment", what).hint(`put the value in quotes: "#"`)
	case isEmpty(n):
		d.fail(n, "no-value", "%s has no value", what).hint("give it one, or remove the key")
	case n.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(n.Tag, "!!"):
		d.fail(n, "wrong-type", "YAML takes %s for a tag", n.Tag).hint("put a value that starts with ! in quotes")
	default:
		d.warnOfComment(n, what)
		return diag.Snippet{Text: n.Value, Pos: d.start(n)}, true
	}
	return diag.Snippet{}, false
}

// word reads one line of text, and gives "" if the key is absent or wrong.
func (d *decoder) word(n *yaml.Node, what string) string {
	text, ok := d.text(n, what)
	word := strings.TrimSpace(text.Text)
	if ok && (word == "" || len(word) > maxWord || strings.ContainsFunc(word, unicode.IsControl)) {
		d.fail(n, "bad-value", "%s is %q, want one short line of text", what, diag.Shorten(text.Text, 40)).hint("write it on the line of its key")
		return ""
	}
	return word
}

// words reads a list of words, or one.
func (d *decoder) words(n *yaml.Node, what string) []string {
	var words []string
	for _, item := range d.items(n) {
		if word := d.word(item, what); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// block reads text in which lines matter. YAML would join them, unless they follow a "|".
func (d *decoder) block(n *yaml.Node, what string) (diag.Snippet, bool) {
	if n != nil && n.Kind == yaml.ScalarNode && !isEmpty(n) {
		first, _, _ := strings.Cut(strings.TrimLeft(n.Value, "\n"), "\n")
		written := d.rest(d.pos(n))
		joined := n.Style == 0 && written != "" && !strings.Contains(written, first) ||
			n.Style == yaml.FoldedStyle && !strings.Contains(d.firstBlockLine(n), first)
		if joined {
			d.fail(n, "joined-lines", "YAML joins the lines of %s into one", what).hint(`write "%s: |" and put the lines under it`, what)
			return diag.Snippet{}, false
		}
	}
	return d.text(n, what)
}

// rules reads constraints: a block, or a list with one on each line.
func (d *decoder) rules(n *yaml.Node, what string) (diag.Snippet, bool) {
	if n == nil || n.Kind != yaml.SequenceNode {
		return d.block(n, what)
	}
	if n.Style&yaml.FlowStyle != 0 && (len(n.Content) == 0 || slices.ContainsFunc(n.Content, isPlain)) {
		d.fail(n, "wrong-type", "%s is a list, which YAML splits at every comma", what).
			hint(`leave out the brackets and join constraints with "and"; put text that starts with [ in quotes`)
		return diag.Snippet{}, false
	}
	var all diag.Snippet
	var text strings.Builder
	line := 0
	for i, item := range d.items(n) {
		one, ok := d.text(item, "an item of "+what)
		if !ok {
			return diag.Snippet{}, false
		}
		if i == 0 {
			all.Pos, line = one.Pos, one.Pos.Line
		} else {
			// Blank lines keep each item on its own line of the file.
			gap := max(one.Pos.Line-line, 1)
			text.WriteString(strings.Repeat("\n", gap))
			line += gap
		}
		text.WriteString(one.Text)
		line += strings.Count(one.Text, "\n")
	}
	all.Text = text.String()
	return all, true
}

// start gives the place of the first character of a scalar's text.
func (d *decoder) start(n *yaml.Node) diag.Pos {
	at := d.pos(n)
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		first, _, _ := strings.Cut(strings.TrimLeft(n.Value, "\n"), "\n")
		at.Line++
		at.Column = max(len(d.firstBlockLine(n))-len(first), 0) + 1
		return at
	}
	if n.Anchor != "" || n.Style&yaml.TaggedStyle != 0 {
		for rest := d.rest(at); strings.HasPrefix(rest, "&") || strings.HasPrefix(rest, "!"); rest = d.rest(at) {
			_, after, _ := strings.Cut(rest, " ")
			at.Column += utf8.RuneCountInString(rest) - utf8.RuneCountInString(strings.TrimLeft(after, " "))
		}
	}
	if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		at.Column++
	}
	return at
}

// firstBlockLine gives the line of the file that holds the first text of a block.
func (d *decoder) firstBlockLine(n *yaml.Node) string {
	if row := n.Line + len(n.Value) - len(strings.TrimLeft(n.Value, "\n")); row < len(d.lines) {
		return d.lines[row]
	}
	return ""
}

// rest gives the line of the file from a place on, or nothing if it is too long.
func (d *decoder) rest(at diag.Pos) string {
	if at.Line < 1 || at.Line > len(d.lines) || len(d.lines[at.Line-1]) > maxSearched {
		return ""
	}
	column := 1
	for offset := range d.lines[at.Line-1] {
		if column >= at.Column {
			return d.lines[at.Line-1][offset:]
		}
		column++
	}
	return ""
}

// after gives what follows a plain scalar on its line.
func (d *decoder) after(n *yaml.Node) string {
	return strings.TrimSpace(strings.TrimPrefix(d.rest(d.pos(n)), n.Value))
}

// warnOfComment warns where a comment looks like the rest of the value, as in ". # ." or "Round #5".
func (d *decoder) warnOfComment(n *yaml.Node, what string) {
	if !isPlain(n) || n.LineComment == "" {
		return
	}
	comment, ok := strings.CutPrefix(d.after(n), "#")
	first, _ := utf8.DecodeRuneInString(comment)
	isProse := strings.ContainsFunc(comment, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	if ok && (!isProse || unicode.IsDigit(first)) {
		d.warn(n, "cut-by-comment", "%s is only %s, because # starts a comment", what, describe(n)).hint("put the value in quotes if the rest belongs to it")
	}
}

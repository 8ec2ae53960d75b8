package spec

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/support/lazy"
)

// command reads a command line: a list of words, or text split as a shell would split it.
func (d *decoder) command(n *yaml.Node, what string) []string {
	words, _ := d.commandAndSplit(n, what)
	return words
}

// commandAndSplit also gives the words before any was taken for a path. Seeds come from
// those, so that they do not depend on what is on the disk.
func (d *decoder) commandAndSplit(n *yaml.Node, what string) (words, split []string) {
	split, slashed := d.split(n, what)
	words = slices.Clone(split)
	for i, word := range split {
		isProgram := i == 0 && (what == "run" || what == "compile")
		if option, name, ok := d.pathIn(strings.ReplaceAll(slashed[i], `\`, "/"), isProgram); ok {
			words[i] = option + d.portablePath(n, name)
		} else if len(word)+strings.Count(word, "\t")+strings.Count(word, "\n") < len(slashed[i]) {
			d.warn(n, "lost-backslash", "a backslash in %s is dropped, which leaves %s", what, word).
				hint(`there is no file %s; write \\ for a backslash that is to stay`, slashed[i])
		}
	}
	return words, split
}

// pathInWord finds what could be a path, after an option or a placeholder that may come before one.
var pathInWord = lazy.Regexp(`^(-[IL]|--?[\w-]+=|\{dir\}/)?([^-].*)$`)

// pathIn tells whether a word of a command is a path.
func (d *decoder) pathIn(word string, isProgram bool) (option, name string, ok bool) {
	match := pathInWord().FindStringSubmatch(word)
	if match == nil {
		return "", "", false
	}
	option, name = match[1], match[2]
	switch hasFolder, hasEnding := strings.Contains(name, "/"), path.Ext(name) != ""; {
	case option == "{dir}/", option == "-I", option == "-L", strings.HasPrefix(name[1:], ":/"), isProgram && hasEnding:
		return option, name, true
	case !hasFolder && !hasEnding, strings.Trim(name, "./") == "":
		return "", "", false // A word such as "random" is no path, even beside a folder of that name.
	}
	_, err := d.spec.stat(d.spelling(name))
	return option, name, err == nil
}

var anyEscape = lazy.Regexp(`\\.`)

// split reads a command twice: with each backslash as an escape, and with a slash for each that nothing needs.
func (d *decoder) split(n *yaml.Node, what string) (words, slashed []string) {
	if n == nil {
		return nil, nil
	}
	if n.Kind == yaml.SequenceNode {
		for _, item := range d.items(n) {
			// YAML reads a placeholder such as {seed} as a map.
			if item.Kind == yaml.MappingNode && len(item.Content) == 2 && isEmpty(item.Content[1]) {
				words = append(words, "{"+item.Content[0].Value+"}")
			} else if text, ok := d.text(item, "a word of "+what); ok {
				words = append(words, text.Text)
			}
		}
		if len(n.Content) == 0 {
			d.fail(n, "no-value", "%s is empty", what).hint("give it a value, or remove the key")
		}
		return words, words
	}
	text, ok := d.text(n, what)
	if !ok {
		return nil, nil
	}
	line := strings.TrimSpace(text.Text)
	words, err := shellWords(line)
	if err != nil {
		d.fail(n, "bad-command", "%s is not a plain command: %v", what, err).hint("quote an argument that has brackets, quotes or other signs, or write a list of words")
		return nil, nil
	}
	slashed, _ = shellWords(anyEscape().ReplaceAllStringFunc(line, func(escape string) string {
		if strings.ContainsAny(escape[1:], " \t\"'\\;&|<>()`$") {
			return escape
		}
		return "/" + escape[1:]
	}))
	if len(slashed) != len(words) {
		return words, words
	}
	return words, slashed
}

func shellWords(line string) ([]string, error) {
	parser := shellwords.NewParser()
	parser.ParseEnv, parser.ParseBacktick = false, false
	words, err := parser.Parse(line)
	if err == nil && parser.Position >= 0 {
		err = errors.New("no shell runs it, so it cannot use ; & | < or >")
	} else if err == nil && len(words) == 0 {
		err = errors.New("it is empty")
	}
	return words, err
}

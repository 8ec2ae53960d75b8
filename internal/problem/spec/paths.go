package spec

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// path reads a path with either kind of slash.
func (d *decoder) path(n *yaml.Node, what string) string {
	if word := d.word(n, what); word != "" {
		return d.portablePath(n, path.Clean(strings.ReplaceAll(word, `\`, "/")))
	}
	return ""
}

func (d *decoder) mentions(n *yaml.Node, what string) (list []Mention) {
	for _, item := range d.items(n) {
		list = append(list, Mention{d.path(item, what), d.pos(item)})
	}
	return list
}

// portablePath gives a path as the disk spells it, and warns of what would work on some systems only.
func (d *decoder) portablePath(n *yaml.Node, written string) string {
	d.warnOfDevices(n, written)
	spelt := d.spelling(written)
	if spelt != written {
		d.warn(n, "letter-case", "%s is spelt %s on the disk", written, spelt).hint("write it so, since letter case counts on Linux and on judges")
	}
	return spelt
}

func (d *decoder) warnOfDevices(n *yaml.Node, name string) {
	for part := range strings.SplitSeq(name, "/") {
		if isDevice(part) {
			d.warn(n, "reserved-name", "Windows keeps the name %s for a device, whatever its ending", part).hint("rename it, or the problem cannot be copied to Windows")
		}
	}
}

// spelling corrects the letter case of as much of a relative path as exists.
func (d *decoder) spelling(written string) string {
	if d.spec.Dir == "" || path.IsAbs(written) || strings.Contains(written, ":") {
		return written
	}
	parts := strings.Split(written, "/")
	for i, part := range parts {
		dir := d.spec.Locate(path.Join(parts[:i]...))
		if part == "." || part == ".." || part == "" || isSpeltSo(dir, part) {
			continue
		}
		names := d.namesIn(dir)[strings.ToLower(part)]
		if len(names) != 1 {
			break
		}
		parts[i] = names[0]
	}
	return strings.Join(parts, "/")
}

// isSpeltSo spares a listing on a disk where letter case counts.
func isSpeltSo(dir, name string) bool {
	other := strings.ToUpper(name)
	if other == name {
		other = strings.ToLower(name)
	}
	_, err := os.Lstat(filepath.Join(dir, name))
	_, otherErr := os.Lstat(filepath.Join(dir, other))
	return err == nil && otherErr != nil
}

// namesIn gives the names in a folder, by their lower case.
func (d *decoder) namesIn(dir string) map[string][]string {
	if d.folders[dir] == nil {
		if d.folders == nil {
			d.folders = map[string]map[string][]string{}
		}
		names := map[string][]string{}
		entries, _ := os.ReadDir(dir) // Whoever needs a file there reports it.
		for _, entry := range entries {
			lower := strings.ToLower(entry.Name())
			names[lower] = append(names[lower], entry.Name())
		}
		d.folders[dir] = names
	}
	return d.folders[dir]
}

// fileName reads a name that becomes a file's on every system.
func (d *decoder) fileName(n *yaml.Node, what string) string {
	word := d.word(n, what)
	if safe := PortableName(word); word != "" && safe != word {
		d.fail(n, "bad-name", "%s is %s, which cannot name a file on every system", what, describe(n)).hint("try %s", safe)
		return ""
	}
	return word
}

// PortableName changes what Windows, macOS or Linux would refuse or hide in a file's name.
func PortableName(name string) string {
	const longest = 100
	name = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || strings.ContainsRune(`/\:*?"<>|`+"\uFFFD", r) {
			return '-'
		}
		return r
	}, name)
	name = strings.Trim(strings.ToValidUTF8(name[:min(len(name), longest)], ""), ". ")
	if name == "" || isDevice(name) {
		return strings.TrimSuffix("problem-"+name, "-")
	}
	return name
}

// isDevice reports whether Windows takes a file's name for that of a device.
func isDevice(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	isPort := len(stem) == 4 && (stem[:3] == "com" || stem[:3] == "lpt") && '1' <= stem[3] && stem[3] <= '9'
	return isPort || slices.Contains([]string{"con", "prn", "aux", "nul"}, stem)
}

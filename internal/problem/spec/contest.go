package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"
	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/textfile"
)

// ContestFileName is the name of the file that makes a folder of problems a contest.
const ContestFileName = "contest.yaml"

// Contest is what that file says.
type Contest struct {
	// File has its path, its folder, its title and its attachments.
	File     *Spec
	Problems []Mention
	// Start and Duration are zero if they are not stated. HasHour says that Start is more than a day.
	Start    time.Time
	HasHour  bool
	Duration time.Duration
	// Language is a code such as "zh", or empty for that of the first statement.
	Language string
	// Notes are Markdown for the booklet's cover.
	Notes diag.Snippet
	// Flags, if set, lists the only languages that contestants may use, each with its compiler's options.
	Flags []Language
	// Layout is InFolders or Flat, or empty if either will do.
	Layout string
}

// Where a contestant puts a source.
const (
	InFolders = "folders"
	Flat      = "flat"
)

// LoadContest reads a contest's file.
func (l Loader) LoadContest(path string) (*Contest, error) {
	raw, err := l.read(path)
	if err != nil {
		return nil, err
	}
	c := &Contest{File: onDisk(path)}
	d := &decoder{Loader: l, spec: c.File}
	if root := d.document(raw); root != nil {
		d.contest(c, root)
	}
	c.File.Quote(c.File.Warnings)
	return c, d.err()
}

// LooksLikeContest tells our contest.yaml from the file of that name that other tools have. It
// goes by the text, so that a broken one is still found, and reported.
func (l Loader) LooksLikeContest(path string) bool {
	raw, err := l.read(path)
	if err == nil {
		raw, err = textfile.Decode(path, raw)
	}
	has := func(key string) bool {
		return regexp.MustCompile(`(?im)(^|[{,])[\s\pZ]*["']?` + key + `["']?[ \t]*[:：]`).Match(raw)
	}
	return err == nil && has("title") && has("problems")
}

func (d *decoder) contest(c *Contest, root *yaml.Node) {
	f := d.fields(root, "the contest", contestKeys)
	c.File.Title, c.File.Attachments = d.word(f.get("title"), "title"), d.mentions(f.get("attachments"), "an attachment")
	c.Problems = d.mentions(f.get("problems"), "a problem's folder")
	if len(d.failures) == 0 && (c.File.Title == "" || c.Problems == nil) {
		d.fail(root, "no-value", "a contest needs a title and problems").hint("write such as title: Mock 1, and on the next line problems: [sum, tree]")
	}
	d.date(c, f.get("date"))
	c.Duration = time.Duration(d.quantity(f.get("duration"), "duration", measure{contestTimeUnit, 60, 366 * 86400, "1min to 366 days", "4h or 210min"}, 0)) * time.Second
	if c.Language = d.word(f.get("language"), "language"); !regexp.MustCompile(`(?i)^([a-z]{2,3}(-[a-z]{2,4})?)?$`).MatchString(c.Language) || strings.EqualFold(c.Language, "cpp") {
		d.fail(f.get("language"), "bad-value", "language is %q, want the code of the statements' language", c.Language).hint("write zh or en; flags names the programming languages")
	}
	c.Notes = d.notes(f.get("notes"))
	if n := f.get("layout"); n != nil {
		c.Layout = d.choice(n, "layout", InFolders, Flat)
	}
	switch n := f.get("flags"); {
	case n == nil:
	case n.Kind != yaml.MappingNode:
		c.Flags = []Language{{Name: "cpp", Flags: d.command(n, "flags"), Pos: d.pos(n)}}
	default:
		for _, entry := range d.pairs(n, "flags", "") {
			l := Language{Name: d.word(entry.key, "a language's name"), Pos: d.pos(entry.key)}
			if !d.absent(entry.value) {
				l.Flags = d.command(entry.value, "flags")
			}
			c.Flags = append(c.Flags, l)
		}
	}
}

func contestTimeUnit(name string) int64 {
	if slices.Contains([]string{"h", "hr", "hour", "hours", "小时"}, name) {
		return 3600
	}
	return map[string]int64{"m": 60, "min": 60, "minute": 60, "minutes": 60, "分钟": 60, "d": 86400, "day": 86400, "days": 86400, "天": 86400}[name]
}

// date takes the year first, which no country reads in another way. Without a zone, the time is this machine's.
func (d *decoder) date(c *Contest, n *yaml.Node) {
	word := d.word(n, "date")
	if word == "" {
		return
	}
	plain := strings.NewReplacer("/", "-", ".", "-", "年", "-", "月", "-", "日", " ", "T", " ").Replace(width.Narrow.String(word))
	plain = strings.Join(strings.Fields(regexp.MustCompile(` *- *`).ReplaceAllString(plain, "-")), " ")
	for _, hour := range []string{"", " 15:04", " 15:04:05", " 15:04Z07:00", " 15:04 Z07:00", " 15:04:05Z07:00", " 15:04:05 Z07:00"} {
		if start, err := time.ParseInLocation("2006-1-2"+hour, plain, time.Local); err == nil {
			c.Start, c.HasHour = start, hour != ""
			return
		}
	}
	d.fail(n, "bad-value", "date cannot be %s", describe(n)).hint("write the year first, as in 2027-03-14 or 2027-03-14 08:30")
}

// notes reads Markdown, or a list that becomes a numbered one.
func (d *decoder) notes(n *yaml.Node) diag.Snippet {
	if n == nil || n.Kind != yaml.SequenceNode {
		text, _ := d.text(n, "notes")
		return text
	}
	var all diag.Snippet
	for _, item := range d.items(n) {
		one, _ := d.text(item, "a note")
		all.Pos = cmp.Or(all.Pos, one.Pos)
		all.Text += "1. " + strings.ReplaceAll(strings.TrimSpace(one.Text), "\n", "\n   ") + "\n"
	}
	return all
}

package spec

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"
	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/support/diag"
)

// number reads a decimal, in which 010 is ten. The length is bounded before any arithmetic.
func number(text string) (notation.Number, bool) {
	text = strings.ReplaceAll(width.Narrow.String(text), "_", "")
	if _, exponent, _ := strings.Cut(strings.ToLower(text), "e"); len(text) > 40 || len(exponent) > 3 {
		return notation.Number{}, false
	}
	if strings.HasPrefix(text, ".") {
		text = "0" + text
	}
	return notation.ParseNumber(text)
}

// integer reads a whole number in a range, and gives otherwise if the key is absent or wrong.
func (d *decoder) integer(n *yaml.Node, what string, least, most, otherwise int) int {
	word := d.word(n, what)
	if word == "" {
		return otherwise
	}
	value, ok := number(word)
	if x, whole := value.Int64(); ok && whole && int64(least) <= x && x <= int64(most) {
		return int(x)
	}
	d.fail(n, "bad-number", "%s is %s, want a whole number from %d to %d", what, describe(n), least, most).
		hint("write plain digits, with no comma or unit")
	return otherwise
}

// decimal reads a number in a range, and gives 0 if the key is absent.
func (d *decoder) decimal(n *yaml.Node, what string, least, most float64) float64 {
	word := d.word(n, what)
	if word == "" {
		return 0
	}
	value, ok := number(word)
	x, _ := value.Rat().Float64()
	if !ok || x < least || x > most {
		d.fail(n, "bad-number", "%s is %s, want a number from %g to %g", what, describe(n), least, most).hint("write a plain decimal, with no comma or unit")
	}
	return x
}

func (d *decoder) seed(n *yaml.Node) uint64 {
	word := d.word(n, "seed")
	if word == "" {
		return 0
	}
	value, ok := number(word)
	seed, err := strconv.ParseUint(value.String(), 10, 64)
	if !ok || err != nil {
		d.fail(n, "bad-number", "seed is %s, want a whole number from 0 to 2^64-1", describe(n)).hint("any such number will do, such as the year")
	}
	return seed
}

// choice reads one of some words in any letter case. The first is the default.
func (d *decoder) choice(n *yaml.Node, what string, choices ...string) string {
	word := d.word(n, what)
	if i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, word) }); i >= 0 {
		return choices[i]
	}
	if word != "" {
		d.fail(n, "bad-value", "%s cannot be %s", what, describe(n)).hint("%s", diag.Suggest(word, choices))
	}
	return choices[0]
}

func (d *decoder) boolean(n *yaml.Node, what string) bool {
	switch strings.ToLower(d.word(n, what)) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off", "":
	default:
		d.fail(n, "bad-value", "%s cannot be %s", what, describe(n)).hint("write true or false")
	}
	return false
}

// measure describes a quantity with a unit.
type measure struct {
	// unit gives the size of a unit in the smallest one, or 0.
	unit        func(name string) int64
	least, most int64
	// span and example are for messages.
	span, example string
}

func timeUnit(name string) int64 {
	switch name {
	case "ms", "msec", "millisecond", "milliseconds", "毫秒":
		return 1
	case "s", "sec", "secs", "second", "seconds", "秒":
		return 1000
	case "min", "minute", "minutes":
		return 60_000
	}
	return 0
}

func byteUnit(name string) int64 {
	switch strings.TrimSuffix(name, "s") {
	case "b", "byte":
		return 1
	case "k", "kb", "kib", "kilobyte", "kibibyte":
		return 1 << 10
	case "m", "mb", "mib", "megabyte", "mebibyte", "兆":
		return 1 << 20
	case "g", "gb", "gib", "gigabyte", "gibibyte":
		return 1 << 30
	}
	return 0
}

// quantity reads such as "1.5 s" or "256mib". A bare number is refused: judges differ on its unit.
func (d *decoder) quantity(n *yaml.Node, what string, m measure, otherwise int64) int64 {
	word := strings.ToLower(width.Narrow.String(d.word(n, what)))
	if word == "" {
		return otherwise
	}
	digits := strings.TrimRightFunc(word, unicode.IsLetter)
	value, ok := number(strings.TrimSpace(digits))
	unit := m.unit(word[len(digits):])
	amount := value.Mul(notation.Int(unit)).Ceil().Clamp()
	switch {
	case ok && digits == word:
		d.fail(n, "no-unit", "%s is %s, with no unit", what, describe(n)).hint("write such as %s", m.example)
	case !ok || unit == 0:
		d.fail(n, "bad-value", "%s cannot be %s", what, describe(n)).hint("write a number and a unit, such as %s", m.example)
	case amount < m.least || amount > m.most:
		d.fail(n, "bad-value", "%s is %s, want %s", what, describe(n), m.span).hint("check the unit")
	default:
		return amount
	}
	return otherwise
}

func (d *decoder) limits(n *yaml.Node) Limits {
	f := d.fields(n, "limits", limitKeys)
	duration := measure{timeUnit, 1, 3_600_000, "1ms to 60min", "2s or 500ms"}
	memory := measure{byteUnit, 1 << 20, 1 << 40, "1MB to 1024GB", "256MB"}
	output := measure{byteUnit, 1, 1 << 40, "1B to 1024GB", "64MB"}
	return Limits{
		Time:   time.Duration(d.quantity(f.get("time"), "time", duration, 1000)) * time.Millisecond,
		Memory: d.quantity(f.get("memory"), "memory", memory, 256<<20),
		Output: d.quantity(f.get("output"), "output", output, 64<<20),
	}
}

// These read the times and sizes of a command line. Unlike a spec's limits, they need no unit.

// ParseTime reads a positive time such as 30s, 2 min or 1m30s. A bare number is seconds.
func ParseTime(text string) (time.Duration, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(strings.NewReplacer("min", "m", "sec", "s").Replace(text))
	return d, err == nil && d > 0
}

// ParseSize reads a positive size such as 500MB or 2g. A bare number is bytes.
func ParseSize(text string) (int64, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	text = strings.TrimSuffix(strings.TrimSuffix(text, "b"), "i")
	digits := strings.TrimRight(text, "kmgt")
	unit := map[string]float64{"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40}[text[len(digits):]]
	amount, err := strconv.ParseFloat(digits, 64)
	bytes := amount * unit
	return int64(bytes), err == nil && 1 <= bytes && bytes <= 1<<60
}

package ranking

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/support/lazy"
)

// WriteCSV writes the ranking as Excel reads it: only by the byte order mark does it know UTF-8.
func (r *Ranking) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	heading := []string{r.say("Rank", "名次"), r.say("Name", "选手"), r.say("Total", "总分")}
	for _, p := range r.Problems {
		heading = append(heading, asText(p.Name))
	}
	_ = out.Write(append(heading, r.say("Notes", "备注"))) // Error reports it below.
	for _, c := range r.Contestants {
		row, notes := []string{strconv.Itoa(c.Rank), asText(c.Name), scoreboard.Points(c.Total)}, ""
		for _, result := range c.Problems {
			if row = append(row, scoreboard.Points(result.Score)); result.Reason != "" {
				notes += r.say("; %s: %s", "；%s：%s", result.Name, result.Reason)
			}
		}
		_ = out.Write(append(row, asText(strings.TrimLeft(notes, "； ;"))))
	}
	out.Flush()
	return out.Error()
}

// notText is what a spreadsheet would work out or change: a formula, a number that would lose digits, or a date.
var notText = lazy.Regexp(`^[\s\pZ]*[-=+@－＝＋＠]|^[\t\r]|^(0\d+|\d{12,}|\d+[-/.:eE][-/.:\d]*)$`)

func asText(text string) string {
	if notText().MatchString(text) {
		return "'" + text
	}
	return text
}

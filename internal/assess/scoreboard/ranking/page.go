package ranking

import (
	_ "embed" // for the page
	"html/template"
	"io"

	"github.com/setter/setter/internal/assess/scoreboard"
)

//go:embed page.html
var page string

// WriteHTML writes one page that needs no script and no network. It reads one result's tests at a time.
func (r *Ranking) WriteHTML(w io.Writer) error {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"say": r.say, "points": scoreboard.Points,
		"detail": func(result Result) (*detail, error) {
			d := &detail{}
			return d, r.recall(result, d)
		},
		"shade": func(problem int, result Result) string {
			switch {
			case result.Verdict == Missing:
				return "absent"
			case result.Score == 0:
				return "none"
			case result.Score < r.Problems[problem].Full:
				return "some"
			}
			return "full"
		},
	}).Parse(page)).Execute(w, r)
}

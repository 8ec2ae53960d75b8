package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/setter/setter/internal/assess/audit"
	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/input/bounds"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/tests/suite"
)

// boundsTable has a row for each bound, and a column for the whole set and each subtask.
type boundsTable struct {
	Columns []string
	Rows    []boundsRow
}

type boundsRow struct {
	Bound string
	// Cells is nil where the bound does not apply.
	Cells []*bounds.Bound
}

func makeBoundsTable(reaches []audit.Reach) *boundsTable {
	if len(reaches) == 0 {
		return nil
	}
	t := &boundsTable{}
	for column, reach := range reaches {
		t.Columns = append(t.Columns, reach.Subtask)
		for _, b := range reach.Bounds {
			at := slices.IndexFunc(t.Rows, func(row boundsRow) bool { return row.Bound == b.Text })
			if at < 0 {
				at, t.Rows = len(t.Rows), append(t.Rows, boundsRow{b.Text, make([]*bounds.Bound, len(reaches))})
			}
			t.Rows[at].Cells[column] = &b
		}
	}
	return t
}

// verdicts is the matrix, and each solution's times on an axis that runs to twice the limit.
type verdicts struct {
	Tests         []*suite.Test
	Rows          []verdictRow
	Limit, Advice string
}

type verdictRow struct {
	*scoreboard.Row
	Slowest string
	Marks   []mark
	// Bar is the slowest time, in percent of the axis.
	Bar float64
}

type mark struct {
	Verdict jury.Verdict
	Title   string
	// At is the time, in percent of the axis.
	At float64
}

func makeVerdicts(m *scoreboard.Matrix) *verdicts {
	if m == nil {
		return nil
	}
	limit := m.Suite.Spec.Limits.Time
	v := &verdicts{Tests: m.Suite.Tests, Limit: scoreboard.Seconds(limit)}
	if m.Advice != nil {
		v.Advice = m.Advice.Summary(limit)
	}
	for _, row := range m.Rows {
		along := func(cpu time.Duration) float64 { return float64(min(500*cpu/row.Limit, 1000)) / 10 }
		shown := verdictRow{Row: row, Slowest: scoreboard.Seconds(row.CPU), Bar: along(row.CPU)}
		for k, cell := range row.Cells {
			title := fmt.Sprintf("%s: %s, %s, %d MB", scoreboard.Label(m.Suite.Tests[k]), cell.Verdict, scoreboard.Seconds(cell.CPU), cell.Memory>>20)
			if cell.Verdict != jury.AC {
				title += "; " + cell.Message
			}
			if cell.Stopped && cell.CPU == row.CPU {
				shown.Slowest = "over " + scoreboard.Seconds(row.CPU)
			}
			shown.Marks = append(shown.Marks, mark{cell.Verdict, title, along(cell.CPU)})
		}
		v.Rows = append(v.Rows, shown)
	}
	return v
}

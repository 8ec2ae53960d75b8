package notation

// Cursor is a place in a Data: a current row for each table of scopes.
type Cursor struct {
	Data *Data
	rows []int
}

// NewCursor starts at the root.
func NewCursor(d *Data) *Cursor { return &Cursor{Data: d, rows: make([]int, len(d.Starts))} }

// Row gives the current row of a scope.
func (c *Cursor) Row(s *Scope) int { return c.rows[s.Table.ID] }

// SetRow moves to a row of a scope. The rows of the scopes around it must already be right.
func (c *Cursor) SetRow(s *Scope, row int) { c.rows[s.Table.ID] = row }

// Span gives the rows of inner under the current row of outer, as a half-open range.
func (c *Cursor) Span(inner, outer *Scope) (from, to int) {
	return c.Data.Span(inner, outer, c.Row(outer))
}

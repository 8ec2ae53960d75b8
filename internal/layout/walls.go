package layout

import "slices"

// Walls lists the values of a cell that cannot be stood on.
func (l *Layout) Walls() []int64 { return slices.Clone(l.walls) }

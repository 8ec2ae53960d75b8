package solve

import "github.com/setter/setter/gen/board"

// anyBoard follows the board's own rule: breadth-first search where all moves cost the
// same, and Dijkstra's search elsewhere.
func anyBoard(b *board.Board, _ bool) board.Route { return b.Route() }

// Package terrain holds the one table of moves, and the search over states that follows it.
// Whatever a spec's board block says comes to a Rule: tiles with roles, and kinds of step.
package terrain

import (
	"slices"

	"github.com/setter/setter/gen/board"
)

// Cell is a place on a board, counted from 0 at the top left, or the offset between two.
type Cell = board.Cell

// Role is what a tile does.
type Role uint8

// The roles. docs/tiles.md says what each means.
const (
	Floor Role = iota
	Wall
	Start
	Goal
	Portal
	Key
	Door
	Switch
	Gate
	Hazard
	Arrow
	Item
	Price
	Height
)

// RoleNames has each role as a spec writes it.
var RoleNames = []string{"floor", "wall", "start", "goal", "portal", "key", "door", "switch", "gate", "hazard", "arrow", "item", "price", "height"}

func (r Role) String() string { return RoleNames[r] }

// IsGround reports whether the role is only to be stood on.
func (r Role) IsGround() bool { return r == Floor || r == Price || r == Height }

// MaxTiles is the most tiles that a rule may have, since a cell holds its tile's index in a byte.
const MaxTiles = 250

// Tile is one value of a cell, or a run of values that act alike.
type Tile struct {
	Role Role
	// Lo and Hi are its numbers, which steps see as from and to.
	Lo, Hi int64
	// Name is how the input writes it.
	Name string
	// Cost is the price of entering it. A Price tile adds the cell's number.
	Cost int64
	// Forced marks a portal that moves at once, and Closed a gate that starts shut.
	Forced, Closed bool
	// Safe marks a tile that the hazard never enters.
	Safe bool
	// Opener is the index of a door's key among the tiles.
	Opener uint8
	// Way is where an arrow points.
	Way Cell
}

// Special values of a step's fields.
const (
	// Slide, as a step's Repeat, goes on until it is blocked.
	Slide = -1
	// NoLimit lets a route take a step any number of times.
	NoLimit = -1
)

// Step is one kind of move.
type Step struct {
	Offsets    []Cell
	Cost, Turn int64
	// Repeat is the most offsets that one move goes in a line, or Slide.
	Repeat int64
	Limit  int64
	// Through lands on walls, and only on them. With OnlyToGoal, that wall must be the goal.
	Through, OnlyToGoal bool
	// OverWall needs a wall between the two ends of a move, which are two steps apart.
	OverWall bool
	// If, if set, must hold of the numbers of the two cells, unless either is a start or a goal tile.
	If func(from, to int64) bool
	// Price, if set, stands in for Cost.
	Price func(from, to int64) int64
	// NeverNegative spares a search from checking Price all over the board first.
	NeverNegative bool
}

// Four lists the offsets of the cells that share a side, in the order that searches try them.
var Four = []Cell{{Col: 1}, {Row: 1}, {Col: -1}, {Row: -1}}

// Directions has the offsets that a spec can name.
var Directions = map[string]Cell{"right": {Col: 1}, "down": {Row: 1}, "left": {Col: -1}, "up": {Row: -1}}

// Walking gives a step by some offsets, at price 1.
func Walking(offsets []Cell) Step { return Step{Offsets: offsets, Cost: 1, Repeat: 1, Limit: NoLimit} }

// Rule says how one moves on a board.
type Rule struct {
	Tiles []Tile
	Steps []Step
}

// Has reports whether some tile has a role.
func (r Rule) Has(role Role) bool {
	return slices.ContainsFunc(r.Tiles, func(t Tile) bool { return t.Role == role })
}

// NeedsNumbers reports whether a route depends on the numbers in the cells, and not on their tiles alone.
func (r Rule) NeedsNumbers() bool {
	return r.Has(Price) || slices.ContainsFunc(r.Steps, func(s Step) bool { return s.If != nil || s.Price != nil })
}

// repriced gives the rule with every tile free to enter, and each step changed.
func (r Rule) repriced(change func(*Step)) Rule {
	r = Rule{slices.Clone(r.Tiles), slices.Clone(r.Steps)}
	for k := range r.Tiles {
		if r.Tiles[k].Cost = 0; r.Tiles[k].Role == Price {
			r.Tiles[k].Role = Height
		}
	}
	for k := range r.Steps {
		r.Steps[k].Price, r.Steps[k].Turn = nil, 0
		change(&r.Steps[k])
	}
	return r
}

// Counted gives the rule under which the cost of a route is its number of moves.
func (r Rule) Counted() Rule { return r.repriced(func(s *Step) { s.Cost = 1 }) }

// Thrifty gives the rule under which only the steps that have a limit cost anything.
func (r Rule) Thrifty() Rule {
	return r.repriced(func(s *Step) {
		if s.Cost = 0; s.Limit != NoLimit {
			s.Cost = 1
		}
	})
}

// Board is a rectangle of tiles with a rule.
type Board struct {
	Rule
	Rows, Cols int
	// Kinds holds the index of each cell's tile, row after row.
	Kinds []uint8
	// Numbers holds each cell's number. It may be nil, and a cell then has its tile's lowest.
	Numbers []int64
	// Starts and Goals are ends beside the tiles that have those roles.
	Starts, Goals []Cell
	// RimIsGoal makes a goal of every cell on the edge.
	RimIsGoal bool
}

// Under gives the same cells under another rule.
func (b *Board) Under(rule Rule) *Board {
	other := *b
	other.Rule = rule
	return &other
}

// Contains reports whether a cell is on the board.
func (b *Board) Contains(c Cell) bool {
	return uint(c.Row) < uint(b.Rows) && uint(c.Col) < uint(b.Cols)
}

// Index gives a cell's place in Kinds.
func (b *Board) Index(c Cell) int { return c.Row*b.Cols + c.Col }

// Cell undoes Index.
func (b *Board) Cell(index int) Cell { return Cell{Row: index / b.Cols, Col: index % b.Cols} }

// Tile gives the tile at an index.
func (b *Board) Tile(index int) *Tile { return &b.Tiles[b.Kinds[index]] }

// Number gives the number at an index.
func (b *Board) Number(index int) int64 {
	if b.Numbers != nil {
		return b.Numbers[index]
	}
	return b.Tile(index).Lo
}

// Counts gives how many cells hold each tile.
func (b *Board) Counts() (counts [256]int) {
	// Long runs of one tile would each wait for the last count to be stored.
	var lanes [4][256]int32
	for i, kind := range b.Kinds {
		lanes[i&3][kind]++
	}
	for kind := range counts {
		counts[kind] = int(lanes[0][kind] + lanes[1][kind] + lanes[2][kind] + lanes[3][kind])
	}
	return counts
}

// Plus gives the cell at an offset from another.
func Plus(c, offset Cell) Cell { return Cell{Row: c.Row + offset.Row, Col: c.Col + offset.Col} }

// Minus gives the offset from b to a.
func Minus(a, b Cell) Cell { return Cell{Row: a.Row - b.Row, Col: a.Col - b.Col} }

// Span is the larger of an offset's two lengths.
func Span(offset Cell) int { return max(offset.Row, -offset.Row, offset.Col, -offset.Col) }

// Direction gives the shortest offset that points the same way.
func Direction(offset Cell) Cell {
	a, b := max(offset.Row, -offset.Row), max(offset.Col, -offset.Col)
	for b != 0 {
		a, b = b, a%b
	}
	return Cell{Row: offset.Row / max(a, 1), Col: offset.Col / max(a, 1)}
}

// Between gives the cells that a move by an offset two steps long passes: the two corners of a
// diagonal, or else the middle cell twice.
func Between(offset Cell) [2]Cell {
	if offset.Row != 0 && offset.Col != 0 {
		return [2]Cell{{Col: offset.Col}, {Row: offset.Row}}
	}
	return [2]Cell{Direction(offset), Direction(offset)}
}

package board

import (
	"math/bits"

	"github.com/setter/setter/gen/random"
)

// The bits of a room. A door is recorded in the room above it or to its left.
const (
	east uint8 = 1 << iota
	south
	// fresh marks a room that is not yet in the tree.
	fresh
	// inside tells a room from the border round the rooms.
	inside
)

// tree grows a spanning tree on a rectangle of rooms.
type tree struct {
	r                  *random.Source
	rows, cols, stride int
	rooms              []uint8
	// steps are in the order of nearby: east, south, west, north.
	steps [4]int
}

func newTree(r *random.Source, rows, cols int) *tree {
	stride := cols + 1
	t := &tree{r, rows, cols, stride, make([]uint8, (rows+2)*stride), [4]int{1, stride, -1, -stride}}
	for row := range rows {
		rooms := t.row(row)
		for col := range rooms {
			rooms[col] = fresh | inside
		}
	}
	return t
}

func (t *tree) row(row int) []uint8 { return t.rooms[(row+1)*t.stride:][:t.cols] }

func (t *tree) anyRoom() int { return (1+t.r.Int(t.rows))*t.stride + t.r.Int(t.cols) }

// open makes the door that leaves a room in a direction, and returns the room beyond.
func (t *tree) open(room, direction int) int {
	next := room + t.steps[direction]
	t.rooms[min(room, next)] |= east << (direction & 1)
	return next
}

// depthFirst walks to a random fresh neighbour while there is one, and otherwise backs up.
// The stack holds only rooms that had another way on when they were left.
func (t *tree) depthFirst() {
	rooms, at := t.rooms, t.anyRoom()
	stack := make([]int32, len(rooms))
	for depth := 0; ; {
		rooms[at] &^= fresh
		ways := rooms[at+1]&fresh>>2 | rooms[at+t.stride]&fresh>>1 | rooms[at-1]&fresh | rooms[at-t.stride]&fresh<<1
		if ways == 0 {
			if depth == 0 {
				return
			}
			depth--
			at = int(stack[depth])
			continue
		}
		stack[depth] = int32(at)
		depth += int(bit(ways&(ways-1) != 0))
		at = t.open(at, int(nthWay[ways][t.r.Uint64()>>32*12>>32]))
	}
}

// nthWay spreads the set bits of its first index evenly over 12 draws, which 1 to 4 all divide.
var nthWay = func() (table [16][12]uint8) {
	for ways := uint8(1); ways < 16; ways++ {
		for draw := range table[ways] {
			rest := ways
			for range draw % bits.OnesCount8(ways) {
				rest &= rest - 1
			}
			table[ways][draw] = uint8(bits.TrailingZeros8(rest))
		}
	}
	return table
}()

// kruskal tries the doors in random order, and opens those whose rooms are not yet joined.
// It completes any forest that is already there.
func (t *tree) kruskal() {
	doors := make([]int32, 0, 2*t.rows*t.cols)
	leader := make([]int32, len(t.rooms))
	for room, state := range t.rooms {
		leader[room] = int32(room)
		for direction := range 2 {
			if state&inside != 0 && t.rooms[room+t.steps[direction]]&inside != 0 {
				doors = append(doors, int32(2*room+direction))
			}
		}
	}
	find := func(room int32) int32 {
		for leader[room] != room {
			leader[room] = leader[leader[room]]
			room = leader[room]
		}
		return room
	}
	try := func(door int32) {
		room, direction := door>>1, int(door&1)
		if a, b := find(room), find(room+int32(t.steps[direction])); a != b {
			leader[max(a, b)] = min(a, b)
			t.open(int(room), direction)
		}
	}
	for _, door := range doors {
		if t.rooms[door>>1]&(east<<(door&1)) != 0 {
			try(door)
		}
	}
	random.Shuffle(t.r, doors)
	for _, door := range doors {
		try(door)
	}
}

// stretch is the length of a strip, in rooms, for each tree that wilson grows on it.
const stretch = 512

// wilson walks at random from each fresh room until it meets the tree. Keeping only the
// last exit from each room erases the walk's loops, and what is left joins the tree.
// A walk on a finite lattice meets any room with probability 1, but along a strip that
// takes the square of its length; so a long strip grows several trees, which are then joined.
func (t *tree) wilson() {
	exits := make([]uint8, len(t.rooms))
	var order []int32
	for room, state := range t.rooms {
		if state&inside != 0 {
			order = append(order, int32(room))
		}
	}
	random.Shuffle(t.r, order)
	roots := max(max(t.rows, t.cols)/max(stretch, 4*min(t.rows, t.cols)), 1)
	for _, root := range order[:roots] {
		t.rooms[root] &^= fresh
	}
	var draws uint64
	left := 0
	for _, from := range order {
		for at := int(from); t.rooms[at]&fresh != 0; draws, left = draws>>2, left-1 {
			if left == 0 {
				draws, left = t.r.Uint64(), 32
			}
			if next := at + t.steps[draws&3]; t.rooms[next]&inside != 0 {
				exits[at], at = uint8(draws&3), next
			}
		}
		for at := int(from); t.rooms[at]&fresh != 0; at = t.open(at, int(exits[at])) {
			t.rooms[at] &^= fresh
		}
	}
	if roots > 1 {
		t.kruskal()
	}
}

// addLoops opens each door with probability p.
func (t *tree) addLoops(p float64) {
	for room := range t.rooms {
		t.rooms[room] |= east*bit(t.r.Chance(p)) | south*bit(t.r.Chance(p))
	}
}

package notation

import (
	"slices"
	"sync"
)

const (
	// pipeAbove is the length from which an array or a table is formatted on two cores.
	pipeAbove = 1 << 16
	// pipeBatch values and their text stay within a core's own cache.
	pipeBatch   = 1 << 14
	pipeWorkers = 2
)

// pipe prints a long run of rows. Workers take batches in turn. Each waits for its turn
// to fetch a batch and its turn to write it, and formats while the other does those.
func (p *printer) pipe(from, to int, worker func() (fetch func(from, to int), format func(text []byte) []byte)) {
	p.flush()
	var fetching, writing [pipeWorkers]chan struct{}
	for k := range pipeWorkers {
		fetching[k], writing[k] = make(chan struct{}, 1), make(chan struct{}, 1)
	}
	fetching[0] <- struct{}{}
	writing[0] <- struct{}{}
	var workers sync.WaitGroup
	for k := range pipeWorkers {
		workers.Go(func() {
			fetch, format := worker()
			text, next := []byte(nil), (k+1)%pipeWorkers
			for at := from + k*pipeBatch; at < to; at += pipeWorkers * pipeBatch {
				<-fetching[k]
				fetch(at, min(at+pipeBatch, to))
				fetching[next] <- struct{}{}
				text = format(text[:0])
				if <-writing[k]; p.err == nil {
					_, p.err = p.out.Write(text)
				}
				writing[next] <- struct{}{}
			}
		})
	}
	workers.Wait()
}

// pipeArray leaves the last value in the buffer, whose last space may become a line end.
func (p *printer) pipeArray(v *Var, from, to int) {
	worker := func() (func(from, to int), func([]byte) []byte) {
		var values []int64
		fetch := func(from, to int) {
			if pending := p.pending[v]; pending != nil {
				values = slices.Grow(values[:0], to-from)[:to-from]
				pending(values)
			} else {
				values = p.data.Columns[v.ID].Ints[from:to]
			}
		}
		return fetch, func(text []byte) []byte { return appendInts(text, values) }
	}
	p.pipe(from, to-1, worker)
	fetch, format := worker()
	fetch(to-1, to)
	p.buf = format(p.buf)
}

// flatItem is a literal and its space, or a column of integers.
type flatItem struct {
	literal string
	column  []int64
}

// flatTable is a repeat of one line of integers and literals, which most long inputs are.
type flatTable struct {
	branches [][]flatItem
	tags     []uint8
	// widest is the room that one row needs.
	widest int
}

func (p *printer) flatten(s *Scope) *flatTable {
	if len(s.Body) != 1 || s.Body[0].Line == nil {
		return nil
	}
	line := s.Body[0].Line
	t := &flatTable{tags: p.data.Tags[line.ID]}
	for _, b := range line.Branches {
		var items []flatItem
		for _, item := range b.Items {
			switch v := item.Var; {
			case v == nil:
				items = append(items, flatItem{literal: item.Literal + " "})
			case v.Kind != Integer || v.IsArray():
				return nil
			default:
				items = append(items, flatItem{column: p.data.Columns[v.ID].Ints})
			}
			t.widest += len(item.Literal) + widestInt
		}
		t.branches = append(t.branches, items)
	}
	return t
}

func (t *flatTable) appendRows(buf []byte, from, to int) []byte {
	items := t.branches[0]
	for row := from; row < to; row++ {
		if len(t.branches) > 1 {
			items = t.branches[t.tags[row]]
		}
		n := len(buf)
		buf = slices.Grow(buf, t.widest)[:n+t.widest]
		for k := range items {
			if item := &items[k]; item.column != nil {
				n += putInt(buf[n:n+widestInt], item.column[row])
			} else if len(item.literal) == 2 {
				// Most tags are one character, which is not worth a call.
				buf[n], buf[n+1], n = item.literal[0], ' ', n+2
			} else {
				n += copy(buf[n:], item.literal)
			}
		}
		buf[n-1], buf = '\n', buf[:n]
	}
	return buf
}

// flatRows prints a flat table.
func (p *printer) flatRows(t *flatTable, from, to int) {
	if p.out == nil || to-from <= pipeAbove {
		p.flushIfFull()
		p.buf = t.appendRows(p.buf, from, to)
		return
	}
	p.pipe(from, to, func() (func(from, to int), func([]byte) []byte) {
		var first, last int
		return func(from, to int) { first, last = from, to }, func(text []byte) []byte { return t.appendRows(text, first, last) }
	})
}

package notation

import (
	"encoding/binary"
	"io"
	"math/bits"
	"slices"
	"strconv"
)

const (
	// printBatch values are formatted between two checks of the buffer's room.
	printBatch = 1 << 12
	flushAbove = 1 << 16
	// flattenFrom rows repay the setting up of the fast path.
	flattenFrom = 32
	// widestInt is the room that one int64 needs, with its separator and the slack that
	// whole-word stores run into.
	widestInt = 32
)

// printer writes a Data in its one canonical spelling.
type printer struct {
	data    *Data
	out     io.Writer
	buf     []byte
	err     error
	pending map[*Var]Pending
}

// Pending gives the next values of an array that is not in the data.
type Pending func(dst []int64)

// Write prints the input.
func (d *Data) Write(w io.Writer) error { return d.WriteWith(w, nil) }

// WriteWith prints the input, taking some arrays of the root from elsewhere.
func (d *Data) WriteWith(w io.Writer, pending map[*Var]Pending) error {
	p := &printer{data: d, out: w, pending: pending}
	p.rows(d.Format.Root, 0, 1)
	p.flush()
	return p.err
}

// Bytes gives the text of the input.
func (d *Data) Bytes() []byte {
	size := 64
	for _, column := range d.Columns {
		size += len(column.Bytes) + len(column.Bytes)/16 + 4*len(column.Ints)
	}
	p := &printer{data: d, buf: make([]byte, 0, size)}
	p.rows(d.Format.Root, 0, 1)
	return p.buf
}

func (p *printer) flush() {
	if p.err == nil {
		_, p.err = p.out.Write(p.buf)
	}
	p.buf = p.buf[:0]
}

func (p *printer) flushIfFull() {
	if p.out != nil && len(p.buf) > flushAbove {
		p.flush()
	}
}

func (p *printer) rows(s *Scope, from, to int) {
	if to-from >= flattenFrom {
		if t := p.flatten(s); t != nil {
			p.flatRows(t, from, to)
			return
		}
	}
	for row := from; row < to && p.err == nil; row++ {
		for _, part := range s.Body {
			if part.Line != nil {
				p.line(p.data.Branch(part.Line, row), row)
			} else {
				starts := p.data.Starts[part.Repeat.ID]
				p.rows(part.Repeat, starts[row], starts[row+1])
			}
		}
	}
}

// line follows every value with a space, and then turns the last space into a line end.
// So an empty array or string takes no room.
func (p *printer) line(b *Branch, row int) {
	p.flushIfFull()
	empty := true
	for _, item := range b.Items {
		v := item.Var
		switch {
		case v == nil:
			p.buf, empty = append(append(p.buf, item.Literal...), ' '), false
		case v.IsArray():
			starts := p.data.Starts[v.Scope.ID]
			empty = !p.values(v, starts[row], starts[row+1]) && empty
		case v.Kind == Integer:
			p.buf = slices.Grow(p.buf, widestInt)
			n := len(p.buf)
			p.buf, empty = p.buf[:n+putInt(p.buf[n:n+widestInt], p.data.Int(v, row))], false
		default:
			empty = !p.values(v, row, row+1) && empty
		}
	}
	if empty {
		p.buf = append(p.buf, '\n')
	} else {
		p.buf[len(p.buf)-1] = '\n'
	}
}

// values prints a run of a column, and reports whether that took any room.
func (p *printer) values(v *Var, from, to int) (printed bool) {
	if p.out != nil && v.Kind == Integer && (to-from > pipeAbove || p.pending[v] != nil) {
		p.pipeArray(v, from, to)
		return true
	}
	for from < to && p.err == nil {
		next := from + 1
		switch v.Kind {
		case Integer:
			p.flushIfFull()
			next = min(to, from+printBatch)
			p.buf, printed = appendInts(p.buf, p.data.Columns[v.ID].Ints[from:next]), true
		case Decimal:
			p.flushIfFull()
			p.buf, printed = appendDecimal(p.buf, p.data.Int(v, from), v.MaxDecimals), true
		default:
			if text := p.data.Text(v, from); len(text) > 0 {
				p.flushIfFull()
				p.buf, printed = append(append(p.buf, text...), ' '), true
			}
		}
		from = next
	}
	return printed
}

// appendInts appends each value and a space.
func appendInts(buf []byte, values []int64) []byte {
	n := len(buf)
	buf = slices.Grow(buf, widestInt*len(values))
	buf = buf[:cap(buf)]
	for _, value := range values {
		n += putInt(buf[n:n+widestInt], value)
	}
	return buf[:n]
}

// putInt writes a value and a space, eight digits at a store, and gives their length.
func putInt(dst []byte, value int64) int {
	const zeros = 0x3030303030303030
	_ = dst[widestInt-1]
	n, u := 0, uint64(value)
	if value < 0 {
		dst[0], n, u = '-', 1, -u
	}
	lead := u
	if u >= 1e16 {
		lead = u / 1e16
	} else if u >= 1e8 {
		lead = u / 1e8
	}
	digits := eightDigits(lead)
	blank := bits.TrailingZeros64(digits|1<<56) / 8
	binary.LittleEndian.PutUint64(dst[n:], (digits|zeros)>>(8*blank&63))
	n += 8 - blank
	if u >= 1e16 {
		binary.LittleEndian.PutUint64(dst[n:], eightDigits(u/1e8%1e8)|zeros)
		n += 8
	}
	if u >= 1e8 {
		binary.LittleEndian.PutUint64(dst[n:], eightDigits(u%1e8)|zeros)
		n += 8
	}
	dst[n] = ' '
	return n + 1
}

// eightDigits spreads a value below 10^8 over eight bytes, first digit lowest.
func eightDigits(u uint64) uint64 {
	high := uint32(u) / 10000
	return uint64(fourDigits[high]) | uint64(fourDigits[uint32(u)-high*10000])<<32
}

// fourDigits spreads each value below 10^4 in the same way; looking up beats multiplying.
var fourDigits = func() (table [10000]uint32) {
	for k := range uint32(100) {
		table[k] = k/10<<16 | k%10<<24
	}
	for k := 100; k < len(table); k++ {
		table[k] = table[k/100]>>16 | table[k%100]
	}
	return table
}()

func appendDecimal(buf []byte, units int64, decimals int) []byte {
	if units < 0 {
		buf = append(buf, '-')
	}
	scale := powersOfTen[decimals]
	buf = strconv.AppendUint(buf, magnitude(units)/scale, 10)
	if decimals > 0 {
		// A leading 1 keeps the fraction's zeros, and then makes way for the point.
		point := len(buf)
		buf = strconv.AppendUint(buf, scale+magnitude(units)%scale, 10)
		buf[point] = '.'
	}
	return append(buf, ' ')
}

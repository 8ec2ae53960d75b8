package reader

import (
	"encoding/binary"
	"math/bits"
)

const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
	zeros = '0' * ones
)

// endsToken reports whether a byte is a space or a line ending.
func endsToken(c byte) bool { return c <= ' ' && uint64(1<<' '|1<<'\n'|1<<'\r')>>(c&63)&1 == 1 }

// nonDigits takes eight bytes from which '0' has been taken by exclusive or. The lowest
// set bit of the result is in the first of them that was not a digit.
func nonDigits(word uint64) uint64 { return (word | (word + (0x80-10)*ones)) & highs }

// eightDigits gives the number whose digits are the bytes of word, first digit lowest.
func eightDigits(word uint64) uint64 {
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32
}

var powersOfTen = [8]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}

// scanInteger reads a well-formed int64 that a space or a line ending follows, a word at
// a time. It gives where the token ends, or 0 if it is anything else. The text must go on
// for tidy.Padding bytes after a byte that is no digit.
func scanInteger(text []byte, at int) (value int64, end int) {
	window := (*[32]byte)(text[at:])
	var sign uint64
	if window[0] == '-' {
		sign = 1
	}
	word := binary.LittleEndian.Uint64(window[sign:]) ^ zeros
	var size uint
	var magnitude uint64
	if stop := nonDigits(word); stop != 0 {
		size = uint(bits.TrailingZeros64(stop)) / 8
		magnitude = eightDigits(word << ((64 - 8*size) & 63))
	} else {
		magnitude, size = eightDigits(word), 8
		more := binary.LittleEndian.Uint64(window[sign+8:]) ^ zeros
		if stop = nonDigits(more); stop == 0 {
			magnitude, size = magnitude*1e8+eightDigits(more), 16
			more = binary.LittleEndian.Uint64(window[sign+16:]) ^ zeros
			if stop = nonDigits(more); stop<<32 == 0 {
				return 0, 0
			}
		}
		tail := uint(bits.TrailingZeros64(stop)) / 8 & 7
		magnitude = magnitude*powersOfTen[tail] + eightDigits(more<<8<<(56-8*tail))
		size += tail
	}
	length := size + uint(sign)
	if size == 0 || byte(word) == 0 && length > 1 || int64(magnitude) < 0 || !endsToken(window[length&31]) {
		return 0, 0
	}
	return int64((magnitude ^ -sign) + sign), at + int(length)
}

// scanWord gives where a run of printable ASCII ends if a space or a line ending follows
// it, and otherwise 0.
func scanWord(text []byte, at int) int {
	for start := at; ; at += 8 {
		word := binary.LittleEndian.Uint64(text[at:])
		if stop := (word | (word - '!'*ones)) & highs; stop != 0 {
			if at += bits.TrailingZeros64(stop) / 8; at == start || !endsToken(text[at]) {
				return 0
			}
			return at
		}
	}
}

package tree

import "encoding/binary"

// bitsAtOnce fits in a word beside the bits already in its first byte.
const bitsAtOnce = 56

// bitWriter appends numbers to bytes, most significant bit first.
type bitWriter struct {
	data  []byte
	spare int // the unused bits of the last byte
}

// write appends the low bits of a number, up to 64 of them.
func (w *bitWriter) write(number uint64, bits int) {
	for bits > 0 {
		if w.spare == 0 {
			w.data, w.spare = append(w.data, 0), 8
		}
		step := min(bits, w.spare)
		bits, w.spare = bits-step, w.spare-step
		w.data[len(w.data)-1] |= byte(number>>bits&(1<<step-1)) << w.spare
	}
}

func (w *bitWriter) writeFlag(set bool) {
	var bit uint64
	if set {
		bit = 1
	}
	w.write(bit, 1)
}

// bitReader reads what a bitWriter wrote. Past the end it reads zeros, so that
// a caller need check overran only once for a whole record.
type bitReader struct {
	data []byte
	at   int64 // in bits
}

func (r *bitReader) overran() bool { return r.at > 8*int64(len(r.data)) }

// read returns the next bits, up to 64 of them.
func (r *bitReader) read(bits int) uint64 {
	if bits > bitsAtOnce {
		high := r.read(bits - bitsAtOnce)
		return high<<bitsAtOnce | r.read(bitsAtOnce)
	}
	rest := r.data[min(r.at/8, int64(len(r.data))):]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	word := binary.BigEndian.Uint64(rest) << (r.at % 8)
	r.at += int64(bits)
	return word >> (64 - bits)
}

package tree

import (
	"cmp"
	"errors"
	"math/bits"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
)

const (
	flagBits  = 2
	scoreBits = 8
)

// record is one node as the file holds it.
type record struct {
	key                 encoding.Key
	redToMove, finished bool
	score               position.Score
	children            []Edge
}

// layout is what the header of a file says about its records.
type layout struct {
	codec  *encoding.Codec
	depth  int
	scored bool
}

// lengthBits returns the size of the length that comes before each key.
func (l layout) lengthBits() int {
	if l.codec.Encoding().FixedLength() {
		return 0
	}
	return bits.Len(uint(l.codec.MaxBits()))
}

// mostBits returns the size of the longest record in a ply.
func (l layout) mostBits(discs int) int {
	key := l.lengthBits() + l.codec.MaxBits()
	most := key + flagBits + scoreBits
	if discs < l.depth {
		most += l.codec.Size().Width() * (1 + key)
	}
	return most
}

func (l layout) write(w *bitWriter, r *record, discs int) {
	l.writeKey(w, r.key)
	w.writeFlag(r.redToMove)
	w.writeFlag(r.finished)
	if l.scored {
		w.write(uint64(r.score), scoreBits)
	}
	if r.finished || discs == l.depth {
		return
	}
	width, columns := l.codec.Size().Width(), uint64(0)
	for _, child := range r.children {
		columns |= 1 << (width - 1 - child.Column)
	}
	w.write(columns, width)
	for _, child := range r.children {
		l.writeKey(w, child.Key)
	}
}

// read fills r, whose children it reuses.
func (l layout) read(from *bitReader, r *record, discs int) (err error) {
	if r.key, err = l.readKey(from); err != nil {
		return err
	}
	r.redToMove, r.finished, r.children = from.read(1) == 1, from.read(1) == 1, r.children[:0]
	if l.scored {
		r.score = position.Score(int8(from.read(scoreBits)))
	}
	if !r.finished && discs < l.depth {
		width := l.codec.Size().Width()
		columns := from.read(width)
		for column := range width {
			if columns>>(width-1-column)&1 == 0 {
				continue
			}
			key, err := l.readKey(from)
			if err != nil {
				return err
			}
			r.children = append(r.children, Edge{column, key})
		}
	}
	if from.overran() {
		return errors.New("its nodes run past their end")
	}
	return nil
}

func (l layout) writeKey(w *bitWriter, key encoding.Key) {
	hi, lo := key.Number()
	w.write(uint64(key.Len()), l.lengthBits())
	w.write(hi, max(key.Len()-64, 0))
	w.write(lo, min(key.Len(), 64))
}

func (l layout) readKey(from *bitReader) (encoding.Key, error) {
	length := l.codec.MaxBits()
	if l.lengthBits() > 0 {
		length = int(from.read(l.lengthBits()))
		if length > l.codec.MaxBits() {
			return encoding.Key{}, errors.New("a key is too long")
		}
	}
	hi := from.read(max(length-64, 0))
	return encoding.NewKey(hi, from.read(min(length, 64)), length)
}

// compareKeys gives the order of the records in a ply: by length, then by number.
func compareKeys(a, b encoding.Key) int {
	aHi, aLo := a.Number()
	bHi, bLo := b.Number()
	switch {
	case a.Len() != b.Len():
		return cmp.Compare(a.Len(), b.Len())
	case aHi != bHi:
		return cmp.Compare(aHi, bHi)
	default:
		return cmp.Compare(aLo, bLo)
	}
}

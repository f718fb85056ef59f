package encoding

import (
	"math/bits"
	"slices"

	"github.com/c4solve/c4solve/encoding/dense"
)

// alphabet is the column codes that may occur, in order of lead and then of
// code. A lead is the yellow discs less the red ones. Here it is kept as a
// class: the lead above the lowest possible, so that classes index tables and
// the class of several columns is the sum of theirs.
type alphabet struct {
	index   *dense.Index[uint32]
	classOf []uint8 // by code
	starts  []int   // the first slot of each class, and then the end
}

// newAlphabet takes the codes up to a height that allow accepts.
func newAlphabet(height int, allow func(columnCode) bool) alphabet {
	a := alphabet{classOf: make([]uint8, 2<<height), starts: []int{0}}
	byClass := make([][]int, 2*height+1)
	for code := columnCode(1); code < 2<<height; code++ {
		if allow(code) {
			class := height + bits.OnesCount64(code.yellow()) - bits.OnesCount64(code.red())
			a.classOf[code], byClass[class] = uint8(class), append(byClass[class], int(code))
		}
	}
	for class, codes := range byClass {
		a.starts = append(a.starts, a.starts[class]+len(codes))
	}
	a.index, _ = dense.New[uint32](len(a.classOf), slices.Concat(byClass...)) // they are distinct and in the span
	return a
}

func (a *alphabet) classes() int { return len(a.starts) - 1 }

// start returns the number of codes in the classes below one, which may be out
// of range.
func (a *alphabet) start(class int) int { return a.starts[min(max(class, 0), a.classes())] }

// half is the columns on one side of the centre, read from the outside in.
type half struct {
	class int
	index uint64 // among the halves of that class; a half never passes 64 bits
}

// halves numbers the halves of each class. They are ordered by the slot of the
// innermost column, and then in the same way by the columns outside it.
type halves struct {
	alphabet
	// steps[column][class x stepsPerClass + the column's class] adds a column to
	// the columns outside it, which have that class.
	steps  [][]step
	counts []uint64 // of whole halves, by class
}

// stepsPerClass exceeds the classes of the tallest column.
const stepsPerClass = 33

// step adds base + slot x ways to an index. The base may have wrapped below zero.
type step struct{ base, ways uint64 }

func newHalves(a alphabet, columns int) halves {
	h := halves{alphabet: a, counts: []uint64{1}}
	for range columns {
		steps := make([]step, len(h.counts)*stepsPerClass)
		counts := make([]uint64, len(h.counts)+a.classes()-1)
		for own := range a.classes() {
			first, end := uint64(a.start(own)), uint64(a.start(own+1))
			for outer, ways := range h.counts {
				steps[outer*stepsPerClass+own] = step{counts[outer+own] - first*ways, ways}
				counts[outer+own] += (end - first) * ways
			}
		}
		h.steps, h.counts = append(h.steps, steps), counts
	}
	return h
}

// number returns the half whose outermost code is in the low bits of a word.
// Rotating the word left by turn brings the next code there.
func (h *halves) number(codes uint64, turn int) (n half) {
	for _, steps := range h.steps {
		code := int(codes) & (len(h.classOf) - 1)
		own := int(h.classOf[code])
		s := steps[n.class*stepsPerClass+own]
		n = half{n.class + own, n.index + s.base + uint64(h.index.Slot(code))*s.ways}
		codes = bits.RotateLeft64(codes, turn)
	}
	return n
}

// retract splits the innermost column off a half, undoing its step.
func (h *halves) retract(whole half, steps []step) (half, columnCode) {
	for own := max(0, whole.class-len(steps)/stepsPerClass+1); ; own++ {
		s := steps[(whole.class-own)*stepsPerClass+own]
		if whole.index < s.base+uint64(h.start(own+1))*s.ways {
			offset := whole.index - s.base
			return half{whole.class - own, offset % s.ways}, columnCode(h.index.Member(int(offset / s.ways)))
		}
	}
}

package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// allocator assigns the registers of one step. Unlike avo's it can spill, which
// the 128-bit and AVX2 kernels need: it evicts the value that is wanted latest.
type allocator struct {
	*assembler
	uses    map[*word][]int // the times at which a word is still to be read
	holders map[reg.Register]*word
	spills  map[*word]int // stack slots
}

// newAllocator plans for the words to be computed in order and the roots then taken.
func newAllocator(a *assembler, order, roots []*word) *allocator {
	uses := map[*word][]int{}
	for time, w := range order {
		for i, arg := range w.operands() {
			if !isFixedCount(w, i) {
				uses[arg] = append(uses[arg], time)
			}
		}
	}
	for i, root := range roots {
		uses[root] = append(uses[root], len(order)+i)
	}
	return &allocator{assembler: a, uses: uses, holders: map[reg.Register]*word{}, spills: map[*word]int{}}
}

// isFixedCount reports whether the i-th argument of w is a shift count that needs no register.
func isFixedCount(w *word, i int) bool {
	isCount := w.op >= opShl && w.op <= opShrPair && i == len(w.operands())-1
	return isCount && (w.args[i].op == opConstant || w.m.memoryCounts && w.args[i].field.of == geometry)
}

func (a *allocator) compute(w *word) {
	var args []operand.Op
	for i, arg := range w.operands() {
		switch {
		case !isFixedCount(w, i):
			args = append(args, a.fetch(arg, args))
		case arg.op == opConstant:
			args = append(args, operand.U8(arg.imm))
		default:
			args = append(args, a.address(arg.field))
		}
	}
	for i, arg := range w.operands() {
		if !isFixedCount(w, i) {
			a.release(arg)
		}
	}

	var to reg.Register
	switch {
	case !a.set.overwrites(w):
		to = a.vacate(w, nil)
	case len(a.uses[w.args[0]]) == 0:
		to = args[0].(reg.Register)
	default:
		to = a.vacate(w, args)
		a.set.move(a.Context, args[0], to)
	}
	a.set.compute(a.Context, w, args, to)
	a.holders[to] = w
}

// take returns the register of a root, which is valid until the next call.
func (a *allocator) take(root *word) reg.Register {
	register := a.fetch(root, nil)
	a.release(root)
	return register
}

// fetch brings w into a register, leaving those in keep as they are.
func (a *allocator) fetch(w *word, keep []operand.Op) reg.Register {
	for register, holder := range a.holders {
		if holder == w {
			return register
		}
	}
	register := a.vacate(w, keep)
	if w.isLeaf() {
		a.loadLeaf(w, register)
	} else {
		a.set.move(a.Context, a.slot(a.spills[w]), register)
	}
	a.holders[register] = w
	return register
}

// release notes one read of w, and frees its register after the last.
func (a *allocator) release(w *word) {
	a.uses[w] = a.uses[w][1:]
	if len(a.uses[w]) > 0 {
		return
	}
	for register, holder := range a.holders {
		if holder == w {
			delete(a.holders, register)
		}
	}
}

// vacate returns a free register of the kind that w needs, and none in keep.
func (a *allocator) vacate(w *word, keep []operand.Op) reg.Register {
	var victim reg.Register
	for _, register := range a.set.registers(w.isCondition()) {
		holder := a.holders[register]
		switch {
		case slices.Contains(keep, operand.Op(register)):
		case holder == nil:
			return register
		case victim == nil || a.uses[holder][0] > a.uses[a.holders[victim]][0]:
			victim = register
		}
	}
	evicted := a.holders[victim]
	if _, spilled := a.spills[evicted]; !spilled && !evicted.isLeaf() {
		a.spills[evicted] = len(a.spills)
		a.set.move(a.Context, victim, a.slot(a.spills[evicted]))
	}
	delete(a.holders, victim)
	return victim
}

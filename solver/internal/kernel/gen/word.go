package main

import (
	"slices"
	"strings"
)

// operation is what a word computes from its arguments.
type operation int

const (
	opConstant operation = iota
	opLoad
	opAnd
	opOr
	opXor
	opAndNot // first &^ second
	opAdd
	opSub
	opMul // of two numbers below 2^32
	opShl
	opShr
	opShlPair // high, low, count: the high word of the pair shifted left
	opShrPair // low, high, count: the low word of the pair shifted right
	opCount   // of set bits
	opEqual
	opGreater  // signed
	opDisjoint // first & second == 0
	opOverlap  // first & second != 0
	opChoose   // condition, if true, if false
	opTernary  // any bitwise function of three words, by its truth table

	// The parts of a bit count on a machine that has no instruction for it.
	opCountNibbles // in each byte below 16
	opSumBytes
)

// word is a 64-bit value or a condition in one lane: a node in an expression
// graph. Equal expressions are the same *word, so each is computed once.
type word struct {
	m     *machine
	op    operation
	args  [3]*word
	imm   int64 // a constant's value or a ternary's truth table
	field field // where a load reads
}

// machine builds expressions from the operations that its target has.
type machine struct {
	features
	interned map[word]*word
}

// features tell targets apart.
type features struct {
	vector     bool // lanes run together, so none can branch on its own
	pairShifts bool // opShlPair and opShrPair exist
	// memoryCounts is set if a shift should read a count from the geometry, to spare a register.
	memoryCounts bool
	bitTests     bool // opCount, opDisjoint and opOverlap exist
}

func newMachine(f features) *machine { return &machine{features: f, interned: map[word]*word{}} }

func (m *machine) intern(w word) *word {
	w.m = m
	if m.interned[w] == nil {
		m.interned[w] = &w
	}
	return m.interned[w]
}

func (m *machine) constant(n int64) *word { return m.intern(word{op: opConstant, imm: n}) }
func (m *machine) load(f field) *word     { return m.intern(word{op: opLoad, field: f}) }

func (w *word) apply(op operation, others ...*word) *word {
	if simpler := w.withoutZero(op, others); simpler != nil {
		return simpler
	}
	args := [3]*word{w}
	copy(args[1:], others)
	return w.m.intern(word{op: op, args: args})
}

// withoutZero returns the result of an operation that a constant 0 makes needless, or else nil.
func (w *word) withoutZero(op operation, others []*word) *word {
	switch {
	case w.isZero() && slices.Contains([]operation{opAnd, opAndNot, opShl, opShr}, op):
		return w
	case w.isZero() && slices.Contains([]operation{opOr, opXor, opAdd}, op):
		return others[0]
	case len(others) != 1 || !others[0].isZero():
		return nil
	case op == opAnd:
		return others[0]
	case slices.Contains([]operation{opOr, opXor, opAndNot, opAdd, opSub}, op):
		return w
	default:
		return nil
	}
}

func (w *word) isZero() bool { return w.op == opConstant && w.imm == 0 }

// operands returns the arguments that are present.
func (w *word) operands() []*word {
	n := 0
	for n < len(w.args) && w.args[n] != nil {
		n++
	}
	return w.args[:n]
}

// isLeaf reports whether w can be had again at any time by reading memory.
func (w *word) isLeaf() bool { return w.op == opConstant || w.op == opLoad }

// isBitwise reports whether w is a logical operation, on words or conditions.
func (w *word) isBitwise() bool { return w.op >= opAnd && w.op <= opAndNot }

func (w *word) isCondition() bool {
	return w.op >= opEqual && w.op <= opOverlap || w.isBitwise() && w.args[0].isCondition()
}

func (w *word) and(v *word) *word     { return w.apply(opAnd, v) }
func (w *word) or(v *word) *word      { return w.apply(opOr, v) }
func (w *word) xor(v *word) *word     { return w.apply(opXor, v) }
func (w *word) andNot(v *word) *word  { return w.apply(opAndNot, v) }
func (w *word) add(v *word) *word     { return w.apply(opAdd, v) }
func (w *word) sub(v *word) *word     { return w.apply(opSub, v) }
func (w *word) shl(n *word) *word     { return w.apply(opShl, n) }
func (w *word) shr(n *word) *word     { return w.apply(opShr, n) }
func (w *word) equal(v *word) *word   { return w.apply(opEqual, v) }
func (w *word) greater(v *word) *word { return w.apply(opGreater, v) }

func (w *word) plus(n int64) *word  { return w.add(w.m.constant(n)) }
func (w *word) times(n int64) *word { return w.apply(opMul, w.m.constant(n)) }
func (w *word) half() *word         { return w.shr(w.m.constant(1)) }
func (w *word) twice() *word        { return w.add(w) }
func (w *word) isPositive() *word   { return w.greater(w.m.constant(0)) }
func (w *word) isEven() *word       { return w.disjoint(w.m.constant(1)) }

// choose returns ifTrue in the lanes where the condition w holds, else ifFalse.
func (w *word) choose(ifTrue, ifFalse *word) *word { return w.apply(opChoose, ifTrue, ifFalse) }

func (w *word) disjoint(v *word) *word {
	if w.m.bitTests {
		return w.apply(opDisjoint, v)
	}
	if w != v {
		w = w.and(v)
	}
	return w.equal(w.m.constant(0))
}

func (w *word) overlaps(v *word) *word {
	if w.m.bitTests {
		return w.apply(opOverlap, v)
	}
	// Without bit tests a condition is a word of all ones or all zeros.
	return w.disjoint(v).equal(w.m.constant(0))
}

func (w *word) count() *word {
	if w.isZero() {
		return w
	}
	if w.m.bitTests {
		return w.apply(opCount)
	}
	nibbles := w.m.constant(0x0f0f0f0f0f0f0f0f)
	low, high := w.and(nibbles), w.shr(w.m.constant(4)).and(nibbles)
	table := w.m.load(nibbleCounts)
	return table.apply(opCountNibbles, low).add(table.apply(opCountNibbles, high)).apply(opSumBytes, w.m.constant(0))
}

// shlPair shifts w left by 1 to 63 bits, and fills it from the word below.
func (w *word) shlPair(below, n *word) *word {
	if w.m.pairShifts && !w.isZero() {
		return w.apply(opShlPair, below, n)
	}
	return w.shl(n).or(below.shr(n.from64()))
}

// shrPair shifts w right by 1 to 63 bits, and fills it from the word above.
func (w *word) shrPair(above, n *word) *word {
	if w.m.pairShifts && !above.isZero() {
		return w.apply(opShrPair, above, n)
	}
	return w.shr(n).or(above.shl(n.from64()))
}

// from64 returns 64 - w.
func (w *word) from64() *word {
	if w.op == opConstant {
		return w.m.constant(64 - w.imm)
	}
	if place, isStep := strings.CutPrefix(w.field.path, "Steps."); isStep {
		return w.m.load(field{geometry, "StepsFrom64." + place})
	}
	return w.m.constant(64).sub(w)
}

// inOrder returns roots and all that they need, each after its arguments.
func inOrder(roots ...*word) []*word {
	var order []*word
	seen := map[*word]bool{}
	var visit func(*word)
	visit = func(w *word) {
		if seen[w] {
			return
		}
		seen[w] = true
		for _, arg := range w.operands() {
			visit(arg)
		}
		order = append(order, w)
	}
	for _, root := range roots {
		visit(root)
	}
	return order
}

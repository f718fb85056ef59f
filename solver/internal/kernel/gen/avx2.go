package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 runs four lanes. A condition is a word of all ones or all zeros.
type avx2 struct{}

func (avx2) name() string                  { return "AVX2" }
func (avx2) lanes() int                    { return 4 }
func (avx2) features() features            { return features{vector: true, memoryCounts: true} }
func (avx2) registers(bool) []reg.Register { return vectorRegisters(reg.S256, 16) }
func (avx2) lookahead() int                { return 4 }
func (avx2) overwrites(*word) bool         { return false }

// simplify folds the negations that tests for "any bit" bring into their users,
// and masks where a choice has zero on one side.
func (avx2) simplify(roots []*word) []*word {
	simpler := map[*word]*word{}
	for _, w := range inOrder(roots...) {
		rebuilt := *w
		for i, arg := range w.operands() {
			rebuilt.args[i] = simpler[arg]
		}
		simpler[w] = withoutNegations(w.m.intern(rebuilt))
	}
	results := make([]*word, len(roots))
	for i, root := range roots {
		results[i] = simpler[root]
	}
	return results
}

func withoutNegations(w *word) *word {
	zero := w.m.constant(0)
	isNegation := func(v *word) bool { return v.op == opEqual && v.args[0].isCondition() && v.args[1] == zero }
	a, b, c := w.args[0], w.args[1], w.args[2]
	switch {
	case w.op == opChoose && isNegation(a):
		return withoutNegations(a.args[0].choose(c, b))
	case w.op == opChoose && c == zero:
		return b.and(a)
	case w.op == opChoose && b == zero:
		return c.andNot(a)
	case w.op == opAnd && isNegation(a):
		return b.andNot(a.args[0])
	case w.op == opAnd && isNegation(b):
		return a.andNot(b.args[0])
	default:
		return w
	}
}

func (avx2) compute(c *build.Context, w *word, args []operand.Op, to reg.Register) {
	// Go's assembler takes the sources in reverse, then the destination.
	switch {
	case w.op == opChoose:
		c.VBLENDVPD(args[0], args[1], args[2], to)
	case w.op == opAndNot:
		c.VPANDN(args[0], args[1], to)
	case w.op <= opXor:
		map[operation]func(a, b, to operand.Op){opAnd: c.VPAND, opOr: c.VPOR, opXor: c.VPXOR}[w.op](args[1], args[0], to)
	case isFixedCount(w, 1):
		map[operation]func(...operand.Op){opShl: c.VPSLLQ, opShr: c.VPSRLQ}[w.op](args[1], args[0], to)
	default:
		map[operation]func(...operand.Op){
			opAdd: c.VPADDQ, opSub: c.VPSUBQ, opMul: c.VPMULUDQ, opShl: c.VPSLLVQ, opShr: c.VPSRLVQ,
			opEqual: c.VPCMPEQQ, opGreater: c.VPCMPGTQ, opCountNibbles: c.VPSHUFB,
			opSumBytes: func(operands ...operand.Op) { c.VPSADBW(operands[0], operands[1], operands[2]) },
		}[w.op](args[1], args[0], to)
	}
}

func (avx2) move(c *build.Context, from, to operand.Op) { c.VMOVDQU(from, to) }

func (avx2) bitmask(c *build.Context, condition reg.Register, to reg.GP) {
	c.VMOVMSKPD(condition, to.As32())
}

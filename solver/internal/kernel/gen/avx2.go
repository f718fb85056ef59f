package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 runs four lanes. A condition is a word of all ones or all zeros.
type avx2 struct{}

func (avx2) name() string                   { return "AVX2" }
func (avx2) lanes() int                     { return 4 }
func (avx2) features() features             { return features{vector: true} }
func (avx2) registers(bool) []reg.Register  { return vectorRegisters(reg.S256, 16) }
func (avx2) simplify(roots []*word) []*word { return roots }
func (avx2) overwrites(*word) bool          { return false }

func (avx2) compute(c *build.Context, w *word, args []operand.Op, to reg.Register) {
	// Go's assembler takes the sources in reverse, then the destination.
	switch {
	case w.op == opChoose:
		c.VBLENDVPD(args[0], args[1], args[2], to)
	case w.op == opAndNot:
		c.VPANDN(args[0], args[1], to)
	case w.op <= opXor:
		map[operation]func(a, b, to operand.Op){opAnd: c.VPAND, opOr: c.VPOR, opXor: c.VPXOR}[w.op](args[1], args[0], to)
	case isImmediate(w, 1):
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

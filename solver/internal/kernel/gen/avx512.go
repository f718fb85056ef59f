package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 runs eight lanes, with conditions in mask registers. It needs the F,
// DQ, VBMI2 and VPOPCNTDQ extensions.
type avx512 struct{}

func (avx512) name() string       { return "AVX512" }
func (avx512) lanes() int         { return 8 }
func (avx512) lookahead() int     { return 32 }
func (avx512) features() features { return features{vector: true, pairShifts: true, bitTests: true} }

func (avx512) registers(condition bool) []reg.Register {
	if condition {
		return []reg.Register{reg.K1, reg.K2, reg.K3, reg.K4, reg.K5, reg.K6, reg.K7}
	}
	return vectorRegisters(reg.S512, 32)
}

func vectorRegisters(size reg.Spec, count int) (registers []reg.Register) {
	for i := range count {
		registers = append(registers, reg.Vector.Lookup(reg.Index(i), size))
	}
	return registers
}

func (avx512) simplify(roots []*word) []*word { return fuseTernaries(roots) }

func (avx512) overwrites(w *word) bool {
	return w.op == opTernary || (w.op == opShlPair || w.op == opShrPair) && !isFixedCount(w, 2)
}

func (avx512) compute(c *build.Context, w *word, args []operand.Op, to reg.Register) {
	// Go's assembler takes the sources in reverse, then the destination.
	operands := slices.Clone(args)
	slices.Reverse(operands)
	operands = append(operands, to)

	switch {
	case w.op == opTernary:
		c.VPTERNLOGQ(operand.U8(w.imm), args[2], args[1], to)
	case w.op == opChoose:
		c.VPBLENDMQ(args[1], args[2], args[0], to)
	case w.op == opAndNot && w.isCondition():
		c.KANDNB(args[0], args[1], to)
	case w.op == opAndNot:
		c.VPANDNQ(args[0], args[1], to)
	case w.isBitwise() && w.isCondition():
		map[operation]func(a, b, to operand.Op){opAnd: c.KANDB, opOr: c.KORB}[w.op](args[0], args[1], to)
	case isFixedCount(w, len(args)-1):
		map[operation]func(...operand.Op){
			opShl: c.VPSLLQ, opShr: c.VPSRLQ, opShlPair: c.VPSHLDQ, opShrPair: c.VPSHRDQ,
		}[w.op](operands...)
	case w.op == opShlPair:
		c.VPSHLDVQ(args[2], args[1], to)
	case w.op == opShrPair:
		c.VPSHRDVQ(args[2], args[1], to)
	default:
		map[operation]func(...operand.Op){
			opAnd: c.VPANDQ, opOr: c.VPORQ, opXor: c.VPXORQ,
			opAdd: c.VPADDQ, opSub: c.VPSUBQ, opMul: c.VPMULUDQ,
			opShl: c.VPSLLVQ, opShr: c.VPSRLVQ, opCount: c.VPOPCNTQ,
			opEqual: c.VPCMPEQQ, opGreater: c.VPCMPGTQ, opDisjoint: c.VPTESTNMQ, opOverlap: c.VPTESTMQ,
		}[w.op](operands...)
	}
}

func (avx512) move(c *build.Context, from, to operand.Op) {
	if operand.IsK(from) || operand.IsK(to) {
		c.KMOVB(from, to)
	} else {
		c.VMOVDQU64(from, to)
	}
}

func (avx512) bitmask(c *build.Context, condition reg.Register, to reg.GP) {
	c.KMOVB(condition, to.As32())
}

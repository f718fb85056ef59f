package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"

	"github.com/c4solve/c4solve/solver/internal/frame"
)

// instructionSet turns words into the instructions of one vector extension.
type instructionSet interface {
	name() string
	features() features
	lanes() int
	// registers returns those that can hold a word, or else a condition.
	registers(condition bool) []reg.Register
	// lookahead is how far out of order [schedule] may take work.
	lookahead() int
	// simplify returns equal roots that take fewer instructions.
	simplify(roots []*word) []*word
	// overwrites reports whether w is computed in the register of its first argument.
	overwrites(w *word) bool
	// compute emits w. A fixed shift count comes as an immediate, or in memory.
	compute(c *build.Context, w *word, args []operand.Op, to reg.Register)
	move(c *build.Context, from, to operand.Op)
	// bitmask sets one bit of to for each lane where the condition holds.
	bitmask(c *build.Context, condition reg.Register, to reg.GP)
}

// signature matches the kernel package's expandFunc. Pointers are all alike to avo.
const signature = "func(geometry, columns, parent *byte, index uint, children, lookup *byte) (wins, open uint32)"

// The general registers of a kernel. The bases of the per-lane fields move on
// with each group of lanes.
var (
	bases     = map[argument]reg.GPPhysical{geometry: reg.RAX, columns: reg.RBX, parent: reg.RDX, children: reg.RDI, lookup: reg.RSI, described: reg.RSI}
	firstLane = reg.RCX // where a variable shift takes its count
	openLanes = reg.R8
	// Sets of lanes within the current group.
	groupWins, groupOpen = reg.R9, reg.R10
	scratch              = [...]reg.GPPhysical{reg.R11, reg.R12, reg.R13}
	laneCount            = reg.R14
)

// assembler writes the kernels of one instruction set into one file.
type assembler struct {
	*build.Context
	set       instructionSet
	constants map[int64]bool
	slots     []operand.Mem // for spills, in the current function
}

func assemblySource(set instructionSet) ([]byte, error) {
	a := &assembler{Context: build.NewContext(), set: set, constants: map[int64]bool{}}
	a.ConstraintExpr("!purego")
	for _, s := range shapes {
		a.kernel(newRules(set.features(), s))
		a.describer(newRules(set.features(), s))
	}
	if set == (avx2{}) {
		a.weigher()
	}
	a.data()

	file, err := a.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	return printer.NewGoAsm(printer.Config{Name: "the program in ./gen"}).Print(file)
}

// kernel writes the vector twin of the kernel package's steps.expand.
func (a *assembler) kernel(r *rules) {
	a.Function("expand" + r.name + a.set.name())
	a.SignatureExpr(signature)
	a.slots = nil
	a.loadArguments(lookup)
	a.XORL(openLanes.As32(), openLanes.As32())

	a.Label("group")
	a.playMoves(r)
	a.judgeChildren(r)
	a.nextGroup(1)
	a.CMPQ(firstLane, laneCount)
	a.JL(operand.LabelRef("group"))
	a.TESTL(openLanes.As32(), openLanes.As32())
	a.JZ(operand.LabelRef("done"))
	a.keyChildren(r)
	a.rateMoves(r)

	a.Label("done")
	a.SHLL(reg.CL, groupWins.As32())
	a.Store(groupWins.As32(), a.Return("wins"))
	a.Store(openLanes.As32(), a.Return("open"))
	a.VZEROUPPER()
	a.RET()
}

// describer writes the vector twin of steps.describe.
func (a *assembler) describer(r *rules) {
	a.Function("describe" + r.name + a.set.name())
	a.SignatureExpr("func(geometry, columns, parent *byte, index uint, children, features *byte, open uint32)")
	a.slots = nil
	a.loadArguments(described)
	a.Load(a.Param("open"), openLanes.As32())

	a.Label("group")
	a.run("Describe each move", r.describe())
	a.nextGroup(1)
	a.ADDQ(operand.I8(8*a.set.lanes()), bases[described])
	a.SHRL(operand.U8(a.set.lanes()), openLanes.As32())
	a.JNZ(operand.LabelRef("group"))
	a.VZEROUPPER()
	a.RET()
}

func (a *assembler) playMoves(r *rules) {
	forced := scratch[0]
	a.run("Play each move", r.play(), forced)
	a.JZ(operand.LabelRef("played"))
	a.Label("reply")
	a.run("Play forced replies until no lane has one", r.reply(), forced)
	a.JNZ(operand.LabelRef("reply"))
	a.Label("played")
}

// judgeChildren ends the call if a lane of the group wins, and else notes its open lanes.
func (a *assembler) judgeChildren(r *rules) {
	needsWin, fails, sameMover := scratch[0], scratch[1], scratch[2]
	a.run("Apply the count and follow-up bounds", r.judge(), needsWin, groupOpen, groupWins)
	a.Comment("Only the lanes before the first that wins still matter")
	a.LEAL(operand.Mem{Base: groupWins, Disp: -1}, fails.As32())
	a.XORL(groupWins.As32(), fails.As32())
	a.TESTL(fails.As32(), needsWin.As32())
	a.JZ(operand.LabelRef("judged"))
	a.run("Apply the undercut and claim bounds", r.judgeDefence(), fails, sameMover)
	a.ANDL(groupOpen.As32(), fails.As32())
	a.XORL(fails.As32(), groupOpen.As32())
	a.NOTL(sameMover.As32())
	a.ANDL(sameMover.As32(), fails.As32())
	a.ORL(fails.As32(), groupWins.As32())

	a.Label("judged")
	a.TESTL(groupWins.As32(), groupWins.As32())
	a.JNZ(operand.LabelRef("done"))
	a.SHLL(reg.CL, groupOpen.As32())
	a.ORL(groupOpen.As32(), openLanes.As32())
}

// keyChildren goes back through the groups, to the first.
func (a *assembler) keyChildren(r *rules) {
	a.Label("key")
	a.nextGroup(-1)
	a.skipClosedGroup("nextKey")
	a.CMPB(a.address(field{lookup, "Keys"}), operand.U8(frame.LiveKeys))
	a.JB(operand.LabelRef("plain"))
	a.JA(operand.LabelRef("fold"))
	a.run("Key the children by their live parts", r.liveKey())
	a.JMP(operand.LabelRef("keyed"))
	a.Label("plain")
	a.run("Key the children as they stand", r.plainKey())
	a.JMP(operand.LabelRef("keyed"))
	a.Label("fold")
	a.run("Key the children, folding equivalent ones", r.foldedKey())
	a.Label("keyed")
	a.prefetch(r)
	a.Label("nextKey")
	a.TESTL(firstLane.As32(), firstLane.As32())
	a.JNZ(operand.LabelRef("key"))
}

// rateMoves goes through the groups once more, if two or more lanes are open.
func (a *assembler) rateMoves(r *rules) {
	a.LEAL(operand.Mem{Base: openLanes, Disp: -1}, scratch[0].As32())
	a.TESTL(openLanes.As32(), scratch[0].As32())
	a.JZ(operand.LabelRef("done"))

	a.Label("rate")
	a.skipClosedGroup("rated")
	a.run("Rate each move's threats", r.rate())
	a.CMPQ(a.address(field{parent, "Target"}), operand.U8(0))
	a.JLE(operand.LabelRef("rated"))
	a.run("Rate each move's attack", r.rateAttack())
	a.Label("rated")
	a.nextGroup(1)
	a.CMPQ(firstLane, laneCount)
	a.JL(operand.LabelRef("rate"))
}

// skipClosedGroup jumps to a label if no lane of the group is open.
func (a *assembler) skipClosedGroup(label string) {
	a.MOVL(openLanes.As32(), scratch[0].As32())
	a.SHRL(reg.CL, scratch[0].As32())
	a.TESTL(operand.U32(1<<a.set.lanes()-1), scratch[0].As32())
	a.JZ(operand.LabelRef(label))
}

// nextGroup moves the per-lane fields one group on, or with -1 one back.
func (a *assembler) nextGroup(direction int) {
	lanes := direction * a.set.lanes()
	a.ADDQ(operand.I8(8*lanes), bases[columns])
	a.ADDQ(operand.I8(8*lanes), bases[children])
	a.ADDQ(operand.I8(lanes), firstLane)
}

// prefetch starts to fetch each child's line of the table. The moves are rated
// during the wait.
func (a *assembler) prefetch(r *rules) {
	a.Comment("Prefetch the children's entries")
	placement := func(name string) operand.Mem { return a.address(field{lookup, "Placement." + name}) }
	words := []string{"Key.Lo", "WaiterKey.Lo", "Key.Hi", "WaiterKey.Hi"}[:2*r.words]
	line, term, table := scratch[0], scratch[1], scratch[2]
	a.MOVQ(placement("Address"), table)
	for lane := range a.set.lanes() {
		multiply := func(word string, to reg.GPPhysical) {
			a.MOVQ(a.address(field{children, word}).Offset(8*lane), to)
			a.IMULQ(placement(word), to)
		}
		multiply(words[0], line)
		for _, word := range words[1:] {
			multiply(word, term)
			a.ADDQ(term, line)
		}
		// The top half of the mixed key is enough: a near miss only wastes the hint.
		a.SHRQ(operand.U8(32), line)
		a.IMULQ(placement("Lines"), line)
		a.SHRQ(operand.U8(32-6), line)
		a.PREFETCHT0(operand.Mem{Base: table, Index: line, Scale: 1})
	}
}

func (a *assembler) loadArguments(last argument) {
	for _, name := range []argument{geometry, columns, parent, children, last} {
		a.Load(a.Param(string(name)), bases[name])
	}
	a.Load(a.Param("index"), firstLane)
	a.LEAQ(operand.Mem{Base: bases[parent], Index: firstLane, Scale: 8}, bases[parent])
	a.MOVQ(a.address(field{columns, "Count"}), laneCount)
	a.XORL(firstLane.As32(), firstLane.As32())
}

// run emits a step. It leaves the step's results as bitmasks in the given
// registers, and the zero flag set if the first holds in no lane.
func (a *assembler) run(title string, s step, results ...reg.GPPhysical) {
	a.Comment(title)
	roots := a.set.simplify(s.roots())
	order := schedule(roots, a.set.lookahead())
	registers := newAllocator(a, order, roots)
	for _, w := range order {
		registers.compute(w)
	}
	// Stores come last because they overwrite what the step loads.
	for i, root := range roots {
		if i < len(s.results) {
			a.set.bitmask(a.Context, registers.take(root), results[i])
		} else {
			a.set.move(a.Context, registers.take(root), a.address(s.stores[i-len(s.results)].to))
		}
	}
	if len(s.results) > 0 {
		a.TESTL(results[0].As32(), results[0].As32())
	}
}

func (a *assembler) address(f field) operand.Mem {
	offset, _, _ := f.locate()
	return operand.Mem{Base: bases[f.of], Disp: offset}
}

// loadLeaf fills a register with a constant or a field.
func (a *assembler) loadLeaf(w *word, to reg.Register) {
	switch {
	case w.op == opConstant:
		a.constants[w.imm] = true
		a.VPBROADCASTQ(dataAddress(constantName(w.imm)), to)
	case w.field == nibbleCounts:
		a.VBROADCASTI128(dataAddress(nibbleCounts.path), to)
	case w.field.perLane():
		a.set.move(a.Context, a.address(w.field), to)
	default:
		a.VPBROADCASTQ(a.address(w.field), to)
	}
}

// slot returns the i-th stack slot of the current function.
func (a *assembler) slot(i int) operand.Mem {
	for len(a.slots) <= i {
		a.slots = append(a.slots, a.AllocLocal(8*a.set.lanes()))
	}
	return a.slots[i]
}

func (a *assembler) data() {
	define := func(name string, values ...uint64) {
		a.StaticGlobal(name)
		a.DataAttributes(attr.RODATA | attr.NOPTR)
		for _, value := range values {
			a.AppendDatum(operand.U64(value))
		}
	}
	for _, n := range slices.Sorted(maps.Keys(a.constants)) {
		define(constantName(n), uint64(n))
	}
	if !a.set.features().bitTests {
		define(nibbleCounts.path, 0x0302020102010100, 0x0403030203020201)
	}
}

func constantName(n int64) string {
	if n < 0 {
		return fmt.Sprintf("minus%d", -n)
	}
	return fmt.Sprintf("plus%d", n)
}

func dataAddress(name string) operand.Mem {
	return operand.NewDataAddr(operand.NewStaticSymbol(name), 0)
}

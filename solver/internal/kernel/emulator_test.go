package kernel

import (
	"encoding/binary"
	"math/bits"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/c4solve/c4solve/solver/internal/frame"
)

// This file interprets the text of the AVX-512 kernel, so that the tests hold it to the
// portable kernel on machines that cannot run it. Each instruction follows Intel's manual.

// program is an assembly file: the functions by name, and the constants.
type program struct {
	functions map[string]*function
	data      map[string]uint64
}

type function struct {
	frameSize int
	code      []instruction
	labels    map[string]int
}

// instruction has its operands in Go's order, with the destination last.
type instruction struct {
	name     string
	operands []operand
}

type operand struct {
	text        string
	base, index string // registers, of a memory operand
	number      int64  // a displacement, or an immediate
	scale       uint64
}

var (
	textLine      = regexp.MustCompile(`^TEXT ·(\w+)\(SB\),.*\$(\d+)-`)
	dataLine      = regexp.MustCompile(`^DATA (\S+\(SB\))/8, \$(\w+)`)
	memoryOperand = regexp.MustCompile(`^(?:[\w<>]+\+)?(-?\d*)\((\w+)\)(?:\((\w+)\*(\d)\))?$`)
)

func readProgram(t *testing.T, path string) *program {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p := &program{map[string]*function{}, map[string]uint64{}}
	var f *function
	for line := range strings.Lines(string(source)) {
		indented, text := line[0] == '\t', strings.TrimSpace(line)
		switch header, datum := textLine.FindStringSubmatch(text), dataLine.FindStringSubmatch(text); {
		case header != nil:
			f = &function{labels: map[string]int{}}
			f.frameSize, _ = strconv.Atoi(header[2])
			p.functions[header[1]] = f
		case datum != nil:
			p.data[datum[1]], _ = strconv.ParseUint(datum[2], 0, 64)
		case strings.HasPrefix(text, "//"):
		case strings.HasSuffix(text, ":"):
			f.labels[strings.TrimSuffix(text, ":")] = len(f.code)
		case indented:
			f.code = append(f.code, parseInstruction(text))
		}
	}
	return p
}

func parseInstruction(text string) instruction {
	fields := strings.Fields(strings.ReplaceAll(text, ",", ""))
	in := instruction{name: fields[0]}
	for _, field := range fields[1:] {
		o := operand{text: field}
		if parts := memoryOperand.FindStringSubmatch(field); parts != nil {
			o.base, o.index = parts[2], parts[3]
			o.number, _ = strconv.ParseInt(parts[1], 10, 64)
			o.scale, _ = strconv.ParseUint(parts[4], 10, 64)
		} else if field[0] == '$' {
			o.number, _ = strconv.ParseInt(field[1:], 0, 64)
		}
		in.operands = append(in.operands, o)
	}
	return in
}

type zmm = [8]uint64

// machine runs one call. The top half of an address picks a region, so that an access
// outside the kernel's arguments panics.
type machine struct {
	*program
	regions [][]byte
	scalars map[string]uint64 // the general and mask registers
	vectors map[string]zmm
	// The flags are those of subtracting right from left.
	left, right uint64
}

func (m *machine) mount(region []byte) uint64 {
	m.regions = append(m.regions, region)
	return uint64(len(m.regions)-1) << 32
}

func bytesOf[T any](p *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p)) }

func (m *machine) address(o operand) uint64 {
	return m.scalars[o.base] + m.scalars[o.index]*o.scale + uint64(o.number)
}

func (m *machine) memory(o operand, size int) []byte {
	address := m.address(o)
	return m.regions[address>>32][uint32(address):][:size]
}

func (m *machine) read(o operand, size int) uint64 {
	mask := ^uint64(0) >> (64 - 8*size)
	switch {
	case o.base == "SB":
		return m.data[o.text]
	case o.base != "":
		var word [8]byte
		copy(word[:], m.memory(o, size))
		return binary.LittleEndian.Uint64(word[:])
	case o.text[0] == '$':
		return uint64(o.number) & mask
	case o.text == "CL":
		return m.scalars["CX"] & 0xff
	default:
		return m.scalars[o.text] & mask
	}
}

// write clears the rest of a register, as every instruction here does.
func (m *machine) write(o operand, size int, value uint64) {
	if o.base != "" {
		copy(m.memory(o, size), binary.LittleEndian.AppendUint64(nil, value))
	} else {
		m.scalars[o.text] = value & (^uint64(0) >> (64 - 8*size))
	}
}

func (m *machine) readVector(o operand) (v zmm) {
	if o.text[0] == 'Z' {
		return m.vectors[o.text]
	}
	for lane := range v {
		switch {
		case o.base != "":
			v[lane] = binary.LittleEndian.Uint64(m.memory(o, 64)[8*lane:])
		case o.text[0] == 'K':
			v[lane] = m.scalars[o.text] >> lane & 1
		default:
			v[lane] = uint64(o.number)
		}
	}
	return v
}

// writeVector takes the lanes of a mask register as 0 or 1.
func (m *machine) writeVector(o operand, v zmm) {
	switch o.text[0] {
	case 'Z':
		m.vectors[o.text] = v
	case 'K':
		m.scalars[o.text] = 0
		for lane, bit := range v {
			m.scalars[o.text] |= bit << lane
		}
	default:
		copy(m.memory(o, 64), bytesOf(&v))
	}
}

// laneOperations compute one lane from its operands, the destination's old value included.
var laneOperations = map[string]func(a, b, c, d uint64) uint64{
	"VMOVDQU64": func(a, _, _, _ uint64) uint64 { return a },
	"VPOPCNTQ":  func(a, _, _, _ uint64) uint64 { return uint64(bits.OnesCount64(a)) },
	"VPADDQ":    func(a, b, _, _ uint64) uint64 { return b + a },
	"VPSUBQ":    func(a, b, _, _ uint64) uint64 { return b - a },
	"VPMULUDQ":  func(a, b, _, _ uint64) uint64 { return uint64(uint32(b)) * uint64(uint32(a)) },
	"VPANDQ":    func(a, b, _, _ uint64) uint64 { return b & a },
	"VPANDNQ":   func(a, b, _, _ uint64) uint64 { return ^b & a },
	"VPORQ":     func(a, b, _, _ uint64) uint64 { return b | a },
	"VPXORQ":    func(a, b, _, _ uint64) uint64 { return b ^ a },
	"KANDB":     func(a, b, _, _ uint64) uint64 { return b & a },
	"KANDNB":    func(a, b, _, _ uint64) uint64 { return ^b & a },
	"KORB":      func(a, b, _, _ uint64) uint64 { return b | a },
	"VPSLLQ":    func(n, b, _, _ uint64) uint64 { return b << n },
	"VPSLLVQ":   func(n, b, _, _ uint64) uint64 { return b << n },
	"VPSRLQ":    func(n, b, _, _ uint64) uint64 { return b >> n },
	"VPSRLVQ":   func(n, b, _, _ uint64) uint64 { return b >> n },
	"VPSHLDQ":   shiftPairLeft,
	"VPSHLDVQ":  shiftPairLeft,
	"VPSHRDQ":   shiftPairRight,
	"VPSHRDVQ":  shiftPairRight,
	"VPCMPEQQ":  func(a, b, _, _ uint64) uint64 { return choose(b == a, 1, 0) },
	"VPCMPGTQ":  func(a, b, _, _ uint64) uint64 { return choose(int64(b) > int64(a), 1, 0) },
	"VPTESTMQ":  func(a, b, _, _ uint64) uint64 { return choose(b&a != 0, 1, 0) },
	"VPTESTNMQ": func(a, b, _, _ uint64) uint64 { return choose(b&a == 0, 1, 0) },
	"VPBLENDMQ": func(a, b, mask, _ uint64) uint64 { return choose(mask != 0, a, b) },
	"VPTERNLOGQ": func(table, low, middle, high uint64) (result uint64) {
		for row := range 8 {
			if table>>row&1 != 0 {
				result |= choose(row&4 != 0, high, ^high) & choose(row&2 != 0, middle, ^middle) & choose(row&1 != 0, low, ^low)
			}
		}
		return result
	},
}

func shiftPairLeft(n, low, high, _ uint64) uint64  { return high<<(n%64) | low>>(64-n%64) }
func shiftPairRight(n, high, low, _ uint64) uint64 { return low>>(n%64) | high<<(64-n%64) }

// scalarOperations are named without the letter for their size. All set the zero flag but IMUL,
// after which the kernel never branches.
var scalarOperations = map[string]func(a, b uint64) uint64{
	"ADD":  func(a, b uint64) uint64 { return b + a },
	"IMUL": func(a, b uint64) uint64 { return b * a },
	"AND":  func(a, b uint64) uint64 { return b & a },
	"TEST": func(a, b uint64) uint64 { return b & a },
	"OR":   func(a, b uint64) uint64 { return b | a },
	"XOR":  func(a, b uint64) uint64 { return b ^ a },
	"SHL":  func(n, b uint64) uint64 { return b << n },
	"SHR":  func(n, b uint64) uint64 { return b >> n },
}

// jumps say whether they are taken, given the flags.
var jumps = map[string]func(left, right uint64) bool{
	"JMP": func(_, _ uint64) bool { return true },
	"JZ":  func(l, r uint64) bool { return l == r },
	"JNZ": func(l, r uint64) bool { return l != r },
	"JA":  func(l, r uint64) bool { return l > r },
	"JB":  func(l, r uint64) bool { return l < r },
	"JL":  func(l, r uint64) bool { return int64(l) < int64(r) },
	"JLE": func(l, r uint64) bool { return int64(l) <= int64(r) },
}

func (m *machine) execute(in instruction) {
	o := in.operands
	stem, size := in.name[:len(in.name)-1], map[byte]int{'B': 1, 'L': 4, 'Q': 8}[in.name[len(in.name)-1]]
	switch {
	case laneOperations[in.name] != nil:
		var sources [4]zmm
		for i := range o {
			sources[i] = m.readVector(o[i])
		}
		var result zmm
		for lane := range result {
			result[lane] = laneOperations[in.name](sources[0][lane], sources[1][lane], sources[2][lane], sources[3][lane])
		}
		m.writeVector(o[len(o)-1], result)
	case in.name == "VPBROADCASTQ":
		m.writeVector(o[1], m.readVector(operand{text: "$", number: int64(m.read(o[0], 8))}))
	case scalarOperations[stem] != nil:
		m.left, m.right = scalarOperations[stem](m.read(o[0], size), m.read(o[1], size)), 0
		if stem != "TEST" {
			m.write(o[1], size, m.left)
		}
	case stem == "CMP":
		m.left, m.right = m.read(o[0], size), m.read(o[1], size)
	case stem == "MOV" || stem == "KMOV":
		m.write(o[1], size, m.read(o[0], size))
	case stem == "LEA":
		m.write(o[1], size, m.address(o[0]))
	case stem == "NOT":
		m.write(o[0], size, ^m.read(o[0], size))
	case in.name != "PREFETCHT0" && in.name != "VZEROUPPER":
		panic("no emulation of " + in.name)
	}
}

// call runs a kernel's function. After the arguments that all take come last, and then
// one more word, which it returns as the function left it.
func (p *program) call(name string, g *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint,
	children *frame.Nodes, last []byte, word uint64,
) uint64 {
	f, m := p.functions[name], &machine{program: p, scalars: map[string]uint64{}, vectors: map[string]zmm{}}
	arguments := [...]uint64{
		m.mount(bytesOf(g)), m.mount(bytesOf(columns)), m.mount(bytesOf(parent)), uint64(index),
		m.mount(bytesOf(children)), m.mount(last), word,
	}
	m.scalars["FP"], m.scalars["SP"] = m.mount(bytesOf(&arguments)), m.mount(make([]byte, f.frameSize))
	for next := 0; f.code[next].name != "RET"; {
		in := f.code[next]
		next++
		if taken := jumps[in.name]; taken == nil {
			m.execute(in)
		} else if taken(m.left, m.right) {
			next = f.labels[in.operands[0].text]
		}
	}
	return arguments[len(arguments)-1]
}

// kernel returns the AVX-512 kernel for a board, interpreted.
func (p *program) kernel(g *frame.Geometry) *Kernel {
	suffix := [shapes]string{"Narrow", "Medium", "Wide", "Huge"}[shapeOf(g)] + "AVX512"
	return &Kernel{
		geometry: g, lanes: newLaneDealer(g), weigh: weighPortably,
		expand: func(g *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32) {
			results := p.call("expand"+suffix, g, columns, parent, index, children, bytesOf(lookup), 0)
			return uint32(results), uint32(results >> 32)
		},
		describe: func(g *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, features *frame.Features, open uint32) {
			p.call("describe"+suffix, g, columns, parent, index, children, bytesOf(features), uint64(open))
		},
	}
}

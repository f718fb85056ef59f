// Package neartable is the table in which one thread keeps its latest results near the
// leaves. It is small enough to stay in cache, so it can afford keys of two bitboards:
// the plain and live ones of [frame.KeyKind].
//
// It is exact. A key's first word is mixed with the others by a bijection. The top
// bits of the result pick the key's only slot, which stores all the rest:
//
//	| rest of the mixed word | zeros | target | reaches |    | low word of WaiterKey |
//
// On a board beyond 64 bits, the next two words are the high ones of Key and WaiterKey.
package neartable

import (
	"math/bits"
	"unsafe"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

const (
	// resultBits is the room for a target and whether it is reached.
	resultBits = 8
	// targetOffset makes every target positive: no board has scores beyond 60.
	targetOffset = 1 << (resultBits - 2)

	pairBytes = 16
	// MinBytes is the least memory in which slots have room for a result on every board.
	MinBytes = 2 * pairBytes << resultBits
)

// Odd multipliers, for the four words of a key.
const mix0, mix1, mix2, mix3 = 0x9e3779b97f4a7c15, 0xd1342543de82ef95, 0xaf251af3b0f025b5, 0xf1357aea2e62a9c5

// pair is a slot, or half of one on a wide board. An empty slot matches no key, since
// a WaiterKey has a marker in its low word.
type pair struct{ first, second uint64 }

// Table maps nodes to the last target that was settled for them.
type Table struct {
	pairs       []pair
	addressBits uint
	wide        bool
}

// New returns an empty table of at most that many bytes, which must be [MinBytes] or more.
func New(g *frame.Geometry, bytes int64) *Table {
	t := &Table{addressBits: uint(bits.Len64(uint64(bytes/pairBytes))) - 1, wide: g.KeyBits() > 64}
	if t.wide {
		t.addressBits--
	}
	t.pairs = make([]pair, t.Bytes()/pairBytes)
	return t
}

// Entries returns how many nodes the table can hold.
func (t *Table) Entries() int64 { return 1 << t.addressBits }

// Bytes returns the table's size.
func (t *Table) Bytes() int64 {
	if t.wide {
		return 2 * pairBytes * t.Entries()
	}
	return pairBytes * t.Entries()
}

// Used returns how many nodes the table holds.
func (t *Table) Used() (used int64) {
	for i := 0; i < len(t.pairs); i += len(t.pairs) >> t.addressBits {
		if t.pairs[i].second != 0 {
			used++
		}
	}
	return used
}

// Placement returns where the table keeps each key.
func (t *Table) Placement() frame.Placement {
	return frame.Placement{
		Address: uintptr(unsafe.Pointer(&t.pairs[0])), Lines: uint64(t.Bytes()) / 64,
		Key: uint128.Uint128{Lo: mix0, Hi: mix2}, WaiterKey: uint128.Uint128{Lo: mix1, Hi: mix3},
	}
}

// Clear empties the table.
func (t *Table) Clear() { clear(t.pairs) }

// find returns the index of a node's slot, and the part of the slot's first word that is key.
func (t *Table) find(nodes *frame.Nodes, lane uint) (index, rest uint64) {
	mixed := nodes.Key.Lo[lane]*mix0 + nodes.WaiterKey.Lo[lane]*mix1
	if t.wide {
		mixed += nodes.Key.Hi[lane]*mix2 + nodes.WaiterKey.Hi[lane]*mix3
		return mixed >> (-t.addressBits & 63) * 2, mixed << (t.addressBits & 63)
	}
	return mixed >> (-t.addressBits & 63), mixed << (t.addressBits & 63)
}

// Put notes whether a node's mover reaches its target, in place of whatever had that slot.
func (t *Table) Put(nodes *frame.Nodes, lane uint, reaches bool) {
	lane %= frame.Lanes
	index, first := t.find(nodes, lane)
	first |= uint64(nodes.Target[lane]+targetOffset) << 1
	if reaches {
		first |= 1
	}
	t.pairs[index] = pair{first, nodes.WaiterKey.Lo[lane]}
	if t.wide {
		t.pairs[index+1] = pair{nodes.Key.Hi[lane], nodes.WaiterKey.Hi[lane]}
	}
}

// Probe looks up some siblings. It returns the first that is known to win their parent
// its target, or else those that are still open, and how many it asked for and found.
func (t *Table) Probe(nodes *frame.Nodes, asked uint32, parentTarget int64) (wins, open uint32, probes, hits uint64) {
	for open = asked; asked != 0; asked &= asked - 1 {
		lane := frame.Lowest(asked)
		probes++
		index, rest := t.find(nodes, lane)
		slot := t.pairs[index]
		result := slot.first ^ rest
		if result>>resultBits|(slot.second^nodes.WaiterKey.Lo[lane]) != 0 ||
			t.wide && t.pairs[index+1] != (pair{nodes.Key.Hi[lane], nodes.WaiterKey.Hi[lane]}) {
			continue
		}
		hits++
		target, settled, reaches := nodes.Target[lane], int64(result>>1)-targetOffset, result&1 != 0
		// Reaching a target reaches all lower ones, and failing it fails all higher ones.
		if settled != target && reaches != (settled > target) {
			continue
		}
		if reaches == (target == parentTarget) {
			return 1 << lane, 0, probes, hits
		}
		open &^= 1 << lane
	}
	return 0, open, probes, hits
}

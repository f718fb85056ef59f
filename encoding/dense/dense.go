// Package dense maps a sparse index onto a dense one.
//
// When only some values of an index can occur, one shared vector renumbers them
// 0, 1, 2 and so on. Every table over that index then shrinks to the values
// that occur, for the price of one extra load.
package dense

import (
	"fmt"
	"math"
	"unsafe"
)

// Slot is the element of an index vector. Its largest value marks a gap, so a
// uint8 vector numbers up to 255 members.
type Slot interface{ uint8 | uint16 | uint32 }

// Index numbers the members of a sparse range. It is safe for concurrent use.
type Index[S Slot] struct {
	slots   []S
	members []uint32
}

// New returns the index in which members[i] has slot i. The members must be
// distinct, from 0 to span-1, and few enough for S.
func New[S Slot](span int, members []int) (*Index[S], error) {
	gap := ^S(0)
	if span < 0 || span > math.MaxInt32 {
		return nil, fmt.Errorf("a span of %d is not from 0 to %d", span, math.MaxInt32)
	}
	if uint64(len(members)) > uint64(gap) {
		return nil, fmt.Errorf("%d members are too many for a %T vector, which numbers %d", len(members), gap, gap)
	}
	index := &Index[S]{slots: make([]S, span), members: make([]uint32, len(members))}
	for sparse := range index.slots {
		index.slots[sparse] = gap
	}
	for slot, sparse := range members {
		if sparse < 0 || sparse >= span {
			return nil, fmt.Errorf("member %d is outside the span of %d", sparse, span)
		}
		if index.slots[sparse] != gap {
			return nil, fmt.Errorf("member %d is listed twice", sparse)
		}
		index.slots[sparse], index.members[slot] = S(slot), uint32(sparse)
	}
	return index, nil
}

// Len returns the number of members, which is the length of a dense table.
func (x *Index[S]) Len() int { return len(x.members) }

// Contains reports whether sparse is a member.
func (x *Index[S]) Contains(sparse int) bool {
	return sparse >= 0 && sparse < len(x.slots) && x.slots[sparse] != ^S(0)
}

// Slot returns the dense number of a member, in one load. For any other value
// in the span it returns Len or more, which no dense table accepts.
func (x *Index[S]) Slot(sparse int) int { return int(x.slots[sparse]) }

// Member returns the sparse value that has a slot, which must be below Len.
func (x *Index[S]) Member(slot int) int { return int(x.members[slot]) }

// VectorBytes returns the size of the vector that [Index.Slot] reads.
func (x *Index[S]) VectorBytes() int { return len(x.slots) * int(unsafe.Sizeof(S(0))) }

// Package lean codes the plies of a lean book that lie past its full depth, and reads them.
// docs/formats/book.md specifies the bytes.
package lean

import (
	"context"
	"sync"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/counts"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

// cachedBlocks bounds the decoded blocks of a book to 256 KiB.
const cachedBlocks = 256

// Reader is all of a lean book that lies past its full depth.
type Reader struct {
	Plan     spec.Plan
	index    *slots.Index
	Bytes    []byte
	sections []section // one for each ply
	blocks   []byte    // the rest of Bytes
	cache    [cachedBlocks]cachedBlock
}

type cachedBlock struct {
	sync.Mutex
	first int // the slot at which the block starts; 0, the root's, until one is decoded
	codes [blockSlots]slots.Code
}

// NewReader needs data to be at least [SectionsLength] long.
func NewReader(plan spec.Plan, data []byte) *Reader {
	r := &Reader{Plan: plan, index: plan.Index(), Bytes: data}
	r.sections, r.blocks = cutSections(plan, r.index, data)
	return r
}

// Score needs p to be past the full depth.
func (r *Reader) Score(p position.Position) (position.Score, bool) {
	slot, ok := r.index.Slot(p)
	if !ok {
		return 0, false
	}
	s := &r.sections[r.index.Ply(p)-r.sections[0].ply]
	score, ok := r.index.Scale.Score(r.code(s, slot))
	if !ok || !s.band.Holds(score) {
		return 0, false
	}
	return score, true
}

// code decodes the block of a slot, unless the cache still has it.
func (r *Reader) code(s *section, slot int) slots.Code {
	block := (slot - s.first) / blockSlots
	first := s.first + block*blockSlots
	cached := &r.cache[first/blockSlots%cachedBlocks]
	cached.Lock()
	defer cached.Unlock()
	if cached.first != first {
		s.decode(block, r.blocks, cached.codes[:])
		cached.first = first
	}
	return cached.codes[slot-first]
}

// DecodeInto sets the clamped code of every slot past the full depth.
func (r *Reader) DecodeInto(ctx context.Context, codes []slots.Code) error {
	for _, s := range r.sections {
		for block := range s.blockCount() {
			if err := ctx.Err(); err != nil {
				return err
			}
			first, _ := s.slotsOf(block)
			s.decode(block, r.blocks, codes[first:])
		}
	}
	return nil
}

// Plies returns the counts that the build recorded.
func (r *Reader) Plies() (plies []counts.LeanPly) {
	for _, s := range r.sections {
		plies = append(plies, s.readCounts())
	}
	return plies
}

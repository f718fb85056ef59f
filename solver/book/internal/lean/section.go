package lean

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/counts"
	"github.com/c4solve/c4solve/solver/book/internal/rans"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

const (
	// blockSlots is how many slots are coded together. A look-up decodes them all,
	// and each block takes a byte or two beside its scores.
	blockSlots = 1024
	// groupBlocks is how many blocks share an entry of the directory.
	groupBlocks = 64

	numberLength = 8
	countsLength = 4 * numberLength
)

// section is the part of a lean book's file that describes one ply. Its length
// follows from the plan. The blocks themselves come after all the sections.
type section struct {
	index      *slots.Index
	ply        int
	first, end int // the ply's slots
	band       spec.Band

	counts    []byte
	presence  rans.Model // of whether a slot has a score: 0 or 1
	scores    rans.Model // of a clamped score, counted from the quick loss
	directory []byte     // where among the blocks each group starts
}

func newSection(plan spec.Plan, x *slots.Index, ply int) section {
	s := section{index: x, ply: ply, first: x.Start[ply], end: x.Start[ply+1], band: plan.BandAt(x.Root.Discs() + ply)}
	s.presence = rans.Model{Contexts: coveredContexts, Symbols: 2}
	if ply > x.LeafPly {
		s.presence.Contexts = followedContexts
	}
	s.scores = rans.Model{Contexts: scoreContexts, Symbols: 2*int(s.band.Quick()) + 1}
	return s
}

func (s *section) blockCount() int { return (s.end - s.first + blockSlots - 1) / blockSlots }

// slotsOf returns the first slot of a block, and the one after its last.
func (s *section) slotsOf(block int) (first, end int) {
	first = s.first + block*blockSlots
	return first, min(first+blockSlots, s.end)
}

func (s *section) directoryLength() int {
	return (s.blockCount() + groupBlocks - 1) / groupBlocks * numberLength
}

// SectionsLength returns how many bytes of the lean plies come before their blocks.
func SectionsLength(plan spec.Plan) (length int) {
	x := plan.Index()
	for ply := plan.FullDepth() + 1; ply <= x.Depth; ply++ {
		s := newSection(plan, x, ply)
		length += countsLength + s.presence.Length() + s.scores.Length() + s.directoryLength()
	}
	return length
}

// cutSections returns the sections at the start of data, which they share, and the rest of it.
func cutSections(plan spec.Plan, x *slots.Index, data []byte) (sections []section, rest []byte) {
	cut := func(length int) (piece []byte) {
		piece, data = data[:length], data[length:]
		return piece
	}
	for ply := plan.FullDepth() + 1; ply <= x.Depth; ply++ {
		s := newSection(plan, x, ply)
		s.counts, s.presence.Table, s.scores.Table = cut(countsLength), cut(s.presence.Length()), cut(s.scores.Length())
		s.directory = cut(s.directoryLength())
		sections = append(sections, s)
	}
	return sections, data
}

func (s *section) readCounts() counts.LeanPly {
	count := func(i int) int { return int(binary.LittleEndian.Uint64(s.counts[i*numberLength:])) }
	return counts.LeanPly{Ply: counts.Ply{Discs: s.index.Root.Discs() + s.ply, Won: count(0), Drawn: count(1), Lost: count(2)}, Scored: count(3)}
}

func (s *section) writeCounts(ply counts.LeanPly) {
	for i, count := range []int{ply.Won, ply.Drawn, ply.Lost, ply.Scored} {
		binary.LittleEndian.PutUint64(s.counts[i*numberLength:], uint64(count))
	}
}

// find returns the bytes of a block. It has none if none of its slots has a score,
// or if it lies outside the file, which a check of the book then reports as missing scores.
func (s *section) find(block int, blocks []byte) (coded []byte) {
	start := binary.LittleEndian.Uint64(s.directory[block/groupBlocks*numberLength:])
	rest := blocks[min(start, uint64(len(blocks))):]
	for range block%groupBlocks + 1 {
		length, prefix := binary.Uvarint(rest)
		if prefix <= 0 || length > uint64(len(rest)-prefix) {
			return nil
		}
		coded, rest = rest[prefix:][:length], rest[prefix:][length:]
	}
	return coded
}

// decode puts the clamped codes of a block at the start of codes.
func (s *section) decode(block int, blocks []byte, codes []slots.Code) {
	first, end := s.slotsOf(block)
	clear(codes[:end-first])
	coded := s.find(block, blocks)
	if len(coded) == 0 {
		return
	}
	decoder, board, recent := rans.NewDecoder(coded), cursor{index: s.index}, history(0)
	for slot := first; slot < end; slot++ {
		board.moveTo(slot)
		lines := board.sumLines()
		present := decoder.Decode(&s.presence, board.presenceContext(lines, recent))
		if present != 0 {
			symbol := decoder.Decode(&s.scores, lines.scoreContext())
			codes[slot-first] = s.index.Scale.Code(position.Score(symbol) - s.band.Quick())
		}
		recent = recent.with(present)
	}
}

// symbolsOf passes on each symbol that [section.decode] must read to get a block of
// codes, with its model and context.
func (s *section) symbolsOf(block int, codes []slots.Code, write func(m *rans.Model, context, symbol int)) {
	first, end := s.slotsOf(block)
	if slices.Max(codes[first:end]) == slots.Absent {
		return
	}
	board, recent := cursor{index: s.index}, history(0)
	for slot := first; slot < end; slot++ {
		board.moveTo(slot)
		lines, present := board.sumLines(), int(min(codes[slot], 1))
		write(&s.presence, board.presenceContext(lines, recent), present)
		if score, ok := s.index.Scale.Score(codes[slot]); ok {
			write(&s.scores, lines.scoreContext(), int(s.band.Clamp(score)+s.band.Quick()))
		}
		recent = recent.with(present)
	}
}

// encode fits the section's models to the codes, fills in its directory, and appends its blocks.
func (s *section) encode(ctx context.Context, codes []slots.Code, blocks []byte) ([]byte, error) {
	for block := range s.blockCount() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.symbolsOf(block, codes, (*rans.Model).Count)
	}
	s.presence.Fit()
	s.scores.Fit()

	var encoder rans.Encoder
	for block := range s.blockCount() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if block%groupBlocks == 0 {
			binary.LittleEndian.PutUint64(s.directory[block/groupBlocks*numberLength:], uint64(len(blocks)))
		}
		s.symbolsOf(block, codes, encoder.Encode)
		coded := encoder.Flush()
		blocks = append(binary.AppendUvarint(blocks, uint64(len(coded))), coded...)
	}
	return blocks, nil
}

// Encode returns all of a lean book's body that follows its full plies. It takes
// a code for each slot of the plan, and the counts of each lean ply.
func Encode(ctx context.Context, plan spec.Plan, codes []slots.Code, plies []counts.LeanPly) (_ []byte, err error) {
	front := make([]byte, SectionsLength(plan))
	sections, blocks := cutSections(plan, plan.Index(), front)
	for i := range sections {
		sections[i].writeCounts(plies[i])
		if blocks, err = sections[i].encode(ctx, codes, blocks); err != nil {
			return nil, err
		}
	}
	return append(front, blocks...), nil
}

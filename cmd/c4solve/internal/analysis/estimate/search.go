package estimate

import (
	"context"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/internal/yield"
)

const (
	// A win is worth won, plus the cells that it leaves empty. No evaluation is near it.
	won      = 30_000
	infinite = won + 1000

	maxWidth     = 16
	tableBits    = 17 // 1 MiB
	pollInterval = 1024
	// reduction is how much less deeply a late move is first searched. It is a whole
	// round, so that the same player is to move at the leaves.
	reduction = 2
)

// searcher is an alpha-beta search of limited depth. Its table may confuse
// positions and it skims unlikely moves, so it proves nothing.
type searcher struct {
	geometry
	ctx             context.Context
	nodes, maxNodes uint64
	stopped         bool

	// history scores each role's cells by how often a move there refuted.
	history [2][128]int32
	table   [1 << tableBits]entry
}

// entry is what a search found of one position.
type entry struct {
	check uint16
	// The value is from lower to upper.
	lower, upper int16
	depth, cell  uint8
}

// move is a cell to play, and how promising it looks.
type move struct {
	cell int
	rank int32
}

// search returns the value of a board whose mover cannot win at once, or a bound
// on it beyond alpha or beta.
func (s *searcher) search(b *board, depth int, alpha, beta int32) int32 {
	s.nodes++
	if s.nodes%pollInterval == 0 {
		yield.Now()
		s.stopped = s.nodes >= s.maxNodes || s.ctx.Err() != nil
	}
	var next board
	safe := s.safeMoves(b)
	switch choices := safe.OnesCount(); {
	case b.empties == 0, choices > 0 && b.empties <= 2:
		return 0
	case choices == 0:
		return -won - int32(b.empties-2)
	case choices == 1: // A forced move costs no depth, so leaves are quiet.
		s.play(b, safe, &next)
		return -s.search(&next, depth, -beta, -alpha)
	case depth <= 0:
		return s.evaluate(b)
	}

	hash := b.hash()
	slot, check, hint := &s.table[hash>>(64-tableBits)], uint16(hash>>24), -1
	if known := *slot; known.check == check && known.depth > 0 {
		hint = int(known.cell)
		deepEnough := int(known.depth) >= depth
		if deepEnough && int32(known.lower) >= beta {
			return int32(known.lower)
		}
		if deepEnough && int32(known.upper) <= alpha {
			return int32(known.upper)
		}
	}

	value, cell := s.searchMoves(b, safe, hint, depth, alpha, beta)
	found := entry{check: check, lower: -infinite, upper: infinite, depth: uint8(depth), cell: uint8(cell)}
	if value > alpha {
		found.lower = int16(value)
	}
	if value < beta {
		found.upper = int16(value)
	}
	*slot = found
	return value
}

// searchMoves tries the hinted cell and then the other safe ones, and returns the best.
func (s *searcher) searchMoves(b *board, safe cells, hint, depth int, alpha, beta int32) (best int32, bestCell int) {
	var storage [maxWidth]move
	var next board
	moves, history := s.rankMoves(b, safe, hint, storage[:0]), &s.history[b.empties%2]
	best = -infinite
	for i, m := range moves {
		s.play(b, uint128.Bit(m.cell), &next)
		value := s.searchChild(&next, i, depth-1, max(alpha, best), beta, next.waiter.threats != b.mover.threats)
		if value > best {
			best, bestCell = value, m.cell
		}
		if s.stopped {
			break
		}
		if best >= beta {
			for _, failed := range moves[:i] {
				history[failed.cell] -= int32(depth)
			}
			history[m.cell] += int32(depth * i)
			break
		}
	}
	return best, bestCell
}

// searchChild returns the value, for its parent, of the child that is tried after
// so many others. It expects the first to be best, and only checks that of the rest.
func (s *searcher) searchChild(child *board, tried, depth int, alpha, beta int32, threatens bool) int32 {
	if tried >= 2 && depth >= reduction && !threatens {
		if value := -s.search(child, depth-reduction, -alpha-1, -alpha); value <= alpha {
			return value
		}
	}
	if tried > 0 && beta > alpha+1 {
		if value := -s.search(child, depth, -alpha-1, -alpha); value <= alpha {
			return value
		}
	}
	return -s.search(child, depth, -beta, -alpha)
}

// rankMoves appends the safe moves, most promising first.
func (s *searcher) rankMoves(b *board, safe cells, hint int, moves []move) []move {
	history := &s.history[b.empties%2]
	for ; !safe.IsZero(); safe = safe.And(safe.Sub(uint128.From64(1))) {
		m := move{cell: first(safe)}
		m.rank = history[m.cell] + s.centrality[m.cell]
		if m.cell == hint {
			m.rank = 1 << 30
		}
		i := len(moves)
		moves = append(moves, m)
		for ; i > 0 && moves[i-1].rank < m.rank; i-- {
			moves[i] = moves[i-1]
		}
		moves[i] = m
	}
	return moves
}

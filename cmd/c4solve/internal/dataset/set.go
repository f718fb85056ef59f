package dataset

import (
	"slices"
	"sync"

	"github.com/c4solve/c4solve/position"
)

// PositionSet holds positions, and takes a mirror image for the same position.
// It is safe for concurrent use.
type PositionSet struct {
	mu   sync.Mutex
	held map[position.Board]bool
}

// Add reports whether the position is new.
func (s *PositionSet) Add(p position.Position) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held == nil {
		s.held = map[position.Board]bool{}
	}
	key := mirrorKey(p)
	isNew := !s.held[key]
	s.held[key] = true
	return isNew
}

func (s *PositionSet) has(p position.Position) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.held[mirrorKey(p)]
}

// mirrorKey returns one and the same board for a position and for its mirror image.
func mirrorKey(p position.Position) position.Board {
	words := func(b position.Board) []uint64 { return []uint64{b.Yellow.Lo, b.Yellow.Hi, b.Red.Lo, b.Red.Hi} }
	board, mirror := p.Board(), p.Mirror().Board()
	if slices.Compare(words(mirror), words(board)) < 0 {
		return mirror
	}
	return board
}

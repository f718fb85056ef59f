package checker

import (
	"errors"
	"fmt"
)

const maxSide = 16

// Claim is what a proof says: the score of a position, for the player to move.
type Claim struct {
	Width, Height int
	// Moves are the columns that lead to the position, counted from 0.
	Moves []int
	// Weak is set if Score is only 1 for a win, 0 for a draw or -1 for a loss.
	Weak  bool
	Score int
}

// Bounds returns the least and the most that the exact score can be, if the claim is true.
func (c Claim) Bounds() (lower, upper int) {
	best := winScore(c.Width*c.Height - 1)
	switch {
	case c.Weak && c.Score > 0:
		return 1, best
	case c.Weak && c.Score < 0:
		return -best, -1
	default:
		return c.Score, c.Score
	}
}

// Walks returns the two walks that prove the claim: that the player to move scores at
// least its lower bound, and that the other player allows no more than its upper bound.
func (c Claim) Walks() ([]*Walk, error) {
	if min(c.Width, c.Height) < 4 || max(c.Width, c.Height) > maxSide || c.Width*(c.Height+1) > 128 {
		return nil, fmt.Errorf("there is no %dx%d board", c.Width, c.Height)
	}
	if c.Weak && max(c.Score, -c.Score) > 1 {
		return nil, errors.New("a weak score is 1, 0 or -1")
	}
	b := newBoard(c.Width, c.Height)
	root := b.position(cells{}, cells{})
	for i, column := range c.Moves {
		if column < 0 || column >= b.width || b.hasFour(root.waiter) || !root.playable.and(b.columns[column]).any() {
			return nil, fmt.Errorf("move %d of the position is against the rules", i+1)
		}
		root = b.position(root.waiter, root.mover.or(root.playable.and(b.columns[column])))
	}
	lower, upper := c.Bounds()
	return []*Walk{newWalk(b, root, true, lower), newWalk(b, root, false, -upper)}, nil
}

func newWalk(b *board, root position, proverMoves bool, target int) *Walk {
	w := &Walk{Target: target, Remembered: map[Key]struct{}{}, board: b, root: root, proverMoves: proverMoves}
	for range root.empty.count() {
		w.choices = append(w.choices, make([]Choice, b.width))
	}
	return w
}

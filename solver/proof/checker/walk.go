package checker

import (
	"fmt"
	"slices"
)

// Walk checks that one player, the prover, scores at least a target. It tries every
// move of the opponent's, and asks for one of the prover's.
//
// [Verify] drives it with the moves of a file. It is exported so that a program that
// writes proofs can drive it with its own.
type Walk struct {
	Target int
	// Line is the columns played since the root.
	Line []int
	// Remembered holds the positions in which every move of the opponent's has been tried.
	Remembered map[Key]struct{}
	// Enter is called before the opponent's moves are tried in a position.
	Enter func(Key) error
	// Choose returns the index of the prover's move.
	Choose func([]Choice) (int, error)

	*board
	root        position
	proverMoves bool       // at the root
	choices     [][]Choice // a buffer for each length of Line
}

// Choice is a safe move of the prover's.
type Choice struct {
	Column int
	move   cells
	before *position
	after  position
}

// FalseError says where a proof fails.
type FalseError struct {
	// Line is the columns played from the root, counted from 0.
	Line   []int
	Reason string
}

func (e *FalseError) Error() string {
	return fmt.Sprintf("the proof fails after columns %v, counted from 0: %s", e.Line, e.Reason)
}

// Fail returns the error of a proof that fails where the walk now is.
func (w *Walk) Fail(reason string) error { return &FalseError{slices.Clone(w.Line), reason} }

// Run walks from the root, which alone may be a finished game.
func (w *Walk) Run() error {
	least, most := countRule(&w.root)
	if w.hasFour(w.root.waiter) {
		least = -winScore(w.root.empty.count())
		most = least
	}
	if !w.proverMoves {
		least, most = -most, -least
	}
	switch {
	case least >= w.Target:
		return nil
	case most < w.Target:
		return w.Fail(outOfReach)
	case w.proverMoves:
		return w.proverTurn(&w.root)
	case w.isLeaf(&w.root):
		return nil
	default:
		return w.opponentTurn(&w.root)
	}
}

const outOfReach = "the claimed score is out of reach"

func (w *Walk) isRemembered(p *position) bool {
	_, found := w.Remembered[w.key(p)]
	return found
}

// isLeaf reports whether a static rule holds the opponent, who is to move, to the target.
func (w *Walk) isLeaf(p *position) bool {
	_, most := countRule(p)
	return -most >= w.Target || w.paired(p, w.Target)
}

// opponentTurn checks a position where the opponent is to move, and that is no leaf.
func (w *Walk) opponentTurn(p *position) error {
	// Past this test, the opponent cannot win at once, and an unsafe move loses in time.
	if least, _ := countRule(p); -least < w.Target {
		return w.Fail(outOfReach)
	}
	if err := w.Enter(w.key(p)); err != nil {
		return err
	}
	columns, safe := w.columns, p.safeMoves()
	if w.symmetric(p) {
		columns = columns[:(w.width+1)/2]
	}
	next := &w.choices[len(w.Line)][0].after
	for column, inColumn := range columns {
		if move := safe.and(inColumn); move.any() {
			w.play(next, p, move)
			if err := w.descend(column, w.proverTurn, next); err != nil {
				return err
			}
		}
	}
	w.Remembered[w.key(p)] = struct{}{}
	return nil
}

// proverTurn checks a position where the prover is to move.
func (w *Walk) proverTurn(p *position) error {
	least, most := countRule(p)
	if least >= w.Target {
		return nil
	}
	if most < w.Target {
		return w.Fail(outOfReach)
	}
	choices, safe := w.choices[len(w.Line)][:0], p.safeMoves()
	for column, inColumn := range w.columns {
		if move := safe.and(inColumn); move.any() {
			choices = append(choices, Choice{Column: column, move: move, before: p})
			next := &choices[len(choices)-1].after
			w.play(next, p, move)
			if w.isLeaf(next) {
				return nil
			}
		}
	}
	for i := range choices {
		if w.isRemembered(&choices[i].after) {
			return nil
		}
	}
	if len(choices) == 1 {
		return w.Follow(&choices[0])
	}
	chosen, err := w.Choose(choices)
	if err != nil {
		return err
	}
	return w.Follow(&choices[chosen])
}

// Follow checks the position after a move of the prover's.
func (w *Walk) Follow(c *Choice) error { return w.descend(c.Column, w.opponentTurn, &c.after) }

// descend checks the position p that a column leads to.
func (w *Walk) descend(column int, check func(*position) error, p *position) error {
	w.Line = append(w.Line, column)
	err := check(p)
	w.Line = w.Line[:len(w.Line)-1]
	return err
}

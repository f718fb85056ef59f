package position

import (
	"errors"
	"fmt"
	"slices"

	"github.com/c4solve/c4solve/internal/uint128"
)

// moveOrderLimit is how many dead ends [Position.MoveOrder] visits before it
// gives up. A 7x6 board has only 7^7 sets of column heights, so there the
// search always finishes.
const moveOrderLimit = 1 << 20

// The reasons for which [Position.MoveOrder] finds no moves.
var (
	ErrUnreachable    = errors.New("no order of moves reaches this board")
	ErrMoveOrderLimit = fmt.Errorf("gave up the search for a move order after %d dead ends", moveOrderLimit)
)

// MoveOrder returns columns that, played in order, build the position.
func (p Position) MoveOrder() ([]int, error) {
	search := unplayer{moves: make([]int, p.Discs()), deadEnds: map[uint128.Uint128]struct{}{}}
	switch {
	case search.emptyOut(p):
		return search.moves, nil
	case len(search.deadEnds) >= moveOrderLimit:
		return nil, ErrMoveOrderLimit
	default:
		return nil, ErrUnreachable
	}
}

// unplayer takes discs off a board, last move first.
type unplayer struct {
	moves    []int
	deadEnds map[uint128.Uint128]struct{} // by occupied cells: the colours never change
}

func (u *unplayer) emptyOut(p Position) bool {
	if p.discs == 0 {
		return true
	}
	occupied := p.yellow.Or(p.red)
	if _, seen := u.deadEnds[occupied]; seen || len(u.deadEnds) >= moveOrderLimit {
		return false
	}

	last := p.ToMove().Opponent()
	columns := make([]int, 0, maxSide)
	for column := range p.size.Width() {
		if p.At(column, p.ColumnHeight(column)-1) == last {
			columns = append(columns, column)
		}
	}
	// Tallest first keeps many columns in play, and so many choices open.
	slices.SortStableFunc(columns, func(a, b int) int { return p.ColumnHeight(b) - p.ColumnHeight(a) })

	for _, column := range columns {
		before := p.toggle(last, column, p.ColumnHeight(column)-1)
		before.discs--
		before.won = p.won && hasFour(p.size, before.discsOf(last))
		if !before.won && u.emptyOut(before) {
			u.moves[before.discs] = column
			return true
		}
	}
	u.deadEnds[occupied] = struct{}{}
	return false
}

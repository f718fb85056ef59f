package explain

import (
	"slices"

	"github.com/c4solve/c4solve/position"
)

// longestForcedWin bounds the search for a win by force, in the winner's moves. A longer
// one is still found by the solver, but is not preferred to a quiet win.
const longestForcedWin = 8

// forcedWin returns the start of the shortest win, of at most so many moves, that never
// leaves the opponent more than one safe move.
func forcedWin(p position.Position, mostMoves int) (Cell, bool) {
	if wins := openThreats(p, p.ToMove()); len(wins) > 0 {
		return wins[0], true
	}
	for moves := 2; moves <= mostMoves; moves++ {
		search := forcingSearch{tried: map[position.Position]bool{}}
		for _, move := range safeMoves(p) {
			if search.wins(p, move, moves) {
				return move, true
			}
		}
	}
	return Cell{}, false
}

// forcingSearch looks for a win by force of one length.
type forcingSearch struct {
	// tried saves it from playing the same forcing moves in every order.
	tried map[position.Position]bool
}

// wins reports whether a safe move starts such a win.
func (s forcingSearch) wins(p position.Position, move Cell, mostMoves int) bool {
	p = play(p, move)
	replies := safeMoves(p)
	switch {
	case p.Finished():
		return false
	case len(replies) == 0:
		return true
	case len(replies) > 1 || mostMoves == 2 || s.tried[p]:
		return false
	}
	s.tried[p] = true
	p = play(p, replies[0])
	return slices.ContainsFunc(safeMoves(p), func(next Cell) bool { return s.wins(p, next, mostMoves-1) })
}

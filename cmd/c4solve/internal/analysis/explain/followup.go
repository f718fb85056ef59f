package explain

import "github.com/c4solve/c4solve/position"

// followUp works out what comes of it if the player who has just moved answers every
// move from now on in the same column. Each empty cell then has a known owner, so no
// search is needed.
//
// It reports whether that player can always answer and never loses. If so, four has
// cells that the player is sure to win with, unless the game is won sooner, or is nil.
func followUp(p position.Position) (four []Cell, holds bool) {
	size, leader, follower := p.Size(), p.ToMove(), p.ToMove().Opponent()
	filled := p.Board()
	for column := range size.Width() {
		for c := landing(p, column); c.Row < size.Height(); c = c.above().above() {
			answer := c.above()
			if answer.Row == size.Height() {
				return nil, false
			}
			filled = filled.With(size, column, c.Row, leader).With(size, column, answer.Row, follower)
			if isThreat(p, follower, answer) { // The game ends here, so the cells above stay empty.
				break
			}
		}
	}
	fourOf := func(player position.Player) []Cell {
		return findFour(size, func(c Cell) bool { return filled.At(size, c.Column, c.Row) == player })
	}
	if p.Finished() || fourOf(leader) != nil {
		return nil, false
	}
	return fourOf(follower), true
}

package analysis

import (
	"cmp"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

// Players are the symbols that the input had for the first and the second player.
// The zero value stands for Yellow and Red.
type Players [2]notation.Symbol

// Name returns what a sentence calls a player.
func (p Players) Name(player position.Player) string {
	if player == position.Nobody {
		return player.String()
	}
	return cmp.Or(p[player-position.Yellow].Name(), player.String())
}

// Colour returns the colour that the user sees for a player. The rules call the first
// player Yellow, so the two differ if Red began.
func (p Players) Colour(player position.Player) position.Player {
	if p[0] == 'R' || p[1] == 'Y' {
		return player.Opponent()
	}
	return player
}

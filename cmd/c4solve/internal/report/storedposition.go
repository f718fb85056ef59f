package report

import (
	"strings"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

// StoredPosition names a position that a file holds without its moves, by moves that
// reach it. On a crowded large board the search for those may give up, and then it
// returns the rows. The size is that of p, whatever the options say.
func StoredPosition(p position.Position, options notation.Options) string {
	moves, err := p.MoveOrder()
	if err != nil {
		return strings.ReplaceAll(p.String(), "\n", "/")
	}
	options.Size = p.Size()
	return options.FormatMoves(moves)
}

package render

import (
	"fmt"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

// View shows positions in the user's own terms.
type View struct {
	Style
	// Notation says how columns are numbered.
	Notation notation.Options
	// Symbols are the players' symbols in the input. Without them the players are
	// Yellow and Red, drawn as X and O: unlike colours, those say who began.
	Symbols analysis.Players
}

// Board draws p under its column numbers, a line a row. The drawing is valid input.
func (v View) Board(p position.Position) string {
	size := p.Size()
	cellWidth := len(v.Column(size.Width()-1)) + 1
	var board strings.Builder
	writeRow := func(cell func(column int) string) {
		board.WriteByte(' ')
		for column := range size.Width() {
			text := cell(column)
			board.WriteString(strings.Repeat(" ", cellWidth-Width(text)) + text)
		}
		board.WriteByte('\n')
	}
	writeRow(v.Column)
	for row := size.Height() - 1; row >= 0; row-- {
		writeRow(func(column int) string { return v.Disc(p.At(column, row)) })
	}
	return board.String()
}

// Column returns the number that the user knows a column by.
func (v View) Column(column int) string { return fmt.Sprint(v.Notation.ColumnNumber(column)) }

// Disc returns the character that [View.Board] draws for a player's disc, or
// for an empty cell.
func (v View) Disc(player position.Player) string {
	if player == position.Nobody {
		return v.Paint(Dim, ".")
	}
	disc := "XO"[player-position.Yellow : player]
	// Other symbols are coloured circles, whose width depends on the terminal.
	if isASCII(v.Symbols[0]) && isASCII(v.Symbols[1]) {
		disc = string(rune(v.Symbols[player-position.Yellow]))
	}
	return v.Paint(v.PaintOf(player), disc)
}

// Name returns what a sentence calls a player.
func (v View) Name(player position.Player) string {
	return v.Paint(v.PaintOf(player), v.Symbols.Name(player))
}

// NameAndDisc is [View.Name], with the disc in brackets unless that is evident.
func (v View) NameAndDisc(player position.Player) string {
	if isASCII(v.Symbols[0]) && isASCII(v.Symbols[1]) {
		return v.Name(player)
	}
	return fmt.Sprintf("%s (%s)", v.Name(player), v.Disc(player))
}

// PaintOf returns the paint of a player's discs.
func (v View) PaintOf(player position.Player) Paint {
	if v.Symbols.Colour(player) == position.Red {
		return Red
	}
	return Yellow
}

func isASCII(symbol notation.Symbol) bool { return symbol > ' ' && symbol <= '~' }

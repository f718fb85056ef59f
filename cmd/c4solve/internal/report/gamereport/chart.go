package gamereport

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
)

const (
	chartRows   = 4 // on each side of the axis, of two steps each
	chartMargin = len("-64 │")
	tickEvery   = 5 // moves
)

// chart draws the first player's score after each move. A game too long for the
// width goes on in a second band.
func (t Text) chart(moves []analysis.Move) string {
	c := chart{peak: 1, step: 1}
	for _, move := range moves {
		c.peak = max(c.peak, firstPlayersScore(move), -firstPlayersScore(move))
	}
	room := max(t.Width-chartMargin-len("120"), tickEvery)
	if 2*len(moves) <= room {
		c.step = 2
	}
	var text strings.Builder
	text.WriteString(t.Wrap(fmt.Sprintf("Score after each move: up when %s wins, down when %s wins, ^ a blunder",
		t.Name(position.Yellow), t.Name(position.Red))))
	for band := range slices.Chunk(moves, room) {
		text.WriteString(c.band(band))
	}
	return text.String()
}

// firstPlayersScore returns as much of a win or a loss as is proven after a move.
func firstPlayersScore(move analysis.Move) int {
	score := int(max(move.Score.Lower, min(move.Score.Upper, 0)))
	if move.Position.ToMove() == position.Red {
		return -score
	}
	return score
}

type chart struct {
	peak int // the score at the top
	step int // characters a move
}

func (c chart) band(moves []analysis.Move) string {
	var text strings.Builder
	writeRow := func(margin string, mark func(analysis.Move) string) {
		var row strings.Builder
		row.WriteString(strings.Repeat(" ", chartMargin-render.Width(margin)) + margin)
		for _, move := range moves {
			row.WriteString(mark(move))
		}
		text.WriteString(strings.TrimRight(row.String(), " ") + "\n")
	}
	rows := min(chartRows, c.peak)
	for row := rows; row >= -rows; row-- {
		margin := "│"
		if row%rows == 0 {
			margin = strconv.Itoa(row/rows*c.peak) + " ┤"
		}
		writeRow(margin, func(move analysis.Move) string { return strings.Repeat(c.block(move, row, rows), c.step) })
	}
	writeRow("", func(move analysis.Move) string {
		if move.Verdict == analysis.Blunder {
			return "^ "[:c.step]
		}
		return "  "[:c.step]
	})

	var ticks strings.Builder
	ticks.WriteString("move")
	for i, move := range moves {
		if ply := move.Position.Discs() + 1; ply == 1 || ply%tickEvery == 0 {
			ticks.WriteString(strings.Repeat(" ", chartMargin+i*c.step-ticks.Len()) + strconv.Itoa(ply))
		}
	}
	return text.String() + ticks.String() + "\n"
}

// block returns a move's character in a row, counted up from the axis.
func (c chart) block(move analysis.Move, row, rows int) string {
	score, half := firstPlayersScore(move), "▄"
	if row < 0 {
		score, row, half = -score, -row, "▀"
	}
	// Rounding up shows even the slowest win.
	switch halves := (2*rows*max(score, 0) + c.peak - 1) / c.peak; {
	case row == 0 && move.Score.Lower != move.Score.Upper:
		return "?"
	case row == 0:
		return "─"
	case halves >= 2*row:
		return "█"
	case halves == 2*row-1:
		return half
	default:
		return " "
	}
}

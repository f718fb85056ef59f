package notation_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/position/playout"
)

// bitPlane returns the cells of a grid that hold one symbol, as an array.
func bitPlane(grid, symbol string) string {
	bits := respell(grid, symbol, "1", ".", "0", "x", "0", "o", "0")
	return "[" + strings.TrimSuffix(layout(bits, "[", ", ", "],"), ",\n") + "]"
}

func openColumns(p position.Position) (columns []string) {
	for column := range p.Children {
		columns = append(columns, strconv.Itoa(column))
	}
	return columns
}

func openSpielState(p position.Position) string {
	rows := strings.TrimSuffix(layout(upsideDown(p.String()), `["`, `", "`, `"],`), ",\n")
	return fmt.Sprintf(`{"board": [%s], "current_player": "%c", "is_terminal": false, "winner": null}`, respell(rows, "\n", " "), " xo"[p.ToMove()])
}

// The layouts of testdata/forms, written for any position.
func TestPublicLayoutsWithOtherPositions(t *testing.T) {
	// withOtherBeginning swaps the players of every other position.
	withOtherBeginning := func(p position.Position, symbols ...string) (grid, mover string) {
		swap := p.Discs() / 2 % 2
		return respell(p.String()+"\n", ".", symbols[0], "x", symbols[1+swap], "o", symbols[2-swap]), symbols[1+(p.Discs()+swap)%2]
	}
	for name, write := range map[string]func(p position.Position, moves []int) string{
		"grid, then the player": func(p position.Position, _ []int) string {
			grid, mover := withOtherBeginning(p, "0", "1", "2")
			return grid + mover + "\n"
		},
		"Discord": func(p position.Position, _ []int) string {
			grid, mover := withOtherBeginning(p, "⚪", "🔴", "🔵")
			return "@someone's turn " + mover + "\n1⃣2⃣3⃣4⃣5⃣6⃣7⃣\n" + grid
		},
		"CodinGame": func(p position.Position, moves []int) string {
			open := openColumns(p)
			return fmt.Sprintf("%d\n%s\n%d\n%s\n%d\n", p.Discs(), respell(p.String(), "x", "0", "o", "1"), len(open), strings.Join(open, "\n"), moves[len(moves)-1])
		},
		"TextArena": func(p position.Position, _ []int) string {
			rows := respell(layout(strings.ToUpper(p.String()), "│ ", " │ ", " │\n├───┼───┼───┤"), ".", " ")
			return "Board:\n  0   1   2   3   4   5   6  \n┌───┬───┬───┐\n" + rows + "Open columns: " + strings.Join(openColumns(p), ", ")
		},
		"OpenSpiel's state": func(p position.Position, _ []int) string { return openSpielState(p) },
		"OpenSpiel's planes": func(p position.Position, _ []int) string {
			grid := upsideDown(p.String())
			return "[" + bitPlane(grid, "x") + ",\n\n" + bitPlane(grid, "o") + ",\n\n" + bitPlane(grid, ".") + "]"
		},
		"obs": func(p position.Position, _ []int) string {
			mover, other := " xo"[p.ToMove():][:1], " ox"[p.ToMove():][:1]
			return respell(`{"obs": [`+bitPlane(p.String(), mover)+","+bitPlane(p.String(), other)+"]}", "\n", "")
		},
		"Game Arena": func(p position.Position, moves []int) string {
			var steps []string
			for count := range len(moves) + 1 {
				before, _ := position.FromMoves(p.Size(), moves[:count]...)
				steps = append(steps, fmt.Sprintf(`[{"status": "ACTIVE", "observation": {"observationString": %q}}]`, openSpielState(before)))
			}
			return `{"steps": [` + strings.Join(steps, ", ") + "]}"
		},
		"Little Golem": func(_ position.Position, moves []int) (text string) {
			for i, column := range moves {
				text += fmt.Sprintf("%d.%d ", i+1, column+1)
			}
			return text + fmt.Sprintf("%d.resign", len(moves)+1)
		},
	} {
		t.Run(name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(9, 10))
			for range 150 {
				p, moves := playout.Quiet(rng, position.Standard(), 1+rng.IntN(36))
				text := write(p, moves)
				if rec, err := notation.Parse(text, notation.Options{}); err != nil || rec.Position != p {
					t.Fatalf("%s\nis read as\n%v\nerror: %v", text, rec.Position, err)
				}
			}
		})
	}
}

package position_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

// grid is the rules written the plain way: a stack of discs for each column.
type grid [][]position.Player

func (g grid) at(column, row int) position.Player {
	if column < 0 || column >= len(g) || row < 0 || row >= len(g[column]) {
		return position.Nobody
	}
	return g[column][row]
}

func (g grid) winner() position.Player {
	for column, stack := range g {
		for row, owner := range stack {
			for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
				length := 1
				for g.at(column+length*step[0], row+length*step[1]) == owner {
					length++
				}
				if length >= 4 {
					return owner
				}
			}
		}
	}
	return position.Nobody
}

func checkAgainstGrid(t *testing.T, p position.Position, g grid) {
	t.Helper()
	size, mirror, winner := p.Size(), p.Mirror(), g.winner()
	if p.Winner() != winner || p.Finished() != (winner != position.Nobody || p.Discs() == size.Cells()) {
		t.Fatalf("winner %v, finished %v, but the winner is %v\n%v", p.Winner(), p.Finished(), winner, p)
	}
	for column, stack := range g {
		if p.ColumnHeight(column) != len(stack) || p.CanPlay(column) != (!p.Finished() && len(stack) < size.Height()) {
			t.Fatalf("column %d has height %d, playable %v\n%v", column, p.ColumnHeight(column), p.CanPlay(column), p)
		}
		for row := range size.Height() {
			if want := g.at(column, row); p.At(column, row) != want || mirror.At(size.Width()-1-column, row) != want {
				t.Fatalf("cell %d,%d should be %v's\n%v\nmirrored\n%v", column, row, want, p, mirror)
			}
		}
	}
	if rebuilt, err := position.FromBoard(size, p.Board()); err != nil || rebuilt != p {
		t.Fatalf("FromBoard: %v\n%v", err, p)
	}
}

func TestRulesAgreeWithAPlainGridOnEverySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for size := range position.Sizes() {
		for game := range 10 {
			_, moves := playout.Random(rng, size, size.Cells())
			if game == 0 { // random games end long before the top rows
				_, moves = playout.Quiet(rng, size, size.Cells()-8)
			}
			p, g := position.New(size), make(grid, size.Width())
			for _, column := range moves {
				g[column] = append(g[column], p.ToMove())
				p, _ = p.Play(column)
				checkAgainstGrid(t, p, g)
			}
		}
	}
}

func TestIllegalMovesNameTheirCause(t *testing.T) {
	for _, c := range []struct {
		moves []int
		want  error
		text  string
	}{
		{[]int{7}, position.ErrNoSuchColumn, "move 1"},
		{[]int{3, -1}, position.ErrNoSuchColumn, "move 2"},
		{[]int{0, 0, 0, 0, 0, 0, 0}, position.ErrColumnFull, "move 7"},
		{[]int{0, 1, 0, 1, 0, 1, 0, 2}, position.ErrGameOver, "move 8"},
	} {
		if _, err := position.FromMoves(position.Standard(), c.moves...); !errors.Is(err, c.want) || !strings.HasPrefix(err.Error(), c.text) {
			t.Errorf("%v: got %v, want %s: %v", c.moves, err, c.text, c.want)
		}
	}
}

func TestFromBoardRefusesWhatNoGameReaches(t *testing.T) {
	for want, board := range map[string]position.Board{
		"both players":           {Yellow: position.Bitboard{Lo: 1}, Red: position.Bitboard{Lo: 1}},
		"column 2, row 2":        {Yellow: position.Bitboard{Lo: 0x0200}},
		"outside the 7x6 board":  {Yellow: position.Bitboard{Hi: 1}},
		"impossible disc counts": {Red: position.Bitboard{Lo: 1}},
		"two winners":            {Yellow: position.Bitboard{Lo: 0x0f}, Red: position.Bitboard{Lo: 0x0f00}},
		"after the game ended":   {Yellow: position.Bitboard{Lo: 0x0f}, Red: position.Bitboard{Lo: 0x030300}},
	} {
		if _, err := position.FromBoard(position.Standard(), board); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestParseSize(t *testing.T) {
	for _, text := range []string{"4x4", "7x6", "16x7", "8x15", "7x16"} {
		if size, err := position.ParseSize(strings.ToUpper(text)); err != nil || size.String() != text {
			t.Errorf("%s: got %v, %v", text, size, err)
		}
	}
	for _, text := range []string{"", "7", "7x", "x6", "7x6x5", "3x6", "7x3", "17x4", "4x17", "16x8", "8x16", "-7x6", "263x6"} {
		if size, err := position.ParseSize(text); err == nil {
			t.Errorf("%q was read as %v", text, size)
		}
	}
}

func TestLastMoveInvertsWinScore(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for size := range position.Sizes() {
		end, moves := playout.Random(rng, size, size.Cells())
		score, finished := end.FinalScore()
		if !finished || (score < 0) != (end.Winner() != position.Nobody) {
			t.Fatalf("final score %d, %v of\n%v", score, finished, end)
		}
		for discs := len(moves); discs >= 0; discs, score = discs-1, -score {
			p, _ := position.FromMoves(size, moves[:discs]...)
			if got := p.LastMove(score); got != len(moves) {
				t.Fatalf("%v, %d discs, score %d: ends on move %d, want %d", size, discs, score, got, len(moves))
			}
		}
	}
}

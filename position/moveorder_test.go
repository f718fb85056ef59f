package position_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

func checkMoveOrder(t *testing.T, p position.Position) {
	t.Helper()
	moves, err := p.MoveOrder()
	if err != nil {
		t.Fatalf("%v\n%v", err, p)
	}
	if replayed, err := position.FromMoves(p.Size(), moves...); err != nil || replayed != p {
		t.Fatalf("moves %v (%v) do not reach\n%v", moves, err, p)
	}
}

// longGame puts off a win for as long as it can. It plays within a few columns
// at a time if narrow, which leaves fewer orders than scattered moves do.
func longGame(rng *rand.Rand, size position.Size, narrow bool) position.Position {
	p := position.New(size)
	for !p.Finished() {
		var quiet, winning []position.Position
		for _, child := range p.Children {
			if child.Winner() == position.Nobody {
				quiet = append(quiet, child)
			} else {
				winning = append(winning, child)
			}
		}
		if quiet == nil {
			quiet = winning
		}
		if narrow {
			quiet = quiet[:min(len(quiet), 3)]
		}
		p = quiet[rng.IntN(len(quiet))]
	}
	return p
}

func TestMoveOrderFindsRealGamesOnEverySize(t *testing.T) {
	games := 12
	if testing.Short() {
		games = 2
	}
	rng := rand.New(rand.NewPCG(3, 4))
	for size := range position.Sizes() {
		for game := range games {
			checkMoveOrder(t, longGame(rng, size, game%2 == 0))
			p, _ := playout.Random(rng, size, rng.IntN(size.Cells()+1))
			checkMoveOrder(t, p)
		}
	}
}

// Of all the ways to stack discs on 4x4, the published 161,029 are positions.
func TestMoveOrderAcceptsExactlyTheReachableBoards(t *testing.T) {
	if testing.Short() {
		t.Skip("tries nearly a million boards")
	}
	size, _ := position.NewSize(4, 4)
	reachable := 0
	var stack func(board position.Board, column, row int)
	stack = func(board position.Board, column, row int) {
		if column == size.Width() {
			if p, err := position.FromBoard(size, board); err == nil {
				if _, err := p.MoveOrder(); !errors.Is(err, position.ErrUnreachable) {
					checkMoveOrder(t, p)
					reachable++
				}
			}
			return
		}
		stack(board, column+1, 0)
		if row < size.Height() {
			stack(board.With(size, column, row, position.Yellow), column, row+1)
			stack(board.With(size, column, row, position.Red), column, row+1)
		}
	}
	stack(position.Board{}, 0, 0)
	if reachable != 161_029 {
		t.Errorf("%d boards are reachable, want 161,029", reachable)
	}
}

// columnsBoard repeats stacks, written from the bottom with x for Yellow, across 16x7.
func columnsBoard(t *testing.T, stacks ...string) position.Position {
	t.Helper()
	size, _ := position.NewSize(16, 7)
	var board position.Board
	for column := range size.Width() {
		for row, disc := range stacks[column%len(stacks)] {
			player := position.Red
			if disc == 'x' {
				player = position.Yellow
			}
			board = board.With(size, column, row, player)
		}
	}
	p, err := position.FromBoard(size, board)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Yellow has no first move here, which a search from the top alone would learn
// only after trying every way to take the rest apart.
func TestMoveOrderRefusesALargeBoardThatCannotBegin(t *testing.T) {
	p := columnsBoard(t, "oxoxox", "oxoxox", "oxoxox", "")
	if _, err := p.MoveOrder(); !errors.Is(err, position.ErrUnreachable) {
		t.Errorf("error %v, want ErrUnreachable", err)
	}
}

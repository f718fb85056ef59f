package analysis

import (
	"context"
	"math/rand/v2"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

const (
	// A puzzle has few enough empty cells to be proven at once on any board.
	puzzleLeastEmpty, puzzleMostEmpty = 8, 28
	// Its win takes this many of the winner's moves: not plain, yet within a person's sight.
	puzzleShortestWin, puzzleLongestWin = 3, 7
)

// Puzzle returns the analysis of a position in which exactly one move wins. The
// size and the seed decide which. It has no partial result, so running out of
// time is an error here.
func (e Engine) Puzzle(ctx context.Context, size position.Size, seed uint64) (Answer, error) {
	rng := rand.New(rand.NewPCG(seed, 0))
	mostEmpty := min(puzzleMostEmpty, size.Cells()*3/4)
	for ctx.Err() == nil {
		var r Request
		r.Position, r.Moves = playout.Quiet(rng, size, size.Cells()-mostEmpty+rng.IntN(mostEmpty-puzzleLeastEmpty+1))
		answer, err := e.Analyze(ctx, r)
		switch {
		case err != nil:
			return Answer{}, err
		case answer.Open:
			return Answer{}, context.DeadlineExceeded
		case answer.isPuzzle():
			return answer, nil
		}
	}
	return Answer{}, ctx.Err()
}

func (a Answer) isPuzzle() bool {
	p := a.Position
	winning, only := a.OnlyMove()
	moves := (p.LastMove(a.Lower) - p.Discs() + 1) / 2
	if !only || a.Lower <= 0 || moves < puzzleShortestWin || moves > puzzleLongestWin {
		return false
	}
	// A forced move is no puzzle, so some other must not lose at once.
	for column := range p.Children {
		if column != winning && a.Columns[column].Lower > -p.Size().WinScore(p.Discs()+2) {
			return true
		}
	}
	return false
}

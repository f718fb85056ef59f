package analysis

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

// Difficulty says what kind of puzzle is wanted. The zero value mixes the first three.
type Difficulty string

// The difficulties.
const (
	EasyPuzzle    Difficulty = "easy"
	MediumPuzzle  Difficulty = "medium"
	HardPuzzle    Difficulty = "hard"
	OpeningPuzzle Difficulty = "opening"
)

// span is the whole numbers from least to most.
type span struct{ least, most int }

// winLengths has the winner's moves in each kind of puzzle.
var winLengths = map[Difficulty]span{
	"":            {3, 7},
	EasyPuzzle:    {2, 3},
	MediumPuzzle:  {4, 5},
	HardPuzzle:    {6, math.MaxInt},
	OpeningPuzzle: {4, math.MaxInt},
}

const (
	// A puzzle has few enough empty cells to be proven at once on any board.
	puzzleLeastEmpty, puzzleMostEmpty = 8, 28
	// An opening has more, and so needs a small board, or the book of the standard one.
	openingMostCells = 30
)

// PuzzleRequest asks for a puzzle. The size, the seed and the difficulty decide which.
type PuzzleRequest struct {
	Size       position.Size
	Seed       uint64
	Difficulty Difficulty
	// ZeroBased and Weak are the terms of the answer, as in [Subject].
	ZeroBased, Weak bool
}

// Validate reports a difficulty that is unknown, or that the board has no puzzles of.
// [Engine.Puzzle] does so too.
func (r PuzzleRequest) Validate() error {
	_, known := winLengths[r.Difficulty]
	switch {
	case !known:
		return fmt.Errorf("there is no difficulty %q: choose easy, medium, hard or opening", r.Difficulty)
	case r.Difficulty == OpeningPuzzle && r.Size.Cells() > openingMostCells && r.Size != position.Standard():
		return fmt.Errorf("the openings of %v take too long to solve: opening puzzles need 7x6, or a board of at most %d cells", r.Size, openingMostCells)
	}
	return nil
}

// discs picks how many discs the next candidate has.
func (r PuzzleRequest) discs(rng *rand.Rand) int {
	cells := r.Size.Cells()
	discs := span{cells - min(puzzleMostEmpty, cells*3/4), cells - puzzleLeastEmpty}
	if r.Difficulty == OpeningPuzzle {
		discs = span{cells / 10, cells / 4}
	}
	return discs.least + rng.IntN(discs.most-discs.least+1)
}

// Puzzle returns the analysis of a position in which exactly one move wins. It has no
// partial result, so running out of time is an error here.
func (e Engine) Puzzle(ctx context.Context, r PuzzleRequest) (Answer, error) {
	if err := r.Validate(); err != nil {
		return Answer{}, err
	}
	rng := rand.New(rand.NewPCG(r.Seed, 0))
	for ctx.Err() == nil {
		candidate := Request{Subject: Subject{ZeroBased: r.ZeroBased}}
		candidate.Position, candidate.Moves = playout.Quiet(rng, r.Size, r.discs(rng))
		answer, err := e.analyzeFully(ctx, candidate)
		switch {
		case err != nil:
			return Answer{}, err
		case !answer.isPuzzle(winLengths[r.Difficulty]):
		case r.Weak: // Telling a puzzle took the strong scores.
			candidate.Weak = true
			return e.analyzeFully(ctx, candidate)
		default:
			return answer, nil
		}
	}
	return Answer{}, ctx.Err()
}

// analyzeFully is [Engine.Analyze], but running out of time is an error.
func (e Engine) analyzeFully(ctx context.Context, r Request) (Answer, error) {
	answer, err := e.Analyze(ctx, r)
	if err == nil && answer.Open {
		return Answer{}, context.DeadlineExceeded
	}
	return answer, err
}

func (a Answer) isPuzzle(winLength span) bool {
	p := a.Position
	winning, only := a.OnlyMove()
	moves := p.MovesToWin(a.Lower)
	if !only || a.Lower <= 0 || moves < winLength.least || moves > winLength.most {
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

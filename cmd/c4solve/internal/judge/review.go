package judge

import (
	"context"
	"slices"

	"github.com/c4solve/c4solve/position"
)

// Review is a game with every move judged.
type Review struct {
	Moves []Move
	End   position.Position
}

// Review judges the moves of a game in order, and passes each to judged as soon
// as it is known. An error from judged ends the review.
func (j Judge) Review(ctx context.Context, size position.Size, columns []int, judged func(Move) error) (Review, error) {
	review := Review{End: position.New(size)}
	for _, column := range columns {
		move, err := j.Compare(ctx, review.End, column)
		if err == nil {
			err = judged(move)
		}
		if err != nil {
			return review, err
		}
		review.Moves = append(review.Moves, move)
		review.End, _ = review.End.Play(column) // Compare has checked it.
	}
	return review, nil
}

// TurningPoint returns the last blunder, which gave the game the outcome that it
// kept, and false if none is proven.
func (r Review) TurningPoint() (Move, bool) {
	for _, move := range slices.Backward(r.Moves) {
		if move.Verdict == Blunder {
			return move, true
		}
	}
	return Move{}, false
}

// Count returns how many of a player's moves got that verdict.
func (r Review) Count(player position.Player, verdict Verdict) (count int) {
	for _, move := range r.Moves {
		if move.Before.ToMove() == player && move.Verdict == verdict {
			count++
		}
	}
	return count
}

// Open returns how many moves the time limit left without exact scores.
func (r Review) Open() (count int) {
	for _, move := range r.Moves {
		if move.Open() {
			count++
		}
	}
	return count
}

package explain

import (
	"context"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/solver"
)

// TurningPoint explains the blunder that decided a game, and what was there instead.
type TurningPoint struct{ Played, Better Explanation }

// AtTurningPoint explains [analysis.Review.TurningPoint], or returns nil if there is none.
// The request is that of the review. Each of the two parts gets its timeout.
func AtTurningPoint(ctx context.Context, e analysis.Engine, r Request, review analysis.Review) (*TurningPoint, error) {
	move, found := review.TurningPoint()
	if !found {
		return nil, nil
	}
	r.Subject, r.known = move.Subject, move.KnownMove(move.Column, move.Score)
	r.known.Bounds = move.BestScore
	for _, column := range move.BestColumns {
		r.known.Columns[column] = solver.Column{Bounds: move.BestScore, Playable: true}
	}
	better, err := Explain(ctx, e, r)
	if err != nil {
		return nil, err
	}
	r.Column, r.known = &move.Column, &better.proven
	played, err := Explain(ctx, e, r)
	return &TurningPoint{played, better}, err
}

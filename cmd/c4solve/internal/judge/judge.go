// Package judge holds moves up against perfect play: one at a time, over a
// game, and over an agent's choices.
package judge

import (
	"context"
	"errors"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// Verdict says how a move compares with the best one.
type Verdict string

// The verdicts, as the output spells them.
const (
	Best    Verdict = "best"    // no move scores more
	Good    Verdict = "good"    // it scores less, with the same outcome
	Blunder Verdict = "blunder" // it worsens the outcome
	Unknown Verdict = "unknown" // time ran out before one of those was proven
)

// Move is a move and what is proven of it. Both scores are for the player who made it.
type Move struct {
	Before           position.Position
	Column           int
	Score, BestScore solver.Bounds
	// BestColumns are the moves that secure the most. [Judge.Score] leaves it nil.
	BestColumns []int
	Verdict     Verdict
}

// Open reports whether time ran out before both scores were known.
func (m Move) Open() bool {
	return m.Score.Lower != m.Score.Upper || m.BestScore.Lower != m.BestScore.Upper
}

// judged tightens each score by the other, and gives the verdict that they prove.
func (m Move) judged() Move {
	m.Score.Upper = min(m.Score.Upper, m.BestScore.Upper)
	m.BestScore.Lower = max(m.BestScore.Lower, m.Score.Lower)
	switch {
	case m.Score.Lower == m.BestScore.Upper:
		m.Verdict = Best
	case m.Score.Upper.Outcome() < m.BestScore.Lower.Outcome():
		m.Verdict = Blunder
	case m.Score.Upper < m.BestScore.Lower && m.Score.Lower.Outcome() == m.BestScore.Upper.Outcome():
		m.Verdict = Good
	default:
		m.Verdict = Unknown
	}
	return m
}

// Judge scores moves. It is safe for concurrent use.
type Judge struct {
	Solver *solver.Solver
	// Weak compares outcomes only, so that no move is merely [Good].
	Weak bool
	// Timeout, unless 0, limits each call. Running out of it is no error: it
	// leaves the [Move] open.
	Timeout time.Duration
}

// Score judges a move with two searches, which name no better one.
func (j Judge) Score(ctx context.Context, before position.Position, column int) (Move, error) {
	after, err := before.Play(column)
	if err != nil {
		return Move{}, err
	}
	limited, cancel := j.limit(ctx)
	defer cancel()
	query := solver.Query{Weak: j.Weak}
	reply, replyErr := j.Solver.Solve(limited, after, query)
	best, bestErr := j.Solver.Solve(limited, before, query)
	move := Move{Before: before, Column: column, Score: solver.Bounds{Lower: -reply.Upper, Upper: -reply.Lower}, BestScore: best.Bounds}
	return move.judged(), failure(ctx, replyErr, bestErr)
}

// Compare judges a move with a search of every column.
func (j Judge) Compare(ctx context.Context, before position.Position, column int) (Move, error) {
	if _, err := before.Play(column); err != nil {
		return Move{}, err
	}
	limited, cancel := j.limit(ctx)
	defer cancel()
	analysis, err := j.Solver.Analyze(limited, before, solver.Query{Weak: j.Weak})
	if err = failure(ctx, err); err != nil {
		return Move{}, err
	}
	move := Move{Before: before, Column: column, Score: analysis.Columns[column].Bounds, BestScore: analysis.Bounds, BestColumns: analysis.Best}
	return move.judged(), nil
}

// BetterLine returns perfect play from before a move, or as much as time allows.
func (j Judge) BetterLine(ctx context.Context, move Move) ([]int, error) {
	limited, cancel := j.limit(ctx)
	defer cancel()
	line, err := j.Solver.BestLine(limited, move.Before)
	return line, failure(ctx, err)
}

func (j Judge) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if j.Timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, j.Timeout)
}

// failure returns the first error that is not the judge's own time limit.
func failure(ctx context.Context, errs ...error) error {
	for _, err := range errs {
		if err != nil && (ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded)) {
			return err
		}
	}
	return nil
}

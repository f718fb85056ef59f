// Package explain says why a position is won, lost or drawn, or what comes of one move.
//
// The solver proves the scores, and which moves keep them. All else is read off the
// board: the threats, which moves are forced, and how the line ends. Nothing rests on an
// estimate. docs/explaining.md defines the terms.
package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// Request asks about a position, or about one move in it.
type Request struct {
	analysis.Request
	// Column, if not nil, is the move to explain.
	Column  *int
	Players analysis.Players

	// known, if not nil, is what a review has proven already.
	known *solver.Analysis
}

// Validate reports a move that cannot be played. [Explain] does so too.
func (r Request) Validate() error {
	if r.Column == nil {
		return nil
	}
	if _, err := r.Position.Play(*r.Column); err != nil {
		return fmt.Errorf("column %d cannot be played: %w", r.ColumnNumber(*r.Column), err)
	}
	return nil
}

// Explanation is what is proven of a position or a move, with a line that shows it.
type Explanation struct {
	analysis.Subject
	Players analysis.Players
	// Move is nil unless one was asked about. It is then the first step.
	Move *analysis.Move
	// Score is that of Move, or else of the position. It is for the player to move.
	Score solver.Bounds
	// Steps lead to the end of the game, unless time ran out. Both sides keep the score,
	// or just the outcome if no more is known.
	Steps []Step

	// proven has the outcome of every column, as far as time allowed.
	proven solver.Analysis
}

// Explain answers a request. As in package analysis, running out of time is no error.
func Explain(ctx context.Context, e analysis.Engine, r Request) (Explanation, error) {
	if err := r.Validate(); err != nil {
		return Explanation{}, err
	}
	ctx, cancel := r.Limit(ctx)
	defer cancel()

	proven, err := prove(ctx, e, r)
	if err != nil {
		return Explanation{}, err
	}
	x := Explanation{Subject: r.Subject, Players: r.Players, Score: proven.Bounds, proven: proven}
	if r.Column != nil {
		x.Move = new(r.JudgeBy(proven, *r.Column))
		x.Score, x.Steps = x.Move.Score, []Step{newStep(r.Position, landing(r.Position, *r.Column))}
	}
	outcome, known := x.Outcome()
	if !known {
		return x, nil
	}
	finder, score := lineFinder{solver: e.Solver, weak: !x.Perfect(), steps: x.Steps}, x.Score.Lower
	if finder.weak {
		score = position.Score(outcome)
	}
	if x.Move != nil {
		score = -score
	}
	if err := finder.playOut(ctx, x.start(), score); err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return Explanation{}, err
	}
	x.Steps = finder.steps
	return x, nil
}

// prove finds the scores of the position and the move, and then the outcome of each
// column. Each part gets half of the time that is left, so that the line has some too.
func prove(ctx context.Context, e analysis.Engine, r Request) (solver.Analysis, error) {
	scope := solver.Scope{Known: r.known, Columns: []int{}}
	if r.Column != nil {
		scope.Columns = []int{*r.Column}
	}
	r.Timeout = halfOfTimeLeft(ctx)
	scores, err := e.FindBounds(ctx, r.Request, scope)
	if err != nil {
		return scores, err
	}

	known := solver.Analysis{Bounds: scores.Outcomes(), Columns: slices.Clone(scores.Columns)}
	for i, column := range known.Columns {
		known.Columns[i].Bounds = column.Outcomes()
	}
	r.Timeout, r.Weak = halfOfTimeLeft(ctx), true
	outcomes, err := e.FindBounds(ctx, r.Request, solver.Scope{Known: &known})
	scores.Bounds = withinOutcomes(scores.Bounds, outcomes.Bounds)
	for i, column := range outcomes.Columns {
		scores.Columns[i].Bounds = withinOutcomes(scores.Columns[i].Bounds, column.Bounds)
	}
	return scores, err
}

// halfOfTimeLeft returns 0, which is no limit, if ctx has no deadline.
func halfOfTimeLeft(ctx context.Context) time.Duration {
	if deadline, limited := ctx.Deadline(); limited {
		return max(time.Until(deadline)/2, time.Nanosecond)
	}
	return 0
}

// withinOutcomes tightens the bounds of a score by those of its outcome.
func withinOutcomes(score, outcomes solver.Bounds) solver.Bounds {
	if outcomes.Lower >= 0 {
		score.Lower = max(score.Lower, outcomes.Lower)
	}
	if outcomes.Upper <= 0 {
		score.Upper = min(score.Upper, outcomes.Upper)
	}
	return score
}

func outcomeOf(score solver.Bounds) (_ position.Outcome, proven bool) {
	return score.Lower.Outcome(), score.Lower.Outcome() == score.Upper.Outcome()
}

// Outcome returns that of Score, and false if time ran out before it was proven.
func (x Explanation) Outcome() (position.Outcome, bool) { return outcomeOf(x.Score) }

// Perfect reports whether the winner of the line wins soonest, and the loser holds out longest.
func (x Explanation) Perfect() bool {
	score, exact := x.Score.Score()
	return exact && (score == 0 || !x.Weak)
}

// Open reports whether more time could add to the explanation.
func (x Explanation) Open() bool {
	return x.Score.Lower != x.Score.Upper || x.Move != nil && x.Move.Open() || !x.End().Finished() || len(x.unsettled()) > 0
}

// End returns the position after the last step.
func (x Explanation) End() position.Position {
	if len(x.Steps) == 0 {
		return x.Position
	}
	return x.Steps[len(x.Steps)-1].After()
}

// Line returns the columns of the steps.
func (x Explanation) Line() []int {
	columns := make([]int, len(x.Steps))
	for i, step := range x.Steps {
		columns[i] = step.Cell.Column
	}
	return columns
}

// Four returns the cells that win at the end of the line, or nil.
func (x Explanation) Four() []Cell { return winningFour(x.End()) }

// Losing returns the moves that are proven to lose.
func (x Explanation) Losing() []Cell { return x.movesWith(position.Loss) }

// start returns the position that is explained, which is that after any move asked about.
func (x Explanation) start() position.Position {
	if x.Move != nil {
		return x.Steps[0].After()
	}
	return x.Position
}

// continuation returns the steps from [Explanation.start] on.
func (x Explanation) continuation() []Step { return x.Steps[x.start().Discs()-x.Position.Discs():] }

// winner returns who is proven to win, or Nobody.
func (x Explanation) winner() position.Player {
	switch {
	case x.Score.Lower > 0:
		return x.Position.ToMove()
	case x.Score.Upper < 0:
		return x.Position.ToMove().Opponent()
	default:
		return position.Nobody
	}
}

// movesWith returns the moves that are proven to have an outcome.
func (x Explanation) movesWith(wanted position.Outcome) []Cell {
	return slices.DeleteFunc(playable(x.Position), func(c Cell) bool {
		outcome, proven := outcomeOf(x.proven.Columns[c.Column].Bounds)
		return !proven || outcome != wanted
	})
}

// unsettled returns the moves whose outcome time left open.
func (x Explanation) unsettled() []Cell {
	return slices.DeleteFunc(playable(x.Position), func(c Cell) bool {
		_, proven := outcomeOf(x.proven.Columns[c.Column].Bounds)
		return proven
	})
}

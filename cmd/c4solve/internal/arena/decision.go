package arena

import (
	"context"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/solver"
)

// otherColumnsTimeout limits the search of the other columns, which may never end although
// the verdict came at once: after a win in one early on a large board, for example.
const otherColumnsTimeout = 5 * time.Second

// Decision is a judged move, with how many of the moves in its position were good.
type Decision struct {
	analysis.Move
	// Legal counts the playable columns, and Keeping those that keep the outcome.
	// Both are 0 if time ran out.
	Legal, Keeping int
	// Fault, if not nil, is why no move was made. That counts as a blunder.
	Fault *Fault
}

// Assess judges a move, and finds the outcome of every other column too.
func Assess(ctx context.Context, e analysis.Engine, r analysis.Request, column int) (Decision, error) {
	ctx, cancel := r.Limit(ctx)
	defer cancel()
	move, err := e.Judge(ctx, r, column)
	if err != nil || !move.Verdict.Final() {
		return Decision{Move: move}, err
	}
	known := r.KnownMove(column, move.Score.Outcomes())
	known.Bounds = move.BestScore.Outcomes()
	return countGoodMoves(ctx, e, r, Decision{Move: move}, known)
}

// countGoodMoves fills in a decision's counts. known, which may be nil, has weak scores.
func countGoodMoves(ctx context.Context, e analysis.Engine, r analysis.Request, d Decision, known *solver.Analysis) (Decision, error) {
	r.Weak = true
	if r.Timeout == 0 && r.Position.Discs() < dataset.QuickDiscs(r.Position.Size()) {
		r.Timeout = otherColumnsTimeout
	}
	proven, err := e.FindBounds(ctx, r, solver.Scope{Known: known})
	legal, keeping := 0, 0
	for _, column := range proven.Columns {
		switch {
		case !column.Playable:
		case column.Lower == proven.Upper:
			legal, keeping = legal+1, keeping+1
		case column.Upper < proven.Lower:
			legal++
		default:
			return d, err
		}
	}
	d.Legal, d.Keeping = legal, keeping
	return d, err
}

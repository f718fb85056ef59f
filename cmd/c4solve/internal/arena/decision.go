package arena

import (
	"context"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"

	"github.com/c4solve/c4solve/internal/fields"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// weighingTime limits the search of the other columns where that may never end,
// though the verdict came at once: after a win in one early on a large board, say.
const weighingTime = 5 * time.Second

// Decision is a judged move, and how much there was to decide.
type Decision struct {
	analysis.Move
	// Legal counts the playable columns, and Keeping those that keep the outcome.
	// Both are 0 if time ran out.
	Legal, Keeping int
	// Fault, if not nil, is why no move was made. That counts as a blunder.
	Fault *Fault
}

// Weigh is [Engine.Judge], and finds the outcome of every other column too.
func Weigh(ctx context.Context, e analysis.Engine, r analysis.Request, column int) (Decision, error) {
	ctx, cancel := r.Limit(ctx)
	defer cancel()
	move, err := e.Judge(ctx, r, column)
	if err != nil || !move.Verdict.Final() {
		return Decision{Move: move}, err
	}
	known := r.KnownMove(column, move.Score.Outcomes())
	known.Bounds = move.BestScore.Outcomes()
	return weigh(ctx, e, r, Decision{Move: move}, known)
}

// weigh fills in the counts, from what is known on the weak scale.
func weigh(ctx context.Context, e analysis.Engine, r analysis.Request, d Decision, known *solver.Analysis) (Decision, error) {
	if r.Weak = true; r.Timeout == 0 && r.Position.Discs() < dataset.QuickDiscs(r.Position.Size()) {
		r.Timeout = weighingTime
	}
	proven, err := e.Prove(ctx, r, solver.Scope{Known: known})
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

// MistakeKind says what was wrong with a move that is not the best.
type MistakeKind string

// The kinds, as the output spells them. A move has the first that fits.
const (
	Forfeit     MistakeKind = "forfeit"      // no move was made
	MissedWin   MistakeKind = "missed_win"   // there was a win in one
	MissedBlock MistakeKind = "missed_block" // the other side had one, and still has
	DeeperLoss  MistakeKind = "deeper_loss"  // any other blunder into a loss
	WinToDraw   MistakeKind = "win_to_draw"  // a blunder that does not lose
	Slower      MistakeKind = "same_outcome" // a slower win, or a quicker loss
)

// MistakeKinds returns the kinds, in that order.
func MistakeKinds() []MistakeKind {
	return []MistakeKind{Forfeit, MissedWin, MissedBlock, DeeperLoss, WinToDraw, Slower}
}

// KindOf classifies a move whose verdict is [Good] or [Blunder].
func KindOf(m analysis.Move) MistakeKind {
	next, _ := m.Position.Play(m.Column) // It was judged, so it is legal.
	switch {
	case winsElsewhere(m.Position, m.Column):
		return MissedWin
	case winsElsewhere(next, m.Column): // A win on top of the move was made possible by it.
		return MissedBlock
	case m.Verdict == analysis.Good:
		return Slower
	case m.Score.Upper < 0:
		return DeeperLoss
	default:
		return WinToDraw
	}
}

// winsElsewhere reports whether the mover has a win in one in another column.
func winsElsewhere(p position.Position, except int) bool {
	for column, child := range p.Children {
		if column != except && child.Winner() != position.Nobody {
			return true
		}
	}
	return false
}

// LossDepth returns how many moves the other side needs to win after a
// [DeeperLoss]. It is false for other moves, and without an exact, strong score.
func LossDepth(m analysis.Move) (int, bool) {
	score, exact := m.Score.Score()
	if !exact || m.Weak || KindOf(m) != DeeperLoss {
		return 0, false
	}
	return (m.Position.LastMove(score) - m.Position.Discs()) / 2, true
}

func kindFields(m analysis.Move) fields.List {
	list := fields.List{fields.F("kind", KindOf(m))}
	if depth, known := LossDepth(m); known {
		list = append(list, fields.F("depth", depth))
	}
	return list
}

package arena

import (
	"cmp"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
)

// Mistake is a move that was not the best, and the line of the input that had it.
type Mistake struct {
	analysis.Move
	Line int
}

// MistakeRecord is a mistake as programs read it.
type MistakeRecord struct {
	Line int `json:"line"`
	analysis.VerdictFields
	Kind  MistakeKind `json:"kind"`
	Depth int         `json:"depth,omitzero"`
}

func (m Mistake) record() MistakeRecord {
	depth, _ := lossDepth(m.Move)
	return MistakeRecord{m.Line, m.Record().VerdictFields, kindOf(m.Move), depth}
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

// kindOf classifies a move whose verdict is good or a blunder.
func kindOf(m analysis.Move) MistakeKind {
	next, _ := m.Position.Play(m.Column) // It was judged, so it is legal.
	switch {
	case winsElsewhere(m.Position, m.Column):
		return MissedWin
	case winsElsewhere(next, m.Column): // A win in the same column is one that the move opened up.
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

// lossDepth returns how many moves the other side needs to win after a
// [DeeperLoss]. It is false for other moves, and without an exact, strong score.
func lossDepth(m analysis.Move) (int, bool) {
	score, exact := m.Score.Score()
	if !exact || m.Weak || kindOf(m) != DeeperLoss {
		return 0, false
	}
	return (m.Position.LastMove(score) - m.Position.Discs()) / 2, true
}

// compareSeverity orders moves by the outcome, and then the score, that they are
// proven to give away.
func compareSeverity(a, b analysis.Move) int {
	return cmp.Or(
		cmp.Compare(a.BestScore.Lower.Outcome()-a.Score.Upper.Outcome(), b.BestScore.Lower.Outcome()-b.Score.Upper.Outcome()),
		cmp.Compare(a.BestScore.Lower-a.Score.Upper, b.BestScore.Lower-b.Score.Upper),
	)
}

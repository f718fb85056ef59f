package analysis

import (
	"context"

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
	Losing  Verdict = "losing"  // it loses, and time ran out before another was proven to hold
	Unknown Verdict = "unknown" // time ran out before any of those was proven
)

// Final reports whether more time could not change the verdict.
func (v Verdict) Final() bool { return v != Losing && v != Unknown }

// Move is a move and what is proven of it. Both scores are for the player who made it.
type Move struct {
	// Subject is the position before the move.
	Subject
	Column           int
	Score, BestScore solver.Bounds
	// BestColumns are proven to secure BestScore.Lower. While that is open, they are
	// given only if they beat the move. [Engine.Judge] leaves them out.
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
	case m.Score.Upper < 0 && !outcomeIsProven(m.BestScore):
		m.Verdict = Losing
	default:
		m.Verdict = Unknown
	}
	return m
}

// LosesAtOnce reports whether the move lets the other player win with the next.
func (m Move) LosesAtOnce() bool {
	return m.Score.Upper < 0 && m.Position.LastMove(m.Score.Upper) == m.Position.Discs()+2
}

// MoveRecord is a move of a review as programs read it.
type MoveRecord struct {
	Ply int `json:"ply" doc:"The number of the move, from 1."`
	VerdictFields
}

// VerdictFields describe a judged move.
type VerdictFields struct {
	Move      int             `json:"move" doc:"The column played."`
	Score     *position.Score `json:"score" doc:"What the move scores for its player, or null if that was left open."`
	BestScore *position.Score `json:"best_score" doc:"What the best move scores, or null if that was left open."`
	Best      []int           `json:"best" doc:"Columns that are proven to secure best_score, or best_lower where that is null."`
	Verdict   Verdict         `json:"verdict" enum:"best,good,blunder,losing,unknown"`
	Lower     *position.Score `json:"lower,omitzero" doc:"When time ran out: the move scores at least this."`
	Upper     *position.Score `json:"upper,omitzero" doc:"When time ran out: the move scores at most this."`
	BestLower *position.Score `json:"best_lower,omitzero" doc:"When time ran out: the best move scores at least this."`
	BestUpper *position.Score `json:"best_upper,omitzero" doc:"When time ran out: the best move scores at most this."`
	Position  string          `json:"position" doc:"The moves before this one."`
}

// Record returns the move with its columns numbered as the user does.
func (m Move) Record() MoveRecord {
	fields := VerdictFields{
		Move: m.ColumnNumber(m.Column), Score: exactOrNil(m.Score), BestScore: exactOrNil(m.BestScore),
		Best: m.ColumnNumbers(m.BestColumns), Verdict: m.Verdict, Position: m.Name(),
	}
	if m.Open() {
		fields.Lower, fields.Upper = new(m.Score.Lower), new(m.Score.Upper)
		fields.BestLower, fields.BestUpper = new(m.BestScore.Lower), new(m.BestScore.Upper)
	}
	return MoveRecord{m.Position.Discs() + 1, fields}
}

// Judge compares one move with the best, which it does not name.
func (e Engine) Judge(ctx context.Context, r Request, column int) (Move, error) {
	if _, err := r.Position.Play(column); err != nil {
		return Move{}, err
	}
	proven, err := e.FindBounds(ctx, r, solver.Scope{Columns: []int{column}})
	proven.Best = nil
	return r.JudgeBy(proven, column), err
}

// JudgeBy judges a column by what is proven of the subject.
func (s Subject) JudgeBy(proven solver.Analysis, column int) Move {
	m := Move{Subject: s, Column: column, Score: proven.Columns[column].Bounds, BestScore: proven.Bounds}.judged()
	// Securing a loose bound only shows which column was searched longest.
	if proven.Lower == proven.Upper || m.Score.Upper < proven.Lower {
		m.BestColumns = proven.Best
	}
	return m
}

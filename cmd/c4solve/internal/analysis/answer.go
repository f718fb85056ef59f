package analysis

import (
	"fmt"
	"strconv"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// Answer is the result of a solve or an analysis.
//
// What is proven and what is guessed never share a field. The proven part is the
// solver's own, whose Best holds only columns that secure the lower bound.
type Answer struct {
	Subject
	// Analysis has no Columns after a solve. Its Best has one column at most after a
	// solve, and while the score is open.
	solver.Analysis
	// Line is a perfect game to the end, or nil if none was found. A finished game
	// has an empty one.
	Line []int
	// Open is set if time ran out before the scores or the move were known.
	Open bool
	// Guess is the column that looks best, if time ran out before one was proven to be.
	Guess *int
	// Estimates is nil unless the answer is open. A solve has only that of its guess.
	Estimates Estimates
	Elapsed   time.Duration
}

// Estimates guess, by column, the result to expect for the side to move: from
// -0.99 for a loss to 0.99 for a win. They are no scores. A column whose outcome
// is proven has none.
type Estimates map[int]float64

// Estimate returns the position's estimate, which is that of its guess, and
// false if there is none or the outcome is proven.
func (a Answer) Estimate() (float64, bool) {
	if a.Guess == nil || outcomeIsProven(a.Bounds) {
		return 0, false
	}
	result, estimated := a.Estimates[*a.Guess]
	return result, estimated
}

// AnswerRecord is an answer as programs read it.
type AnswerRecord struct {
	AnswerFields
	OpenFields
}

// AnswerFields are those that any answer may have.
type AnswerFields struct {
	Position string          `json:"position" doc:"The moves, as one token."`
	Score    *position.Score `json:"score,omitzero" doc:"For the side to move, once it is proven."`
	Outcome  string          `json:"outcome,omitzero" enum:"win,draw,loss" doc:"For the side to move, once it is proven."`
	Move     *int            `json:"move,omitzero" doc:"From a solve: a column that is proven to secure score, or lower where there is no score."`
	Scores   []*ColumnScore  `json:"scores,omitzero" csv:"score_" doc:"From an analysis: each column's score, or null if it cannot be played or was left open."`
	Best     []int           `json:"best,omitzero" doc:"From an analysis: columns that are proven to secure score, or lower where there is no score."`
	Lower    *position.Score `json:"lower,omitzero" doc:"When time ran out: the score is proven to be at least this."`
	Upper    *position.Score `json:"upper,omitzero" doc:"When time ran out: the score is proven to be at most this."`
	Line     []int           `json:"line,omitzero" doc:"The columns of a perfect game to the end."`
	// Expected points to nil, which is null, for a position that came with no answer to check.
	Expected *any    `json:"expected,omitzero" api:"-"`
	Nodes    uint64  `json:"nodes" doc:"The positions searched."`
	Seconds  float64 `json:"seconds" doc:"The time taken."`
}

// OpenFields are those that an answer gains when time runs out.
type OpenFields struct {
	Estimate    *float64          `json:"estimate,omitzero" doc:"A guess at the result, from -0.99 for a loss to 0.99 for a win. It is no score."`
	Guess       *int              `json:"guess,omitzero" doc:"The column that looks best, where none is proven to be."`
	Estimates   []*float64        `json:"estimates,omitzero" csv:"estimate_" doc:"A guess for each column, or null if it cannot be played or its outcome is proven."`
	LowerScores []*position.Score `json:"lower_scores,omitzero" csv:"lower_score_" doc:"Each column's lower bound, or null if it cannot be played."`
	UpperScores []*position.Score `json:"upper_scores,omitzero" csv:"upper_score_" doc:"Each column's upper bound, or null if it cannot be played."`
}

// ColumnScore is a column's score in a record. While it is open, JSON has null and
// a spreadsheet has the bounds.
type ColumnScore solver.Bounds

func (s ColumnScore) String() string {
	if s.Lower == s.Upper {
		return strconv.Itoa(int(s.Lower))
	}
	return fmt.Sprintf("%d..%d", s.Lower, s.Upper)
}

// MarshalJSON writes the score, or null.
func (s ColumnScore) MarshalJSON() ([]byte, error) {
	if s.Lower != s.Upper {
		return []byte("null"), nil
	}
	return []byte(s.String()), nil
}

// Record returns the answer with its columns numbered as the user does.
func (a Answer) Record() (r AnswerRecord) {
	r.Position, r.Score = a.Name(), exactOrNil(a.Bounds)
	r.Nodes, r.Seconds = a.Nodes, float64(a.Elapsed.Microseconds())/1e6
	if outcomeIsProven(a.Bounds) {
		r.Outcome = a.Lower.Outcome().String()
	}
	if a.Columns != nil {
		a.recordColumns(&r)
	} else if len(a.Best) > 0 {
		r.Move = new(a.ColumnNumber(a.Best[0]))
	}
	if a.Line != nil {
		r.Line = a.ColumnNumbers(a.Line)
	}
	if a.Open {
		r.Lower, r.Upper = new(a.Lower), new(a.Upper)
	}
	if a.Guess != nil {
		r.Guess = new(a.ColumnNumber(*a.Guess))
	}
	if result, estimated := a.Estimate(); estimated {
		r.Estimate = &result
	}
	return r
}

func (a Answer) recordColumns(r *AnswerRecord) {
	width := len(a.Columns)
	r.Best, r.Scores = a.ColumnNumbers(a.Best), make([]*ColumnScore, width)
	if a.Open {
		r.LowerScores, r.UpperScores = make([]*position.Score, width), make([]*position.Score, width)
	}
	for i, column := range a.Columns {
		if column.Playable {
			r.Scores[i] = new(ColumnScore(column.Bounds))
		}
		if column.Playable && a.Open {
			r.LowerScores[i], r.UpperScores[i] = new(column.Lower), new(column.Upper)
		}
	}
	if a.Estimates != nil {
		r.Estimates = make([]*float64, width)
		for column, result := range a.Estimates {
			r.Estimates[column] = &result
		}
	}
}

func exactOrNil(bounds solver.Bounds) *position.Score {
	if score, exact := bounds.Score(); exact {
		return &score
	}
	return nil
}

func outcomeIsProven(b solver.Bounds) bool { return b.Lower.Outcome() == b.Upper.Outcome() }

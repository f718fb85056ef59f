package analysis

import (
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// Check counts positions by how their answers compare with those that came with them.
type Check struct {
	// An undecided position has open bounds around the answer that it came with.
	Right, Wrong, Undecided, NoAnswer int64
}

// Checked returns how many positions came with an answer.
func (c Check) Checked() int64 { return c.Right + c.Wrong + c.Undecided }

// Add counts a position, and returns those of its claims that the answer refutes.
func (c *Check) Add(input notation.Record, answer Answer) (refuted []Claim) {
	claims, decided := answer.claims(input), true
	for _, claim := range claims {
		if claim.Expected < claim.Proven.Lower || claim.Expected > claim.Proven.Upper {
			refuted = append(refuted, claim)
		}
		decided = decided && claim.Proven.Lower == claim.Proven.Upper
	}
	switch {
	case len(claims) == 0:
		c.NoAnswer++
	case len(refuted) > 0:
		c.Wrong++
	case decided:
		c.Right++
	default:
		c.Undecided++
	}
	return refuted
}

// Claim is an answer that came with a position, beside what is proven of it.
type Claim struct {
	// Column is [solver.NoMove] for the position's own score.
	Column   int
	Expected position.Score
	Proven   solver.Bounds
	// OfOutcome is set if the input gave an outcome, for which the scores then stand.
	OfOutcome bool
}

// claims returns those of the input's answers that this one bears on.
func (a Answer) claims(input notation.Record) []Claim {
	var claims []Claim
	if input.Score != nil {
		claims = append(claims, Claim{Column: solver.NoMove, Expected: a.inScale(*input.Score), Proven: a.Bounds})
	}
	if input.Outcome != nil {
		claims = append(claims, Claim{Column: solver.NoMove, Expected: position.Score(*input.Outcome), Proven: a.Outcomes(), OfOutcome: true})
	}
	for i := range min(len(a.Columns), len(input.ColumnScores)) {
		claims = append(claims, Claim{Column: i, Expected: a.inScale(input.ColumnScores[i]), Proven: a.ColumnBounds(i)})
	}
	return claims
}

// ColumnBounds returns a column's bounds, or [notation.Unplayable] for both.
func (a Answer) ColumnBounds(column int) solver.Bounds {
	if !a.Columns[column].Playable {
		return solver.Bounds{Lower: notation.Unplayable, Upper: notation.Unplayable}
	}
	return a.Columns[column].Bounds
}

// inScale returns a score as the answer would give it.
func (a Answer) inScale(score position.Score) position.Score {
	if a.Weak && score != notation.Unplayable {
		return position.Score(score.Outcome())
	}
	return score
}

// Expected returns the fullest of the input's claims as the value of a field, or nil.
func (a Answer) Expected(input notation.Record) any {
	switch {
	case input.ColumnScores != nil && a.Columns != nil:
		scores := make([]any, len(input.ColumnScores))
		for i, score := range input.ColumnScores {
			if score != notation.Unplayable {
				scores[i] = a.inScale(score)
			}
		}
		return scores
	case input.Score != nil:
		return a.inScale(*input.Score)
	case input.Outcome != nil:
		return input.Outcome.String()
	}
	return nil
}

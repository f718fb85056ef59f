package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// checker compares findings with the answers that came with the positions.
type checker struct {
	weak     bool
	notation notation.Options
	// Each position counts once. An undecided one has open bounds around its answer.
	agree, differ, undecided, noAnswer int64
}

// claim is one answer in the input, beside what the search proved of it.
type claim struct {
	// about is empty for the position's own score.
	about    string
	expected position.Score
	proven   solver.Bounds
	// ofOutcome is set if the scores stand for outcomes.
	ofOutcome bool
}

func (c *checker) claims(input notation.Record, found finding) []claim {
	var claims []claim
	if input.Score != nil {
		claims = append(claims, claim{expected: c.atStrength(*input.Score), proven: found.Bounds})
	}
	if input.Outcome != nil {
		outcomes := solver.Bounds{Lower: position.Score(found.Lower.Outcome()), Upper: position.Score(found.Upper.Outcome())}
		claims = append(claims, claim{expected: position.Score(*input.Outcome), proven: outcomes, ofOutcome: true})
	}
	for i, column := range found.columns[:min(len(found.columns), len(input.ColumnScores))] {
		about := fmt.Sprintf(" for column %d", c.notation.ColumnNumber(i))
		claims = append(claims, claim{about: about, expected: c.atStrength(input.ColumnScores[i]), proven: columnBounds(column)})
	}
	return claims
}

// atStrength returns a score as the search would give it.
func (c *checker) atStrength(score position.Score) position.Score {
	if c.weak && score != notation.Unplayable {
		return position.Score(score.Outcome())
	}
	return score
}

func (c claim) String() string {
	if !c.ofOutcome {
		return fmt.Sprintf("expected %d%s, found %s", c.expected, c.about, render.Bounds(c.proven))
	}
	found := c.proven.Lower.Outcome().String()
	if c.proven.Upper != c.proven.Lower {
		found += " or " + c.proven.Upper.Outcome().String()
	}
	return fmt.Sprintf("expected a %v for the side to move, found a %s", c.expected.Outcome(), found)
}

// check counts a position, and says how it differs from its answers, if it does.
func (c *checker) check(input notation.Record, found finding) string {
	claims := c.claims(input, found)
	var differences []string
	decided := true
	for _, claim := range claims {
		if claim.expected < claim.proven.Lower || claim.expected > claim.proven.Upper {
			differences = append(differences, claim.String())
		}
		decided = decided && claim.proven.Lower == claim.proven.Upper
	}
	switch {
	case len(claims) == 0:
		c.noAnswer++
	case len(differences) > 0:
		c.differ++
	case decided:
		c.agree++
	default:
		c.undecided++
	}
	return strings.Join(differences, "; ")
}

// expected returns the fullest answer in the input that is checked, or nil.
func (c *checker) expected(input notation.Record, found finding) any {
	switch {
	case input.ColumnScores != nil && found.columns != nil:
		scores := make([]any, len(input.ColumnScores))
		for i, score := range input.ColumnScores {
			if score != notation.Unplayable {
				scores[i] = c.atStrength(score)
			}
		}
		return scores
	case input.Score != nil:
		return c.atStrength(*input.Score)
	case input.Outcome != nil:
		return input.Outcome.String()
	}
	return nil
}

// sumUp prints the totals. Err is what cut the run short, if anything did.
func (c *checker) sumUp(a *app, err error) {
	checked := c.agree + c.differ + c.undecided
	if isClosedPipe(err) {
		a.report(errors.New("the output was closed before --check was done"))
	}
	if checked == 0 {
		if err == nil {
			a.report(errors.New(`--check has nothing to check: no position came with an answer, as in "4455 18"`))
		}
		return
	}
	summary := fmt.Sprintf("checked %s: %s right, %s wrong", render.Count(checked, "position"), humanize.Comma(c.agree), humanize.Comma(c.differ))
	if c.undecided > 0 {
		summary += fmt.Sprintf(", %s undecided", humanize.Comma(c.undecided))
	}
	if c.noAnswer > 0 {
		summary += fmt.Sprintf("; %s more came with no answer", humanize.Comma(c.noAnswer))
	}
	a.notef("%s", summary)
}

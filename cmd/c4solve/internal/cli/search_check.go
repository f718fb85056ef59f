package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// checker counts how answers compare with those that came with the positions.
type checker struct {
	// Each position counts once. An undecided one has open bounds around its answer.
	agree, differ, undecided, noAnswer int64
}

// check counts a position, and says how it differs from its answers, if it does.
func (c *checker) check(input notation.Record, answer analysis.Answer) string {
	claims := answer.Claims(input)
	var differences []string
	decided := true
	for _, claim := range claims {
		if claim.Refuted() {
			differences = append(differences, difference(claim, answer.Notation()))
		}
		decided = decided && claim.Proven.Lower == claim.Proven.Upper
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

func difference(c analysis.Claim, options notation.Options) string {
	switch {
	case c.Column != solver.NoMove:
		return fmt.Sprintf("expected %d for column %d, found %s", c.Expected, options.ColumnNumber(c.Column), render.Bounds(c.Proven))
	case !c.OfOutcome:
		return fmt.Sprintf("expected %d, found %s", c.Expected, render.Bounds(c.Proven))
	}
	found := c.Proven.Lower.Outcome().String()
	if c.Proven.Upper != c.Proven.Lower {
		found += " or " + c.Proven.Upper.Outcome().String()
	}
	return fmt.Sprintf("expected a %v for the side to move, found a %s", c.Expected.Outcome(), found)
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

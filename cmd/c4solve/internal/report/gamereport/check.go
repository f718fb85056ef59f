package gamereport

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/solver"
)

// Differences says how an answer differs from the claims that it refutes.
func Differences(answer analysis.Answer, refuted []analysis.Claim) string {
	differences := make([]string, len(refuted))
	for i, claim := range refuted {
		differences[i] = difference(answer, claim)
	}
	return strings.Join(differences, "; ")
}

func difference(answer analysis.Answer, c analysis.Claim) string {
	switch {
	case c.Column != solver.NoMove:
		return fmt.Sprintf("expected %d for column %d, found %s", c.Expected, answer.ColumnNumber(c.Column), render.Bounds(c.Proven))
	case !c.OfOutcome:
		return fmt.Sprintf("expected %d, found %s", c.Expected, render.Bounds(c.Proven))
	}
	found := c.Proven.Lower.Outcome().String()
	if c.Proven.Upper != c.Proven.Lower {
		found += " or " + c.Proven.Upper.Outcome().String()
	}
	return fmt.Sprintf("expected a %v for the side to move, found a %s", c.Expected.Outcome(), found)
}

// CheckTotals sums a check up in one line.
func CheckTotals(c analysis.Check) string {
	summary := fmt.Sprintf("checked %s: %s right, %s wrong", render.Count(c.Checked(), "position"), humanize.Comma(c.Right), humanize.Comma(c.Wrong))
	if c.Undecided > 0 {
		summary += fmt.Sprintf(", %s undecided", humanize.Comma(c.Undecided))
	}
	if c.NoAnswer > 0 {
		summary += fmt.Sprintf("; %s more came with no answer", humanize.Comma(c.NoAnswer))
	}
	return summary
}

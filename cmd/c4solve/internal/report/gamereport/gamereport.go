// Package gamereport makes the forms of answers and reviews.
package gamereport

import (
	"fmt"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position/notation"
)

// Text lays results out in the terms of one view.
type Text struct {
	render.View
	// Width is how many characters fit on a line.
	Width int
	// Weak says that the scores are outcomes.
	Weak bool
}

// NewText returns what lays out results about a subject. Symbols are those of a
// [notation.Record], or zero for Yellow and Red.
func NewText(output report.Output, subject analysis.Subject, symbols [2]notation.Symbol) Text {
	view := render.View{Style: output.Style, Notation: subject.Notation(), Symbols: symbols}
	return Text{View: view, Width: output.Width, Weak: subject.Weak}
}

// Verdict words a move's verdict.
func (t Text) Verdict(move analysis.Move) string {
	switch move.Verdict {
	case analysis.Best:
		return string(analysis.Best)
	case analysis.Blunder:
		return t.Paint(render.Red, string(analysis.Blunder)+change(move))
	case analysis.Losing:
		return t.Paint(render.Yellow, string(analysis.Losing)+change(move))
	default:
		return t.Paint(render.Cyan, string(move.Verdict))
	}
}

// change names the outcomes before and after a move, if both are proven, or else
// says what can be said.
func change(move analysis.Move) string {
	before, after := move.BestScore.Lower.Outcome(), move.Score.Upper.Outcome()
	switch {
	case before == move.BestScore.Upper.Outcome() && after == move.Score.Lower.Outcome():
		return fmt.Sprintf(": %v to %v", before, after)
	case move.LosesAtOnce():
		return ": loses at once"
	default:
		return ""
	}
}

// Ranges lists columns briefly, as in "1-3,6".
func (t Text) Ranges(columns []int) string {
	var parts []string
	for len(columns) > 0 {
		run := 1
		for run < len(columns) && columns[run] == columns[0]+run {
			run++
		}
		if run < 3 {
			run, parts = 1, append(parts, t.Column(columns[0]))
		} else {
			parts = append(parts, t.Column(columns[0])+"-"+t.Column(columns[run-1]))
		}
		columns = columns[run:]
	}
	return strings.Join(parts, ",")
}

// Wrap breaks a sentence into lines that fit.
func (t Text) Wrap(sentence string) string { return render.Wrap(sentence, t.Width, "  ") }

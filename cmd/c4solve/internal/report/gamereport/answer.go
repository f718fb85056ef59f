package gamereport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// Answer returns the board, who wins, the best line and any columns' scores.
// lineWanted says whether a missing line deserves a word.
func (t Text) Answer(a analysis.Answer, lineWanted bool) string {
	var text strings.Builder
	p := a.Position
	text.WriteString(a.Name())
	if !p.Finished() {
		fmt.Fprintf(&text, ": %s to move", t.NameAndDisc(p.ToMove()))
	}
	fmt.Fprintf(&text, "\n\n%s\n%s\n", t.Board(p), t.advice(a))
	fmt.Fprintf(&text, "Score: %s for %s\n", render.Bounds(a.Bounds), t.Name(p.ToMove()))
	if result, estimated := a.Estimate(); estimated {
		fmt.Fprintf(&text, "Estimate: %+.2f for %s, a guess from -1 (a loss) to 1 (a win)\n", result, t.Name(p.ToMove()))
	}
	if len(a.Line) > 0 {
		fmt.Fprintf(&text, "Best line: %s\n", strings.Trim(fmt.Sprint(a.ColumnNumbers(a.Line)), "[]"))
	} else if lineWanted && a.Line == nil {
		text.WriteString("Best line: not found in time\n")
	}
	if a.Columns != nil && !p.Finished() {
		text.WriteString("\n" + t.columnTable(a))
	}
	return text.String()
}

// Hint returns what each column is worth and what to play, for a board that is in view.
func (t Text) Hint(a analysis.Answer) string { return t.columnTable(a) + "\n" + t.advice(a) + "\n" }

// advice says who wins and what to play.
func (t Text) advice(a analysis.Answer) string {
	result := t.Proven(a.Position, a.Bounds, a.Weak)
	switch {
	case a.Weak && a.Upper < 0:
		return result
	case a.Guess != nil && a.Lower >= 0 && slices.Contains(a.Best, *a.Guess):
		return fmt.Sprintf("%s: time ran out; column %s secures that", result, t.Column(*a.Guess))
	case a.Guess != nil:
		return fmt.Sprintf("%s: time ran out; the best guess is column %s", result, t.Column(*a.Guess))
	case len(a.Best) == 0:
		return result
	case a.Upper < 0:
		return fmt.Sprintf("%s: %s holds out longest in %s", result, t.Name(a.Position.ToMove()), t.Columns(a.Best))
	default:
		return fmt.Sprintf("%s: play %s", result, t.Columns(a.Best))
	}
}

// columnTable says what each column is worth.
func (t Text) columnTable(a analysis.Answer) string {
	rows := [][]string{{"column", "score", "result"}}
	if a.Estimates != nil {
		rows[0] = append(rows[0], "estimate")
	}
	for i, column := range a.Columns {
		if !column.Playable {
			rows = append(rows, []string{t.Column(i), "", t.Paint(render.Dim, "full")})
			continue
		}
		row := []string{t.Column(i), render.Bounds(column.Bounds), t.Proven(a.Position, column.Bounds, a.Weak)}
		if a.Guess == nil && slices.Contains(a.Best, i) {
			row = append(row, t.Paint(render.Green, "best"))
		}
		if result, estimated := a.Estimates[i]; estimated {
			row = append(row, t.Paint(render.Dim, fmt.Sprintf("%+.2f", result)))
		}
		rows = append(rows, row)
	}
	return render.Table("rr", rows)
}

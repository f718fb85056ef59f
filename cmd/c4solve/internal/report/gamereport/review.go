package gamereport

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/explain"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/explainreport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
)

// Review returns the last position, the moves, the chart and the turning point.
// That is nil only if the review has none.
func (t Text) Review(r analysis.Review, explained *explain.TurningPoint) string {
	rows := [][]string{{"move", "player", "column", "score", "best score", "best columns", "verdict"}}
	for _, move := range r.Moves {
		best := t.Ranges(move.BestColumns)
		if move.BestScore.Lower != move.BestScore.Upper || best == "" {
			best = "?"
		}
		rows = append(rows, []string{
			strconv.Itoa(move.Position.Discs() + 1), t.Name(move.Position.ToMove()), t.Column(move.Column),
			render.Bounds(move.Score), render.Bounds(move.BestScore), best, t.Verdict(move),
		})
	}
	return strings.Join([]string{
		t.Board(r.End) + "\n" + t.finalResult(r) + "\n",
		render.Table("rlrrrll", rows),
		t.chart(r.Moves),
		t.counts(r, position.Yellow) + t.counts(r, position.Red),
		t.turningPoint(r, explained),
	}, "\n")
}

// finalResult says how the game stands after its last move.
func (t Text) finalResult(r analysis.Review) string {
	last := r.Moves[len(r.Moves)-1].Score.Negated()
	return fmt.Sprintf("After %s: %s.", render.Count(len(r.Moves), "move"), t.Proven(r.End, last, t.Weak))
}

func (t Text) counts(r analysis.Review, player position.Player) string {
	counts := []string{
		fmt.Sprint(r.Count(player, analysis.Best), " best"),
		fmt.Sprint(r.Count(player, analysis.Good), " good"),
		render.Count(r.Count(player, analysis.Blunder), "blunder"),
	}
	for _, verdict := range []analysis.Verdict{analysis.Losing, analysis.Unknown} {
		if count := r.Count(player, verdict); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, verdict))
		}
	}
	return t.NameAndDisc(player) + ": " + strings.Join(counts, ", ") + "\n"
}

func (t Text) turningPoint(r analysis.Review, explained *explain.TurningPoint) string {
	move, found := r.TurningPoint()
	timeRanOut := slices.ContainsFunc(r.Moves[move.Position.Discs():], func(m analysis.Move) bool { return !m.Verdict.Final() })
	title := "Turning point"
	switch {
	case !found && timeRanOut:
		return "No blunder was proven within the time limit.\n"
	case !found:
		return "No move changed the outcome.\n"
	case timeRanOut:
		title = "Last proven blunder"
	}
	better := "a column that was not found in time"
	if len(move.BestColumns) > 0 {
		better = t.Columns(move.BestColumns)
	}
	layout := explainreport.Text{View: t.View, Width: t.Width}
	return strings.Join([]string{
		fmt.Sprintf("%s: move %d, when %s played column %s here.\n", t.Paint(render.Bold, title),
			move.Position.Discs()+1, t.Name(move.Position.ToMove()), t.Column(move.Column)),
		layout.MarkedBoard(explained.Played),
		layout.Summary(explained.Played.Text(), explained.Played),
		layout.Summary(fmt.Sprintf("Better was %s: %s. %s", better, t.Proven(move.Position, move.BestScore, t.Weak), explained.Better.Why()), explained.Better),
	}, "\n")
}

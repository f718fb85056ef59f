package judge

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
	"github.com/c4solve/c4solve/position"
)

// Text lays reviews and grades out for people.
type Text struct {
	render.View
	// Width is how many characters fit on a line.
	Width int
	// Weak says that the scores are outcomes.
	Weak bool
}

// Review returns the last position, the moves, the chart and the turning point.
// betterLine is perfect play from the turning point, or the start of it.
func (t Text) Review(r Review, betterLine []int) string {
	rows := [][]string{{"move", "player", "column", "score", "best score", "best columns", "verdict"}}
	for _, move := range r.Moves {
		best := t.ranges(move.BestColumns)
		if move.BestScore.Lower != move.BestScore.Upper {
			best = "?"
		}
		rows = append(rows, []string{
			strconv.Itoa(move.Before.Discs() + 1), t.Name(move.Before.ToMove()), t.Column(move.Column),
			render.Bounds(move.Score), render.Bounds(move.BestScore), best, t.verdict(move),
		})
	}
	return strings.Join([]string{
		t.Board(r.End) + "\n" + t.standing(r) + "\n",
		render.Table("rlrrrll", rows),
		t.chart(r.Moves),
		t.counts(r, position.Yellow) + t.counts(r, position.Red),
		t.turningPoint(r, betterLine),
	}, "\n")
}

// standing says how the game stands after its last move.
func (t Text) standing(r Review) string {
	last := r.Moves[len(r.Moves)-1].Score
	last.Lower, last.Upper = -last.Upper, -last.Lower
	return fmt.Sprintf("After %s: %s.", render.Count(len(r.Moves), "move"), t.Proven(r.End, last, t.Weak))
}

func (t Text) verdict(move Move) string {
	switch move.Verdict {
	case Best:
		return string(Best)
	case Blunder:
		return t.Paint(render.Red, string(Blunder)+change(move))
	default:
		return t.Paint(render.Cyan, string(move.Verdict))
	}
}

// change names the outcomes before and after a blunder, if both are proven.
func change(move Move) string {
	before, after := move.BestScore.Lower.Outcome(), move.Score.Upper.Outcome()
	if before != move.BestScore.Upper.Outcome() || after != move.Score.Lower.Outcome() {
		return ""
	}
	return fmt.Sprintf(": %v to %v", before, after)
}

// ranges lists columns briefly, as in "1-3,6".
func (t Text) ranges(columns []int) string {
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

func (t Text) counts(r Review, player position.Player) string {
	text := fmt.Sprintf("%s: %d best, %d good, %s", t.NameAndDisc(player),
		r.Count(player, Best), r.Count(player, Good), render.Count(r.Count(player, Blunder), "blunder"))
	if unknown := r.Count(player, Unknown); unknown > 0 {
		text += fmt.Sprintf(", %d unknown", unknown)
	}
	return text + "\n"
}

func (t Text) turningPoint(r Review, betterLine []int) string {
	move, found := r.TurningPoint()
	timeRanOut := slices.ContainsFunc(r.Moves[move.Before.Discs():], func(m Move) bool { return m.Verdict == Unknown })
	title := "Turning point"
	switch {
	case !found && timeRanOut:
		return "No blunder was proven within the time limit.\n"
	case !found:
		return "No move changed the outcome.\n"
	case timeRanOut:
		title = "Last proven blunder"
	}
	text := fmt.Sprintf("%s: move %d, when %s played column %s here.\n\n%s\n", t.Paint(render.Bold, title),
		move.Before.Discs()+1, t.Name(move.Before.ToMove()), t.Column(move.Column), t.Board(move.Before))
	text += t.wrap(fmt.Sprintf("Better was %s: %s.", t.Columns(move.BestColumns), t.Proven(move.Before, move.BestScore, t.Weak)))
	if len(betterLine) == 0 {
		return text
	}
	words, end := []string{"Best line:"}, move.Before
	for _, column := range betterLine {
		words = append(words, t.Column(column))
		end, _ = end.Play(column)
	}
	if !end.Finished() {
		words = append(words, "...")
	}
	return text + t.wrap(strings.Join(words, " "))
}

// wrap breaks a sentence into lines that fit.
func (t Text) wrap(sentence string) string {
	var text strings.Builder
	used := 0
	for word := range strings.FieldsSeq(sentence) {
		switch {
		case used > 0 && used+1+render.Width(word) > t.Width:
			word, used = "\n  "+word, -len("\n")
		case used > 0:
			word = " " + word
		}
		text.WriteString(word)
		used += render.Width(word)
	}
	return text.String() + "\n"
}

// Grade returns the rates by phase, and the worst mistakes.
func (t Text) Grade(g *Grade) string {
	const barWidth = 12
	rows := [][]string{{"phase", "discs", "positions", "perfect", "", "good", ""}}
	addRow := func(name, discs string, tally Tally) {
		row := []string{name, discs, strconv.Itoa(tally.Positions)}
		for _, count := range []int{tally.Perfect, tally.Good} {
			row = append(row, Percent(count, tally.Positions), render.Bar(float64(count), float64(tally.Positions), barWidth))
		}
		rows = append(rows, row)
	}
	for _, phase := range g.Phases {
		addRow(phase.Name, fmt.Sprintf("%d-%d", phase.FirstDiscs, phase.LastDiscs), phase.Tally)
	}
	addRow("all", "", g.Tally)
	legend := "A perfect move has the best score, and a good one keeps the outcome.\n"
	if t.Weak {
		legend = "A good move keeps the outcome.\n"
		for i := range rows {
			rows[i] = slices.Delete(rows[i], 3, 5)
		}
	}
	return render.Table("lrrrlrl", rows) + "\n" + legend + t.mistakes(g.Worst)
}

func (t Text) mistakes(worst []Mistake) string {
	if len(worst) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("\n" + t.Paint(render.Bold, "Worst mistakes") + "\n")
	for _, m := range worst {
		where := t.Notation.FormatMoves(m.Moves)
		if m.Line > 0 {
			where = fmt.Sprintf("line %d: %s", m.Line, where)
		}
		better := "the best"
		if m.BestColumns != nil {
			better = "column " + t.ranges(m.BestColumns)
		}
		fmt.Fprintf(&text, "%s\n  column %s scores %s, %s scores %s (%s)\n",
			where, t.Column(m.Column), render.Bounds(m.Score), better, render.Bounds(m.BestScore), t.verdict(m.Move))
	}
	return text.String()
}

// Percent returns a share to one decimal, or "-" if there is no whole. It rounds
// down, so that 100.0% means all.
func Percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	tenths := 1000 * int64(part) / int64(whole)
	return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
}

package gamereport

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// Grade returns the rates by phase, and the worst mistakes.
func (t Text) Grade(g *arena.Grade) string {
	const barWidth = 12
	rows := [][]string{{"phase", "discs", "positions", "perfect", "", "good", ""}}
	addRow := func(name, discs string, tally arena.Tally) {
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
	return render.Table("lrrrlrl", rows) + "\n" + legend + "\n" + t.Wrap(capitalized(DecisiveRate(g.Tally))+".") + t.kinds(g) + t.mistakes(g.Worst())
}

// DecisiveRate words the rate over the positions in which a move can change the outcome.
func DecisiveRate(tally arena.Tally) string {
	if tally.Decisive == 0 {
		return "no position was decisive"
	}
	rate := tally.DecisiveRate()
	return fmt.Sprintf("good in %s of %s (95%% interval %.1f%% to %.1f%%), where chance gets %.1f%%",
		Percent(tally.DecisiveGood, tally.Decisive), render.Count(tally.Decisive, "decisive position"), 100*rate.Low, 100*rate.High, 100*tally.ChanceRate())
}

func capitalized(ascii string) string { return strings.ToUpper(ascii[:1]) + ascii[1:] }

var kindNames = map[arena.MistakeKind]string{
	arena.Forfeit:     "made no legal move",
	arena.MissedWin:   "missed a win in one",
	arena.MissedBlock: "missed a block",
	arena.DeeperLoss:  "walked into a deeper loss",
	arena.WinToDraw:   "turned a win into a draw",
	arena.Slower:      "won more slowly, or lost sooner",
}

// kinds counts the mistakes of each kind, and the deeper losses by their depth.
func (t Text) kinds(g *arena.Grade) string {
	var rows [][]string
	for _, kind := range arena.MistakeKinds() {
		if g.Kinds[kind] > 0 {
			rows = append(rows, []string{kindNames[kind], strconv.Itoa(g.Kinds[kind])})
		}
		if kind == arena.DeeperLoss {
			rows = append(rows, depthRows(g.LossDepths)...)
		}
	}
	if rows == nil {
		return ""
	}
	return "\n" + t.Paint(render.Bold, "Mistakes") + "\n" + render.Table("lr", rows)
}

// depthRows groups depths as 1, 2, 3-4, 5-8 and so on.
func depthRows(depths map[int]int) (rows [][]string) {
	const deepest = 64
	for first, last := 1, 1; last <= deepest; first, last = last+1, 2*last {
		count, span := 0, render.Count(last, "move")
		for depth := first; depth <= last; depth++ {
			count += depths[depth]
		}
		if first < last {
			span = fmt.Sprintf("%d-%s", first, span)
		}
		if count > 0 {
			rows = append(rows, []string{"  in " + span, strconv.Itoa(count)})
		}
	}
	return rows
}

func (t Text) mistakes(worst []arena.Mistake) string {
	if len(worst) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("\n" + t.Paint(render.Bold, "Worst mistakes") + "\n")
	for _, m := range worst {
		where := m.Name()
		if m.Line > 0 {
			where = fmt.Sprintf("line %d: %s", m.Line, where)
		}
		better := "the best"
		if m.BestColumns != nil {
			better = "column " + t.Ranges(m.BestColumns)
		}
		fmt.Fprintf(&text, "%s\n  column %s scores %s, %s scores %s (%s)\n",
			where, t.Column(m.Column), render.Bounds(m.Score), better, render.Bounds(m.BestScore), t.Verdict(m.Move))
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

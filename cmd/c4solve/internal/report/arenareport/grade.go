package arenareport

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/gamereport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// ShowsMistakes reports whether the best columns of the worst mistakes are worth finding.
func (p Printer) ShowsMistakes() bool { return p.output.Format != report.CSV }

// PrintGrade prints a grade. Where the output is for a program, it passes note the main
// figure in words, for the person who runs it.
func (p Printer) PrintGrade(g *arena.Grade, note func(string)) error {
	phases := append([]arena.Phase{{Name: "all", Tally: g.Tally}}, g.Phases[:]...)
	err := p.output.Print(report.Forms{
		Text:    func() string { return p.gradeText(g) },
		Plain:   func() string { return plainGrade(phases, g.Worst()) },
		Records: report.One(g.Record()),
		Rows: func() (rows []any) {
			for _, phase := range phases {
				rows = append(rows, phase.Record())
			}
			return rows
		},
	})
	if p.output.Format != report.Text {
		note(decisiveRate(g.Tally))
	}
	return err
}

func plainGrade(phases []arena.Phase, worst []arena.Mistake) string {
	var lines strings.Builder
	for _, phase := range phases {
		fmt.Fprintln(&lines, phase.Name, "positions", phase.Positions,
			"perfect", percent(phase.Perfect, phase.Positions), "good", percent(phase.Good, phase.Positions))
	}
	for _, mistake := range worst {
		fmt.Fprintln(&lines, "mistake", mistake.Name(), gamereport.PlainMove(mistake.Move))
	}
	return lines.String()
}

// gradeText returns the rates by phase, and the worst mistakes.
func (p Printer) gradeText(g *arena.Grade) string {
	const barWidth = 12
	rows := [][]string{{"phase", "discs", "positions", "perfect", "", "good", ""}}
	addRow := func(name, discs string, tally arena.Tally) {
		row := []string{name, discs, strconv.Itoa(tally.Positions)}
		for _, count := range []int{tally.Perfect, tally.Good} {
			row = append(row, percent(count, tally.Positions), render.Bar(float64(count), float64(tally.Positions), barWidth))
		}
		rows = append(rows, row)
	}
	for _, phase := range g.Phases {
		addRow(phase.Name, fmt.Sprintf("%d-%d", phase.FirstDiscs, phase.LastDiscs), phase.Tally)
	}
	addRow("all", "", g.Tally)
	legend := "A perfect move has the best score, and a good one keeps the outcome.\n"
	if p.text.Weak {
		legend = "A good move keeps the outcome.\n"
		for i := range rows {
			rows[i] = slices.Delete(rows[i], 3, 5)
		}
	}
	return render.Table("lrrrlrl", rows) + "\n" + legend + "\n" + p.text.Wrap(capitalized(decisiveRate(g.Tally))+".") + p.kindsText(g) + p.mistakesText(g.Worst())
}

// decisiveRate words the rate over the positions in which a move can change the outcome.
func decisiveRate(tally arena.Tally) string {
	if tally.Decisive == 0 {
		return "no position was decisive"
	}
	rate := tally.DecisiveRate()
	return fmt.Sprintf("good in %s of %s (95%% interval %.1f%% to %.1f%%), where chance gets %.1f%%",
		percent(tally.DecisiveGood, tally.Decisive), render.Count(tally.Decisive, "decisive position"), 100*rate.Low, 100*rate.High, 100*tally.ChanceRate())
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

// kindsText counts the mistakes of each kind, and the deeper losses by their depth.
func (p Printer) kindsText(g *arena.Grade) string {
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
	return "\n" + p.text.Paint(render.Bold, "Mistakes") + "\n" + render.Table("lr", rows)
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

func (p Printer) mistakesText(worst []arena.Mistake) string {
	if len(worst) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("\n" + p.text.Paint(render.Bold, "Worst mistakes") + "\n")
	for _, m := range worst {
		where := m.Name()
		if m.Line > 0 {
			where = fmt.Sprintf("line %d: %s", m.Line, where)
		}
		better := "the best"
		if m.BestColumns != nil {
			better = "column " + p.text.Ranges(m.BestColumns)
		}
		fmt.Fprintf(&text, "%s\n  column %s scores %s, %s scores %s (%s)\n",
			where, p.text.Column(m.Column), render.Bounds(m.Score), better, render.Bounds(m.BestScore), p.text.Verdict(m.Move))
	}
	return text.String()
}

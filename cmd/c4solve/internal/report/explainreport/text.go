package explainreport

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/explain"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
)

// Text lays explanations out in the terms of one view.
type Text struct {
	render.View
	// Width is how many characters fit on a line.
	Width int
}

// explanation returns the marked board, the sentences, the line and the board at its end.
func (t Text) explanation(x explain.Explanation) string {
	title := x.Name()
	if !x.Position.Finished() {
		title += fmt.Sprintf(": %s to move", t.NameAndDisc(x.Position.ToMove()))
	}
	parts := []string{title + "\n", t.MarkedBoard(x), render.Wrap(x.Text(), t.Width, "")}
	if len(x.Steps) > 0 {
		parts = append(parts, lineTitle(x)+"\n"+t.stepTable(x))
	}
	if four := x.Four(); len(x.Steps) > 0 && four != nil {
		parts = append(parts, t.board(x.End(), func(c explain.Cell) string { return t.disc(x.End(), c, four) }))
	}
	return strings.Join(parts, "\n")
}

func lineTitle(x explain.Explanation) string {
	switch {
	case !x.Perfect():
		return "Line:"
	case x.Move != nil:
		return fmt.Sprintf("Best line from %v:", x.Steps[0].Cell)
	default:
		return "Best line:"
	}
}

// stepTable returns a row for each move of the line.
func (t Text) stepTable(x explain.Explanation) string {
	rows := [][]string{{"move", "player", "column", "cell"}}
	for _, step := range x.Steps {
		note := x.Note(step)
		if step.Kind == explain.Wins {
			note += ": " + names(x.Four())
		}
		rows = append(rows, []string{strconv.Itoa(step.Number()), t.Name(step.Player()), t.Column(step.Cell.Column), step.Cell.String(), note})
	}
	return render.Table("rlr", rows)
}

// Summary returns some sentences about an explanation, and its line as a list of cells.
func (t Text) Summary(sentences string, x explain.Explanation) string {
	return render.Wrap(sentences, t.Width, "") + t.shortLine(x)
}

func (t Text) shortLine(x explain.Explanation) string {
	if len(x.Steps) == 0 {
		return ""
	}
	words := []string{lineTitle(x)}
	for _, step := range x.Steps {
		if step.Forced() {
			words = append(words, "["+step.Cell.String()+"]")
		} else {
			words = append(words, step.Cell.String())
		}
	}
	if !x.End().Finished() {
		words = append(words, "...")
	}
	if slices.ContainsFunc(x.Steps, explain.Step.Forced) {
		words = append(words, "(forced moves in brackets)")
	}
	return render.Wrap(strings.Join(words, " "), t.Width, "  ")
}

func names(cells []explain.Cell) string { return strings.Trim(fmt.Sprint(cells), "[]") }

// sign is a character for empty cells, and its line in the legend.
type sign struct {
	character, meaning string
	paint              render.Paint
	cells              []explain.Cell
	// isThreat is set for threats, whose legend gives each row's parity.
	isThreat bool
}

// signs returns those of a position. A cell that has several is drawn with the first.
func (t Text) signs(x explain.Explanation) []sign {
	if x.Position.Finished() {
		return nil
	}
	const first, second = position.Yellow, position.Red
	threats, unsafe := explain.Threats(x.Position), explain.Unsafe(x.Position)
	ofFirst, ofSecond := explain.CellsOf(first, threats), explain.CellsOf(second, threats)
	ofBoth := slices.DeleteFunc(slices.Clone(ofFirst), func(c explain.Cell) bool { return !slices.Contains(ofSecond, c) })
	return []sign{
		{"#", "a threat of both players", render.Bold, ofBoth, true},
		{"+", "a threat of " + t.Name(first) + "'s", t.PaintOf(first), ofFirst, true},
		{"*", "a threat of " + t.Name(second) + "'s", t.PaintOf(second), ofSecond, true},
		{"^", "under a threat, so " + t.Name(first) + " would lose at once", render.Cyan, explain.CellsOf(first, unsafe), false},
		{"^", "under a threat, so " + t.Name(second) + " would lose at once", render.Cyan, explain.CellsOf(second, unsafe), false},
		{"!", "a move that loses for " + t.Name(x.Position.ToMove()), render.Cyan, x.Losing(), false},
	}
}

// MarkedBoard draws the position with its threats and losing cells, and a legend.
func (t Text) MarkedBoard(x explain.Explanation) string {
	signs := slices.DeleteFunc(t.signs(x), func(s sign) bool { return len(s.cells) == 0 })
	four := x.Four()
	if len(x.Steps) > 0 {
		four = nil
	}
	board := t.board(x.Position, func(c explain.Cell) string {
		if i := slices.IndexFunc(signs, func(s sign) bool { return slices.Contains(s.cells, c) }); i >= 0 {
			return " " + t.Paint(signs[i].paint, signs[i].character) + " "
		}
		return t.disc(x.Position, c, four)
	})
	if len(signs) == 0 {
		return board
	}
	return board + "\n" + t.legend(signs)
}

func (t Text) legend(signs []sign) string {
	var legend strings.Builder
	for _, s := range signs {
		cells := make([]string, len(s.cells))
		for i, c := range s.cells {
			cells[i] = c.String()
			if s.isThreat {
				cells[i] = c.WithParity()
			}
		}
		legend.WriteString(render.Wrap(fmt.Sprintf("%s %s: %s", t.Paint(s.paint, s.character), s.meaning, strings.Join(cells, ", ")), t.Width, "  "))
	}
	return legend.String()
}

// disc draws a cell three characters wide, in brackets if it is one of the four.
func (t Text) disc(p position.Position, c explain.Cell, four []explain.Cell) string {
	disc := t.Disc(p.At(c.Column, c.Row))
	if slices.Contains(four, c) {
		return "(" + disc + ")"
	}
	return " " + disc + " "
}

// board draws cells between the columns' numbers and their letters, with each row's
// number and parity beside it.
func (t Text) board(p position.Position, draw func(explain.Cell) string) string {
	var board strings.Builder
	writeRow := func(left string, cell func(column int) string, right string) {
		cells := make([]string, p.Size().Width())
		for column := range cells {
			cells[column] = cell(column)
		}
		row := fmt.Sprintf("%3s %s %s", left, strings.Join(cells, ""), t.Paint(render.Dim, right))
		board.WriteString(strings.TrimRight(row, " ") + "\n")
	}
	writeRow("", func(column int) string { return fmt.Sprintf("%2s ", t.Column(column)) }, "")
	for row := p.Size().Height() - 1; row >= 0; row-- {
		writeRow(strconv.Itoa(row+1), func(column int) string { return draw(explain.Cell{Column: column, Row: row}) }, explain.Cell{Row: row}.Parity())
	}
	writeRow("", func(column int) string { return fmt.Sprintf(" %c ", 'a'+column) }, "")
	return board.String()
}

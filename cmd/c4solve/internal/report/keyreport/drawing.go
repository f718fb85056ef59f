package keyreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding"
)

// drawing is a board beside its bits.
type drawing struct {
	Keyed
	summary, note string
	// board ends with the bottom row.
	board  string
	groups []encoding.Group
}

const (
	// drawingGap separates the board from the bits.
	drawingGap = 4
	// leastBitsWidth is the narrowest that bits are wrapped to beside a board.
	leastBitsWidth = 40
)

func (d drawing) text(style render.Style, width int) string {
	lines := []string{style.Paint(render.Bold, d.Encoding) + ": " + d.summary, ""}

	board := strings.Split(strings.TrimRight(d.board, "\n"), "\n")
	indent := render.Width(board[0]) + drawingGap
	if bits := d.besideBoard(style, len(board), width-indent); bits == nil {
		lines = slices.Concat(lines, board, []string{""}, d.groupLines(style, width))
	} else {
		for i, line := range bits {
			left := ""
			if i < len(board) {
				left = board[i]
			}
			lines = append(lines, strings.TrimRight(left+strings.Repeat(" ", indent-render.Width(left))+line, " "))
		}
	}

	const positionLabel, keyLabel = "position ", "key      "
	lines = append(lines, "")
	lines = append(lines, Labelled(style, positionLabel, d.Position, width)...)
	lines = append(lines, Labelled(style, keyLabel, d.Key, width)...)
	length := render.Count(d.Bits, "bit")
	if d.note != "" {
		length += "; " + d.note
	}
	return strings.Join(append(lines, style.Paint(render.Dim, "length   ")+length), "\n") + "\n"
}

// besideBoard returns a line for each line of the board, and perhaps more. It
// returns nil if there is no room. Groups that are rows go beside those rows.
func (d drawing) besideBoard(style render.Style, boardLines, width int) []string {
	lines := d.groupLines(style, width)
	beside := make([]string, max(boardLines, len(lines)))
	switch {
	case width < leastBitsWidth && len(lines) > len(d.groups),
		slices.ContainsFunc(lines, func(line string) bool { return render.Width(line) > width }):
		return nil
	case slices.ContainsFunc(d.groups, func(g encoding.Group) bool { return g.Row == encoding.NoRow }):
		copy(beside, lines)
	case len(lines) > len(d.groups):
		return nil
	default:
		for i, group := range d.groups {
			beside[boardLines-1-group.Row] = lines[i]
		}
	}
	return beside
}

// groupLines returns the groups in order, wrapped between their fields.
func (d drawing) groupLines(style render.Style, width int) (lines []string) {
	labelWidth := 0
	for _, group := range d.groups {
		labelWidth = max(labelWidth, len(group.Label)+1)
	}
	for _, group := range d.groups {
		line := style.Paint(render.Dim, fmt.Sprintf("%-*s", labelWidth, group.Label))
		for i, field := range group.Fields {
			if i > 0 && render.Width(line)+1+len(field) > width {
				lines, line = append(lines, line), strings.Repeat(" ", labelWidth)
			}
			line += " " + field
		}
		lines = append(lines, line)
	}
	return lines
}

// Labelled returns a label and a word, which continues under itself if it must.
func Labelled(style render.Style, label, word string, width int) (lines []string) {
	if word == "" {
		word = "(none)"
	}
	indent := style.Paint(render.Dim, label)
	for part := range slices.Chunk([]byte(word), max(width-len(label), 1)) {
		lines, indent = append(lines, indent+string(part)), strings.Repeat(" ", len(label))
	}
	return lines
}

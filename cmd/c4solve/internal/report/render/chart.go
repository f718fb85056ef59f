package render

import (
	"math"
	"strings"

	"github.com/rivo/uniseg"
)

// Bar draws value out of most as a horizontal bar, padded to that many
// characters. Any value above zero shows.
func Bar(value, most float64, width int) string {
	partBlocks := []rune("▏▎▍▌▋▊▉")
	eighths := 0
	if value > 0 && most > 0 {
		eighths = max(1, int(math.Round(min(value/most, 1)*float64(8*width))))
	}
	bar := strings.Repeat("█", eighths/8)
	if eighths%8 != 0 {
		bar += string(partBlocks[eighths%8-1])
	}
	return bar + strings.Repeat(" ", max(width-Width(bar), 0))
}

// Table lays rows out in columns two spaces apart, a line a row. Align has a
// letter for each column, l for left or r for right; the default is left. Cells
// may be painted.
func Table(align string, rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], Width(cell))
		}
	}
	var table strings.Builder
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-Width(cell))
			if i < len(align) && align[i] == 'r' {
				cells[i] = padding + cell
			} else {
				cells[i] = cell + padding
			}
		}
		table.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
	}
	return table.String()
}

// Width returns the terminal cells that text takes, leaving out its paint.
func Width(text string) (width int) {
	for text != "" {
		visible, painted, _ := strings.Cut(text, "\x1b[")
		width += uniseg.StringWidth(visible)
		_, text, _ = strings.Cut(painted, "m")
	}
	return width
}

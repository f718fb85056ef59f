package comparereport

import (
	"io"
	"slices"

	"github.com/c4solve/c4solve/bench/compare"
)

// chartHeight is the height of each chart, with its heading.
const chartHeight = 470

// WriteSVG draws bits against discs played and, below it, size against speed.
func (r Report) WriteSVG(w io.Writer) error {
	var c canvas
	r.drawBits(&c, 0)
	height := float64(chartHeight)
	if slices.ContainsFunc(r.Rows, func(row compare.Row) bool { return row.Search != nil }) {
		r.drawSpeed(&c, chartHeight)
		height += chartHeight
	}
	_, err := io.WriteString(w, c.document(height, "Connect Four encodings on "+r.Keys.Size.String()+": key length and search speed"))
	return err
}

// plotArea is where the chart that starts at top has its data.
func plotArea(top, right float64) box {
	return box{left: margin + 42, top: top + 100, right: right, bottom: top + chartHeight - 56}
}

package comparereport

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/c4solve/c4solve/bench/compare"
)

// drawSweep draws a figure against memory, as a line for each key and policy. It
// returns where the chart ends.
func (p *Printer) drawSweep(c *canvas, top float64, f figure) (bottom float64) {
	c.heading(top, f.title+" against memory", p.searchSettings()+".")
	var labels []string
	for _, row := range slices.Concat(p.sizes...) {
		if label := p.label(row); !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	top += c.legend(top+headingHeight, labels)

	// Memory goes on a logarithmic scale, with some room at each end.
	place := func(rows []compare.Row) float64 { return math.Log2(float64(rows[0].Memory)) }
	first, last := place(p.sizes[0]), place(p.sizes[len(p.sizes)-1])
	x := axis{title: "memory", low: first - (last-first)/20, high: last + (last-first)/20}
	for _, rows := range p.sizes {
		x.ticks = append(x.ticks, tick{place(rows), memory(rows[0].Memory)})
	}
	area := plotArea(top, pageWidth-margin)
	area.left += 14 // for the unit
	least, most := f.extent(p.sizes)
	chart := plot{area, x, newAxis(p.legendNote(), least, most, f.format)}
	c.axes(chart)

	for i, label := range labels {
		// Each line is set a little to the side, so that no interval hides another.
		shift := (float64(i) - float64(len(labels)-1)/2) * min(6, 50/float64(len(labels)))
		var means []point
		for _, rows := range p.sizes {
			found := slices.IndexFunc(rows, func(row compare.Row) bool { return p.label(row) == label })
			if found < 0 {
				continue
			}
			at := func(value float64) point { return chart.at(place(rows), value).plus(shift, 0) }
			interval := f.shown(rows[found])
			c.whisker(colour(i), at(interval.Low), at(interval.High))
			c.dot(colour(i), at(interval.Mean))
			means = append(means, at(interval.Mean))
		}
		c.line(lineClass(i), means...)
	}
	return top + chartHeight
}

// drawBars draws nodes and time side by side, for the one size of table. It returns
// where the chart ends.
func (p *Printer) drawBars(c *canvas, top float64) (bottom float64) {
	const rowHeight, figureWidth = 22, 125
	rows := p.sizes[0]
	c.heading(top, "Nodes and time in "+memory(rows[0].Memory), p.searchSettings()+".")
	top += headingHeight
	rowY := func(i int) float64 { return top + float64(i+1)*rowHeight }

	var left float64
	for i, row := range rows {
		c.text("", point{margin, rowY(i)}, p.label(row))
		left = max(left, margin+textWidth(p.label(row))+12)
	}
	panelWidth := (pageWidth - margin - left) / 2
	for panel, f := range []figure{nodes, seconds} {
		start := left + float64(panel)*panelWidth
		_, most := f.extent(p.sizes)
		c.text("note", point{start, top}, f.title)
		for i, row := range rows {
			at := func(value float64) point {
				return point{start + value/cmp.Or(most, 1)*(panelWidth-figureWidth), rowY(i)}
			}
			interval := f.shown(row)
			c.line("bar "+colour(panel), at(0), at(interval.Mean))
			c.whisker("", at(interval.Low), at(interval.High))
			c.text("note", at(most).plus(8, 0), fmt.Sprint(f.format(interval.Mean), " ", f.spread(row)))
		}
	}
	c.text("note", point{margin, rowY(len(rows)) + 6}, p.legendNote())
	return rowY(len(rows)) + 6 + margin
}

// legendNote explains the marks in a chart of searches.
func (p *Printer) legendNote() string {
	note := "The mean over the hash seeds, with its 95% interval."
	if p.sizes[0][0].Search.Seeds == 1 {
		note = "One hash seed, so differences may be luck."
	}
	if slices.ContainsFunc(slices.Concat(p.sizes...), unmerged) {
		note += " * Cannot merge dead discs."
	}
	return note
}

// legend names each line of a chart, and returns the height that it took.
func (c *canvas) legend(top float64, labels []string) (height float64) {
	const sampleWidth, rowHeight = 24, 20
	at := point{margin, top}
	for i, label := range labels {
		width := sampleWidth + 6 + textWidth(label)
		if at.x+width > pageWidth-margin {
			at = point{margin, at.y + rowHeight}
		}
		c.line(lineClass(i), at, at.plus(sampleWidth, 0))
		c.text("", at.plus(sampleWidth+6, 0), label)
		at.x += width + 16
	}
	return at.y - top + rowHeight + 4
}

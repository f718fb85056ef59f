package comparereport

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// curve is a line in the chart of bits against discs, with its label.
type curve struct {
	class string
	names []string
	// bits has the mean length by number of discs.
	bits map[int]float64
}

func (p *Printer) drawBits(c *canvas, top float64) {
	const labelWidth = 230
	curves, most := p.curves(), 1.0
	for _, curve := range curves {
		most = max(most, slices.Max(slices.Collect(maps.Values(curve.bits))))
	}
	cells := float64(p.Config.Keys.Size.Cells())
	number := func(value float64) string { return fmt.Sprintf("%.4g", value) }
	chart := plot{plotArea(top, pageWidth-margin-labelWidth), newAxis("discs played", 0, cells, number), newAxis("bits", 0, most, number)}
	chart.x.high = cells
	c.heading(top, "Key length as the game goes on",
		fmt.Sprintf("Mean over %s. Grey lines are keys of fixed length.", p.keyPositions()))
	c.axes(chart)

	labels := make([]edgeLabel, len(curves))
	for i, curve := range curves {
		var points []point
		var last float64
		for _, discs := range slices.Sorted(maps.Keys(curve.bits)) {
			last = curve.bits[discs]
			points = append(points, chart.at(float64(discs), last))
		}
		c.line(curve.class, points...)
		if curve.class != "floor" {
			last = math.Round(last)
		}
		labels[i] = edgeLabel{
			class: curve.class, from: points[len(points)-1], figure: number(last),
			lines: strings.Split(strings.TrimSpace(render.Wrap(strings.Join(curve.names, ", "), 24, "")), "\n"),
		}
	}
	c.edgeLabels(chart.box, labels)
}

// curves returns the floor, a curve for each fixed length, and on top of those
// one for each encoding whose length varies.
func (p *Printer) curves() []curve {
	level := func(bits float64) map[int]float64 { return map[int]float64{0: bits, p.Config.Keys.Size.Cells(): bits} }
	var fixed, varying []curve
	if floor, known := compare.Floor(p.Config.Keys.Size); known {
		fixed = append(fixed, curve{"floor", []string{"the floor"}, level(floor)})
	}
	for _, row := range p.keyRows {
		name := row.Encoding.Name()
		switch {
		case row.Keys == nil || row.Keys.Positions == 0:
		case !row.Encoding.FixedLength():
			varying = append(varying, curve{lineClass(len(varying)), []string{name}, row.Keys.MeanBitsByDiscs})
		default:
			bits := level(float64(row.Keys.SlotBits))
			if i := slices.IndexFunc(fixed, func(c curve) bool { return maps.Equal(c.bits, bits) }); i >= 0 {
				fixed[i].names = append(fixed[i].names, name)
			} else {
				fixed = append(fixed, curve{"rule", []string{name}, bits})
			}
		}
	}
	return append(fixed, varying...)
}

// edgeLabel names a curve, to the right of the plot.
type edgeLabel struct {
	class  string
	from   point // the end of the curve
	figure string
	lines  []string
}

func (c *canvas) edgeLabels(area box, labels []edgeLabel) {
	slices.SortStableFunc(labels, func(a, b edgeLabel) int { return cmp.Compare(a.from.y, b.from.y) })
	for i, y := range spreadOut(labels, area.top-lineHeight) {
		label := labels[i]
		c.line("grid", label.from, point{area.right, label.from.y})
		c.line("rule", point{area.right + 4, label.from.y}, point{area.right + 22, y})
		class := label.class
		if class == "rule" || class == "floor" {
			class = ""
		}
		c.text("note end", point{area.right + 60, y}, label.figure)
		for n, line := range label.lines {
			c.text(class, point{area.right + 68, y + float64(n)*lineHeight}, line)
		}
	}
}

// spreadOut returns a y for each label, in order from the top: as near its curve
// as it can be without covering another, and no higher than ceiling.
func spreadOut(labels []edgeLabel, ceiling float64) []float64 {
	ys := make([]float64, len(labels))
	for i, label := range labels {
		ys[i] = label.from.y
	}
	for range 500 { // push each overlapping pair apart, until all have settled
		for i := 1; i < len(ys); i++ {
			if overlap := ys[i-1] + float64(len(labels[i-1].lines))*lineHeight - ys[i]; overlap > 0 {
				ys[i-1] = max(ys[i-1]-overlap/2, ceiling)
				ys[i] += overlap / 2
			}
		}
	}
	return ys
}

package comparereport

import (
	"cmp"
	"math"
	"slices"

	"github.com/c4solve/c4solve/bench/compare"
)

func (r Report) drawSpeed(c *canvas, top float64) {
	rows := r.searchRows()
	quickest, shortest, longest := math.Inf(1), math.Inf(1), 0.0
	for _, row := range rows {
		quickest = min(quickest, row.Search.Seconds)
		shortest, longest = min(shortest, float64(row.Keys.SlotBits)), max(longest, float64(row.Keys.SlotBits))
	}
	// The room on the right is for labels, since many encodings share the longest key.
	p := plot{
		plotArea(top, pageWidth-margin),
		newAxis("bits in the longest key", "", shortest-3, longest+(longest-shortest)/5+1),
		newAxis("speed of the whole search, against the fastest", "%", 0, 100),
	}
	subtitle := r.searchSettings() + "."
	if slices.ContainsFunc(r.Rows, unfinished) {
		subtitle += " Unfinished searches are left out."
	}
	c.heading(top, "Key length against search speed", subtitle)
	c.axes(p)
	c.speedLegend(point{pageWidth - margin, p.top - 20})

	marks := make([]mark, len(rows))
	for i, row := range rows {
		marks[i] = mark{p.at(float64(row.Keys.SlotBits), 100*quickest/row.Search.Seconds), r.rowName(row)}
	}
	for i, label := range placeLabels(p.box, marks) {
		at, middle := marks[i].at, (label.top+label.bottom)/2
		near, class := point{label.left, middle}, ""
		if label.right < at.x {
			near, class = point{label.right, middle}, "end"
		}
		if math.Abs(middle-at.y) > 4 {
			c.line("rule", at, point{near.x - math.Copysign(3, near.x-at.x), middle})
		}
		c.text(class, near, marks[i].name)
	}
	for i, row := range rows {
		c.dot(dotClass(row), marks[i].at)
	}
}

func dotClass(row compare.Row) string {
	class := "a"
	if inWords(row) {
		class = "b"
	}
	if unmerged(row) {
		class += " hollow"
	}
	return class
}

func (c *canvas) speedLegend(right point) {
	for _, entry := range [][2]string{{"a hollow", "cannot merge dead discs"}, {"a", "packed entries"}, {"b", "8-byte words"}} {
		right.x -= textWidth(entry[1])
		c.text("note", right, entry[1])
		c.dot(entry[0], point{right.x - 10, right.y})
		right.x -= 30
	}
}

// mark is a named dot.
type mark struct {
	at   point
	name string
}

// placeLabels returns a place for each mark's name: the nearest to its right or
// left that covers no dot and no other name.
func placeLabels(area box, marks []mark) []box {
	area.top -= lineHeight / 2
	var taken []box
	order := make([]int, len(marks))
	for i, m := range marks {
		taken, order[i] = append(taken, box{m.at.x - 6, m.at.y - 6, m.at.x + 6, m.at.y + 6}), i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(marks[i].at.y, marks[j].at.y) })

	labels := make([]box, len(marks))
	for _, i := range order {
		choices := marks[i].labelChoices()
		free := slices.IndexFunc(choices, func(b box) bool { return area.holds(b) && !slices.ContainsFunc(taken, b.overlaps) })
		labels[i] = choices[max(free, 0)]
		taken = append(taken, labels[i])
	}
	return labels
}

// labelChoices returns places for the name, nearest first.
func (m mark) labelChoices() []box {
	var choices []box
	for shift := 0.0; shift < 150; shift += 3 {
		gap, width := 9+min(shift, 15), textWidth(m.name)
		for _, y := range []float64{m.at.y + shift, m.at.y - shift} {
			for _, left := range []float64{m.at.x + gap, m.at.x - gap - width} {
				choices = append(choices, box{left, y - lineHeight/2, left + width, y + lineHeight/2})
			}
		}
	}
	return choices
}

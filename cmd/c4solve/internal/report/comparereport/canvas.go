package comparereport

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// svgStyle paints its own background, so the picture is legible even where the
// viewer's colour scheme is not the page's.
const svgStyle = `
svg{color:#1f2328}
text{font:12px -apple-system,"Segoe UI","Noto Sans",Helvetica,Arial,sans-serif;fill:currentColor}
.title{font-size:16px;font-weight:600}.middle{text-anchor:middle}.end{text-anchor:end}
path{fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round}circle{fill:currentColor}
text.series{font-weight:600}path.series{stroke-width:2.2}.whisker{stroke-width:1.4}
.bar{stroke-width:14;stroke-linecap:butt;opacity:.55}
.floor{stroke-dasharray:5 5;stroke-width:1.5}.dash1{stroke-dasharray:7 5}.dash2{stroke-dasharray:1 5}
.card{fill:#fff;stroke:#d1d9e0}.grid{color:#eef1f4}.rule{color:#8c959f}.note{color:#59636e}
.c0{color:#0969da}.c1{color:#bc4c00}.c2{color:#8250df}.c3{color:#1a7f37}
.c4{color:#cf2275}.c5{color:#0a8794}.c6{color:#9a7700}.c7{color:#57606a}
@media (prefers-color-scheme:dark){
svg{color:#f0f6fc}
.card{fill:#0d1117;stroke:#3d444d}.grid{color:#1c222b}.rule{color:#6e7681}.note{color:#9198a1}
.c0{color:#58a6ff}.c1{color:#f0883e}.c2{color:#bc8cff}.c3{color:#3fb950}
.c4{color:#ff7bb8}.c5{color:#39c5cf}.c6{color:#e3c341}.c7{color:#b1bac4}
}`

// svgStyle has so many colours, and so many kinds of dash, counting none.
const colours, dashes = 8, 3

// colour returns the class that paints the series with that index.
func colour(series int) string { return fmt.Sprint("c", series%colours) }

// lineClass is [colour] for a line, which is dashed once the colours have run out.
func lineClass(series int) string {
	return fmt.Sprint("series ", colour(series), " dash", series/colours%dashes)
}

const (
	pageWidth     = 840
	margin        = 24
	lineHeight    = 15
	headingHeight = 78
	// charWidth is generous, because the viewer chooses the font.
	charWidth = 6.6
)

type point struct{ x, y float64 }

func (p point) plus(x, y float64) point { return point{p.x + x, p.y + y} }

// box is a rectangle on the page, whose y grows downwards.
type box struct{ left, top, right, bottom float64 }

// canvas collects SVG elements. A class is a name from svgStyle, or several.
type canvas struct{ strings.Builder }

// text draws one line, centred vertically on at.
func (c *canvas) text(class string, at point, text string) {
	fmt.Fprintf(c, "<text class=%q x=\"%.1f\" y=\"%.1f\">%s</text>\n", class, at.x, at.y+4, html.EscapeString(render.Escape(text)))
}

func (c *canvas) line(class string, points ...point) {
	fmt.Fprintf(c, `<path class=%q d="M%.1f %.1f`, class, points[0].x, points[0].y)
	for _, p := range points[min(1, len(points)-1):] { // a single point becomes a dot
		fmt.Fprintf(c, "L%.1f %.1f", p.x, p.y)
	}
	c.WriteString("\"/>\n")
}

func (c *canvas) dot(class string, at point) {
	fmt.Fprintf(c, "<circle class=%q cx=\"%.1f\" cy=\"%.1f\" r=\"3\"/>\n", class, at.x, at.y)
}

// whisker draws an upright or level line with a cap at each end, unless it has no length.
func (c *canvas) whisker(class string, from, to point) {
	if from == to {
		return
	}
	class += " whisker"
	across := point{3, 0}
	if from.y == to.y {
		across = point{0, 4}
	}
	c.line(class, from, to)
	for _, end := range []point{from, to} {
		c.line(class, end.plus(-across.x, -across.y), end.plus(across.x, across.y))
	}
}

func (c *canvas) heading(top float64, title, subtitle string) {
	c.text("title", point{margin, top + 30}, title)
	c.text("note", point{margin, top + 51}, subtitle)
}

func (c *canvas) document(height float64, description string) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]g" viewBox="0 0 %[1]d %[2]g" role="img">
<title>%[3]s</title>
<style>%[4]s
</style>
<rect class="card" x="0.5" y="0.5" width="%[5]d" height="%[6]g" rx="8"/>
%[7]s</svg>
`, pageWidth, height, html.EscapeString(description), svgStyle, pageWidth-1, height-1, c.String())
}

func textWidth(text string) float64 { return charWidth * float64(render.Width(text)) }

// axis is a range of values, some of which are marked.
type axis struct {
	title     string
	low, high float64
	ticks     []tick
}

type tick struct {
	value float64
	label string
}

// newAxis returns the shortest axis with round ends that holds least to most. It is at
// least a tenth as long as most, so that it does not blow up a trifle.
func newAxis(title string, least, most float64, format func(float64) string) axis {
	const mostSteps = 8
	most = cmp.Or(most, 1)
	least = min(least, 0.9*most)
	step := math.Pow10(int(math.Floor(math.Log10((most - least) / mostSteps))))
	for i := 0; (most-least)/step > mostSteps; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	first, last := math.Floor(least/step), math.Ceil(most/step)
	a := axis{title: title, low: first * step, high: last * step}
	for i := first; i <= last; i++ {
		a.ticks = append(a.ticks, tick{i * step, format(i * step)})
	}
	return a
}

func (a axis) share(value float64) float64 { return (value - a.low) / (a.high - a.low) }

// plot places values on the page.
type plot struct {
	box
	x, y axis
}

func (p plot) at(x, y float64) point {
	return point{p.left + p.x.share(x)*(p.right-p.left), p.bottom - p.y.share(y)*(p.bottom-p.top)}
}

func (c *canvas) axes(p plot) {
	for _, y := range p.y.ticks {
		at := p.at(p.x.low, y.value)
		c.line("grid", at, point{p.right, at.y})
		c.text("note end", at.plus(-8, 0), y.label)
	}
	for _, x := range p.x.ticks {
		if x.value <= p.x.high {
			at := p.at(x.value, p.y.low)
			c.line("rule", at, at.plus(0, 4))
			c.text("note middle", at.plus(0, 15), x.label)
		}
	}
	c.line("rule", point{p.left, p.bottom}, point{p.right, p.bottom})
	c.text("note middle", point{(p.left + p.right) / 2, p.bottom + 35}, p.x.title)
	c.text("note", point{margin, p.top - 20}, p.y.title)
}

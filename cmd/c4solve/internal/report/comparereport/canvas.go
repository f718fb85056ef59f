package comparereport

import (
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// svgStyle paints its own background, so the picture is legible even where the
// viewer's colour scheme is not the page's.
const svgStyle = `
text{font:12px -apple-system,"Segoe UI","Noto Sans",Helvetica,Arial,sans-serif;fill:#1f2328}
.title{font-size:16px;font-weight:600}.middle{text-anchor:middle}.end{text-anchor:end}
text.a,text.b,text.c{font-weight:600;stroke:none}
path{fill:none;stroke-linecap:round;stroke-linejoin:round}
path.a,path.b,path.c{fill:none;stroke-width:2.5}
.floor{stroke-dasharray:5 5;stroke-width:1.5}circle{stroke-width:2}
.card{fill:#fff;stroke:#d1d9e0}.grid{stroke:#eef1f4}.rule{stroke:#8c959f}.floor{stroke:#1f2328}
text.note{fill:#59636e}
text.a,circle.a{fill:#0969da}path.a,circle.a{stroke:#0969da}
text.b,circle.b{fill:#bc4c00}path.b,circle.b{stroke:#bc4c00}
text.c{fill:#8250df}path.c{stroke:#8250df}
circle.hollow{fill:#fff}
@media (prefers-color-scheme:dark){
text{fill:#f0f6fc}
.card{fill:#0d1117;stroke:#3d444d}.grid{stroke:#1c222b}.rule{stroke:#6e7681}.floor{stroke:#f0f6fc}
text.note{fill:#9198a1}
text.a,circle.a{fill:#58a6ff}path.a,circle.a{stroke:#58a6ff}
text.b,circle.b{fill:#f0883e}path.b,circle.b{stroke:#f0883e}
text.c{fill:#bc8cff}path.c{stroke:#bc8cff}
circle.hollow{fill:#0d1117}
}`

const (
	pageWidth  = 840
	margin     = 24
	lineHeight = 15
	// charWidth is generous, because the viewer chooses the font.
	charWidth = 6.6
)

type point struct{ x, y float64 }

// box is a rectangle on the page, whose y grows downwards.
type box struct{ left, top, right, bottom float64 }

func (b box) overlaps(o box) bool {
	return b.left < o.right && o.left < b.right && b.top < o.bottom && o.top < b.bottom
}

func (b box) holds(o box) bool {
	return b.left <= o.left && o.right <= b.right && b.top <= o.top && o.bottom <= b.bottom
}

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
	fmt.Fprintf(c, "<circle class=%q cx=\"%.1f\" cy=\"%.1f\" r=\"4\"/>\n", class, at.x, at.y)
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

// axis is a range of values, with a tick at each multiple of step.
type axis struct {
	title, unit     string
	low, high, step float64
}

// newAxis returns the least axis with round ends that holds low to high.
func newAxis(title, unit string, low, high float64) axis {
	const mostSteps = 8
	step := 1.0
	for i := 0; (high-low)/step > mostSteps; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	low = math.Floor(low/step) * step
	return axis{title, unit, low, max(math.Ceil(high/step)*step, low+step), step}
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
	for y := p.y.low; y <= p.y.high; y += p.y.step {
		at := p.at(p.x.low, y)
		c.line("grid", at, point{p.right, at.y})
		c.text("note end", point{p.left - 8, at.y}, fmt.Sprint(y, p.y.unit))
	}
	for x := p.x.low; x <= p.x.high; x += p.x.step {
		at := p.at(x, p.y.low)
		c.line("rule", at, point{at.x, at.y + 4})
		c.text("note middle", point{at.x, at.y + 15}, fmt.Sprint(x, p.x.unit))
	}
	c.line("rule", point{p.left, p.bottom}, point{p.right, p.bottom})
	c.text("note middle", point{(p.left + p.right) / 2, p.bottom + 35}, p.x.title)
	c.text("note", point{margin, p.top - 20}, p.y.title)
}

package comparereport

import "io"

// chartHeight is the height of a chart of lines, with its heading.
const chartHeight = 470

// WriteSVG draws what has been printed: key length against discs played, unless it
// was a sweep, and then nodes and time, against memory if there were several sizes.
func (p *Printer) WriteSVG(w io.Writer) error {
	var c canvas
	var bottom float64
	if !p.Sweep {
		p.drawBits(&c, bottom)
		bottom += chartHeight
	}
	switch len(p.sizes) {
	case 0:
		if p.Sweep {
			c.heading(bottom, "Nodes and time against memory", "No search finished.")
			bottom += headingHeight
		}
	case 1:
		bottom = p.drawBars(&c, bottom)
	default:
		bottom = p.drawSweep(&c, bottom, nodes)
		bottom = p.drawSweep(&c, bottom, seconds)
	}
	_, err := io.WriteString(w, c.document(bottom, "Connect Four encodings compared on "+p.Config.Keys.Size.String()))
	return err
}

// plotArea is where the chart that starts at top has its data.
func plotArea(top, right float64) box {
	return box{left: margin + 42, top: top + 100, right: right, bottom: top + chartHeight - 56}
}

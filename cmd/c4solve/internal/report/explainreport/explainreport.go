// Package explainreport makes the forms of explanations.
package explainreport

import (
	"cmp"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/explain"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// Explanations prints the explanations of a run.
type Explanations struct {
	*report.Printer
	output report.Output
}

// New returns a printer of explanations.
func New(output report.Output) *Explanations {
	printer := output.Printer(report.Header{Records: []any{explain.Record{}, report.BadInput{}}, Without: []string{"steps"}})
	printer.Spaced = true
	return &Explanations{printer, output}
}

// PrintExplanation prints one explanation.
func (p *Explanations) PrintExplanation(x explain.Explanation) error {
	view := render.View{Style: p.output.Style, Notation: x.Notation(), Symbols: x.Players}
	return p.Print(report.Forms{
		Text:    func() string { return Text{view, p.output.Width}.explanation(x) },
		Plain:   func() string { return plain(x) },
		Records: func() []any { return []any{x.Record()} },
	})
}

func plain(x explain.Explanation) string {
	line := "-"
	if len(x.Steps) > 0 {
		line = x.Notation().FormatMoves(x.Line())
	}
	return report.Line(x.Name(), render.Bounds(x.Score), line, cmp.Or(x.Reason().Kind, "-"), x.Text())
}

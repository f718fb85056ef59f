// Package convertreport prints positions in the form that convert is asked for.
package convertreport

import (
	"slices"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/position/notation"
)

// Form is a way to write a position, and the name of its field in JSON and CSV.
type Form string

// The values of --to.
const (
	Moves  Form = "moves"
	Grid   Form = "grid"
	Kaggle Form = "kaggle"
	UCI    Form = "uci"
)

// conversion has the moves, and at most one other form.
type conversion struct {
	Position string   `json:"position"`
	Grid     []string `json:"grid,omitzero"`
	Kaggle   jsonText `json:"kaggle,omitzero"`
	UCI      string   `json:"uci,omitzero"`
}

// jsonText is an object in JSON, and its text in CSV.
type jsonText string

func (t jsonText) MarshalJSON() ([]byte, error) { return []byte(t), nil }

// Printer prints a series of positions in one form.
type Printer struct {
	printer  *report.Printer
	form     Form
	notation notation.Options
	printed  bool
}

// New returns a printer whose CSV has a column for just that form.
func New(output report.Output, form Form, options notation.Options) *Printer {
	others := slices.DeleteFunc([]string{string(Grid), string(Kaggle), string(UCI)}, func(name string) bool { return name == string(form) })
	header := report.Header{Records: []any{conversion{}, report.BadInput{}}, Without: others}
	return &Printer{printer: output.Printer(header), form: form, notation: options}
}

// PrintPosition prints one position of the input.
func (p *Printer) PrintPosition(input notation.Record) error {
	if err := p.separate(); err != nil {
		return err
	}
	record := conversion{Position: p.notation.FormatMoves(input.Moves)}
	var text string
	switch p.form {
	case Moves:
		text = record.Position
	case Grid:
		text = notation.FormatGrid(input.Position)
		record.Grid = strings.Split(text, "\n")
	case Kaggle:
		text = notation.FormatKaggle(input.Position)
		record.Kaggle = jsonText(text)
	case UCI:
		outcome := input.Outcome
		if input.Score != nil {
			outcome = new(input.Score.Outcome())
		}
		text = notation.FormatUCI(input.Position, outcome)
		record.UCI = text
	}
	return p.printer.Print(report.Forms{Plain: func() string { return text + "\n" }, Records: report.One(record)})
}

// PrintBadInput is [report.Printer.PrintBadInput].
func (p *Printer) PrintBadInput(input, cause string) error {
	if err := p.separate(); err != nil {
		return err
	}
	return p.printer.PrintBadInput(input, cause)
}

// separate prints the blank line between two grids.
func (p *Printer) separate() error {
	isFirst := !p.printed
	p.printed = true
	if isFirst || p.form != Grid {
		return nil
	}
	return p.printer.Print(report.Forms{Plain: func() string { return "\n" }, Records: func() []any { return nil }})
}

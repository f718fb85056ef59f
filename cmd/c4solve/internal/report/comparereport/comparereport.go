// Package comparereport prints a comparison of encodings: as tables, charts and a
// conclusion in words, as records for programs, and as a picture.
package comparereport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// Options describe the comparison that a [Printer] prints.
type Options struct {
	Config compare.Config
	// KeysFromInput is set if the keys are those of the user's positions, not of the sample.
	KeysFromInput bool
	// Sweep leaves out the figures of the keys, and gives the tables records of their own.
	Sweep bool
	// Note gets the conclusion, a sentence at a time, where the format has no place for it.
	Note func(string)
}

// Printer prints a comparison while it runs. Call Keys, then Memory for each size of
// table, then End.
type Printer struct {
	Options
	output  report.Output
	printer *report.Printer
	keyRows []compare.Row
	// sizes has the rows of each size of table, if any of them finished its search.
	sizes [][]compare.Row
}

// NewPrinter returns a printer that has printed nothing yet.
func NewPrinter(output report.Output, options Options) *Printer {
	printer := output.Printer(report.Header{Without: []string{"mean_bits_by_discs"}})
	printer.Spaced = true
	return &Printer{Options: options, output: output, printer: printer}
}

// Keys prints the table of keys. A record also has the figures of its search, so it
// must wait for those.
func (p *Printer) Keys(rows []compare.Row) error {
	p.keyRows = rows
	if p.Sweep {
		return nil
	}
	return p.printText(func() string { return p.keySection(rows).render(p.output.Style) })
}

// Memory prints the rows of one size of table.
func (p *Printer) Memory(rows []compare.Row) error {
	var heading string
	if done := finished(rows); len(done) > 0 {
		p.sizes = append(p.sizes, done)
		if len(p.sizes) == 1 {
			heading = title(p.output.Style, "Search", p.searchSettings())
		}
	}
	forms := p.recordForms(rows)
	forms.Text = func() string { return heading + p.searchTable(rows) }
	return p.printer.Print(forms)
}

// End prints the charts and the conclusion of the sizes so far.
func (p *Printer) End() error {
	if len(p.sizes) == 0 {
		return nil
	}
	if p.output.Format != report.Text {
		for _, sentence := range p.conclusion() {
			p.Note(sentence)
		}
	}
	return p.printText(func() string {
		return strings.Join([]string{p.searchNotes(), p.chart(nodes), p.chart(seconds), p.conclusionText()}, "\n")
	})
}

// printText prints what only the text format has.
func (p *Printer) printText(text func() string) error {
	return p.printer.Print(report.Forms{Text: text, Records: report.Each([]any{})})
}

func finished(rows []compare.Row) []compare.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row compare.Row) bool { return row.Search == nil })
}

// name tells a row from the others of its size.
func (p *Printer) name(row compare.Row) string {
	if len(p.Config.Policies) > 1 {
		return row.Name() + "/" + row.Policy.String()
	}
	return row.Name()
}

// label is the row's name with a mark for a search that cannot merge dead discs.
func (p *Printer) label(row compare.Row) string {
	if unmerged(row) {
		return p.name(row) + " *"
	}
	return p.name(row)
}

func unmerged(row compare.Row) bool { return row.Search != nil && !row.Search.MergesDeadDiscs }

func (p *Printer) keyPositions() string {
	keys, from := p.Config.Keys, "random games that fill the board"
	if p.KeysFromInput {
		from = render.Escape(keys.Name)
	}
	return fmt.Sprintf("%s on %v, from %s", render.Count(len(keys.Cases), "position"), keys.Size, from)
}

// searchSettings describes the search. A row must have finished one.
func (p *Printer) searchSettings() string {
	row, suite := p.sizes[0][0], p.Config.Search
	settings := []string{
		fmt.Sprintf("%s (%s) on %v", render.Count(len(suite.Cases), "position"), render.Escape(suite.Name), suite.Size),
		render.Count(row.Search.Seeds, "hash seed"), render.Count(row.Search.Threads, "thread"), row.Search.Kernel + " kernel",
	}
	if len(p.Config.Policies) <= 1 {
		settings = append(settings, row.Policy.String()+" policy")
	}
	if p.Config.Weak {
		settings = append(settings, "weak")
	}
	return strings.Join(settings, ", ")
}

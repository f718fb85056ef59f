package comparereport

import (
	"io"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// Printer writes a comparison while it runs. Call Keys, then Row for each, then End.
type Printer struct {
	report  Report
	out     io.Writer
	format  record.Format
	style   render.Style
	records *record.Writer
	table   searchTable
}

// NewPrinter returns a printer of a report that has no rows yet. The style applies
// to text alone.
func NewPrinter(report Report, out io.Writer, format record.Format, style render.Style) *Printer {
	return &Printer{report: report, out: out, format: format, style: style, records: record.NewWriter(out, format)}
}

// Keys writes the table of keys, and the heading of the searches to come. A record
// has both halves of a row, so it must wait for its search.
func (p *Printer) Keys(rows []compare.Row) error {
	if p.format != record.Text {
		return nil
	}
	text := p.report.keySection(rows).render(p.style)
	if p.table = newSearchTable(rows, p.style); p.report.Search != nil && p.table.nameWidth > 0 {
		text += "\n" + p.table.heading(p.report.searchSettings())
	}
	return p.write(text)
}

// Row writes a row that has finished, or run out of time.
func (p *Printer) Row(row compare.Row) error {
	if p.format != record.Text {
		return p.records.Write(p.report.fields(row, p.format)...)
	}
	return p.write(p.table.add(row))
}

// End writes the notes on the rows so far.
func (p *Printer) End() error { return p.write(p.table.notes()) }

func (p *Printer) write(text string) error {
	_, err := io.WriteString(p.out, text)
	return err
}

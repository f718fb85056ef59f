// Package report prints results in the format that the user chose. It is the one
// place that branches on that format.
//
// A result comes as its [Forms]: text for people, and records for programs. A record
// is a struct with json tags, and its JSON object, its CSV row and the API's schema all
// follow from those. The packages below this one make the forms of each job's results.
package report

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// Format is a value of --format.
type Format string

// The formats that every command knows.
const (
	Text  Format = "text"
	Plain Format = "plain"
	JSON  Format = "json"
	CSV   Format = "csv"
)

// Output is where results go, and how they should look there.
type Output struct {
	Writer io.Writer
	Format Format
	Style  render.Style
	// Width is how many characters fit on a line of text.
	Width int
}

// Forms is one result in every format. Only the function for the chosen one is called.
type Forms struct {
	// Text returns lines for people. If it is nil, they get the plain ones.
	Text func() string
	// Plain returns lines for shell scripts. If it is nil, each record's values make a line.
	Plain func() string
	// Records returns the objects of JSON, and the rows of CSV.
	Records func() []any
	// Rows, if not nil, returns the rows of CSV instead, for records that hold other records.
	Rows func() []any
}

// One returns the [Forms.Records] of a single record.
func One(record any) func() []any { return func() []any { return []any{record} } }

// Each returns the [Forms.Records] of a list.
func Each[Record any](records []Record) func() []any {
	return func() []any {
		all := make([]any, len(records))
		for i, record := range records {
			all[i] = record
		}
		return all
	}
}

// BadInput is the record that stands in for the answer to a position that has none.
type BadInput struct {
	Position string `json:"position"`
	Error    string `json:"error"`
}

// Printer prints a series of results, each in one write.
type Printer struct {
	output Output
	table  table
	// Spaced puts a blank line between the texts of two results.
	Spaced      bool
	printedText bool
	buffer      bytes.Buffer
}

// Print prints a command's only result.
func (o Output) Print(forms Forms) error { return o.Printer(Header{}).Print(forms) }

// Printer returns a printer whose CSV has that header.
func (o Output) Printer(header Header) *Printer {
	return &Printer{output: o, table: table{header: header}}
}

// Print prints one result.
func (p *Printer) Print(forms Forms) error {
	p.buffer.Reset()
	if err := p.encode(forms); err != nil {
		return err
	}
	_, err := p.output.Writer.Write(p.buffer.Bytes())
	return err
}

// PrintBadInput prints a line in place of an answer, so that later answers stay on
// their lines. Text needs none: a person reads the cause on standard error.
func (p *Printer) PrintBadInput(input, cause string) error {
	return p.Print(Forms{
		Text:    func() string { return "" },
		Plain:   func() string { return Line(input, "error") },
		Records: One(BadInput{input, cause}),
	})
}

func (p *Printer) encode(forms Forms) error {
	switch format := p.output.Format; {
	case format == JSON:
		return p.encodeJSON(forms.Records())
	case format == CSV && forms.Rows != nil:
		return p.table.write(&p.buffer, forms.Rows())
	case format == CSV:
		return p.table.write(&p.buffer, forms.Records())
	case format == Text && forms.Text != nil:
		p.encodeText(forms.Text())
	case forms.Plain != nil:
		p.buffer.WriteString(forms.Plain())
	default:
		for _, record := range forms.Records() {
			p.buffer.WriteString(Line(Values(record)...))
		}
	}
	return nil
}

func (p *Printer) encodeText(text string) {
	if text == "" {
		return
	}
	if p.Spaced && p.printedText {
		p.buffer.WriteByte('\n')
	}
	p.buffer.WriteString(text)
	p.printedText = true
}

func (p *Printer) encodeJSON(records []any) error {
	for _, record := range records {
		object, err := json.Marshal(record)
		if err != nil {
			return err
		}
		p.buffer.WriteString(render.EscapeJSON(string(object)))
		p.buffer.WriteByte('\n')
	}
	return nil
}

// Package record writes results for programs to read: plain lines, JSON lines
// or CSV. Text stays text in all three, whatever it holds.
package record

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/internal/fields"
)

// Format is a value of --format.
type Format = report.Format

// The formats that every command knows. Text is for people, so each command
// lays it out in its own way.
const (
	Text  Format = "text"
	Plain Format = "plain"
	JSON  Format = "json"
	CSV   Format = "csv"
)

// Field is a named value.
type Field = fields.Field

// F is short for a [Field] literal.
func F(name string, value any) Field { return fields.F(name, value) }

// Writer writes each record as one line, in one write.
type Writer struct {
	out         io.Writer
	format      Format
	columns     []string
	wroteHeader bool
	line        bytes.Buffer
	csv         *csv.Writer
}

// NewWriter returns a writer of that format; any but JSON and CSV is written as
// plain. Columns is the CSV header, by default the names in the first record.
func NewWriter(out io.Writer, format Format, columns ...string) *Writer {
	w := &Writer{out: out, format: format, columns: columns}
	w.csv = csv.NewWriter(&w.line)
	return w
}

// Write writes one record. Plain has the values with spaces between, and - for
// nil. In CSV a column with no field stays empty, and a field with no column is
// left out.
func (w *Writer) Write(fields ...Field) error {
	w.line.Reset()
	var err error
	switch w.format {
	case JSON:
		err = w.encodeJSON(fields)
	case CSV:
		err = w.encodeCSV(fields)
	default:
		w.encodePlain(fields)
	}
	if err == nil {
		_, err = w.out.Write(w.line.Bytes())
	}
	return err
}

func (w *Writer) encodePlain(fields []Field) {
	for i, field := range fields {
		if i > 0 {
			w.line.WriteByte(' ')
		}
		text, _ := flatten(field.Value)
		w.line.WriteString(cmp.Or(text, "-"))
	}
	w.line.WriteByte('\n')
}

func (w *Writer) encodeJSON(record fields.List) error {
	object, err := record.MarshalJSON()
	w.line.WriteString(render.EscapeJSON(string(object)))
	w.line.WriteByte('\n')
	return err
}

func (w *Writer) encodeCSV(fields []Field) error {
	var rows [][]string
	if !w.wroteHeader {
		if w.columns == nil {
			for _, field := range fields {
				w.columns = append(w.columns, field.Name)
			}
		}
		rows, w.wroteHeader = append(rows, w.columns), true
	}
	cells := make([]string, len(w.columns))
	for _, field := range fields {
		if i := slices.Index(w.columns, field.Name); i >= 0 {
			cells[i] = cell(field.Value)
		}
	}
	return w.csv.WriteAll(append(rows, cells))
}

// cell returns a value as a CSV cell, with an apostrophe before any text that a
// spreadsheet would run as a formula.
func cell(value any) string {
	text, isNumber := flatten(value)
	if !isNumber && strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

// flatten returns a value as one line of printable text, and whether it is a number.
func flatten(value any) (text string, isNumber bool) {
	v := reflect.ValueOf(value)
	switch {
	case !v.IsValid():
		return "", false
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), true
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits()), true
	case v.Kind() == reflect.String:
		return render.Escape(v.String()), false
	case v.Kind() == reflect.Slice:
		items := make([]string, v.Len())
		for i := range items {
			text, isNumber = flatten(v.Index(i).Interface())
			items[i] = cmp.Or(text, "-")
		}
		return strings.Join(items, " "), isNumber && len(items) == 1
	default:
		return render.Escape(fmt.Sprint(value)), false
	}
}

// Package datafile writes labelled positions in the forms that training code loads.
package datafile

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
)

// Writer takes one or more examples of one board size. Finish completes the file.
type Writer interface {
	Write(dataset.Example) error
	Finish() error
}

// Format makes a writer.
type Format func(io.Writer) Writer

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".npz":
		return func(out io.Writer) Writer { return &npzWriter{out: out} }, nil
	case ".csv":
		return func(out io.Writer) Writer { return lineWriter{record.NewWriter(out, record.CSV), csvFields} }, nil
	case ".jsonl":
		return func(out io.Writer) Writer { return lineWriter{record.NewWriter(out, record.JSON), jsonFields} }, nil
	}
	return nil, fmt.Errorf("the name %q must end in .npz, .csv or .jsonl", path)
}

type lineWriter struct {
	out    *record.Writer
	fields func(dataset.Example) []record.Field
}

func (w lineWriter) Write(x dataset.Example) error { return w.out.Write(w.fields(x)...) }
func (w lineWriter) Finish() error                 { return nil }

// jsonFields nests the planes as the array of an .npz file does.
func jsonFields(x dataset.Example) []record.Field {
	size := x.Position.Size()
	var planes [2][][]int
	for i, cell := range x.Planes() {
		plane := &planes[i/size.Cells()]
		if i%size.Width() == 0 {
			*plane = append(*plane, make([]int, size.Width()))
		}
		(*plane)[len(*plane)-1][i%size.Width()] = int(cell)
	}
	return []record.Field{
		record.F("moves", x.Name()), record.F("boards", planes),
		record.F("scores", x.Scores), record.F("policy", x.Policy()), record.F("value", int(x.Value())),
	}
}

// csvFields gives every number a column, named as the user numbers those of the board.
func csvFields(x dataset.Example) []record.Field {
	row, number := []record.Field{record.F("moves", x.Name()), record.F("value", int(x.Value()))}, x.Notation().ColumnNumber
	for column, score := range x.Scores {
		row = append(row, record.F(fmt.Sprint("score_", number(column)), score))
	}
	for column, share := range x.Policy() {
		row = append(row, record.F(fmt.Sprint("policy_", number(column)), share))
	}
	planes := x.Planes()
	cells := len(planes) / 2
	for i := range cells {
		row = append(row, record.F(fmt.Sprint("cell_", i), int(planes[i])-int(planes[cells+i])))
	}
	return row
}

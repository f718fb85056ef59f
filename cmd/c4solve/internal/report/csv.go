package report

import (
	"encoding/csv"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Header says which columns a CSV has. The zero value takes every field of the first record.
type Header struct {
	// Records has a value of each type of record that may be printed. Their fields
	// make the columns, in order.
	Records []any
	// Without names the fields that no record of this run can have.
	Without []string
	// Numbers gives each item of a list a column of its own, if the list has a csv tag.
	// With `csv:"score_"`, the numbers 1 and 2 make the columns score_1 and score_2.
	Numbers []int
}

// table writes records as the rows under one header.
type table struct {
	header Header
	names  []string
	// places has the index of each field's first column.
	places map[string]int
}

func (t *table) write(out io.Writer, records []any) error {
	var rows [][]string
	for _, record := range records {
		if t.places == nil {
			t.layOut(record)
			rows = append(rows, t.names)
		}
		rows = append(rows, t.row(record))
	}
	return csv.NewWriter(out).WriteAll(rows)
}

func (t *table) layOut(first any) {
	records := t.header.Records
	if records == nil {
		records = []any{first}
	}
	t.places = map[string]int{}
	for _, record := range records {
		for _, field := range Fields(reflect.Indirect(reflect.ValueOf(record)).Type()) {
			if _, placed := t.places[field.Key]; !placed && !slices.Contains(t.header.Without, field.Key) {
				t.places[field.Key] = len(t.names)
				t.names = append(t.names, t.columnsOf(field)...)
			}
		}
	}
}

func (t *table) columnsOf(field Field) (names []string) {
	prefix, spread := field.Tag.Lookup("csv")
	if !spread {
		return []string{field.Key}
	}
	for _, number := range t.header.Numbers {
		names = append(names, prefix+strconv.Itoa(number))
	}
	return names
}

func (t *table) row(record any) []string {
	cells := make([]string, len(t.names))
	for field, value := range Present(record) {
		place, placed := t.places[field.Key]
		_, spread := field.Tag.Lookup("csv")
		switch {
		case placed && spread:
			list := reflect.ValueOf(value)
			for i := range list.Len() {
				cells[place+i] = cell(list.Index(i).Interface())
			}
		case placed:
			cells[place] = cell(value)
		}
	}
	return cells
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

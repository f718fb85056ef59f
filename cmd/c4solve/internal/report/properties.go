package report

import (
	"reflect"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// PropertyTable returns a record as text, with a row for each field that is no list.
func PropertyTable(record any) string {
	var rows [][]string
	for field, value := range Present(record) {
		switch v := reflect.Indirect(reflect.ValueOf(value)); {
		case v.Kind() == reflect.Slice:
		case v.CanInt():
			rows = append(rows, []string{field.Key, humanize.Comma(v.Int())})
		default:
			text, _ := flatten(value)
			rows = append(rows, []string{field.Key, text})
		}
	}
	return render.Table("ll", rows)
}

// PropertyLines is [PropertyTable] for plain output: a NAME VALUE line for each row.
func PropertyLines(record any) string {
	var lines strings.Builder
	for field, value := range Present(record) {
		if field.Type.Kind() != reflect.Slice {
			lines.WriteString(Line(field.Key, value))
		}
	}
	return lines.String()
}

// Lines returns a plain line for each record, which starts with any labels.
func Lines[Record any](records []Record, labels ...any) string {
	var lines strings.Builder
	for _, record := range records {
		lines.WriteString(Line(append(labels, Values(record)...)...))
	}
	return lines.String()
}

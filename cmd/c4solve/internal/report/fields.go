package report

import (
	"iter"
	"reflect"
	"strings"
	"sync"
)

// Field is a member of a record's struct that has a json tag.
type Field struct {
	reflect.StructField
	// Key is its name in the output.
	Key string
	// Optional is set by omitzero: the output then leaves the field out while it is zero.
	Optional bool
}

// knownFields saves a batch from reading the same tags for every record.
var knownFields sync.Map

// Fields returns the fields of a struct type in order, with those of the structs it embeds.
func Fields(record reflect.Type) []Field {
	if known, ok := knownFields.Load(record); ok {
		return known.([]Field)
	}
	var fields []Field
	for _, member := range reflect.VisibleFields(record) {
		key, option, _ := strings.Cut(member.Tag.Get("json"), ",")
		if key != "" && key != "-" {
			fields = append(fields, Field{member, key, option == "omitzero"})
		}
	}
	knownFields.Store(record, fields)
	return fields
}

// Present yields the fields that a record's JSON has, each with its value.
func Present(record any) iter.Seq2[Field, any] {
	return func(yield func(Field, any) bool) {
		whole := reflect.Indirect(reflect.ValueOf(record))
		for _, field := range Fields(whole.Type()) {
			value, err := whole.FieldByIndexErr(field.Index)
			if err != nil || field.Optional && value.IsZero() { // The error is a nil embedded pointer.
				continue
			}
			if !yield(field, value.Interface()) {
				return
			}
		}
	}
}

// Values returns the values of a record, for a [Line].
func Values(record any) (values []any) {
	for _, value := range Present(record) {
		values = append(values, value)
	}
	return values
}

package api

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/position/notation"
)

// Setting is a field of the request that a message names. With it a client can
// offer the remedy, or word it as one of its own controls.
type Setting struct {
	Field string `json:"field" enum:"size,first,from,zero_based,bottom_first,top_first"`
	Value string `json:"value,omitzero" doc:"The value in question, unless the field is true or false."`
	Text  string `json:"text" doc:"The words that stand for it in the message."`
	Named bool   `json:"named,omitzero" doc:"The position itself names this size, as a link may."`
}

// settingsError is a position's fault, with the fields that its message names.
type settingsError struct {
	message  string
	settings []Setting
}

func (e *settingsError) Error() string { return e.message }

// settingsOf returns the fields that an error's message names.
func settingsOf(err error) []Setting {
	if named, ok := errors.AsType[*settingsError](err); ok {
		return named.settings
	}
	return nil
}

// refusePosition words an error of the reader for the sender of a request.
func refusePosition(err error) error {
	var settings []Setting
	message := notation.Explain(err, collectSettings(&settings))
	for i := range settings {
		settings[i].Named = errors.Is(err, notation.ErrNamedSize)
	}
	return &settingsError{message, settings}
}

// collectSettings returns a function that words an option of the reader as the
// field of a request, and adds that field to a list.
func collectSettings(list *[]Setting) func(option, value string) string {
	return func(option, value string) string {
		setting := Setting{Field: strings.ReplaceAll(option, "-", "_"), Value: strings.Trim(value, `"`)}
		switch {
		case option == "zero-based", option == "bottom-first", option == "top-first":
			setting.Text = fmt.Sprintf("%q: true", setting.Field)
		case value == "":
			setting.Text = fmt.Sprintf("%q", setting.Field)
		default:
			setting.Text = fmt.Sprintf("%q: %q", setting.Field, setting.Value)
		}
		if !slices.Contains(*list, setting) {
			*list = append(*list, setting)
		}
		return setting.Text
	}
}

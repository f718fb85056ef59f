// Package bookreport has the results of the book commands, and their forms.
package bookreport

import (
	"fmt"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// Written is a finished book or part.
type Written struct {
	File  string `json:"file"`
	Bytes int64  `json:"bytes"`
}

// Forms returns the result in every format.
func (w Written) Forms() report.Forms {
	return report.Forms{
		Text: func() string {
			return fmt.Sprintf("%s is complete: %s\n", render.Escape(w.File), render.Count(w.Bytes, "byte"))
		},
		Records: report.One(w),
	}
}

type verified struct {
	File    string `json:"file"`
	Result  string `json:"result"`
	Sampled int    `json:"sampled"`
}

// Verified returns the forms of a book that passed its check, with that many positions solved again.
func Verified(file string, sampled int) report.Forms {
	return report.Forms{
		Text: func() string {
			return fmt.Sprintf("%s is sound: its plies agree, and so did %s solved again\n", render.Escape(file), render.Count(sampled, "position"))
		},
		Records: report.One(verified{file, "ok", sampled}),
	}
}

package benchreport

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// writeJSON writes an object a line, which is the baseline format.
func writeJSON(w io.Writer, reports []bench.Report) error {
	for _, r := range reports {
		if err := writeJSONLine(w, r); err != nil {
			return err
		}
	}
	return nil
}

func writeJSONLine(w io.Writer, value any) error {
	line, err := json.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintln(w, render.EscapeJSON(string(line)))
	}
	return err
}

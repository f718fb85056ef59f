// Package arenareport makes the forms of grades and matches.
package arenareport

import (
	"fmt"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/gamereport"
	"github.com/c4solve/c4solve/position/notation"
)

// Printer prints a grade or a match.
type Printer struct {
	output report.Output
	text   gamereport.Text
}

// NewPrinter returns a printer that numbers columns and words scores as the subject does.
func NewPrinter(output report.Output, terms analysis.Subject) Printer {
	return Printer{output, gamereport.NewText(output, terms, [2]notation.Symbol{})}
}

// percent returns a share to one decimal, or "-" if there is no whole. It rounds
// down, so that 100.0% means all.
func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	tenths := 1000 * int64(part) / int64(whole)
	return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
}

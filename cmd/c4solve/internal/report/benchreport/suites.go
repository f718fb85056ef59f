package benchreport

import (
	"fmt"
	"strings"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position/notation"
)

type suiteRecord struct {
	Suite     string `json:"suite"`
	Size      string `json:"size"`
	Positions int    `json:"positions"`
	Command   string `json:"command"`
}

// PrintSuites lists built-in suites, each with the command that made it.
func PrintSuites(output report.Output, suites []bench.Suite) error {
	var records []suiteRecord
	var lines strings.Builder
	for _, suite := range suites {
		records = append(records, suiteRecord{suite.Name, suite.Size.String(), len(suite.Cases), suite.Command})
		fmt.Fprintf(&lines, "%s: %s on %v\n  %s\n",
			output.Style.Paint(render.Bold, suite.Name), render.Count(len(suite.Cases), "position"), suite.Size, suite.Command)
	}
	return output.Print(report.Forms{Text: lines.String, Records: report.Each(records)})
}

type generatedRecord struct {
	Position  string `json:"position"`
	Score     int    `json:"score"`
	Outcome   string `json:"outcome"`
	Discs     int    `json:"discs"`
	MovesLeft int    `json:"moves_left"`
	Move      *int   `json:"move,omitzero"`
}

// NewGenerated returns a function that prints each position of a recipe.
func NewGenerated(output report.Output, recipe bench.Recipe, options notation.Options) func(bench.Generated) error {
	var header report.Header
	if !recipe.OnlyMove {
		header.Without = []string{"move"}
	}
	printer := output.Printer(header)
	return func(found bench.Generated) error {
		p, score := found.Position, found.Known.Lower
		record := generatedRecord{
			Position: options.FormatMoves(found.Moves), Score: int(score), Outcome: score.Outcome().String(),
			Discs: p.Discs(), MovesLeft: p.LastMove(score) - p.Discs(),
		}
		if recipe.OnlyMove {
			record.Move = new(options.ColumnNumber(found.OnlyMove))
		}
		return printer.Print(report.Forms{
			Plain:   func() string { return report.Line(record.Position, record.Score) },
			Records: report.One(record),
		})
	}
}

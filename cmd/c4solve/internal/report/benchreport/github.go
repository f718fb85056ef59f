package benchreport

import (
	"fmt"
	"io"

	"github.com/c4solve/c4solve/bench"
)

// githubFigure is an entry for github-action-benchmark's customSmallerIsBetter.
type githubFigure struct {
	Name  string  `json:"name"`
	Unit  string  `json:"unit"`
	Value float64 `json:"value"`
	Range string  `json:"range,omitempty"`
	Extra string  `json:"extra,omitempty"`
}

// writeGitHub writes one array. Smaller must be better throughout, so it has no rates.
func writeGitHub(w io.Writer, reports []bench.Report) error {
	var figures []githubFigure
	for _, r := range reports {
		name := seriesName(r)
		figures = append(figures,
			githubFigure{
				Name: name + " time", Unit: "seconds", Value: r.Seconds,
				Range: fmt.Sprintf("± %.3g", r.Spread()*r.Seconds),
				Extra: fmt.Sprintf("%s kernel on %v", r.Kernel, r.Machine),
			},
			githubFigure{Name: name + " nodes", Unit: "nodes", Value: float64(r.Nodes)},
			githubFigure{Name: name + " peak memory", Unit: "bytes", Value: float64(r.PeakRSSBytes)},
		)
	}
	return writeJSONLine(w, figures)
}

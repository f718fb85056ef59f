package benchreport

import (
	"fmt"

	"github.com/c4solve/c4solve/bench"
)

// githubFigure is an entry for github-action-benchmark's customSmallerIsBetter.
type githubFigure struct {
	Name  string  `json:"name"`
	Unit  string  `json:"unit"`
	Value float64 `json:"value"`
	Range string  `json:"range,omitzero"`
	Extra string  `json:"extra,omitzero"`
}

// githubFigures returns one list. Smaller must be better throughout, so it has no
// rates, and the ratio to a peer is turned upside down.
func githubFigures(reports []bench.Report) []githubFigure {
	var figures []githubFigure
	for _, r := range reports {
		name := seriesName(r)
		figures = append(figures,
			githubFigure{
				Name: name + " time", Unit: "seconds", Value: r.Seconds,
				Range: githubRange(r.Timing),
				Extra: fmt.Sprintf("%s kernel on %v", r.Kernel, r.Machine),
			},
			githubFigure{Name: name + " nodes", Unit: "nodes", Value: float64(r.Nodes)},
			githubFigure{Name: name + " peak memory", Unit: "bytes", Value: float64(r.PeakRSSBytes)},
		)
		if peer := r.Peer; peer != nil {
			figures = append(figures,
				githubFigure{Name: name + " peer time", Unit: "seconds", Value: peer.Seconds, Range: githubRange(peer.Timing), Extra: peer.Command},
				githubFigure{Name: name + " time over the peer's", Unit: "ratio", Value: 1 / peer.Ratio, Extra: verdict(peer.Ratio)},
			)
		}
	}
	return figures
}

func githubRange(t bench.Timing) string { return fmt.Sprintf("± %.3g", t.Spread()*t.Seconds) }

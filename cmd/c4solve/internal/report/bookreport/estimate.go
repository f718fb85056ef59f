package bookreport

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/solver/book"
)

type estimate struct {
	Positions int     `json:"positions"`
	Sampled   int     `json:"sampled"`
	Nodes     int64   `json:"nodes"`
	CoreHours float64 `json:"core_hours"`
	Bytes     int64   `json:"bytes"`
}

// Estimate returns the forms of what a build would cost.
func Estimate(e book.Estimate) report.Forms {
	return report.Forms{
		Text: func() string {
			return fmt.Sprintf("%s to solve, for a file of %s\nroughly %s and %s nodes, judged by %s of them\n",
				render.Count(e.Positions, "position"), render.Count(e.Bytes, "byte"),
				coreTime(e.CoreHours), render.Short(e.Nodes), humanize.Comma(int64(e.Sampled)))
		},
		Records: report.One(estimate{e.Positions, e.Sampled, int64(e.Nodes), e.CoreHours, e.Bytes}),
	}
}

func coreTime(hours float64) string {
	switch {
	case hours >= 10:
		return humanize.Comma(int64(hours)) + " core-hours"
	case hours >= 1:
		return fmt.Sprintf("%.1f core-hours", hours)
	}
	return fmt.Sprintf("%.1f core-minutes", 60*hours)
}

package comparereport

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/benchreport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// figure is something that rows are charted and ranked by.
type figure struct {
	of compare.Figure
	// title heads its chart, and least is what the best row takes.
	title, least string
	format       func(float64) string
}

var (
	nodes   = figure{compare.Nodes, "Nodes", "the fewest nodes", threeDigits}
	seconds = figure{compare.Seconds, "Time", "the least time", benchreport.Seconds}
)

// threeDigits is [render.Short], but for millions it keeps differences of a percent.
func threeDigits(count float64) string {
	if count >= 1e6 && count < 1e7 {
		return fmt.Sprintf("%.2fM", count/1e6)
	}
	return render.Short(count)
}

// memory returns the size of a table, as in "4 KiB".
func memory(bytes int64) string { return strings.Replace(render.Bytes(bytes), ".0 ", " ", 1) }

// shown returns the row's interval, with no width if it has no bounds.
func (f figure) shown(row compare.Row) compare.Interval {
	interval := f.of(row.Search)
	if !interval.Bounded() {
		interval.Low, interval.High = interval.Mean, interval.Mean
	}
	return interval
}

// extent returns the lowest and the highest value that a chart of these rows must show.
func (f figure) extent(sizes [][]compare.Row) (least, most float64) {
	least = math.Inf(1)
	for _, row := range slices.Concat(sizes...) {
		interval := f.shown(row)
		least, most = min(least, interval.Low), max(most, interval.High)
	}
	return least, most
}

// spread returns half the width of the row's interval, as in "±4.2%".
func (f figure) spread(row compare.Row) string {
	interval := f.of(row.Search)
	if !interval.Bounded() || interval.Mean == 0 {
		return ""
	}
	return fmt.Sprintf("±%.1f%%", 100*(interval.High/interval.Mean-1))
}

package gamereport

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/solver"
)

// SearchStats returns a table of what a solver has done.
func SearchStats(s *solver.Solver, positions int64, elapsed time.Duration) string {
	setup, stats := s.Setup(), s.Stats()
	bytes := func(n int64) string { return fmt.Sprintf("%s (%s)", humanize.Comma(n), render.Bytes(n)) }
	return render.Table("", [][]string{
		{"positions", humanize.Comma(positions)},
		{"seconds", fmt.Sprintf("%.3f", elapsed.Seconds())},
		{"nodes", humanize.Comma(int64(stats.Nodes))},
		{"nodes per second", humanize.Comma(int64(float64(stats.Nodes) / max(elapsed, 1).Seconds()))},
		{"kernel", setup.Kernel},
		{"threads", fmt.Sprint(setup.Threads)},
		{"table bytes", bytes(setup.TableBytes)},
		{"table entries", fmt.Sprintf("%s (%s)", humanize.Comma(setup.TableEntries), setup.Layout)},
		{"table fill", fmt.Sprintf("%.1f%%", 100*s.Fill())},
		{"hit rate", fmt.Sprintf("%.1f%%", 100*stats.HitRate())},
		{"peak memory", bytes(sysmem.PeakRSS())},
	})
}

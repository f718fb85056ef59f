package benchreport

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// text has a block of figures for each suite, and then the machine.
func text(style render.Style, reports []bench.Report) string {
	var blocks strings.Builder
	for _, r := range reports {
		fmt.Fprintf(&blocks, "%s: %s on %s, %s\n", style.Paint(render.Bold, render.Escape(r.Suite)),
			render.Count(r.Positions, "position"), r.Size, render.Count(len(r.RunSeconds), "run"))
		rows := [][]string{
			{"", "time", timing(style, r.Timing)},
			{"", "nodes", humanize.Comma(int64(r.Nodes)) + "  " + render.Short(r.NodesPerSecond) + " a second"},
			{"", "table", fmt.Sprintf("%s  %s entries, %.1f%% of probes hit",
				render.Bytes(r.TableBytes), render.Short(float64(r.TableEntries)), 100*r.HitRate)},
			{"", "peak memory", render.Bytes(r.PeakRSSBytes)},
			{"", "search", searchSettings(r.Settings)},
		}
		if r.Peer != nil {
			rows = append(rows,
				[]string{"", "peer", render.Escape(r.Peer.Command)},
				[]string{"", "peer's time", timing(style, r.Peer.Timing)},
				[]string{"", "ratio", style.Paint(render.Bold, verdict(r.Peer.Ratio))})
		}
		blocks.WriteString(render.Table("", rows) + "\n")
	}
	return blocks.String() + style.Paint(render.Dim, reports[0].Machine.String()) + "\n"
}

func timing(style render.Style, t bench.Timing) string {
	median := style.Paint(render.Bold, Seconds(t.Seconds))
	if len(t.RunSeconds) == 1 {
		return median
	}
	return fmt.Sprintf("%s ± %.1f%%  median, from %s to %s", median, 100*t.Spread(), Seconds(t.MinSeconds), Seconds(t.MaxSeconds))
}

func searchSettings(s bench.Settings) string {
	scores, book := "strong", "no book"
	if s.Weak {
		scores = "weak"
	}
	if s.Book {
		book = "with a book"
	}
	return fmt.Sprintf("%s key, %s kernel, %s, %s, %s", s.Encoding, s.Kernel, render.Count(s.Threads, "thread"), scores, book)
}

func verdict(ratio float64) string {
	if ratio < 1 {
		return fmt.Sprintf("the peer is %.2fx as fast as c4solve", 1/ratio)
	}
	return fmt.Sprintf("c4solve is %.2fx as fast as the peer", ratio)
}

// Seconds returns a time to about three digits, with its unit.
func Seconds(seconds float64) string {
	switch {
	case seconds < 0.9995:
		return fmt.Sprintf("%.3g ms", seconds*1e3)
	case seconds < 100:
		return fmt.Sprintf("%.2f s", seconds)
	default:
		return fmt.Sprintf("%.0f s", seconds)
	}
}

// PeerRatio words the ratio to a peer beside the least that passes.
func PeerRatio(ratio, least float64) string {
	return fmt.Sprintf("%s (ratio %.4g, least allowed %g)", verdict(ratio), ratio, least)
}

// Change words a gated figure beside its baseline.
func Change(c bench.Change) string {
	figure := func(value float64) string { return humanize.Comma(int64(value)) }
	name := c.Figure
	if name == "seconds" {
		name, figure = "time", Seconds
	}
	if c.After == c.Before {
		return fmt.Sprintf("%s unchanged at %s", name, figure(c.After))
	}
	return fmt.Sprintf("%s %s against %s in the baseline (%+.2f%%, threshold %.6g%%)",
		name, figure(c.After), figure(c.Before), 100*(c.After/c.Before-1), 100*c.Threshold)
}

package bench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
)

// Gate holds reports to earlier ones.
type Gate struct {
	// Baseline has the earlier reports, one a suite.
	Baseline []Report
	// NodeThreshold is the share by which nodes may grow: 0.01 allows 1%. Nodes
	// are gated only on one thread, because on more they vary from run to run.
	NodeThreshold float64
	// TimeThreshold, if not nil, is the share by which the median time may grow.
	// Otherwise time is not gated.
	TimeThreshold *float64
}

// Change is one gated figure beside its baseline.
type Change struct {
	// Figure is "nodes" or "seconds".
	Figure        string
	Before, After float64
	// Threshold is the share by which the figure may grow.
	Threshold float64
}

// Regressed reports whether the figure grew by more than its threshold.
func (c Change) Regressed() bool { return c.After > c.Before*(1+c.Threshold) }

// Match returns the baseline's report for a run with these settings. It fails,
// naming the setting, unless the two can be compared and something is gated.
func (g Gate) Match(now Settings) (Report, error) {
	if now.Threads > 1 && g.TimeThreshold == nil {
		return Report{}, fmt.Errorf("nothing to gate: node counts do not repeat on %d threads, so use one thread or give a time threshold", now.Threads)
	}
	i := slices.IndexFunc(g.Baseline, func(r Report) bool { return r.Suite == now.Suite })
	if i < 0 { // an input file may have been renamed
		i = slices.IndexFunc(g.Baseline, func(r Report) bool { return r.PositionsHash == now.PositionsHash })
	}
	if i < 0 {
		var names []string
		for _, report := range g.Baseline {
			names = append(names, report.Suite)
		}
		return Report{}, fmt.Errorf("the baseline is from other settings: suite is %q there and %q now", strings.Join(names, ","), now.Suite)
	}
	if differences := g.differences(g.Baseline[i].Settings, now); len(differences) > 0 {
		return Report{}, fmt.Errorf("the baseline is from other settings: %s", strings.Join(differences, "; "))
	}
	return g.Baseline[i], nil
}

func (g Gate) differences(before, now Settings) []string {
	var differences []string
	note := func(setting string, before, now any) {
		if before != now {
			differences = append(differences, fmt.Sprintf("%s is %#v there and %#v now", setting, before, now))
		}
	}
	note("size", before.Size, now.Size)
	note("the number of positions", before.Positions, now.Positions)
	if len(differences) == 0 {
		note("the hash of the positions", before.PositionsHash, now.PositionsHash)
	}
	note("encoding", before.Encoding, now.Encoding)
	note("memory", byteCount(before.MemoryBytes), byteCount(now.MemoryBytes))
	note("threads", before.Threads, now.Threads)
	note("weak", before.Weak, now.Weak)
	note("book", before.Book, now.Book)
	if g.TimeThreshold != nil { // the kernel never changes the nodes
		note("kernel", before.Kernel, now.Kernel)
	}
	return differences
}

// byteCount prints exactly, so that two different counts never read the same.
type byteCount int64

func (b byteCount) GoString() string {
	if b%humanize.MiByte == 0 {
		return fmt.Sprintf("%dMiB", b/humanize.MiByte)
	}
	return fmt.Sprintf("%d bytes", b)
}

// Check returns each gated figure of a report beside its baseline. It fails as
// [Gate.Match] does; a regression is no error.
func (g Gate) Check(report Report) ([]Change, error) {
	before, err := g.Match(report.Settings)
	if err != nil {
		return nil, err
	}
	var changes []Change
	if report.Threads == 1 {
		changes = append(changes, Change{"nodes", float64(before.Nodes), float64(report.Nodes), g.NodeThreshold})
	}
	if g.TimeThreshold != nil {
		changes = append(changes, Change{"seconds", before.Seconds, report.Seconds, *g.TimeThreshold})
	}
	return changes, nil
}

package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/benchreport"
)

// gateFlags hold a benchmark to a baseline, to a peer, or to both.
type gateFlags struct {
	bench.Gate
	file string
	// minPeerRatio is 0 unless the peer is gated.
	minPeerRatio float64
}

func (f *gateFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.file, "baseline", "", "exit 1 on a regression from `FILE`, which --save wrote")
	flags.Var(&parsedFlag[float64]{&f.NodeThreshold, "PERCENT", "0%", parsePercent}, "node-threshold",
		"growth in nodes that the gate allows")
	parseOptional := func(text string) (*float64, error) {
		share, err := parsePercent(text)
		return &share, err
	}
	flags.Var(&parsedFlag[*float64]{&f.TimeThreshold, "PERCENT", "", parseOptional}, "time-threshold",
		"also gate the median time, and allow this growth, such as 10%")
	flags.Var(&parsedFlag[float64]{&f.minPeerRatio, "X", "", parseRatio}, "min-peer-ratio",
		"exit 1 unless c4solve is at least X times as fast as the peer")
}

// parsePercent returns a share. It insists on the sign, since 0.1 could mean 10%.
func parsePercent(text string) (float64, error) {
	number, hasSign := strings.CutSuffix(text, "%")
	percent, err := strconv.ParseFloat(number, 64)
	if err != nil || !hasSign && percent != 0 || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0) {
		return 0, errors.New("write a percentage with its sign, such as 10%")
	}
	return percent / 100, nil
}

func parseRatio(text string) (float64, error) {
	ratio, err := strconv.ParseFloat(text, 64)
	if err != nil || ratio <= 0 || math.IsNaN(ratio) || math.IsInf(ratio, 0) {
		return 0, errors.New("write a number above 0, such as 1.5")
	}
	return ratio, nil
}

func (f *gateFlags) readBaseline() error {
	if f.file == "" {
		return nil
	}
	file, err := os.Open(f.file)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	f.Baseline, err = bench.ReadBaseline(file)
	return f.aboutBaseline(err)
}

// aboutBaseline puts the baseline's name before an error, and passes nil through.
func (f *gateFlags) aboutBaseline(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.file, err)
}

// match refuses the baseline unless it suits every job, and warns of what it has
// that this run will not gate.
func (f *gateFlags) match(a *app, jobs []benchJob) error {
	if f.file == "" {
		return nil
	}
	var matched []string
	for _, job := range jobs {
		settings, err := job.config.Settings(job.suite)
		if err != nil {
			return err
		}
		before, err := f.Match(settings)
		if err != nil {
			return f.aboutBaseline(err)
		}
		matched = append(matched, before.Suite)
		switch {
		case before.Peer != nil && job.config.Peer == nil:
			a.warnf("%s: the baseline's peer is not run, since no command is ever taken from a baseline: see --peer and --min-peer-ratio", settings.Suite)
		case before.Peer != nil && f.minPeerRatio == 0:
			a.warnf("%s: the ratio to the peer, %.2f in the baseline, is not gated: see --min-peer-ratio", settings.Suite, before.Peer.Ratio)
		}
	}
	for _, before := range f.Baseline {
		if !slices.Contains(matched, before.Suite) {
			a.warnf("the baseline also has suite %s, which this run leaves out: see --suite", before.Suite)
		}
	}
	return nil
}

// check prints the verdict on each gated figure, and reports whether all passed.
func (f *gateFlags) check(a *app, reports []bench.Report) (passed bool) {
	passed = true
	verdict := func(suite string, failed bool, words string) {
		if failed {
			passed = false
			a.reportError(checkFailed("%s: regression: %s", suite, words))
		} else {
			a.notef("%s: ok: %s", suite, words)
		}
	}
	for _, report := range reports {
		changes, err := f.changes(a, report)
		if err != nil {
			passed = false
			a.reportError(err)
		}
		for _, change := range changes {
			verdict(report.Suite, change.Regressed(), benchreport.Change(change))
		}
		if f.minPeerRatio > 0 {
			verdict(report.Suite, report.Peer.Ratio < f.minPeerRatio, benchreport.PeerRatio(report.Peer.Ratio, f.minPeerRatio))
		}
	}
	return passed
}

// changes returns the figures that the baseline gates, and says what weakens them.
func (f *gateFlags) changes(a *app, report bench.Report) ([]bench.Change, error) {
	if f.file == "" {
		return nil, nil
	}
	before, err := f.Match(report.Settings)
	if err != nil {
		return nil, err
	}
	if report.Threads > 1 {
		a.notef("%s: nodes are not gated, since they do not repeat on %d threads", report.Suite, report.Threads)
	}
	if f.TimeThreshold != nil && before.Machine.CPU != report.Machine.CPU {
		a.warnf("%s: the baseline was timed on another processor, %s", report.Suite, before.Machine.CPU)
	}
	return f.Check(report)
}

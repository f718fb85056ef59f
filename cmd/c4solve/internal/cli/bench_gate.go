package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/benchreport"
)

// gateFlags hold a benchmark to a baseline. Without --baseline they do nothing.
type gateFlags struct {
	file string
	gate bench.Gate
}

func (f *gateFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.file, "baseline", "", "exit 1 on a regression from `FILE`, an earlier --format json output")
	flags.Var(&parsedFlag[float64]{&f.gate.NodeThreshold, "PERCENT", "0%", parsePercent}, "node-threshold",
		"growth in nodes that the gate allows")
	parseOptional := func(text string) (*float64, error) {
		share, err := parsePercent(text)
		return &share, err
	}
	flags.Var(&parsedFlag[*float64]{&f.gate.TimeThreshold, "PERCENT", "", parseOptional}, "time-threshold",
		"also gate the median time, and allow this growth, such as 10%")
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

func (f *gateFlags) read() error {
	if f.file == "" {
		return nil
	}
	file, err := os.Open(f.file)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	if f.gate.Baseline, err = bench.ReadBaseline(file); err != nil {
		return fmt.Errorf("%s: %w", f.file, err)
	}
	return nil
}

// match refuses the baseline unless it suits every job.
func (f *gateFlags) match(a *app, jobs []benchJob) error {
	if f.file == "" {
		return nil
	}
	matched := map[string]bool{}
	for _, job := range jobs {
		settings, err := job.config.Settings(job.suite)
		if err != nil {
			return err
		}
		before, err := f.gate.Match(settings)
		if err != nil {
			return fmt.Errorf("%s: %w", f.file, err)
		}
		matched[before.Suite] = true
	}
	for _, before := range f.gate.Baseline {
		if !matched[before.Suite] {
			a.warnf("the baseline also has suite %s, which this run leaves out: see --suite", before.Suite)
		}
	}
	return nil
}

// check prints the gate's verdict on each figure. A regression makes the run exit 1.
func (f *gateFlags) check(a *app, reports []bench.Report) {
	if f.file == "" {
		return
	}
	for _, report := range reports {
		changes, err := f.gate.Check(report)
		if err != nil {
			a.report(err)
			continue
		}
		if report.Threads > 1 {
			a.notef("%s: nodes are not gated, since they do not repeat on %d threads", report.Suite, report.Threads)
		}
		if before, _ := f.gate.Match(report.Settings); f.gate.TimeThreshold != nil && before.Machine.CPU != report.Machine.CPU {
			a.warnf("%s: the baseline was timed on another processor, %s", report.Suite, before.Machine.CPU)
		}
		for _, change := range changes {
			if change.Regressed() {
				a.report(checkFailed("%s: regression: %s", report.Suite, benchreport.Change(change)))
			} else {
				a.notef("%s: ok: %s", report.Suite, benchreport.Change(change))
			}
		}
	}
}

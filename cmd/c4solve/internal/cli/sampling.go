package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/position"
)

// samplingFlags choose positions from seeded games.
type samplingFlags struct {
	count int
	seed  uint64
	discs bench.Range
	level analysis.Level
}

var samplingFlagNames = []string{"count", "seed", "discs", "level"}

func (f *samplingFlags) add(cmd *cobra.Command, count int) {
	f.count, f.level = count, analysis.Easy
	flags := cmd.Flags()
	flags.VarP(&parsedFlag[int]{&f.count, "N", strconv.Itoa(count), parseCount}, "count", "n", "take `N` positions from the games")
	flags.Uint64Var(&f.seed, "seed", 1, "seed `S` of the games")
	flags.Var(&parsedFlag[bench.Range]{&f.discs, "RANGE", "", parseRange}, "discs",
		"discs on the board, such as 8 or 14-28 (default any on 7x6, else leaves at most 30 cells empty)")
	addChoice(cmd, &f.level, "level", "who plays the games", analysis.Levels()...)
	for _, name := range []string{"count", "seed", "discs"} {
		complete(cmd, name)
	}
}

// sampling returns what the flags ask for. timeout is the limit on each search.
func (f *samplingFlags) sampling(cmd *cobra.Command, size position.Size, timeout time.Duration) (dataset.Sampling, error) {
	if !cmd.Flags().Changed("discs") {
		f.discs = bench.Range{Min: dataset.QuickDiscs(size), Max: size.Cells() - 1}
	}
	s := dataset.Sampling{Size: size, Count: f.count, Seed: f.seed, MinDiscs: f.discs.Min, MaxDiscs: f.discs.Max, Level: f.level}
	if usual := dataset.DefaultTimeout(size); usual != 0 && timeout != 0 {
		s.MoveTimeout = max(usual, timeout) // A short --timeout is meant for the positions, and must not stop the games.
	}
	if cmd.Flags().Changed("timeout") {
		return s, nil
	}
	return s, s.CheckReach()
}

// limitSearches gives --timeout its default for a job of many positions.
func limitSearches(cmd *cobra.Command, size position.Size, flags *solverFlags) {
	if !cmd.Flags().Changed("timeout") {
		flags.timeout = dataset.DefaultTimeout(size)
	}
}

// adviseOnTimeout names the flag that lifts the limit behind an error.
func adviseOnTimeout(err error) error {
	switch {
	case errors.Is(err, dataset.ErrTimeLimit):
		return leftOpen("%v: see --timeout, where 0 is no limit", err)
	case errors.Is(err, dataset.ErrOutOfReach):
		return fmt.Errorf("%w, or give --timeout 0 to try without a limit", err)
	}
	return err
}

func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 {
		return 0, errors.New("write a whole number from 1")
	}
	return count, nil
}

// refuseFlags fails if any of the flags was given, and says why it has no effect.
func refuseFlags(cmd *cobra.Command, why string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s %s", name, why)
		}
	}
	return nil
}

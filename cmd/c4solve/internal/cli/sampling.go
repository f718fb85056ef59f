package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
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
		"discs on the board, such as 8 or 14-28 (default any on 7x6, else leaves at most 30 cells)")
	addChoice(cmd, &f.level, "level", "who plays the games", analysis.Levels()...)
	for _, name := range []string{"count", "seed", "discs"} {
		complete(cmd, name)
	}
}

func (f *samplingFlags) sampling(cmd *cobra.Command, size position.Size) dataset.Sampling {
	if !cmd.Flags().Changed("discs") {
		f.discs = bench.Range{Min: dataset.QuickDiscs(size), Max: size.Cells() - 1}
	}
	return dataset.Sampling{Size: size, Seed: f.seed, MinDiscs: f.discs.Min, MaxDiscs: f.discs.Max, Level: f.level}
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

package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/ttable"
)

// tableFlags choose the tables that compare searches with.
type tableFlags struct {
	sweep    bool
	memories []int64
	policies []ttable.Replacement
	seeds    int
	seed     uint64
}

func (f *tableFlags) add(cmd *cobra.Command) {
	var policies []string
	for _, policy := range ttable.Replacements() {
		policies = append(policies, policy.String())
	}
	f.seeds = compare.DefaultSeeds

	flags := cmd.Flags()
	flags.BoolVar(&f.sweep, "sweep", false, "search with tables of several sizes, and chart nodes and time against memory")
	flags.Var(&parsedFlag[[]int64]{&f.memories, "SIZES", "", parseMemories}, "memory",
		fmt.Sprintf("memory of the table, or several with commas between (default %s)", render.Bytes(compare.DefaultMemory)))
	flags.Var(&parsedFlag[[]ttable.Replacement]{&f.policies, "NAMES", policies[0], parsePolicies}, "replace",
		"replacement policies, with commas between: "+render.Choices(policies))
	flags.Var(&parsedFlag[int]{&f.seeds, "N", strconv.Itoa(f.seeds), parseTimes}, "seeds", "hashes to try each table with")
	flags.Uint64Var(&f.seed, "seed", 1, "seed `S` that picks those hashes")
	complete(cmd, "memory", "4KiB", "64KiB", "1MiB")
	complete(cmd, "replace", policies...)
	complete(cmd, "seeds")
}

func parseMemories(text string) ([]int64, error) {
	if bytes, err := parseMemory(text); err == nil { // Its commas, if any, group digits.
		return []int64{bytes}, nil
	}
	return lookUpAll(strings.Split(text, ","), nil, func(size string) (int64, error) {
		bytes, err := parseMemory(strings.TrimSpace(size))
		if err != nil && size != text {
			err = fmt.Errorf("%q: %w", size, err)
		}
		return bytes, err
	})
}

func parsePolicies(text string) ([]ttable.Replacement, error) {
	return lookUpAll(strings.Split(strings.ReplaceAll(text, " ", ""), ","), nil, ttable.ParseReplacement)
}

// isSweep reports whether tables are what is compared, and not just keys.
func (f *tableFlags) isSweep() bool { return f.sweep || len(f.memories) > 1 || len(f.policies) > 1 }

// sizes returns the memory of each table.
func (f *tableFlags) sizes() []int64 {
	switch {
	case f.memories != nil:
		return f.memories
	case f.sweep:
		return compare.SweepMemories()
	default:
		return []int64{compare.DefaultMemory}
	}
}

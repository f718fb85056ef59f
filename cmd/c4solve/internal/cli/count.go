package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/treereport"
	"github.com/c4solve/c4solve/encoding/tree"
	"github.com/c4solve/c4solve/internal/sysmem"
)

type countFlags struct {
	board  boardFlags
	output outputFlags
	depth  int
	memory int64
}

func newCountCommand(a *app) *cobra.Command {
	var flags countFlags
	cmd := &cobra.Command{
		Use:   "count",
		Short: "Count the positions with each number of discs",
		Long: `Count the distinct positions with each number of discs, and how many of them are
finished games. Mirror images count separately. Without --depth it counts every
ply that fits in memory.`,
		Example: `  c4solve count --depth 12
  c4solve count --size 5x5`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return flags.run(cmd.Context(), a, cmd.Flags().Changed("depth"))
		},
	}
	flags.board.addSize(cmd)
	cmd.Flags().IntVar(&flags.depth, "depth", 0, "stop at `N` discs")
	cmd.Flags().Var(&parsedFlag[int64]{&flags.memory, "SIZE", "", parseMemory}, "memory", "the most memory to use (default half of the machine's)")
	complete(cmd, "depth")
	complete(cmd, "memory")
	flags.output.add(cmd)
	return cmd
}

func (f *countFlags) run(ctx context.Context, a *app, hasDepth bool) error {
	limit := sysmem.Limit()
	memory, err := (&solverFlags{memory: cmp.Or(f.memory, limit/2)}).memoryWithin(limit)
	if err != nil {
		return err
	}
	task := a.progress.Start("counting", 0)
	defer task.Stop()
	out := treereport.NewCounts(f.output.open(a))
	count := func(depth int) error {
		return tree.Count(ctx, f.board.size, depth, memory, func(ply tree.Ply) error {
			task.Describe(fmt.Sprintf("counting the positions with %d discs", ply.Discs+1))
			return out.PrintPly(ply)
		})
	}

	if !hasDepth {
		f.depth = math.MaxInt
	}
	err = count(f.depth)
	tooDeep, refused := errors.AsType[*tree.MemoryError](err)
	switch {
	case refused && hasDepth:
		return fmt.Errorf("%w (see --memory)", err)
	case refused:
		err = count(tooDeep.Deepest)
	}
	if err != nil {
		return err
	}
	if err := out.PrintTotal(); err != nil {
		return err
	}
	if refused {
		a.notef("stopped early, at %d discs of %d: the next ply does not fit in %s of memory (see --memory)",
			tooDeep.Deepest, f.board.size.Cells(), render.Bytes(memory))
	}
	return nil
}

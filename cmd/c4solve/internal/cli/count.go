package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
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
	format := f.output.format(a)
	table := countTable{app: a, format: format, records: record.NewWriter(a.out, format)}
	count := func(depth int) error {
		return tree.Count(ctx, f.board.size, depth, memory, func(ply tree.Ply) error {
			task.Describe(fmt.Sprintf("counting the positions with %d discs", ply.Discs+1))
			return table.add(ply)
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
	table.finish()
	if refused {
		a.notef("stopped early, at %d discs of %d: the next ply does not fit in %s of memory (see --memory)",
			tooDeep.Deepest, f.board.size.Cells(), render.Bytes(memory))
	}
	return nil
}

// countTable writes each ply as it comes, so its text has fixed widths.
type countTable struct {
	app     *app
	format  record.Format
	records *record.Writer
	total   tree.Ply
}

const countRow = "%5v  %17s  %17s\n"

func (t *countTable) add(ply tree.Ply) error {
	t.total.Positions += ply.Positions
	t.total.Finished += ply.Finished
	if t.format != record.Text {
		return t.records.Write(record.F("discs", ply.Discs), record.F("positions", ply.Positions), record.F("finished", ply.Finished))
	}
	if ply.Discs == 0 {
		fmt.Fprintf(t.app.out, countRow, "discs", "positions", "finished")
	}
	_, err := fmt.Fprintf(t.app.out, countRow, ply.Discs, humanize.Comma(ply.Positions), humanize.Comma(ply.Finished))
	return err
}

func (t *countTable) finish() {
	if t.format == record.Text {
		fmt.Fprintf(t.app.out, countRow, "total", humanize.Comma(t.total.Positions), humanize.Comma(t.total.Finished))
	}
}

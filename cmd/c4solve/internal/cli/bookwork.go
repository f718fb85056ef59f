package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/solver/book"
)

// describeWork is book info for a part or a journal. It returns false for any other file.
func describeWork(cmd *cobra.Command, a *app, args []string, board boardFlags, output outputFlags) (bool, error) {
	if len(args) == 0 {
		return false, nil
	}
	task := a.progress.Start("counting the positions", 0)
	work, err := book.OpenWork(cmd.Context(), args[0], a.warn)
	if task.Stop(); work == nil {
		return false, err
	}
	if size := work.Plan.Root.Size(); cmd.Flags().Changed("size") && size != board.size {
		return true, fmt.Errorf("%s is for the %v board, not for %v", args[0], size, board.size)
	}
	return true, printFields(a, output.format(a), workFields(args[0], work, board))
}

func workFields(path string, work *book.Work, board boardFlags) []record.Field {
	plan, kind := work.Plan, "part"
	if work.Journal {
		kind = "journal"
	}
	fields := []record.Field{
		record.F("file", path), record.F("kind", kind), record.F("size", plan.Root.Size().String()),
		record.F("root", bookMoves(board, plan.Root)), record.F("depth", plan.Depth),
		record.F("shard", plan.Shard), record.F("shards", max(plan.Shards, 1)),
		record.F("solved", work.Solved), record.F("total", work.Total), record.F("bytes", work.Bytes),
	}
	if plan.Lean != (book.Lean{}) {
		fields = append(fields, record.F("full_depth", plan.Lean.FullDepth), record.F("horizon", plan.Lean.Horizon),
			record.F("follow", plan.Lean.Follow), record.F("followed", work.Followed))
	}
	return fields
}

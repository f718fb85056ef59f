package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/bookreport"
	"github.com/c4solve/c4solve/solver/book"
)

type bookVerifyFlags struct {
	board    boardFlags
	search   solverFlags
	output   outputFlags
	progress bookProgress
	sample   book.Sample
}

func newBookVerifyCommand(a *app) *cobra.Command {
	var f bookVerifyFlags
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check a book's plies against each other, and solve a sample again",
		Long: `Verify checks the book in FILE, or else the built-in one. Every score must follow
from the rules or from the next ply, and a sample of the deepest ply is solved
again with no book. It exits 1 on a mismatch.`,
		Example: `  c4solve book build --size 5x4 --depth 6 -o 5x4.book
  c4solve book verify --sample 500 5x4.book`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.sample.Count < 0 {
				return errors.New("--sample must be 0 or more")
			}
			file, err := openBookFile(cmd, args, f.board.size)
			if err != nil {
				return err
			}
			return f.run(cmd.Context(), a, file)
		},
	}
	cmd.Flags().IntVar(&f.sample.Count, "sample", 100, "solve `N` of the deepest positions again")
	cmd.Flags().Uint64Var(&f.sample.Seed, "seed", 1, "the `NUMBER` that picks the sample")
	f.board.add(cmd)
	f.search.add(cmd, withEngine)
	f.progress.add(cmd)
	f.output.add(cmd)
	return cmd
}

func (f *bookVerifyFlags) run(ctx context.Context, a *app, file bookFile) error {
	s, err := f.search.newSolver(a, file.Size())
	if err != nil {
		return err
	}
	task := f.progress.start(a, "checking the plies")
	err = cmp.Or(file.Verify(ctx, s, f.sample, f.progress.report), s.Close())
	task.Stop()
	if mismatch, ok := errors.AsType[*book.MismatchError](err); ok {
		return checkFailed("%s is wrong at %s: %v", file.name(), report.StoredPosition(mismatch.Position, f.board.notation()), mismatch)
	} else if err != nil {
		return err
	}
	return f.output.open(a).Print(bookreport.Verified(file.name(), f.progress.last.Done))
}

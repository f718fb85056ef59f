package cli

import (
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/bookreport"
	"github.com/c4solve/c4solve/solver/book"
)

func newBookInfoCommand(a *app) *cobra.Command {
	var board boardFlags
	var output outputFlags
	cmd := &cobra.Command{
		Use:   "info [FILE]",
		Short: "Describe a book, and count its positions by outcome",
		Long: `Info describes the book in FILE, or else the built-in one. Won and lost are for
the first player and include finished games. Mirror images count separately.

A lean book holds every score to its full_depth, and the costly ones to its depth.
The counts past the full depth are those that its build recorded.

FILE may also be a shard's part, or the journal of a build that is unfinished or
still running. Info then says which build it is of, and how much is solved.`,
		Example: `  c4solve book build --size 5x4 --depth 6 -o 5x4.book
  c4solve book info 5x4.book`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			task := a.progress.Start("counting the positions", 0)
			forms, err := describeBookFile(cmd, a, args, board)
			task.Stop()
			if err != nil {
				return err
			}
			return output.open(a).Print(forms)
		},
	}
	board.add(cmd)
	output.add(cmd)
	return cmd
}

// describeBookFile describes the part, journal or book in args, or else the built-in book.
func describeBookFile(cmd *cobra.Command, a *app, args []string, board boardFlags) (report.Forms, error) {
	if len(args) > 0 {
		work, err := book.OpenWork(cmd.Context(), args[0], a.warn)
		if err != nil {
			return report.Forms{}, err
		}
		if work != nil {
			err := checkBoardOfFile(cmd, board.size, args[0], "work on a book", work.Plan.Root.Size())
			return bookreport.Work(args[0], work, board.notation()), err
		}
	}
	file, err := openBookFile(cmd, args, board.size)
	if err != nil {
		return report.Forms{}, err
	}
	plies, err := file.Plies(cmd.Context())
	if err != nil {
		return report.Forms{}, err
	}
	return bookreport.NewInfo(file.name(), file.Book, plies, board.notation()).Forms(), nil
}

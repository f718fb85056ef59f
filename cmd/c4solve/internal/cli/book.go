package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book"
)

func newBookCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "book",
		Short: "Build, merge, describe and check opening books",
		Long: `An opening book holds the exact score of every position within some moves of a
root position. Give one to solve or analyze with --book.`,
		Example: `  c4solve book build --size 5x4 --depth 6 -o 5x4.book
  c4solve analyze --size 5x4 --book 5x4.book start`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newBookBuildCommand(a), newBookMergeCommand(a), newBookInfoCommand(a), newBookVerifyCommand(a))
	return cmd
}

// bookFile is a book that was named on the command line, or else the built-in one.
type bookFile struct {
	*book.Book
	path string // "" for the built-in book
}

// openBookFile opens the book in args, which must be for the --size if one is given.
func openBookFile(cmd *cobra.Command, args []string, size position.Size) (bookFile, error) {
	if len(args) == 0 {
		builtin, err := book.Builtin(size)
		if err != nil {
			return bookFile{}, fmt.Errorf("%v: %w: name a book file", size, err)
		}
		return bookFile{Book: builtin}, nil
	}
	opened, err := book.Open(args[0])
	if err == nil && cmd.Flags().Changed("size") && opened.Size() != size {
		err = fmt.Errorf("%s is a book for the %v board, not for %v", args[0], opened.Size(), size)
	}
	return bookFile{opened, args[0]}, err
}

func (f bookFile) name() string {
	if f.path == "" {
		return "built-in"
	}
	return f.path
}

// bookMoves returns moves that reach a position of a book. On a crowded large
// board the search for them may give up, and then it returns the rows.
func bookMoves(board boardFlags, p position.Position) string {
	moves, err := p.MoveOrder()
	if err != nil {
		return strings.ReplaceAll(p.String(), "\n", "/")
	}
	board.size = p.Size()
	return board.notation().FormatMoves(moves)
}

// printWritten tells of a finished book or part.
func printWritten(a *app, format record.Format, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if format == record.Text {
		fmt.Fprintf(a.out, "%s is complete: %s\n", render.Escape(path), render.Count(info.Size(), "byte"))
		return nil
	}
	return record.NewWriter(a.out, format).Write(record.F("file", path), record.F("bytes", info.Size()))
}

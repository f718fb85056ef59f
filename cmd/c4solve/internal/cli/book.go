package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/bookreport"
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
	if err != nil {
		return bookFile{}, err
	}
	return bookFile{opened, args[0]}, checkBoardOfFile(cmd, size, args[0], "a book", opened.Size())
}

func (f bookFile) name() string {
	if f.path == "" {
		return "built-in"
	}
	return f.path
}

// printWritten tells of a finished book or part.
func printWritten(output report.Output, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return output.Print(bookreport.Written{File: path, Bytes: info.Size()}.Forms())
}

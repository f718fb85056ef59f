package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/internal/occupied"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/proof/checker"
)

// These serve the commands of books, checkpoints and trees alike.

// checkBoardOfFile refuses a file for another board than the --size, if one is given.
func checkBoardOfFile(cmd *cobra.Command, given position.Size, path, kind string, found position.Size) error {
	if cmd.Flags().Changed("size") && found != given {
		return fmt.Errorf("%s is %s for the %v board, not for %v", path, kind, found, given)
	}
	return nil
}

// addForce adds --force to a command whose output can take days to make again.
func addForce(cmd *cobra.Command, force *bool) {
	cmd.Flags().BoolVar(force, "force", false, "replace the output file, even if it holds something else")
}

// suggestForce adds the remedy to the refusal to replace a file.
func suggestForce(err error) error {
	if _, refused := errors.AsType[occupied.Error](err); refused {
		return fmt.Errorf("%w: choose another name, or add --force to replace it", err)
	}
	return err
}

const aProof = "a proof"

// storedWork names the files that can take days to make again, by how they begin.
var storedWork = map[string]string{
	"C4S-BOOK": "a book", "C4S-PART": "part of a book", "C4S-JRNL": "the journal of a book",
	"C4S-PROF": "part of a checkpoint", "C4TREE": "a tree", checker.Magic: aProof,
}

// storedWorkIn returns which of those a file is, or "". It leaves a pipe unread.
func storedWorkIn(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // It was only read.
	start, _ := io.ReadAll(io.LimitReader(file, 8))
	for magic, kind := range storedWork {
		if strings.HasPrefix(string(start), magic) {
			return kind
		}
	}
	return ""
}

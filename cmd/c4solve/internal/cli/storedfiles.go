package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/internal/occupied"
	"github.com/c4solve/c4solve/position"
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

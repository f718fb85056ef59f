package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/treereport"
	"github.com/c4solve/c4solve/encoding/tree"
	"github.com/c4solve/c4solve/position/notation"
)

type treeShowFlags struct {
	input  inputFlags
	output outputFlags
}

func newTreeShowCommand(a *app) *cobra.Command {
	var flags treeShowFlags
	cmd := &cobra.Command{
		Use:   "show FILE [POSITION]",
		Short: "List the children of a position in a stored tree",
		Long: `List the children of a position, by default the empty board, as a file holds
them. Each score belongs to the side to move in its own position. The board size
comes from the file.`,
		Example: `  c4solve tree build --depth 6 -e prefix -o six.tree
  c4solve tree show six.tree
  c4solve tree show --format json six.tree 4453`,
		Args: cobra.RangeArgs(1, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return nil, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			stored, err := tree.Open(args[0])
			if err != nil {
				return err
			}
			size := stored.Codec().Size()
			if err := checkBoardOfFile(cmd, flags.input.size, args[0], "a tree", size); err != nil {
				return err
			}
			flags.input.size = size
			asked, err := notation.Parse(append(args, "start")[1], flags.input.options(a))
			if err != nil {
				return err
			}
			return flags.show(a, args[0], stored, asked)
		},
	}
	flags.input.addReading(cmd)
	flags.output.add(cmd)
	return cmd
}

func (f *treeShowFlags) show(a *app, path string, stored *tree.Tree, asked notation.Record) error {
	parent, err := treereport.NewParent(path, stored, asked.Moves, a.view(f.input.boardFlags, asked.Symbols))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	err = parent.Print(f.output.open(a))
	if len(parent.Children) == 0 && !parent.Finished {
		a.notef("the tree ends at depth %d, so it holds no children of %s", stored.Depth(), parent.Position)
	}
	return err
}

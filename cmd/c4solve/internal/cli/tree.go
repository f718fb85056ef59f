package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/treereport"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/encoding/tree"
	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

func newTreeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tree",
		Short: "Store the game tree in a file, and browse it",
		Long: `A stored game tree maps the key of each position to the keys of the positions
one move later. Transpositions share a node.`,
		Example: `  c4solve tree build --depth 6 -e prefix -o six.tree
  c4solve tree show six.tree 4453`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newTreeBuildCommand(a), newTreeShowCommand(a))
	return cmd
}

type treeBuildFlags struct {
	board         boardFlags
	solver        solverFlags
	output        outputFlags
	encoding      *encoding.Encoding
	depth         int
	file          string
	scores, force bool
}

func newTreeBuildCommand(a *app) *cobra.Command {
	var flags treeBuildFlags
	cmd := &cobra.Command{
		Use:   "build --depth N -o FILE",
		Short: "Write the game tree to some depth",
		Long: `Write every position with up to --depth discs, and its moves, bit-packed in one
encoding. A depth that might not fit in half of the machine's memory is refused
at once. --memory and the other flags of the solver serve only --scores.

A FILE that holds anything but this tree is replaced only with --force.`,
		Example: `  c4solve tree build --depth 6 -e prefix -o six.tree
  c4solve tree build --size 4x4 --depth 8 --scores -e rank -o small.tree`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("depth") || flags.file == "" {
				return errors.New("tree build needs --depth N and -o FILE")
			}
			return flags.run(cmd.Context(), a)
		},
	}
	flags.board.addSize(cmd)
	cmd.Flags().IntVar(&flags.depth, "depth", 0, "store the positions with up to `N` discs")
	complete(cmd, "depth")
	cmd.Flags().StringVarP(&flags.file, "output", "o", "", "write the tree to `FILE`")
	addForce(cmd, &flags.force)
	cmd.Flags().BoolVar(&flags.scores, "scores", false, "also store the score of every position")
	addEncoding(cmd, &flags.encoding, "encoding of the keys", func(e *encoding.Encoding) bool { return e.Decodable() && !e.Folds() })
	flags.solver.add(cmd, withEngine|withBook)
	flags.output.add(cmd)
	return cmd
}

func (f *treeBuildFlags) run(ctx context.Context, a *app) error {
	codec, err := f.encoding.Bind(f.board.size)
	if err != nil {
		return err
	}
	task := a.progress.Start("", 0)
	defer task.Stop()
	options := tree.Options{Depth: f.depth, Memory: sysmem.Limit() / 2, Progress: func(stage string, done, total int64) {
		task.Set(done, total)
		if done == 0 {
			task.Describe(stage)
		}
	}}
	if f.scores {
		s, err := f.solver.newSolver(a, f.board.size)
		if err != nil {
			return err
		}
		defer func() { _ = s.Close() }() // It holds only memory.
		options.Memory = min(options.Memory, sysmem.Limit()-s.Setup().TableBytes)
		options.Workers = s.Setup().Threads
		options.Solve = func(ctx context.Context, p position.Position) (position.Score, error) {
			result, err := s.Solve(ctx, p, solver.Query{ScoreOnly: true})
			return result.Lower, err
		}
	}

	built, err := tree.BuildFile(ctx, codec, options, tree.Output{Path: f.file, Force: f.force})
	if err != nil {
		return suggestForce(err)
	}
	task.Stop()
	return f.output.open(a).Print(treereport.Summary(f.file, built))
}

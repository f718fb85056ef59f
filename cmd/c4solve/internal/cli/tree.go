package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/encoding/tree"
	"github.com/c4solve/c4solve/internal/atomicfile"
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
	board    boardFlags
	solver   solverFlags
	output   outputFlags
	encoding *encoding.Encoding
	depth    int
	file     string
	scores   bool
}

func newTreeBuildCommand(a *app) *cobra.Command {
	var flags treeBuildFlags
	cmd := &cobra.Command{
		Use:   "build --depth N -o FILE",
		Short: "Write the game tree to some depth",
		Long: `Write every position with up to --depth discs, and its moves, bit-packed in one
encoding. A depth that might not fit in half of the machine's memory is refused
at once. --memory and the other flags of the solver serve only --scores.`,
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
		if task.Set(done, total); done == 0 {
			task.Describe(stage)
		}
	}}
	if f.scores {
		engine, err := f.solver.newSolver(a, f.board.size)
		if err != nil {
			return err
		}
		defer func() { _ = engine.Close() }() // It holds only memory.
		options.Memory = min(options.Memory, sysmem.Limit()-engine.Setup().TableBytes)
		options.Workers = engine.Setup().Threads
		options.Solve = func(ctx context.Context, p position.Position) (position.Score, error) {
			result, err := engine.Solve(ctx, p, solver.Query{})
			return result.Lower, err
		}
	}

	// Building inside the write finds a bad path before the work rather than after.
	var built *tree.Tree
	var buildErr error
	err = atomicfile.Write(f.file, func(w io.Writer) error {
		if built, buildErr = tree.Build(ctx, codec, options); buildErr != nil {
			return buildErr
		}
		_, err := built.WriteTo(w)
		return err
	})
	if err = cmp.Or(buildErr, err); err != nil {
		return err
	}
	task.Stop()
	return printTreeSummary(a, f.output.format(a), f.file, built)
}

func printTreeSummary(a *app, format record.Format, path string, t *tree.Tree) error {
	summary := t.Summary()
	switch format {
	case record.Text:
		perPosition := func(bytes int64) string {
			return fmt.Sprintf("%.1f a position", float64(bytes)/float64(summary.Positions))
		}
		fmt.Fprintf(a.out, "%s\n%s", describeTree(path, t), render.Table("llrr", [][]string{
			{"", "positions", humanize.Comma(summary.Positions)},
			{"", "edges", humanize.Comma(summary.Edges)},
			{"", "bytes", humanize.Comma(summary.Bytes), perPosition(summary.Bytes)},
			{"", "bytes of the keys alone", humanize.Comma(summary.KeyBytes), perPosition(summary.KeyBytes)},
		}))
		return nil
	case record.Plain:
		fmt.Fprintf(a.out, "%d positions, %d edges, %d bytes (%d of the keys alone)\n", summary.Positions, summary.Edges, summary.Bytes, summary.KeyBytes)
		return nil
	default:
		return record.NewWriter(a.out, format).Write(
			record.F("file", path), record.F("size", t.Codec().Size().String()), record.F("encoding", t.Codec().Encoding().Name()),
			record.F("depth", t.Depth()), record.F("scored", t.Scored()), record.F("positions", summary.Positions),
			record.F("edges", summary.Edges), record.F("bytes", summary.Bytes), record.F("key_bytes", summary.KeyBytes))
	}
}

func describeTree(path string, t *tree.Tree) string {
	text := fmt.Sprintf("%s: %v to depth %d, %s keys", render.Escape(path), t.Codec().Size(), t.Depth(), t.Codec().Encoding().Name())
	if t.Scored() {
		text += ", with scores"
	}
	return text
}

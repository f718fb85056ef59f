package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/bookreport"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver/book"
)

type bookBuildFlags struct {
	board      boardFlags
	search     solverFlags
	output     outputFlags
	progress   bookProgress
	shard      shard
	lean       leanFlags
	depth      int
	root, file string
	force      bool
	estimate   bool
	sample     int
}

func newBookBuildCommand(a *app) *cobra.Command {
	var f bookBuildFlags
	cmd := &cobra.Command{
		Use:   "build --depth N -o FILE",
		Short: "Build a book, or one shard's part of it",
		Long: `Build solves every position that is --depth moves past the root, and derives the
earlier ones. Each score is saved at once in FILE.journal, and the work on
unfinished positions in FILE.checkpoint, so however a build stops, the same
command resumes it.

A FILE that holds this result already is left as it is. One that holds anything
else is replaced only with --force.

With --lean, the last plies hold only the scores that are costly to find.

With --estimate, it solves only a sample, writes nothing, and prints the
core-hours and bytes that the build would take.`,
		Example: `  c4solve book build --size 5x4 --depth 6 -o 5x4.book
  c4solve book build --root 4444443322 --depth 2 -o line.book
  c4solve book build --size 5x4 --depth 8 --lean --horizon 9 --follow 10 -o lean.book
  c4solve book build --size 5x4 --depth 6 --shard 0/2 -o 0.part
  c4solve book build --size 5x4 --depth 6 --estimate`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return f.run(cmd, a) },
	}
	flags := cmd.Flags()
	flags.IntVar(&f.depth, "depth", 0, "reach `N` moves past the root")
	flags.StringVar(&f.root, "root", "start", "the `MOVES` to the position at which the book starts")
	flags.StringVarP(&f.file, "output", "o", "", "write the book to `FILE`")
	addForce(cmd, &f.force)
	flags.BoolVar(&f.estimate, "estimate", false, "only estimate the time and the size of the build")
	flags.IntVar(&f.sample, "sample", 64, "with --estimate, solve `N` positions")
	f.shard.add(cmd, "build only part I of N, counted from 0, for book merge")
	f.lean.add(cmd)
	f.board.add(cmd)
	f.search.add(cmd, withEngine|withEncoding|withBook)
	flags.Lookup("book").Usage = "take scores from the book in `FILE`, and trust them"
	flags.Lookup("no-book").Usage = "take no scores from any book (the default)"
	f.progress.add(cmd)
	f.output.add(cmd)
	requireFlags(cmd, "depth")
	return cmd
}

func (f *bookBuildFlags) run(cmd *cobra.Command, a *app) error {
	switch given := cmd.Flags().Changed; {
	case !f.estimate && !given("output"):
		return errors.New("give the book's file with --output, or ask for an --estimate")
	case !f.estimate && given("sample"):
		return errors.New("--sample needs --estimate")
	case f.sample < 1:
		return errors.New("--sample must be 1 or more")
	}
	root, err := notation.Parse(f.root, f.board.notation())
	if err != nil {
		return fmt.Errorf("--root: %w", err)
	}
	plan := book.Plan{Root: root.Position, Depth: f.depth, Shard: f.shard.index, Shards: f.shard.count}
	if plan.Lean, err = f.lean.resolve(cmd, plan); err != nil {
		return err
	}
	if !f.search.encoding.Exact() {
		return fmt.Errorf("two positions can share a %s key, and a book must be exact: choose another --encoding", f.search.encoding.Name())
	}
	// A fault in the built-in book must not pass unasked into a new one.
	f.search.noBook = f.search.noBook || f.search.book == ""
	s, err := f.search.newSolver(a, f.board.size)
	if err != nil {
		return err
	}
	defer s.Close() //nolint:errcheck // the book does not depend on it

	builder := book.Builder{Solver: s, Force: f.force, Report: f.progress.report, Warn: a.warn}
	if f.estimate {
		return f.printEstimate(cmd.Context(), a, builder, plan)
	}
	return f.build(cmd.Context(), a, builder, plan)
}

func (f *bookBuildFlags) printEstimate(ctx context.Context, a *app, builder book.Builder, plan book.Plan) error {
	task := f.progress.start(a, "listing the positions")
	estimate, err := builder.Estimate(ctx, plan, f.sample)
	task.Stop()
	if err != nil {
		return err
	}
	if plan.IsLean() {
		a.notef("this is for the full book of that depth: a lean one is smaller as a rule, and --follow takes longer")
	}
	return f.output.open(a).Print(bookreport.Estimate(estimate))
}

func (f *bookBuildFlags) build(ctx context.Context, a *app, builder book.Builder, plan book.Plan) error {
	task := f.progress.start(a, "listing the positions")
	built, err := builder.Build(ctx, plan, f.file)
	task.Stop()
	err = suggestForce(err)
	switch {
	case err != nil && f.progress.last.Total > 0:
		return resumable(ctx, err, f.progress.last)
	case err != nil:
		return err
	case !built:
		a.notef("%s is built already: remove it to build it again", f.file)
	}
	return printWritten(f.output.open(a), f.file)
}

// resumable adds to the error of a build that its work is kept.
func resumable(ctx context.Context, err error, state book.Progress) error {
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	return fmt.Errorf("%w; %s and saved: the same command resumes", err, bookreport.SolvedSoFar(state))
}

func newBookMergeCommand(a *app) *cobra.Command {
	var output outputFlags
	var file string
	var builder book.Builder
	cmd := &cobra.Command{
		Use:   "merge -o FILE PART...",
		Short: "Join the parts of all shards into a book",
		Long: `Merge writes the very book that one build would have. It refuses a set with a
shard missing, a part of another book, and parts that disagree. A FILE that holds
anything but this book is replaced only with --force.`,
		Example: `  c4solve book build --size 5x4 --depth 6 --shard 0/2 -o 0.part
  c4solve book build --size 5x4 --depth 6 --shard 1/2 -o 1.part
  c4solve book merge -o 5x4.book 0.part 1.part`,
		RunE: func(cmd *cobra.Command, parts []string) error {
			task := a.progress.Start("merging", 0)
			err := builder.Merge(cmd.Context(), file, parts...)
			task.Stop()
			if err != nil {
				return suggestForce(err)
			}
			return printWritten(output.open(a), file)
		},
	}
	cmd.Flags().StringVarP(&file, "output", "o", "", "write the book to `FILE`")
	addForce(cmd, &builder.Force)
	output.add(cmd)
	requireFlags(cmd, "output")
	return cmd
}

func requireFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		if err := cmd.MarkFlagRequired(name); err != nil {
			panic(err) // The flag is missing: a bug.
		}
	}
}

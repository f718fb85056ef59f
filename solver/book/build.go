package book

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

// Build is [Builder.Build] with the default settings.
func Build(ctx context.Context, s *solver.Solver, plan Plan, path string, report func(Progress)) (built bool, err error) {
	return Builder{Solver: s, Report: report}.Build(ctx, plan, path)
}

// Builder holds the settings of a build that have no bearing on its result.
type Builder struct {
	Solver *solver.Solver
	// Report, if not nil, is called when the search starts and after each position,
	// on one goroutine at a time.
	Report func(Progress)
	// Warn, if not nil, is told of damaged records, which are skipped.
	Warn func(message string)
}

// Build writes the book of a plan to path or, if the plan names a shard, that
// part of it. It searches the deepest positions with all of the solver's threads
// and derives the others. The solver must be for the root's board, and its keys
// and its own book, if it has one, must be exact.
//
// Each score is saved at once in path+".journal", and the work on unfinished
// positions in the folder path+".checkpoint". However a build stops, the same plan
// and path resume it, with any solver, and give the same bytes. A second build on
// one path is refused while the first runs.
//
// If path already holds the result, Build leaves it and returns false. Anything
// else there is replaced at the very end.
func (settings Builder) Build(ctx context.Context, plan Plan, path string) (built bool, err error) {
	s := settings.Solver
	plan.Depth = min(plan.Depth, plan.movesLeft())
	if err := plan.check(); err != nil {
		return false, err
	}
	if err := plan.checkMemory(s.Setup().TableBytes); err != nil {
		return false, err
	}
	unlock, err := lockOutput(path)
	if err != nil {
		return false, err
	}
	defer unlock()
	if isBuilt(path, plan) {
		return false, nil
	}

	b := builder{plan: plan, sheet: newSheet(plan)}
	if b.journal, err = openJournal(journalPath(path), plan, b.sheet, settings.Warn); err != nil {
		return false, err
	}
	var body []byte
	err = checkpoint.Do(ctx, checkpoint.Options{Dir: checkpointPath(path), Size: plan.Root.Size(), Warn: settings.Warn}, func(ctx context.Context, saved *checkpoint.Checkpoint) (err error) {
		body, err = b.build(ctx, s, saved, settings.Report)
		return err
	})
	if err = cmp.Or(err, b.journal.close()); err != nil {
		return false, err
	}
	if err := writeFile(path, plan, body); err != nil {
		return false, err
	}
	if err := checkpoint.Remove(checkpointPath(path)); err != nil {
		return true, err
	}
	return true, os.Remove(journalPath(path))
}

func checkpointPath(output string) string { return output + ".checkpoint" }

// isBuilt reports whether path holds the whole, sound result of a plan. With a
// journal beside it, the build that wrote it has still to clear up.
func isBuilt(path string, plan Plan) bool {
	if _, err := os.Stat(journalPath(path)); !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	file, err := loadFile(path, plan.outputKind())
	return err == nil && file.Plan == plan
}

type builder struct {
	plan    Plan
	sheet   *sheet
	journal *journal
}

// build solves what the journal lacks, and returns the body of the output file.
func (b builder) build(ctx context.Context, s *solver.Solver, saved *checkpoint.Checkpoint, report func(Progress)) ([]byte, error) {
	leaves, err := b.sheet.countLeaves(ctx)
	if err != nil {
		return nil, err
	}
	progress, err := b.survey(ctx, leaves)
	if err != nil {
		return nil, err
	}
	wanted := func(number int, leaf node) bool {
		return b.plan.owns(number, leaves) && b.sheet.codes[leaf.slot] == absent
	}
	work := search{solver: s, checkpoint: saved, solved: b.save, report: report, progress: progress}
	if err := work.run(ctx, b.sheet.pickLeaves(wanted)); err != nil {
		return nil, err
	}
	err = b.sheet.follow(ctx, func(_, children []node) error {
		open := slices.DeleteFunc(slices.Clone(children), func(n node) bool { return b.sheet.codes[n.slot] != absent })
		resumed := len(children) - len(open)
		work.progress.Total += len(children)
		work.progress.Done += resumed
		work.progress.Resumed += resumed
		return work.run(ctx, listed(open))
	})
	if err != nil {
		return nil, err
	}
	if b.plan.Shards > 0 {
		return b.sheet.entries(work.progress.Total), nil
	}
	return b.sheet.finish(ctx)
}

// survey counts the plan's share of the leaves, and those of them already solved.
func (b builder) survey(ctx context.Context, leaves int) (progress Progress, err error) {
	_, err = b.sheet.walkLeaves(ctx, func(number int, leaf node) error {
		if b.plan.owns(number, leaves) {
			progress.Total++
			if b.sheet.codes[leaf.slot] != absent {
				progress.Resumed++
			}
		}
		return nil
	})
	progress.Done = progress.Resumed
	return progress, err
}

func (b builder) save(leaf node, score position.Score) error {
	b.sheet.codes[leaf.slot] = b.sheet.scale.code(score)
	return b.journal.add(leaf.slot, b.sheet.codes[leaf.slot])
}

// Package build makes books and parts, saves its work as it goes, and merges parts.
package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book/internal/scores"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/book/internal/solving"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

// Settings are those of a book.Builder, which describes them.
type Settings struct {
	Solver *solver.Solver
	Force  bool
	Report func(solving.Progress)
	Warn   func(message string)
}

// Run builds or resumes a plan. It returns false if path held the result already.
func (settings Settings) Run(ctx context.Context, plan spec.Plan, path string) (built bool, err error) {
	plan, err = settings.accept(plan)
	if err != nil {
		return false, err
	}
	unlock, err := lockOutput(path)
	if err != nil {
		return false, err
	}
	defer unlock()

	out := output{path: path, plan: plan, force: settings.Force}
	finished, err := out.check()
	if err != nil {
		return false, err
	}
	if !finished {
		body, err := settings.solve(ctx, plan, path)
		if err != nil {
			return false, err
		}
		if err := out.write(body); err != nil {
			return false, err
		}
	}
	// A build that was killed at its very end has this left to do.
	return !finished, settings.removeSavedWork(plan, path)
}

// accept cuts a plan off at the end of the game, and refuses it if it cannot be built here.
func (settings Settings) accept(plan spec.Plan) (spec.Plan, error) {
	plan.Depth = min(plan.Depth, plan.MovesLeft())
	if err := plan.Check(); err != nil {
		return plan, err
	}
	return plan, plan.CheckMemory(settings.Solver.Setup().TableBytes)
}

func checkpointPath(output string) string { return output + ".checkpoint" }

// ownerOf returns the name under which every run of a plan saves to the checkpoint.
func ownerOf(plan spec.Plan) string {
	return fmt.Sprintf("book-%016x", xxhash.Sum64(journalHeader(plan)))
}

// solve takes up the work that is saved beside path, and returns the body of the output file.
func (settings Settings) solve(ctx context.Context, plan spec.Plan, path string) (body []byte, err error) {
	b := builder{plan: plan, table: scores.NewTable(plan)}
	b.journal, err = readJournal(journalPath(path), b.table, settings.Warn)
	if err != nil {
		return nil, err
	}
	options := checkpoint.Options{Dir: checkpointPath(path), Size: plan.Root.Size(), Owner: ownerOf(plan), Warn: settings.Warn}
	err = checkpoint.Do(ctx, options, func(ctx context.Context, saved *checkpoint.Checkpoint) error {
		// Only now, so that a build that is refused leaves no journal.
		if err := b.journal.open(); err != nil {
			return err
		}
		body, err = b.build(ctx, settings.Solver, saved, settings.Report)
		return cmp.Or(err, b.journal.close())
	})
	return body, err
}

// removeSavedWork removes what the runs of a plan saved beside path, and nothing else.
func (settings Settings) removeSavedWork(plan spec.Plan, path string) error {
	if !isJournalOf(plan, journalPath(path)) {
		return nil
	}
	kept, err := checkpoint.Remove(checkpointPath(path), ownerOf(plan))
	if err != nil {
		return err
	}
	if kept > 0 && settings.Warn != nil {
		settings.Warn(checkpointPath(path) + " is kept, since it holds other runs' work too: the book no longer needs it")
	}
	return os.Remove(journalPath(path))
}

type builder struct {
	plan    spec.Plan
	table   *scores.Table
	journal *journal
}

// build solves what the journal lacks, and returns the body of the output file.
func (b builder) build(ctx context.Context, s *solver.Solver, saved *checkpoint.Checkpoint, report func(solving.Progress)) ([]byte, error) {
	leaves, err := b.table.CountLeaves(ctx)
	if err != nil {
		return nil, err
	}
	progress, err := b.survey(ctx, leaves)
	if err != nil {
		return nil, err
	}
	wanted := func(number int, leaf slots.Node) bool {
		return b.plan.Owns(number, leaves) && b.table.Codes[leaf.Slot] == slots.Absent
	}
	work := solving.Batch{Solver: s, Checkpoint: saved, Solved: b.save, Report: report, Progress: progress}
	if err := work.Run(ctx, b.table.PickLeaves(wanted)); err != nil {
		return nil, err
	}
	err = b.table.Follow(ctx, func(_, children []slots.Node) error {
		open := slices.DeleteFunc(slices.Clone(children), func(n slots.Node) bool { return b.table.Codes[n.Slot] != slots.Absent })
		resumed := len(children) - len(open)
		work.Progress.Total += len(children)
		work.Progress.Done += resumed
		work.Progress.Resumed += resumed
		return work.Run(ctx, slots.Listed(open))
	})
	if err != nil {
		return nil, err
	}
	if b.plan.Shards > 0 {
		return b.table.Entries(work.Progress.Total), nil
	}
	return b.table.Finish(ctx)
}

// survey counts the plan's share of the leaves, and those of them already solved.
func (b builder) survey(ctx context.Context, leaves int) (progress solving.Progress, err error) {
	_, err = b.table.WalkLeaves(ctx, func(number int, leaf slots.Node) error {
		if b.plan.Owns(number, leaves) {
			progress.Total++
			if b.table.Codes[leaf.Slot] != slots.Absent {
				progress.Resumed++
			}
		}
		return nil
	})
	progress.Done = progress.Resumed
	return progress, err
}

func (b builder) save(leaf slots.Node, score position.Score) error {
	b.table.Codes[leaf.Slot] = b.table.Scale.Code(score)
	return b.journal.add(leaf.Slot, b.table.Codes[leaf.Slot])
}

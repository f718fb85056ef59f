package book

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/cespare/xxhash/v2"

	"fmt"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

// Settings are those of a book.Builder, which describes them.
type Settings struct {
	Solver *solver.Solver
	Force  bool
	Report func(Progress)
	Warn   func(message string)
}

// Run builds or resumes a plan. It returns false if path held the result already.
func (settings Settings) Run(ctx context.Context, plan Plan, path string) (built bool, err error) {
	plan.Depth = min(plan.Depth, plan.movesLeft())
	if err := plan.check(); err != nil {
		return false, err
	}
	if err := plan.checkMemory(settings.Solver.Setup().TableBytes); err != nil {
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

func checkpointPath(output string) string { return output + ".checkpoint" }

// ownerOf returns the name under which every run of a plan saves to the checkpoint.
func ownerOf(plan Plan) string { return fmt.Sprintf("book-%016x", xxhash.Sum64(journalHeader(plan))) }

// solve takes up the work that is saved beside path, and returns the body of the output file.
func (settings Settings) solve(ctx context.Context, plan Plan, path string) (body []byte, err error) {
	b := builder{plan: plan, sheet: newSheet(plan)}
	b.journal, err = readJournal(journalPath(path), b.sheet, settings.Warn)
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
func (settings Settings) removeSavedWork(plan Plan, path string) error {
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

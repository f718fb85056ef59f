package cli

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/cli/progress"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/internal/ordered"
	"github.com/c4solve/c4solve/position/notation"
)

// batch answers a stream of positions concurrently, and prints each answer in
// input order as soon as it can. It shows progress, reports bad positions and
// carries on after them.
type batch[Answer any] struct {
	// workers is how many answers are worked on at once. 0 means 1.
	workers int
	shard   shard
	// answer runs on a worker. Its error is about that one position.
	answer func(context.Context, notation.Record) (Answer, error)
	// print gets every entry, one at a time. If the entry has an error, that has
	// been reported already and there is no answer: see [report.Printer.PrintBadInput].
	print func(entry, Answer) error
	// describeOne, if not nil, takes over the progress line while only one
	// position is being worked on.
	describeOne func(*progress.Task) string
}

type answered[Answer any] struct {
	entry  entry
	answer Answer
}

// run answers the positions that the flags and arguments name.
func (b batch[Answer]) run(ctx context.Context, a *app, input *inputFlags, args []string) error {
	source, err := input.open(ctx, a, args)
	if err != nil {
		return err
	}
	defer source.close()

	count := &batchCount{source: source}
	task := a.progress.Start("", 0)
	defer task.Stop()
	task.DescribeWith(func() string { return count.describe(task, b.describeOne) })

	answer := func(ctx context.Context, e entry) (*answered[Answer], error) {
		defer count.answered.Add(1)
		result := &answered[Answer]{entry: e}
		if e.err != nil {
			return result, nil
		}
		var err error
		if result.answer, err = b.answer(ctx, e.Record); err != nil {
			result.entry.err = &notation.ParseError{Line: e.Line, Text: e.Text, Err: err}
			return result, ctx.Err() // Being interrupted is no fault of the position.
		}
		return result, nil
	}
	printAll := func(results []*answered[Answer]) error {
		return a.out.together(func() error { return b.printAll(a, results) })
	}
	if err := ordered.Map(ctx, b.workers, count.entriesIn(b.shard), answer, printAll); err != nil {
		return err
	}
	return source.err
}

func (b batch[Answer]) printAll(a *app, results []*answered[Answer]) error {
	for _, result := range results {
		if result.entry.err != nil {
			a.reportError(result.entry.err)
		}
		if err := b.print(result.entry, result.answer); err != nil {
			return err
		}
	}
	return nil
}

// batchCount follows a batch for its progress line.
type batchCount struct {
	source         *source
	read, answered atomic.Int64
	allRead        atomic.Bool
}

func (c *batchCount) entriesIn(part shard) func(yield func(entry) bool) {
	return func(yield func(entry) bool) {
		defer c.allRead.Store(true)
		var index int64
		for e := range c.source.entries {
			if part.holds(index) {
				c.read.Add(1)
				if !yield(e) {
					return
				}
			}
			index++
		}
	}
}

func (c *batchCount) describe(task *progress.Task, describeOne func(*progress.Task) string) string {
	allRead, done, read := c.allRead.Load(), c.answered.Load(), c.read.Load()
	switch {
	case done == read: // It is waiting for input.
		return ""
	case read-done == 1 && describeOne != nil:
		return describeOne(task)
	case allRead:
		task.Set(done, read)
		return fmt.Sprintf("%s of %s", humanize.Comma(done), render.Count(read, "position"))
	}
	// A file's length gives an estimate; a pipe's 0 means that the total is unknown.
	task.Set(done, int64(float64(read)*float64(c.source.bytes)/float64(max(c.source.consumed.Load(), 1))))
	return render.Count(done, "position")
}

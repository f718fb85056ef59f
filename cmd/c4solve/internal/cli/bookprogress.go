package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/cli/progress"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/bookreport"
	"github.com/c4solve/c4solve/solver/book"
)

// progressLineEvery is how often --progress prints.
const progressLineEvery = 30 * time.Second

// bookProgress shows a build or a check as a bar, and on request as lines for a log.
type bookProgress struct {
	a     *app
	lines bool
	task  *progress.Task
	// last is the latest report, and started the time of the first.
	last              book.Progress
	started, lastLine time.Time
}

func (p *bookProgress) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&p.lines, "progress", false, "print a line of progress every 30 seconds, for a log")
}

// start shows a spinner until the first report. The caller stops the task.
func (p *bookProgress) start(a *app, text string) *progress.Task {
	p.a, p.task = a, a.progress.Start(text, 0)
	return p.task
}

func (p *bookProgress) report(state book.Progress) {
	now, first := time.Now(), p.started.IsZero()
	p.last = state
	if first {
		p.started = now
	}
	p.task.Set(int64(state.Done), int64(state.Total))
	p.task.DescribeWith(func() string { return bookreport.SolvedSoFar(state) })
	switch {
	case first && state.Resumed > 0:
		p.a.notef("resuming with %s", bookreport.SolvedSoFar(state))
	case p.lines && (first || state.Done == state.Total || now.Sub(p.lastLine) >= progressLineEvery):
		p.a.notef("%s", bookreport.ProgressLine(state, now.Sub(p.started)))
	default:
		return
	}
	p.lastLine = now
}

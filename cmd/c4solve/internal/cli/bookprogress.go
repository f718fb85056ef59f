package cli

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/cli/progress"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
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
	if p.last = state; first {
		p.started = now
	}
	p.task.Set(int64(state.Done), int64(state.Total))
	p.task.DescribeWith(func() string { return solvedSoFar(state) })
	switch {
	case first && state.Resumed > 0:
		p.a.notef("resuming with %s", solvedSoFar(state))
	case p.lines && (first || state.Done == state.Total || now.Sub(p.lastLine) >= progressLineEvery):
		p.a.notef("%s", progressLine(state, now.Sub(p.started)))
	default:
		return
	}
	p.lastLine = now
}

func solvedSoFar(state book.Progress) string {
	return fmt.Sprintf("%s of %s solved", humanize.Comma(int64(state.Done)), render.Count(state.Total, "position"))
}

// progressLine takes its estimate from the pace of this run alone.
func progressLine(state book.Progress, spent time.Duration) string {
	line, solved := solvedSoFar(state), state.Done-state.Resumed
	if solved == 0 {
		return line
	}
	line += fmt.Sprintf(" after %v", spent.Round(time.Second))
	if state.Done < state.Total {
		const longest = 1e9 // seconds, well within a Duration
		left := min(spent.Seconds()*float64(state.Total-state.Done)/float64(solved), longest)
		line += fmt.Sprintf(", about %v left", time.Duration(left+0.5)*time.Second)
	}
	return line
}

package bookreport

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver/book"
)

type work struct {
	File   string `json:"file"`
	Kind   string `json:"kind"`
	Size   string `json:"size"`
	Root   string `json:"root"`
	Depth  int    `json:"depth"`
	Shard  int    `json:"shard"`
	Shards int    `json:"shards"`
	Solved int    `json:"solved"`
	Total  int    `json:"total"`
	Bytes  int    `json:"bytes"`
	*leanWork
}

type leanWork struct {
	FullDepth int `json:"full_depth"`
	Horizon   int `json:"horizon"`
	Follow    int `json:"follow"`
	Followed  int `json:"followed"`
}

// Work returns the forms that describe a part or a journal.
func Work(file string, w *book.Work, options notation.Options) report.Forms {
	plan := w.Plan
	record := work{
		File: file, Kind: "part", Size: plan.Root.Size().String(), Root: report.StoredPosition(plan.Root, options),
		Depth: plan.Depth, Shard: plan.Shard, Shards: max(plan.Shards, 1), Solved: w.Solved, Total: w.Total, Bytes: w.Bytes,
	}
	if w.Journal {
		record.Kind = "journal"
	}
	if lean := plan.Lean; lean != (book.Lean{}) {
		record.leanWork = &leanWork{lean.FullDepth, lean.Horizon, lean.Follow, w.Followed}
	}
	return report.Forms{
		Text:    func() string { return report.PropertyTable(record) },
		Plain:   func() string { return report.PropertyLines(record) },
		Records: report.One(record),
	}
}

// SolvedSoFar words the progress of a build or a check.
func SolvedSoFar(state book.Progress) string {
	return fmt.Sprintf("%s of %s solved", humanize.Comma(int64(state.Done)), render.Count(state.Total, "position"))
}

// ProgressLine adds the time spent, and the time left at the pace of this run alone.
func ProgressLine(state book.Progress, spent time.Duration) string {
	line, solved := SolvedSoFar(state), state.Done-state.Resumed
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

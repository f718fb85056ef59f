// Package checkpointreport has the results of the checkpoint commands, and their forms.
package checkpointreport

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

type info struct {
	Folder    string  `json:"folder"`
	Size      string  `json:"size"`
	Runs      int     `json:"runs"`
	Proofs    int     `json:"proofs"`
	Nodes     int64   `json:"nodes"`
	Bytes     int64   `json:"bytes"`
	JobsDone  int     `json:"jobs_done"`
	JobsOpen  int     `json:"jobs_open"`
	NodesLeft int64   `json:"nodes_left,omitzero"`
	Positions []asked `json:"positions"`
}

type asked struct {
	Position string         `json:"position"`
	Lower    position.Score `json:"lower"`
	Upper    position.Score `json:"upper"`
}

// Info returns the forms that describe the checkpoint in a folder. CSV has the positions alone.
func Info(folder string, summary checkpoint.Summary, options notation.Options) report.Forms {
	record := info{
		Folder: folder, Size: summary.Size.String(), Runs: summary.Runs, Proofs: summary.Proofs, Nodes: int64(summary.Nodes), Bytes: summary.Bytes,
		JobsDone: summary.JobsDone, JobsOpen: summary.JobsOpen, NodesLeft: int64(summary.NodesLeft), Positions: []asked{},
	}
	for _, a := range summary.Asked {
		record.Positions = append(record.Positions, asked{report.StoredPosition(a.Position, options), a.Lower, a.Upper})
	}
	return report.Forms{
		Text:    record.text,
		Plain:   func() string { return report.PropertyLines(record) + report.Lines(record.Positions) },
		Records: report.One(record),
		Rows:    report.Each(record.Positions),
	}
}

func (i info) text() string {
	if len(i.Positions) == 0 {
		return report.PropertyTable(i)
	}
	table := [][]string{{"position", "score"}}
	for _, a := range i.Positions {
		table = append(table, []string{a.Position, render.Bounds(solver.Bounds{Lower: a.Lower, Upper: a.Upper})})
	}
	return report.PropertyTable(i) + "\n" + render.Table("lr", table)
}

// Progress words the figures of a checkpoint for a log.
func Progress(saved checkpoint.Totals) string {
	line := fmt.Sprintf("saved %s in %s, from %s nodes; %s done, %s open",
		render.Count(saved.Proofs, "proof"), render.Bytes(saved.Bytes), render.Short(float64(saved.Nodes)),
		render.Count(saved.JobsDone, "job"), humanize.Comma(int64(saved.JobsOpen)))
	if saved.NodesLeft > 0 {
		line += fmt.Sprintf(", roughly %s nodes left in this question", render.Short(float64(saved.NodesLeft)))
	}
	if saved.Others > 0 {
		line += fmt.Sprintf("; %d processes at work", saved.Others+1)
	}
	return line
}

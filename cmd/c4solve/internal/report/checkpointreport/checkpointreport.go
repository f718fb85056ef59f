// Package checkpointreport has the result of checkpoint info, and its forms.
package checkpointreport

import (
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
	Positions []asked `json:"positions"`
}

type asked struct {
	Position string         `json:"position"`
	Lower    position.Score `json:"lower"`
	Upper    position.Score `json:"upper"`
}

// Info returns the forms that describe the checkpoint in a folder. CSV has the positions alone.
func Info(folder string, summary checkpoint.Summary, options notation.Options) report.Forms {
	record := info{folder, summary.Size.String(), summary.Runs, summary.Proofs, int64(summary.Nodes), summary.Bytes, []asked{}}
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

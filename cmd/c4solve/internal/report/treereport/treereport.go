// Package treereport has the results of tree and count, and their forms.
package treereport

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding/tree"
)

type summary struct {
	File      string `json:"file"`
	Size      string `json:"size"`
	Encoding  string `json:"encoding"`
	Depth     int    `json:"depth"`
	Scored    bool   `json:"scored"`
	Positions int64  `json:"positions"`
	Edges     int64  `json:"edges"`
	Bytes     int64  `json:"bytes"`
	KeyBytes  int64  `json:"key_bytes"`
}

func newSummary(file string, t *tree.Tree) summary {
	held := t.Summary()
	return summary{
		File: file, Size: t.Codec().Size().String(), Encoding: t.Codec().Encoding().Name(), Depth: t.Depth(), Scored: t.Scored(),
		Positions: held.Positions, Edges: held.Edges, Bytes: held.Bytes, KeyBytes: held.KeyBytes,
	}
}

// Summary returns the forms that say how much the tree in a file holds.
func Summary(file string, t *tree.Tree) report.Forms {
	s := newSummary(file, t)
	return report.Forms{
		Text: s.text,
		Plain: func() string {
			return fmt.Sprintf("%d positions, %d edges, %d bytes (%d of the keys alone)\n", s.Positions, s.Edges, s.Bytes, s.KeyBytes)
		},
		Records: report.One(s),
	}
}

func (s summary) title() string {
	title := fmt.Sprintf("%s: %s to depth %d, %s keys", render.Escape(s.File), s.Size, s.Depth, s.Encoding)
	if s.Scored {
		title += ", with scores"
	}
	return title
}

func (s summary) text() string {
	perPosition := func(bytes int64) string {
		return fmt.Sprintf("%.1f a position", float64(bytes)/float64(s.Positions))
	}
	return s.title() + "\n" + render.Table("llrr", [][]string{
		{"", "positions", humanize.Comma(s.Positions)},
		{"", "edges", humanize.Comma(s.Edges)},
		{"", "bytes", humanize.Comma(s.Bytes), perPosition(s.Bytes)},
		{"", "bytes of the keys alone", humanize.Comma(s.KeyBytes), perPosition(s.KeyBytes)},
	})
}

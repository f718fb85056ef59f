package treereport

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/encoding/tree"
)

type plyCount struct {
	Discs     int   `json:"discs"`
	Positions int64 `json:"positions"`
	Finished  int64 `json:"finished"`
}

// Counts prints each ply of a count as it comes, so its text has fixed widths.
type Counts struct {
	printer             *report.Printer
	positions, finished int64
}

// NewCounts returns a printer of counts.
func NewCounts(output report.Output) *Counts {
	return &Counts{printer: output.Printer(report.Header{})}
}

const countRow = "%5v  %17s  %17s\n"

// PrintPly prints one ply. The first must be that of the empty board.
func (c *Counts) PrintPly(ply tree.Ply) error {
	c.positions += ply.Positions
	c.finished += ply.Finished
	return c.printer.Print(report.Forms{
		Text: func() string {
			row := fmt.Sprintf(countRow, ply.Discs, humanize.Comma(ply.Positions), humanize.Comma(ply.Finished))
			if ply.Discs == 0 {
				return fmt.Sprintf(countRow, "discs", "positions", "finished") + row
			}
			return row
		},
		Records: report.One(plyCount{ply.Discs, ply.Positions, ply.Finished}),
	})
}

// PrintTotal ends the text with the sum of all plies. The other formats have none.
func (c *Counts) PrintTotal() error {
	return c.printer.Print(report.Forms{
		Text: func() string {
			return fmt.Sprintf(countRow, "total", humanize.Comma(c.positions), humanize.Comma(c.finished))
		},
		Records: func() []any { return nil },
	})
}

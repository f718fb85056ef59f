package comparereport

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/benchreport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding"
)

const searchFigures = "  %11s  %11s  %6s  %7s  %7s  "

// searchTable is written a row at a time, so it fixes its widths, and the scale
// of its bars, before it has seen the figures.
type searchTable struct {
	style     render.Style
	nameWidth int
	// fullBar is the seconds of the longest bar.
	fullBar float64
	rows    []compare.Row
}

// newSearchTable returns a table for those of the key rows that can be searched.
func newSearchTable(keyRows []compare.Row, style render.Style) searchTable {
	t := searchTable{style: style}
	for _, row := range keyRows {
		name := row.Encoding.Name() + " *"
		if row.Encoding == encoding.Default() {
			name = row.Encoding.Name() + ", " + packedLayout
		}
		if row.Missing == nil {
			t.nameWidth = max(t.nameWidth, len(name), len("encoding"))
		}
	}
	return t
}

func (t *searchTable) heading(settings string) string {
	header := fmt.Sprintf("%-*s"+searchFigures, t.nameWidth, "encoding", "entries/MiB", "nodes", "hits", "nodes/s", "time")
	return title(t.style, "Search", settings) + t.style.Paint(render.Dim, strings.TrimSpace(header)) + "\n"
}

// add returns the row's line, or nothing if it was not searched.
func (t *searchTable) add(row compare.Row) string {
	if row.Search == nil && !unfinished(row) {
		return ""
	}
	name, search := t.name(row), row.Search
	t.rows = append(t.rows, row)
	if search == nil {
		return fmt.Sprintf("%-*s  %v\n", t.nameWidth, name, row.Missing)
	}
	line := fmt.Sprintf("%-*s"+searchFigures, t.nameWidth, name, humanize.Comma(int64(row.EntriesPerMiB()+0.5)), humanize.Comma(int64(search.Nodes)),
		fmt.Sprintf("%.1f%%", 100*search.HitRate), render.Short(search.NodesPerSecond), benchreport.Seconds(search.Seconds))
	return line + t.style.Paint(render.Cyan, t.bar(row)) + "\n"
}

func (t *searchTable) name(row compare.Row) string {
	name := row.Encoding.Name()
	switch {
	case row.Encoding != encoding.Default():
		if unmerged(row) {
			name += " *"
		}
		return name
	case row.Search != nil:
		return name + ", " + row.Search.Layout
	case len(t.rows) > 0 && t.rows[len(t.rows)-1].Encoding == row.Encoding:
		return name + ", " + packedLayout
	default:
		return name
	}
}

// bar takes its scale from the first row, and marks a time that is off that scale.
func (t *searchTable) bar(row compare.Row) string {
	if t.fullBar == 0 {
		if t.fullBar = 1.5 * row.Search.Seconds; inWords(row) {
			t.fullBar *= 2 // Packed rows take about twice as long.
		}
	}
	width := max(textColumns-t.nameWidth-len(fmt.Sprintf(searchFigures, "", "", "", "", "")), 2)
	if row.Search.Seconds > t.fullBar {
		return render.Bar(1, 1, width-1) + ">"
	}
	return strings.TrimRight(render.Bar(row.Search.Seconds, t.fullBar, width), " ")
}

func (t *searchTable) notes() string {
	finished := slices.DeleteFunc(slices.Clone(t.rows), unfinished)
	if len(finished) == 0 {
		return ""
	}
	notes := []string{"Every answer of a finished row was checked. Entries are packed at the width of the key"}
	if slices.ContainsFunc(finished, inWords) {
		notes[0] += ", except in words, the solver's default: 8-byte entries, with keys straight from the kernel"
	}
	notes[0] += "."
	if slices.ContainsFunc(finished, unmerged) {
		notes = append(notes, "* Cannot merge positions that differ only in dead discs, so the search differs.")
	}
	return "\n" + paragraphs(notes...) + t.style.Paint(render.Dim, finished[0].Search.Machine.String()) + "\n"
}

func unfinished(row compare.Row) bool { return errors.Is(row.Missing, compare.ErrUnfinished) }
func unmerged(row compare.Row) bool   { return row.Search != nil && !row.Search.MergesDeadDiscs }
func inWords(row compare.Row) bool    { return row.Search.Layout != packedLayout }

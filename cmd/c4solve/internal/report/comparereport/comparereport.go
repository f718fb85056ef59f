// Package comparereport writes a comparison of encodings: as tables with bars,
// as records for programs, and as a picture.
package comparereport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// packedLayout is the layout of every table but the default key's own.
const packedLayout = "packed"

// Report is a comparison on Connect Four.
type Report struct {
	Rows []compare.Row
	// Keys has the positions whose keys were measured, and KeysFrom says where
	// they come from, as in "from random games".
	Keys     bench.Suite
	KeysFrom string
	// Search is what each search runs with, or nil if there is none.
	Search *bench.Settings
}

// keyRows returns a row for each encoding, where Rows has the default one twice.
func (r Report) keyRows() []compare.Row {
	return slices.CompactFunc(slices.Clone(r.Rows), func(a, b compare.Row) bool { return a.Encoding == b.Encoding })
}

func (r Report) searchRows() []compare.Row {
	return slices.DeleteFunc(slices.Clone(r.Rows), func(row compare.Row) bool { return row.Search == nil })
}

// rowName adds the layout to the name of an encoding that has two rows.
func (r Report) rowName(row compare.Row) string {
	twin := func(other compare.Row) bool { return other.Encoding == row.Encoding && other.Search != row.Search }
	if slices.ContainsFunc(r.Rows, twin) {
		return row.Encoding.Name() + ", " + row.Search.Layout
	}
	return row.Encoding.Name()
}

func (r Report) keyPositions() string {
	return fmt.Sprintf("%s on %v, %s", render.Count(len(r.Keys.Cases), "position"), r.Keys.Size, r.KeysFrom)
}

// searchSettings describes the search. There must have been one.
func (r Report) searchSettings() string {
	s := r.Search
	settings := fmt.Sprintf("%s (%s), %s, %s, %s kernel", render.Count(s.Positions, "position"), render.Escape(s.Suite),
		render.Bytes(s.MemoryBytes), render.Count(s.Threads, "thread"), s.Kernel)
	if s.Weak {
		settings += ", weak"
	}
	return settings
}

// wrap breaks text into lines of at most that many characters, between words.
func wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && render.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

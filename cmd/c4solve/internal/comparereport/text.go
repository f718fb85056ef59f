package comparereport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/benchreport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
	"github.com/c4solve/c4solve/encoding"
)

const (
	textColumns = 80
	none        = "-"
)

// section is a table with a bar on each row, under a heading and above its notes.
type section struct {
	title, subtitle string
	header          []string
	rows            [][]string
	bars            []float64
	notes           []string
}

func (s *section) add(bar float64, cells ...string) {
	s.rows, s.bars = append(s.rows, cells), append(s.bars, bar)
}

// render gives the bars what room the figures leave. The header's last cell names them.
func (s *section) render(style render.Style) string {
	figures := len(s.header) - 1
	align := "l" + strings.Repeat("r", figures-1)
	header, _, _ := strings.Cut(render.Table(align, append([][]string{s.header[:figures]}, s.rows...)), "\n")
	barWidth := max(textColumns-render.Width(header)-2, 1)

	table := [][]string{nil}
	for _, name := range s.header {
		table[0] = append(table[0], style.Paint(render.Dim, name))
	}
	for i, row := range s.rows {
		bar := strings.TrimRight(render.Bar(s.bars[i], slices.Max(s.bars), barWidth), " ")
		table = append(table, append(row, style.Paint(render.Cyan, bar)))
	}
	lines := wrap(style.Paint(render.Bold, s.title)+": "+s.subtitle, textColumns)
	lines = append(lines, "", render.Table(align, table))
	for _, note := range s.notes {
		lines = append(lines, wrap(note, textColumns)...)
	}
	return strings.Join(lines, "\n") + "\n"
}

func (r Report) text(style render.Style) string {
	text := r.keySection().render(style)
	if rows := r.searchRows(); len(rows) > 0 {
		text += "\n" + r.searchSection().render(style) + style.Paint(render.Dim, rows[0].Search.Machine.String()) + "\n"
	}
	return text
}

func (r Report) keySection() *section {
	s := &section{
		title: "Keys", subtitle: r.keyPositions(),
		header: []string{"encoding", "longest", "mean", "over floor", "encode", "decode", "mean bits"},
	}
	floor, floorKnown := compare.Floor(r.Keys.Size)
	if floorKnown {
		s.notes = append(s.notes, fmt.Sprintf("The floor is %.2f bits, log2 of all legal positions. "+
			"Each encoding is held to it by its longest possible key.", floor))
	} else {
		s.notes = append(s.notes, fmt.Sprintf("The floor is not known here: it takes a published count of the %v positions.", r.Keys.Size))
	}
	if slices.ContainsFunc(r.Rows, func(row compare.Row) bool { return row.Keys == nil }) {
		s.notes = append(s.notes, fmt.Sprintf("An encoding that does not fit the %v board needs more than %d bits.", r.Keys.Size, encoding.MaxKeyBits))
	}
	for _, row := range r.keyRows() {
		name, keys := row.Encoding.Name(), row.Keys
		if keys == nil {
			s.add(0, name, "does not fit", none, none, none, none)
			continue
		}
		s.notes = append(s.notes, keyNotes(row)...)
		if keys.Positions == 0 {
			s.add(0, name, "no key", none, none, none, none)
			continue
		}
		overFloor := none
		if floorKnown {
			overFloor = fmt.Sprintf("%+.1f", float64(keys.SlotBits)-floor)
		}
		s.add(keys.MeanBits, name, fmt.Sprint(keys.MaxBits), fmt.Sprintf("%.1f", keys.MeanBits), overFloor,
			nanoseconds(keys.EncodeNs), nanoseconds(keys.DecodeNs))
	}
	return s
}

func keyNotes(row compare.Row) []string {
	switch e := row.Encoding; {
	case row.Missing != nil:
		return []string{strings.TrimPrefix(row.Missing.Error(), "encoding ") + "."}
	case !e.Exact():
		return []string{e.Name() + " is a hash: it cannot be decoded, and its answers are not proven."}
	case e.Folds():
		return []string{e.Name() + " keys only unfinished positions, and mirror images as one."}
	default:
		return nil
	}
}

func nanoseconds(ns float64) string {
	if ns == 0 {
		return none
	}
	return fmt.Sprintf("%.0f ns", ns)
}

func (r Report) searchSection() *section {
	s := &section{
		title: "Search", subtitle: r.searchSettings(),
		header: []string{"encoding", "entries/MiB", "nodes", "hits", "nodes/s", "time", ""},
	}
	var inWords, unmerged bool
	for _, row := range r.searchRows() {
		search, name := row.Search, r.rowName(row)
		inWords = inWords || search.Layout != packedLayout
		if !search.MergesDeadDiscs {
			name, unmerged = name+" *", true
		}
		s.add(search.Seconds, name, humanize.Comma(int64(row.EntriesPerMiB()+0.5)), humanize.Comma(int64(search.Nodes)),
			fmt.Sprintf("%.1f%%", 100*search.HitRate), render.Short(search.NodesPerSecond), benchreport.Seconds(search.Seconds))
	}
	s.notes = []string{"Every answer was checked. Entries are packed at the width of the key."}
	if inWords {
		s.notes[0] = "Every answer was checked. Entries are packed at the width of the key, except in words, " +
			"the solver's default: 8-byte entries, with keys straight from the kernel."
	}
	if unmerged {
		s.notes = append(s.notes, "* Cannot merge positions that differ only in dead discs, so the search differs.")
	}
	return s
}

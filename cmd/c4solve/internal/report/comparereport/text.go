package comparereport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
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
	return title(style, s.title, s.subtitle) + render.Table(align, table) + "\n" + paragraphs(s.notes...)
}

func title(style render.Style, title, subtitle string) string {
	return paragraphs(style.Paint(render.Bold, title)+": "+subtitle) + "\n"
}

func paragraphs(texts ...string) string {
	var wrapped strings.Builder
	for _, text := range texts {
		wrapped.WriteString(render.Wrap(text, textColumns, ""))
	}
	return wrapped.String()
}

func (p *Printer) keySection(rows []compare.Row) *section {
	s := &section{
		title: "Keys", subtitle: p.keyPositions(),
		header: []string{"encoding", "longest", "mean", "stored", "over floor", "encode", "decode", "mean"},
		notes:  []string{"Sizes are in bits. Stored is for each distinct key, sorted and gap-coded."},
	}
	floor, floorKnown := compare.Floor(p.Config.Keys.Size)
	if floorKnown {
		s.notes = append(s.notes, fmt.Sprintf("The floor is %.2f bits, log2 of all legal positions. "+
			"Each encoding is held to it by its longest possible key.", floor))
	} else {
		s.notes = append(s.notes, fmt.Sprintf("The floor is not known here: it takes a published count of the %v positions.", p.Config.Keys.Size))
	}
	if slices.ContainsFunc(rows, func(row compare.Row) bool { return row.Keys == nil }) {
		s.notes = append(s.notes, fmt.Sprintf("An encoding that does not fit the %v board needs more than %d bits.", p.Config.Keys.Size, encoding.MaxKeyBits))
	}
	for _, row := range rows {
		name, keys := row.Encoding.Name(), row.Keys
		if keys == nil {
			s.add(0, name, "does not fit", none, none, none, none, none)
			continue
		}
		s.notes = append(s.notes, keyNotes(row)...)
		if keys.Positions == 0 {
			s.add(0, name, "no key", none, none, none, none, none)
			continue
		}
		overFloor := none
		if floorKnown {
			overFloor = fmt.Sprintf("%+.1f", float64(keys.SlotBits)-floor)
		}
		s.add(keys.MeanBits, name, fmt.Sprint(keys.MaxBits), fmt.Sprintf("%.1f", keys.MeanBits), measured("%.1f", keys.StoredBits), overFloor,
			nanoseconds(keys.EncodeNs), nanoseconds(keys.DecodeNs))
	}
	return s
}

func keyNotes(row compare.Row) []string {
	switch e := row.Encoding; {
	case row.Missing != nil:
		return []string{missingNote(row)}
	case e.Hashes():
		return []string{e.Name() + " is a hash: it cannot be decoded, and its answers are not proven."}
	case !e.Exact():
		return []string{e.Name() + " gave no two checked positions one key. Its definition sets neither Decode nor Exact, so it is not taken for exact."}
	case e.Folds():
		return []string{e.Name() + " keys only unfinished positions, and mirror images as one."}
	default:
		return nil
	}
}

func missingNote(row compare.Row) string {
	return strings.TrimPrefix(row.Missing.Error(), "encoding ") + "."
}

func nanoseconds(ns float64) string { return measured("%.0f ns", ns) }

// measured formats a figure of which 0 means that there is none.
func measured(format string, figure float64) string {
	if figure == 0 {
		return none
	}
	return fmt.Sprintf(format, figure)
}

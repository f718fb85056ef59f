package comparereport

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// searchTable shows what the tables of one size held, and why a row has no figures.
func (p *Printer) searchTable(rows []compare.Row) string {
	style := p.output.Style
	table := [][]string{{style.Paint(render.Bold, memory(rows[0].Memory))}}
	for _, name := range []string{"layout", "entries", "fill", "evictions", "hits", "nodes/s"} {
		table[0] = append(table[0], style.Paint(render.Dim, name))
	}
	var missing []string
	for _, row := range rows {
		switch s := row.Search; {
		case s != nil:
			table = append(table, []string{
				p.label(row), s.Layout, render.Short(float64(s.TableEntries)), fmt.Sprintf("%.0f%%", 100*s.Fill),
				render.Short(s.Evictions), fmt.Sprintf("%.1f%%", 100*s.HitRate), render.Short(s.NodesPerSecond()),
			})
		case row.Unfinished():
			missing = append(missing, fmt.Sprintf("%s at %s is %v.", p.name(row), memory(row.Memory), row.Missing))
		case p.Sweep: // Otherwise the table of keys has said why.
			missing = append(missing, missingNote(row))
		}
	}
	if len(table) == 1 {
		return paragraphs(missing...)
	}
	return render.Table("llrrrrr", table) + paragraphs(missing...)
}

func (p *Printer) searchNotes() string {
	rows := slices.Concat(p.sizes...)
	notes := []string{"Each position starts with an empty table, and every answer was checked."}
	if i := slices.IndexFunc(rows, func(row compare.Row) bool { return row.Native }); i >= 0 {
		notes = append(notes, rows[i].Name()+" gets its keys from the solver's kernel. Every other row computes them "+
			"outside it, and packs its entries at the width of the key.")
	}
	if slices.ContainsFunc(rows, unmerged) {
		notes = append(notes, "* Cannot merge positions that differ only in dead discs, so the search differs.")
	}
	for _, row := range p.keyRows {
		if p.Sweep && row.Missing == nil && !row.Encoding.Exact() { // Otherwise the table of keys has said so.
			notes = append(notes, keyNotes(row)...)
		}
	}
	return paragraphs(notes...) + p.output.Style.Paint(render.Dim, bench.ThisMachine().String()) + "\n"
}

// chart draws a bar for each row of each size, all to one scale.
func (p *Printer) chart(f figure) string {
	var table [][]string
	for _, rows := range p.sizes {
		size := memory(rows[0].Memory)
		for _, row := range rows {
			table = append(table, []string{size, p.label(row), f.format(f.of(row.Search).Mean), f.spread(row), "|"})
			size = ""
		}
	}
	const align = "rlrr"
	firstLine, _, _ := strings.Cut(render.Table(align, table), "\n")
	barWidth := max(textColumns-render.Width(firstLine)+1, 1)
	_, most := f.extent(p.sizes)
	for i, row := range slices.Concat(p.sizes...) {
		table[i][len(align)] = p.output.Style.Paint(render.Cyan, intervalBar(f.shown(row), most, barWidth))
	}

	subtitle := "the mean over the hash seeds, and ░ its 95% interval"
	if p.sizes[0][0].Search.Seeds == 1 {
		subtitle = "one hash seed, so there is no interval"
	}
	return title(p.output.Style, f.title+" against memory", subtitle) + render.Table(align, table)
}

// intervalBar is solid up to the interval, and shaded across it.
func intervalBar(interval compare.Interval, most float64, width int) string {
	if most == 0 {
		return ""
	}
	cells := func(value float64) int { return int(math.Round(value / most * float64(width))) }
	solid := cells(interval.Low)
	return strings.Repeat("█", solid) + strings.Repeat("░", cells(interval.High)-solid)
}

func (p *Printer) conclusionText() string {
	conclusion := p.conclusion()
	if len(conclusion) == 0 {
		return ""
	}
	for i, paragraph := range conclusion {
		conclusion[i] = paragraphs(paragraph)
	}
	return title(p.output.Style, "Conclusion", `in "A or B", the intervals cannot tell the two apart`) + strings.Join(conclusion, "\n")
}

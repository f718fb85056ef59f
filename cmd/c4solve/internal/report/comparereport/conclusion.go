package comparereport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// conclusion says in a paragraph for each size which rows are best, as far as their
// intervals show.
func (p *Printer) conclusion() (paragraphs []string) {
	for _, rows := range p.sizes {
		if len(rows) == 1 {
			continue
		}
		if rows[0].Search.Seeds == 1 {
			return []string{"One hash seed cannot tell a difference from luck, so nothing is ranked: see --seeds."}
		}
		paragraphs = append(paragraphs, "At "+memory(rows[0].Memory)+", "+p.conclude(rows))
	}
	return paragraphs
}

func (p *Printer) conclude(rows []compare.Row) string {
	byNodes, byTime := compare.Rank(rows, nodes.of), compare.Rank(rows, seconds.of)
	sentences := []string{p.verdict(byNodes, nodes) + ";", p.verdict(byTime, seconds) + "."}
	if len(byNodes.Beaten) == 0 && len(byTime.Beaten) == 0 {
		sentences = []string{"the rows cannot be told apart by nodes or by time."}
	}

	// The solver's own table wins on time whatever its key, which would hide how the keys compare.
	packed := slices.DeleteFunc(slices.Clone(rows), func(row compare.Row) bool { return row.Native })
	if len(packed) > 1 && !slices.ContainsFunc(byTime.Best, func(row compare.Row) bool { return !row.Native }) {
		sentences = append(sentences, "Among the rest, "+p.verdict(compare.Rank(packed, seconds.of), seconds)+".")
	}
	if !slices.ContainsFunc(rows, func(row compare.Row) bool { return row.Search.Fill >= 0.5 }) {
		sentences = append(sentences, "On average the tables are less than half full.")
	}
	return strings.Join(sentences, " ")
}

// verdict words a ranking, in a clause that names the shorter of its two lists.
func (p *Printer) verdict(ranking compare.Ranking, f figure) string {
	best, beaten, what := ranking.Best, ranking.Beaten, strings.ToLower(f.title)
	if len(beaten) == 0 {
		return "the rows cannot be told apart by " + what
	}
	more := func(row compare.Row) string {
		return fmt.Sprintf("%.0f%%", 100*(f.of(row.Search).Mean/f.of(best[0].Search).Mean-1))
	}
	excess := strings.Join(slices.Compact([]string{more(beaten[0]), more(beaten[len(beaten)-1])}), " to ")
	if len(best) > len(beaten) {
		return fmt.Sprintf("any row but %s (%s more) may take %s", render.Choices(p.names(beaten)), excess, f.least)
	}
	return fmt.Sprintf("%s takes %s (the rest take %s more)", render.Choices(p.names(best)), f.least, excess)
}

func (p *Printer) names(rows []compare.Row) (names []string) {
	for _, row := range rows {
		names = append(names, p.name(row))
	}
	return names
}

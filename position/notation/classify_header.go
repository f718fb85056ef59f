package notation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/internal/plaintext"
)

// header is what a table's first line says of the rows below it.
type header struct {
	text      string
	delimiter rune // a space means any run of spaces
	names     []string
	// The fields that hold a cell each, and those that hold a column's score each.
	cells, scores []int
}

// parseHeader returns nil unless some delimiter gives columns that hold a position.
func (o Options) parseHeader(text string) *header {
	if !o.accepts(Table) || len(text) > maxLineBytes || !mayNamePosition(text) {
		return nil
	}
	for _, delimiter := range "\t;,| " {
		names, _ := plaintext.Fields(text, delimiter)
		for i, name := range names {
			names[i] = fieldName(unquote(name))
		}
		h := header{text: plaintext.Trim(text), delimiter: delimiter, names: names}
		if len(names) >= o.Size.Width() {
			h.cells, h.scores = o.numberedColumns(names)
		}
		if h.isHeader() {
			return new(h)
		}
	}
	return nil
}

// mayNamePosition saves splitting most lines in five ways. Among numbered cells, one has a 1.
func mayNamePosition(text string) bool {
	return containsAny(strings.ToLower(text), []string{"moves", "pos", "board", "1"})
}

func (h *header) isHeader() bool {
	holdsPosition := func(name string) bool {
		return name == "moves" || name == "position" || name == "board" || name == "pos"
	}
	switch {
	case h.cells == nil && !slices.ContainsFunc(h.names, holdsPosition):
		return false
	case slices.Equal(h.names, []string{"board"}): // It is a title.
		return false
	case h.delimiter == ' ' && slices.ContainsFunc(h.names, isOtherName): // So is "Best moves".
		return false
	}
	return h.names[0] == "#" || !strings.HasPrefix(h.names[0], "#") // "# id, moves" is a comment.
}

// numberedColumns finds a name such as pos_01 for each cell, and score_1 for each column.
func (o Options) numberedColumns(names []string) (cells, scores []int) {
	groups, seen := map[string][]int{}, map[string]bool{}
	for i, name := range names {
		if stem := strings.TrimRight(name, digits); stem != name && !seen[name] {
			groups[stem], seen[name] = append(groups[stem], i), true
		}
	}
	for stem, group := range groups {
		slices.SortFunc(group, func(a, b int) int { return cmp.Or(len(names[a])-len(names[b]), cmp.Compare(names[a], names[b])) })
		if stem == "score" && len(group) == o.Size.Width() {
			scores = group
		} else if len(group) == o.Size.Cells() && (cells == nil || group[0] < cells[0]) {
			cells = group
		}
	}
	return cells, scores
}

// isDelimiterHint reports the line "sep=;" that Excel takes above a header.
func isDelimiterHint(text string) bool {
	text = strings.Trim(text, `"`)
	return len(text) <= len("sep=;") && strings.HasPrefix(strings.ToLower(text), "sep=")
}

var columnNames = compileLater(`^[,;\t| ]*"?\pL[^,;\t|]*(([,;\t|]) *"?\pL[^,;\t|]*)+[,;\t|]*$`)

// delimiterOfNames returns what separates two or more names, as in any table's header, or "".
func delimiterOfNames(text string) string {
	if match := columnNames().FindStringSubmatch(text); match != nil {
		return match[2]
	}
	return ""
}

package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/internal/plaintext"
)

func (p *parser) addTableRow(row tableRow) {
	rec, err := p.parseTableRow(row)
	switch {
	case !row.mayBeComment, err == nil && row.isQuoted:
		p.add(rec, err)
	case err == nil:
		p.warn("skipped as a comment; if it is a row, quote its first field")
	}
}

func (p *parser) parseTableRow(row tableRow) (Record, error) {
	h := row.header
	if len(row.values) > len(h.names) && !areEmpty(row.values[len(h.names):]) {
		return Record{}, fmt.Errorf("the row has %d fields and the header %d: quote any field that contains %q", len(row.values), len(h.names), h.delimiter)
	}
	value := func(i int) string {
		if i >= len(row.values) {
			return ""
		}
		return plaintext.Content(unquote(row.values[i]))
	}

	f := fields{}
	for i, name := range h.names {
		switch {
		case name == "action": // Only in JSON is it sure to count from 0.
		case name != "" && isDigit(rune(name[len(name)-1])): // It is a cell or a column's score.
		case f[name] == "":
			f[name] = value(i)
		case f[name] != value(i) && (name == "moves" || name == "position"):
			return Record{}, errTwoGames
		}
	}
	if h.cells != nil {
		cells := make([]string, len(h.cells))
		for cell, i := range h.cells {
			cells[cell] = cmp.Or(value(i), "-")
		}
		// A row of units or dashes under the header would pass for the empty board.
		if kinds := kindsOf(tokens(slices.Clone(cells)...)); len(kinds) == 1 && (isUnusual(kinds[0]) || value(h.cells[0]) == "-") {
			return Record{}, fmt.Errorf("every cell is %s: if the row is the empty board, write 0 for each", quote(cells[0]))
		}
		f["board"] = strings.Join(cells, ",")
	}
	var scores []string
	for _, i := range h.scores {
		scores = append(scores, value(i))
	}

	var rec Record
	var err error
	p.Options, err = p.forBoardNamedIn(f, "row's board")
	if err == nil {
		rec, err = p.parseFields(f, scores)
	}
	rec.Text = oneLine(cmp.Or(f["moves"], f["position"]))
	return rec, err
}

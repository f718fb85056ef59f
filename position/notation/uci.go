package notation

import (
	"fmt"
	"strings"

	"github.com/c4solve/c4solve/position"
)

// longestRow is the most cells in a row of a grid.
const longestRow = 16

// isUCI reports a line that has more cells than a grid's row, and that is no
// game: moves in columns b and o can look the same.
func isUCI(text string, size position.Size) bool {
	if !strings.ContainsAny(text, "xobXOB") {
		return false
	}
	cells, blanks := 0, 0
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		if len(field) == 1 && strings.ContainsAny(field, "xobXOB") {
			cells++
			blanks += strings.Count("bB", field)
		}
	}
	if cells < longestRow || cells == longestRow && blanks == 0 && size.Cells() != longestRow {
		return false
	}
	_, err := Options{Size: size}.parseGame(text)
	return err != nil
}

// parseUCI reads cells column by column from the bottom, then perhaps the outcome.
func (o Options) parseUCI(text string) (Record, error) {
	fields := strings.FieldsFunc(strings.ToLower(text), isSeparator)
	d, cells := &discs{size: o.Size}, 0
	for ; cells < len(fields) && len(fields[cells]) == 1 && !isDigits(fields[cells]); cells++ {
		symbol, _ := discSymbol(rune(fields[cells][0]))
		if !strings.ContainsAny(fields[cells], "xob") {
			return Record{}, fmt.Errorf("cell %d of the UCI row is %s, and not x, o or b", cells+1, quote(fields[cells]))
		}
		if cells < o.Size.Cells() {
			if err := d.add(cells/o.Size.Height(), cells%o.Size.Height(), symbol); err != nil {
				return Record{}, err
			}
		}
	}
	if cells != o.Size.Cells() {
		return Record{}, fmt.Errorf("the UCI row has %d cells, but a %v board has %d (see --size)", cells, o.Size, o.Size.Cells())
	}
	rec, err := o.fromDiscs(d)
	if err != nil || cells == len(fields) {
		return rec, err
	}
	for outcome := position.Loss; outcome <= position.Win; outcome++ {
		if strings.TrimSuffix(fields[cells], ".") == outcome.String() {
			rec.Outcome = new(swapViewpoint(rec.Position, outcome))
			return rec, nil
		}
	}
	return rec, fmt.Errorf("the outcome %s is not win, loss or draw", quote(fields[cells]))
}

package notation

import (
	"errors"
	"fmt"
	"strings"
)

// errNoGrid leaves a line to the other forms.
var errNoGrid = errors.New("no grid")

// grid reads the grid that a line opens, or passes over its border or labels.
func (r *Reader) grid(l line) (Record, error) {
	if r.isGridMargin(l) {
		// Right below a grid it closes that one, and anywhere else it opens one.
		if r.gridEnd != 0 && l.number == r.gridEnd+1 {
			r.gridEnd = l.number
		} else if !isBorder(l.content(), r.options.Size) {
			r.labelled = true
		}
		return Record{}, errNoRecord
	}
	certain := r.options.Form == Grid || r.labelled && r.looksLikeRow(l)
	r.labelled = false
	top, ok := parseRow(l, r.options.Size.Width())
	if !ok || !certain && isUCI(l.content(), r.options.Size) {
		return Record{}, errNoGrid
	}

	g := gridLines{Options: r.options, ahead: lookahead{source: r.lines}, rows: []row{top}, lines: []line{l}}
	defer g.ahead.rewind()
	fits := len(top.cells) == r.options.Size.Width()
	if !certain {
		if _, err := r.moveLine(l.content()); err == nil {
			return g.refuseIfAlsoGrid()
		}
		if top.numeric && !top.hasEmptyCell() && !top.spaced {
			return Record{}, errNoGrid
		}
	}
	// A row that may be a mistyped game must not keep its sender waiting.
	g.gather(fits && (top.hasEmptyCell() || !top.numeric || certain))
	if top.numeric && len(g.rows) < shortestRow && !certain && (!fits || !top.spaced || len(g.rows) == 1) {
		return Record{}, errNoGrid
	}
	r.gridEnd = g.lines[len(g.lines)-1].number
	rec, err := g.record()
	rec.Text = g.consume()
	return rec, err
}

// isGridMargin reports a border, or column labels that belong to a grid. Labels
// such as 1 2 3 4 5 6 7 are also a game, so what is around them decides.
func (r *Reader) isGridMargin(l line) bool {
	text := l.content()
	if isBorder(text, r.options.Size) || r.gridEnd != 0 && strings.Trim(text, "],") == "" {
		return true
	}
	if !isColumnLabels(text, r.options.Size.Width()) {
		return false
	}
	spaced := strings.ContainsAny(text, " \t") && !strings.Contains(text, ",")
	if r.options.Form == Grid || r.gridEnd != 0 && (spaced || l.number == r.gridEnd+1) ||
		strings.ContainsFunc(text, isPipe) || strings.ContainsRune(text, '\u20E3') {
		return true
	}
	if !spaced {
		return false
	}
	ahead := lookahead{source: r.lines}
	defer ahead.rewind()
	for {
		below, ok := ahead.next(!r.begun)
		if !ok || !below.isBlank() {
			return ok && (isBorder(below.content(), r.options.Size) || r.looksLikeRow(below))
		}
	}
}

// looksLikeGrid reports column labels, or a row that no game could be taken for.
func (r *Reader) looksLikeGrid(l line) bool {
	return r.looksLikeRow(l) || isColumnLabels(l.content(), r.options.Size.Width()) && !isDigits(l.content())
}

func (r *Reader) looksLikeRow(l line) bool {
	row, ok := parseRow(l, r.options.Size.Width())
	return ok && (!row.numeric || len(row.cells) == r.options.Size.Width() && (row.spaced || row.hasEmptyCell()))
}

// gridLines gathers the rows of one grid.
type gridLines struct {
	Options
	ahead lookahead
	rows  []row
	lines []line // one for each row
	// stray is the line that cut the grid short, if one did.
	stray *line
}

// gather reads rows until the grid is complete. Unless it may wait, it takes
// only those that have arrived.
func (g *gridLines) gather(wait bool) {
	height := g.Size.Height()
	if len(g.rows[0].cells) != g.Size.Width() {
		for g.addRow(false, false) {
			// The error will name the grid's own size.
		}
		return
	}
	for len(g.rows) < height {
		if !g.addRow(wait, true) {
			return
		}
	}
	// Rows right below are either the next grid, or show that this one is too tall.
	for len(g.rows) < 2*height && g.addRow(wait && len(g.rows) > height, false) {
		if len(g.rows) == height+1 && g.isGame(g.lines[height]) {
			break
		}
	}
	if len(g.rows) == 2*height || len(g.rows) > height && g.isGame(g.lines[height]) {
		g.rows, g.lines = g.rows[:height], g.lines[:height]
	}
}

func (g *gridLines) isGame(l line) bool {
	_, err := g.parseGame(l.content())
	return err == nil && g.Form == Auto && (!strings.Contains(l.text, " ") || !strings.Contains(g.lines[0].text, " "))
}

// addRow reads the next row. It looks past blank lines only if asked to, and
// even then takes a row that the grid could not rest on for the top of another.
func (g *gridLines) addRow(wait, pastBlanks bool) bool {
	above, gap := g.rows[len(g.rows)-1], false
	for {
		l, ok := g.ahead.next(wait)
		switch {
		case !ok || l.isBlank() && !pastBlanks:
			return false
		case l.isBlank():
			gap = true
			continue
		case isBorder(l.content(), g.Size):
			continue
		}
		next, ok := parseRow(l, g.Size.Width())
		if !ok && !gap && pastBlanks && isMistypedRow(l, g.lines[0]) {
			g.stray, next, ok = &l, above, true
		}
		sameWidth := len(next.cells) == len(g.rows[0].cells)
		if !ok || gap && !above.restsOn(next) || !sameWidth && (gap || !pastBlanks || next.numeric && !next.spaced && !above.numeric) {
			return false
		}
		g.rows, g.lines = append(g.rows, next), append(g.lines, l)
		return true
	}
}

// isMistypedRow reports a line of which most characters would fit in a grid that
// begins with top. Taking it as a row gives the grid one error and not three.
func isMistypedRow(l, top line) bool {
	fitting, total := 0, 0
	for _, char := range l.content() {
		if _, ok := parseCell(string(char)); ok && (!isDigit(char) || strings.ContainsAny(top.text, "012")) || isPipe(char) {
			fitting++
		}
		if !isCellGap(char) {
			total++
		}
	}
	return fitting >= shortestRow && total-fitting <= 2
}

// refuseIfAlsoGrid is for a top row that is a valid game. It is read as one,
// unless spaced rows that have already arrived make a valid board with it.
func (g *gridLines) refuseIfAlsoGrid() (Record, error) {
	if top := g.rows[0]; !top.spaced || len(top.cells) != g.Size.Width() {
		return Record{}, errNoGrid
	}
	g.gather(false)
	if _, err := g.record(); err != nil {
		return Record{}, errNoGrid
	}
	return Record{Text: g.consume()}, fmt.Errorf("these %d lines can be a grid or a game each: use --from grid or --from moves", len(g.rows))
}

// consume takes the grid's lines from the input, and returns them joined.
func (g *gridLines) consume() string {
	last := g.lines[len(g.lines)-1].number
	for len(g.ahead.seen) > 0 && g.ahead.seen[0].number <= last {
		g.ahead.seen = g.ahead.seen[1:]
	}
	texts := make([]string, len(g.lines))
	for i, l := range g.lines {
		texts[i] = l.content()
	}
	return strings.Join(texts, "/")
}

func (g *gridLines) record() (Record, error) {
	if g.stray != nil {
		return Record{}, fmt.Errorf("the grid's row %s has something that is neither a disc nor an empty cell", quote(g.stray.content()))
	}
	width := len(g.rows[0].cells)
	for i, row := range g.rows {
		if len(row.cells) != width {
			return Record{}, fmt.Errorf("row %d from the top of the grid has %d cells, but the top row has %d", i+1, len(row.cells), width)
		}
	}
	if width != g.Size.Width() || len(g.rows) != g.Size.Height() {
		return Record{}, g.wrongSize("grid", width, len(g.rows))
	}
	d := &discs{size: g.Size}
	for i, row := range g.rows {
		for column, symbol := range row.cells {
			if err := d.add(column, len(g.rows)-1-i, symbol); err != nil {
				return Record{}, err
			}
		}
	}
	return g.fromDiscs(d)
}

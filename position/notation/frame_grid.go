package notation

import (
	"errors"
	"slices"
	"strings"
)

// tryGrid takes the grid whose top row is on a line.
func (f *framer) tryGrid(l *line, underLabels bool) bool {
	if !f.mayOpenGrid(l) {
		return false
	}
	top := f.rowOf(l.Line, underLabels)
	if underLabels && !f.looksLikeRow(top) {
		top, underLabels = f.rowOf(l.Line, false), false
	}
	announced := underLabels || f.Form == Grid
	var rows []row
	var ok bool
	if announced || top.isUsualRow() && !l.isGame {
		rows = f.rowsOfPlainGrid(top, announced, underLabels)
		ok = rows != nil
	} else {
		rows, ok = f.rowsOfDoubtfulGrid(top)
	}
	if f.hasBlankCells(top) && (len(rows) < shortestRow || isRagged(rows)) {
		f.refuseBlankCells(top)
		return true
	}
	if !ok {
		return false
	}

	b, text := boardOf(rows)
	f.frame.line, f.frame.isGrid = l.Number, true
	f.takeThrough(rows[len(rows)-1].Line)
	if !announced && l.isGame && f.countGames(rows) == len(rows) {
		f.refuse(text, advise("these %d lines can be a grid or a game each: use %v or %v", len(rows), setting{"from", "grid"}, setting{"from", "moves"}))
	} else {
		f.frame.kind, f.frame.text, f.frame.board = boardFrame, text, b
	}
	return true
}

// mayOpenGrid rules out most lines at once.
func (f *framer) mayOpenGrid(l *line) bool {
	switch {
	case !f.accepts(Grid):
		return false
	case l.kind == borderLine:
		return f.opensDashedGrid(l, true)
	case l.kind == gameLine:
		hasOtherColumns := isDigit(rune(l.text[0])) && strings.ContainsAny(l.text, digits[3:])
		amongGames := f.begun && f.gameEnd == l.Number-1 && !strings.ContainsAny(l.text, " \t")
		return !hasOtherColumns && !amongGames
	}
	return l.kind == rowLine || l.kind == arrayLine || l.kind == proseLine || l.kind == unknownLine
}

// opensDashedGrid tells a row of empty cells, -------, from a border by the line under it.
func (f *framer) opensDashedGrid(l *line, wait bool) bool {
	if !f.isDashes(l.text) {
		return false
	}
	raw, ok := f.peekRaw(l.End, wait)
	below := f.rowOf(raw, false)
	return ok && slices.Contains(below.cells, "-") && f.looksLikeRow(below)
}

// heightFor returns how many rows a board has if they are as long as this one: its
// height, or its width if it is listed column by column. It is 0 for any other length.
func (f *framer) heightFor(top row) int {
	switch len(top.cells) {
	case f.Size.Width():
		return f.Size.Height()
	case f.Size.Height():
		return f.Size.Width()
	}
	return 0
}

// rowsOfPlainGrid is for a top row that is no game, or that labels or an option announce.
// The grid may have any shape, so that a wrong one gets a single error that names it.
func (f *framer) rowsOfPlainGrid(top row, announced, underLabels bool) []row {
	height, fits := f.heightFor(top), len(top.cells) == f.Size.Width()
	if len(top.cells) < shortestRow || len(top.cells) > 2*longestRow || !top.usual && (height == 0 || len(kindsOf(top.cells)) > 3) {
		return nil
	}
	// The sender of a mistyped game is waiting for its error, so wait only under what cannot be one.
	wait := fits && (announced || !top.numeric || top.hasEmpty) || height != 0 && top.numeric && top.spaced && top.hasEmpty
	if height == 0 {
		height = maxLookahead
	}
	rows := f.rowsFrom(top, height, underLabels, wait)
	// A few lines of 0, 1 and 2 are more likely mistyped games, unless they are spaced as the board's rows are.
	if top.numeric && !announced && len(rows) < shortestRow && (!fits || !top.spaced || len(rows) == 1) {
		return nil
	}
	return rows
}

// rowsOfDoubtfulGrid is for a top row that is a game, or has unusual symbols. The
// lines are a grid only if they have the board's very shape.
func (f *framer) rowsOfDoubtfulGrid(top row) ([]row, bool) {
	height := f.heightFor(top)
	if height == 0 || len(kindsOf(top.cells)) > 3 {
		return nil, false
	}
	rows := f.rowsFrom(top, height, false, false)
	b, _ := boardOf(rows)
	if len(rows) != height || isDigits(top.text) && len(kindsOf(b.rows...)) == 1 {
		return nil, false
	}
	games := f.countGames(rows)
	if 2*games > len(rows) {
		if _, err := f.choose(b, unknownWayUp); isImpossible(err) {
			return nil, false
		}
	}
	if games == len(rows) && (!top.spaced || !top.usual) {
		f.warn(top.Number, "read this line and the next %d as games, though they are also a grid", games-1)
		return nil, false
	}
	return rows, true
}

// rowsFrom returns top and the rows under it. Those right below a whole grid are
// either the next grid, or show that this one is too tall.
func (f *framer) rowsFrom(top row, height int, underLabels, wait bool) []row {
	rows := append(make([]row, 0, longestRow/2), top)
	at, afterBlank := top.End, false
	for i := 0; i < maxLookahead && len(rows) < 2*height; i++ {
		isWhole := len(rows) == height
		l, ok := f.peekRaw(at, wait && !isWhole)
		if !ok {
			break
		}
		at = l.End
		lacksRows := len(top.cells) == f.Size.Width() && len(rows) < height
		if l.IsBlank() && !lacksRows {
			break
		}
		if l.IsBlank() || f.isRuleUnder(rows[len(rows)-1], l.Content()) {
			afterBlank = afterBlank || l.IsBlank()
			continue
		}
		next := f.rowOf(l, underLabels)
		if !f.continuesGrid(rows, next, lacksRows, afterBlank) || isWhole && (!next.spaced || !top.spaced) && f.isGame(next.text) {
			break
		}
		rows, afterBlank = append(rows, next), false
	}
	if len(rows) == 2*height {
		return rows[:height]
	}
	return rows
}

// isRuleUnder reports a border between rows. Dashes are a row if the one above has them as cells.
func (f *framer) isRuleUnder(above row, text string) bool {
	return f.isBorder(text) && (!f.isDashes(text) || !slices.Contains(above.cells, "-"))
}

// continuesGrid reports whether a line goes on from the rows above it. While the grid
// lacks rows that includes a faulty one, so that the grid gets one error and not three.
func (f *framer) continuesGrid(rows []row, next row, lacksRows, afterBlank bool) bool {
	top, above := rows[0], rows[len(rows)-1]
	if len(next.cells) != len(top.cells) {
		mayBeGame := next.numeric && !next.spaced && !above.numeric
		return lacksRows && !afterBlank && next.usual && len(next.cells) >= shortestRow && !mayBeGame
	}
	if afterBlank && wouldFloat(above, next) { // It is the top of another grid.
		return false
	}
	if next.usual || len(kindsOf(top.cells, above.cells, next.cells)) <= 3 {
		return true
	}
	return lacksRows && top.usual && !f.isGame(next.text)
}

func wouldFloat(above, below row) bool {
	for column := range min(len(above.cells), len(below.cells)) {
		if !isEmpty(above.cells[column]) && isEmpty(below.cells[column]) {
			return true
		}
	}
	return false
}

// refuseBlankCells takes all the rows of a drawing whose empty cells are spaces.
func (f *framer) refuseBlankCells(top row) {
	rows := []row{top}
	for len(rows) < maxLookahead {
		l, ok := f.peekRaw(rows[len(rows)-1].End, false)
		next := f.rowOf(l, false)
		if !ok || l.IsBlank() || !f.hasBlankCells(next) && (!next.isUsualRow() || next.numeric || next.hasEmpty) {
			break
		}
		rows = append(rows, next)
	}
	_, text := boardOf(rows)
	f.frame.line, f.frame.isGrid = top.Number, true
	f.takeThrough(rows[len(rows)-1].Line)
	f.refuse(text, errors.New("spaces do not show where a grid's cells are: write . for each empty cell, in the empty rows too"))
}

func (f *framer) countGames(rows []row) (games int) {
	for _, r := range rows {
		if f.isGame(r.text) {
			games++
		}
	}
	return games
}

func isRagged(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) != len(rows[0].cells) })
}

// boardOf returns the cells of rows, and their text on one line.
func boardOf(rows []row) (board, string) {
	cells, texts := make([][]string, len(rows)), make([]string, len(rows))
	for i, r := range rows {
		cells[i], texts[i] = r.cells, r.text
	}
	return board{rows: cells}, strings.Join(texts, "/")
}

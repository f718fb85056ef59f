package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/internal/plaintext"
)

// tryBoard takes a board with the text that touches it, if one begins on a line or
// right after what may stand above a board:
//
//	Game 3            a title
//	20                a number
//	1 2 3 4 5 6 7     labels
//	+-------------+   a border
//	|. . . . . . .|   the board: a grid, an array, or all on one line
//	...
//	O to move         labels, a border, who is to move, a result or other prose
func (f *framer) tryBoard(first *line) bool {
	if first.Number < f.noBoardUntil {
		return false
	}
	var above []*line
	l := first
	for l != nil && len(above) < maxLookahead {
		if f.tryBodyUnder(above, l) {
			f.takeSurroundings(above)
			return true
		}
		if !f.mayStandAbove(l) {
			break
		}
		above = append(above, l)
		l = f.peek(l.End, f.promisesGrid(above))
	}
	// No later line of these need look again, unless a number was what did not fit.
	if len(above) > 0 && !slices.ContainsFunc(above, mayBeGame) {
		f.noBoardUntil = above[len(above)-1].Number
	}
	return false
}

func mayBeGame(l *line) bool { return l.kind == numberLine || l.kind == labelsLine && l.isGame }

// tryBody takes the cells that begin on a line. An array may turn out to hold moves instead.
func (f *framer) tryBody(l *line, underLabels bool) bool {
	switch l.kind {
	case uciLine:
		f.frame.kind, f.frame.line, f.frame.text, f.frame.content = uciFrame, l.Number, l.text, l.text
		f.takeThrough(l.Line)
	case boardLine:
		f.frame.kind, f.frame.line, f.frame.text = boardFrame, l.Number, l.text
		f.frame.board, _ = f.splitBoard(l.text) // It split when it was classified.
		f.takeThrough(l.Line)
	case arrayLine:
		mayBeRow := plaintext.Depth(l.text) <= 0 && strings.Count(l.text, ",") <= longestRow
		if !mayBeRow || !f.tryGrid(l, underLabels) {
			f.takeArray(l)
		}
	default:
		return f.tryGrid(l, underLabels)
	}
	return true
}

// tryBodyUnder is tryBody for a board that the lines above can all belong to. At the
// top of the input they may also be the title of JSON.
func (f *framer) tryBodyUnder(above []*line, l *line) bool {
	if len(above) == 0 {
		return f.tryBody(l, false)
	}
	attempt, found := *f, true
	if attempt.opensJSON(l.Line) {
		attempt.frame.line = l.Number
		attempt.takeJSON(l.Line)
	} else {
		found = attempt.tryBody(l, hasKind(above, labelsLine))
	}
	f.isEarly = attempt.isEarly
	isObject := attempt.frame.kind == objectFrame || attempt.frame.kind == noFrame // or the opening of a list of them
	staysAGame := func(text *line) bool {
		return isObject && mayBeGame(text) || text.kind == numberLine && (!attempt.isDrawn() || !attempt.isAboutBoard(text))
	}
	if !found || attempt.frame.kind == gameFrame || isObject && f.begun || slices.ContainsFunc(above, staysAGame) {
		return false
	}
	*f = attempt
	return true
}

func (f *framer) mayStandAbove(l *line) bool {
	if mayBeGame(l) {
		// A million short games need not each be classified ahead of their turn.
		if next, ok := f.peekRaw(l.End, false); ok && f.isSmallNumber(next.Text) {
			return false
		}
		below := f.peek(l.End, f.promisesGrid([]*line{l}))
		switch {
		case below == nil, below.kind == l.kind, below.kind == numberLine, below.kind == proseLine:
			return false
		case below.kind == blankLine:
			return areSpacedLabels(l)
		}
		return true
	}
	return l.kind == blankLine || l.kind == borderLine || l.kind == labelsLine || l.kind == discLine || f.mayBeTitle(l)
}

func areSpacedLabels(l *line) bool {
	return l.kind == labelsLine && strings.ContainsAny(l.text, " \t") && !strings.Contains(l.text, ",")
}

// promisesGrid reports whether the writer of these lines cannot be waiting for an answer to them.
func (f *framer) promisesGrid(above []*line) bool {
	for _, l := range slices.Backward(above) {
		if l.kind != blankLine {
			return l.kind == borderLine || areSpacedLabels(l) && (!l.isGame || !f.begun) || l.kind == proseLine && evidenceIn(l).namesPlayer()
		}
	}
	return false
}

// isDrawn reports a grid, or an array of several lines. Only such a board has numbers around it.
func (f *framer) isDrawn() bool { return f.frame.isGrid || f.recordEnd > f.frame.line }

// isAboutBoard tells a number that says something of the framed board from a game of
// two moves: it has one digit, is no game, or counts the discs.
func (f *framer) isAboutBoard(number *line) bool {
	if len(number.text) == 1 || !number.isGame {
		return true
	}
	if len(f.frame.board.rows) < shortestRow {
		return false
	}
	count, _ := strconv.Atoi(number.text)
	cells := f.frame.board.cells()
	for _, empty := range kindsOf(cells) {
		discs := len(slices.DeleteFunc(slices.Clone(cells), func(token string) bool { return token == empty }))
		if count == discs || count == discs+1 {
			return true
		}
	}
	return false
}

// isNote reports one or two digits that stand apart, bare or in quotes or brackets. Beside
// a board they are likelier to be a player, a column or a score than a game.
func isNote(text string) bool {
	if len(text) > maxQuoteBytes {
		return false
	}
	numbers := strings.FieldsFunc(unwrapped(text), plaintext.IsSeparator)
	for _, number := range numbers {
		if digit := strings.TrimPrefix(number, "-"); len(digit) != 1 || !isDigits(digit) {
			return false
		}
	}
	return len(numbers) == 1 || len(numbers) == 2
}

// unwrapped takes off what a program may print around a value.
func unwrapped(text string) string { return strings.Trim(text, `"'[](), `) }

// touchesBoard reports a note right under a drawn board that did not take it.
func (f *framer) touchesBoard(l *line) bool {
	return f.boardEnd != 0 && l.Number == f.boardEnd+1 && isNote(l.text)
}

func (f *framer) refuseNote(l *line) {
	f.boardEnd = l.Number
	f.refuse(l.text, fmt.Errorf("%s touches the board above it, but names no player: if it is a game, put a blank line before it", quote(l.text)))
}

// takeSurroundings gives the framed board what the lines above it say, and takes those under it.
func (f *framer) takeSurroundings(above []*line) {
	said := &f.frame.said
	for _, l := range above {
		switch {
		case l.kind == blankLine, l.kind == borderLine:
		case l.kind == labelsLine:
			if l.isGame && !areSpacedLabels(l) {
				f.warn(l.Number, "took %s for the labels of the grid below it, and not for a game", quote(l.text))
			}
		case l.kind == numberLine: // It may be the board's number, or the player's.
			said.addDoubtful(evidence{mover: l.text})
			f.skipTitle(l)
		case l.Number == f.sharedLine:
			said.addDoubtful(evidenceIn(l))
			f.skipTitle(l)
		default:
			own := evidenceIn(l)
			said.add(own)
			if !slices.ContainsFunc([]string{own.mover, own.began, own.last}, isDisc) {
				f.skipTitle(l)
			}
		}
	}
	isRefusedDrawing := f.frame.kind == refusedFrame && f.isDrawn() && !f.refusedValue.IsOpen()
	if f.frame.kind != boardFrame && !isRefusedDrawing {
		return
	}
	under := underside{framer: f, above: above, isDrawn: f.isDrawn()}
	for range maxLookahead {
		if !under.takeNext() {
			break
		}
	}
	if under.isDrawn {
		f.boardEnd = f.recordEnd
	}
}

// underside takes the lines under a board. It never waits for them.
type underside struct {
	*framer
	above   []*line
	isDrawn bool
}

// takeNext takes one more line, and reports whether it did.
func (u underside) takeNext() bool {
	l := u.peekPastBlanks(u.place)
	if l == nil {
		return false
	}
	touches := l.Number == u.recordEnd+1
	var takes bool
	switch said := evidenceIn(l); {
	case said.namesPlayer() && (touches || l.kind == proseLine):
		takes = u.takesEvidence(l, said, touches)
	case l.kind == labelsLine:
		takes = u.takesLabels(l, touches)
	case !touches:
	case l.kind == borderLine:
		takes = !u.opensDashedGrid(l, false)
	case l.kind == resultLine:
		takes = true
	case l.kind == numberLine:
		return u.takeNumbers(l)
	case u.isDrawn && len(unwrapped(l.text)) == 1 && isNote(l.text):
		bare := *l
		bare.text = unwrapped(l.text)
		return u.takeNumbers(&bare)
	case l.kind == proseLine && !u.looksLikeRow(u.rowOf(l.Line, false)), u.isDrawn && listsColumns(l.text):
		u.frame.said.add(said)
		u.skipUnder(l)
		takes = true
	}
	if takes {
		u.takeThrough(l.Line)
	}
	return takes
}

func (u underside) skipUnder(l *line) {
	u.warn(l.Number, "skipped %s under the board", strconv.Quote(clip(l.text, 60)))
}

// takesEvidence decides which board a line such as "O to move" speaks of: the one that
// it touches, or else the one that has no such line yet. If that leaves two, it is
// doubtful evidence for both.
func (u underside) takesEvidence(l *line, said evidence, touches bool) bool {
	own := &u.frame.said
	follows, touchesNext := u.boardAfter(l)
	switch {
	case !touches && !follows && u.isEarly: // Its board may be on the way.
		return false
	case !follows, touches && !touchesNext:
		own.add(said)
		return true
	case touchesNext && !touches, own.namesPlayer():
		return false
	case l.kind == discLine:
		own.add(said)
		return true
	}
	own.addDoubtful(said)
	u.sharedLine = l.Number
	return false
}

func (u underside) takesLabels(l *line, touches bool) bool {
	follows, touchesNext := u.boardAfter(l)
	if touches {
		return !touchesNext || !hasKind(u.above, labelsLine)
	}
	return areSpacedLabels(l) && !follows
}

// takeNumbers takes a number that names the player to move or counts the discs, or a list of columns.
func (u underside) takeNumbers(first *line) bool {
	if last := u.endOfColumnList(first); u.isDrawn && last != nil {
		u.warn(first.Number, "skipped the numbers under the board, as far as line %d", last.Number)
		u.takeThrough(last.Line)
		return true
	}
	if _, touchesNext := u.boardAfter(first); touchesNext && hasKind(u.above, numberLine) {
		return false // Each board has its number above it.
	}
	kinds := kindsOf(u.frame.board.rows...)
	isPlayer := first.text == "1" || first.text == "2"
	switch {
	case isPlayer && u.isDrawn && (slices.Contains(kinds, "X") || slices.Contains(kinds, "O")):
		u.frame.said.add(evidence{mover: map[string]string{"1": "X", "2": "O"}[first.text]})
	case isPlayer && u.isDrawn, slices.Contains(kinds, first.text):
		u.frame.said.add(evidence{mover: first.text})
	case u.isDrawn && len(first.text) > 1 && u.isAboutBoard(first):
		u.skipUnder(first)
	default:
		return false
	}
	u.takeThrough(first.Line)
	return true
}

// endOfColumnList returns the last line of what a referee sends its players: a count,
// that many open columns, and the last move. It is nil for other numbers.
func (u underside) endOfColumnList(count *line) *line {
	columns, _ := strconv.Atoi(count.text)
	if columns < 1 || columns > u.Size.Width()+1 {
		return nil
	}
	last := count
	for range columns + 1 {
		last = u.peek(last.End, false)
		if last == nil || last.kind != numberLine {
			return nil
		}
	}
	return last
}

// boardAfter reports whether a board comes after a line with only text between them,
// and whether it also does so without a blank line.
func (f *framer) boardAfter(l *line) (follows, touches bool) {
	touches = true
	for range maxLookahead {
		l = f.peek(l.End, false)
		if l == nil {
			break
		}
		switch l.kind {
		case blankLine:
			touches = false
		case rowLine, arrayLine, boardLine:
			return true, touches
		case borderLine, labelsLine, proseLine, discLine, resultLine:
		default:
			follows = f.looksLikeRow(f.rowOf(l.Line, false))
			return follows, follows && touches
		}
	}
	return false, false
}

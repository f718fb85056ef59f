package notation

import (
	"errors"
	"slices"
	"strconv"

	"github.com/c4solve/c4solve/internal/plaintext"
)

// maxLookahead bounds the lines of one grid, and of the text above or below it.
const maxLookahead = 100

// frameKind says how a frame is parsed, and so which of its fields are set.
type frameKind int

const (
	noFrame      frameKind = iota // the lines held no record: a comment, a title, a header
	refusedFrame                  // err
	gameFrame                     // game
	roundsFrame                   // content
	boardFrame                    // board
	uciFrame                      // content
	objectFrame                   // content
	rowFrame                      // row
)

// frame is the lines of one record.
type frame struct {
	kind frameKind
	// line and text are as in [Record].
	line int
	text string

	err     error
	game    Record
	content string
	board   board
	row     tableRow
	// said is what the lines around the record say of its board.
	said evidence
	// isGrid is set for rows on lines of their own, even if they are refused.
	isGrid bool

	warnings []warning
}

// layout is what the lines before a place say of those after it.
type layout struct {
	place plaintext.Place
	// begun is set once there has been a record.
	begun bool
	// These are the last line of the last record, game and drawn board.
	recordEnd, gameEnd, boardEnd int
	style                        lineStyle
	// sharedLine stands between two boards, and may speak of either.
	sharedLine int
	// No line before noBoardUntil belongs to a board.
	noBoardUntil int

	table table
	// listLine is where the JSON list of objects began, while it is open.
	listLine int
	// listedGames is what is left of the list of games that began on gamesLine.
	listedGames string
	gamesLine   int

	// The rest of something that was refused must not be read as records of its own.
	refusedLine  int
	refusedValue plaintext.Brackets
	refusedRows  refusedRows
}

func (l *layout) isAfter(other *layout) bool {
	ahead := l.place.Since(other.place)
	return ahead > 0 || ahead == 0 && len(l.listedGames) < len(other.listedGames)
}

// source is the input's lines. It remembers the kinds of those that were looked at
// ahead of their turn, which changes nothing but the time taken.
type source struct {
	*plaintext.Lines
	classified map[lineKey]*line
	// current is room for the line that a frame begins on, to save an allocation for each.
	current line
}

type lineKey struct {
	start plaintext.Place
	style lineStyle
}

// framer finds one frame. It changes only its own copy of the layout.
type framer struct {
	Options
	source *source
	// neverWaits overrules every wish to wait for a line.
	neverWaits bool

	layout
	start plaintext.Place
	frame frame
	// isEarly is set if a line was wanted that had not arrived.
	isEarly bool
}

// next finds the frame that begins at the layout's place, and moves past it. It
// reports false at the end of the input.
func (f *framer) next() bool {
	f.start = f.place
	if f.listedGames != "" {
		f.takeListedGame()
		return true
	}
	l, ok := f.peekRaw(f.place, true)
	if !ok {
		return false
	}
	f.place, f.frame.line = l.End, l.Number
	switch {
	case f.tryRestOfRefused(l):
	case f.table.header == nil && f.opensJSON(l):
		f.takeJSON(l)
	case l.IsCut:
		f.refusedLine = l.Number
		f.refuse(l.Content(), f.source.Check(l))
	case f.table.header != nil:
		f.takeTableRow(l)
	default:
		if known := f.source.classified[lineKey{l.Start, f.style}]; known != nil {
			f.takeLine(known)
		} else {
			f.source.current = f.classify(l, f.style)
			f.takeLine(&f.source.current)
		}
	}
	f.begun = f.begun || f.frame.kind != noFrame
	return true
}

// takeLine frames the record that begins on a line. Each try either takes the line or changes nothing.
func (f *framer) takeLine(l *line) {
	switch {
	case l.kind == blankLine:
	case l.kind == headerLine:
		f.openTable(l.header)
	case l.kind == arrayLine && f.touchesBoard(l): // Or tryBoard would take [4, 2] for a list of moves.
		f.refuseNote(l)
	case f.tryBoard(l):
	case l.kind == borderLine, f.accepts(Table) && isDelimiterHint(l.text):
	case l.kind == resultLine && f.begun && l.Number == f.recordEnd+1:
	case f.tryTitle(l):
	case f.touchesBoard(l):
		f.refuseNote(l)
	case l.kind == labelsLine && f.opensArray(l.text):
		f.takeArray(l)
	case l.kind == roundsLine:
		f.takeNumberedRounds(l)
	case f.tryMoveLog(l), f.tryCasedRounds(l):
	case l.isGame:
		f.takeGame(l)
	default:
		f.refuse(l.text, f.whyNoGame(l))
	}
}

// peekRaw returns the line at a place. It should wait only inside a record that cannot
// be answered yet: anywhere else the writer may itself be waiting for an answer.
func (f *framer) peekRaw(at plaintext.Place, wait bool) (plaintext.Line, bool) {
	if at.Since(f.start) > 2*plaintext.MaxBytes {
		return plaintext.Line{}, false
	}
	if (!wait || f.neverWaits) && !f.source.HasArrived(at) {
		f.isEarly = true
		return plaintext.Line{}, false
	}
	return f.source.At(at)
}

// peek is peekRaw with the line's kind. It returns nil if there is no line.
func (f *framer) peek(at plaintext.Place, wait bool) *line {
	raw, ok := f.peekRaw(at, wait)
	if !ok {
		return nil
	}
	s, key := f.source, lineKey{at, f.style}
	if known := s.classified[key]; known != nil {
		return known
	}
	if s.classified == nil {
		s.classified = map[lineKey]*line{}
	} else if len(s.classified) > 2*maxLookahead {
		clear(s.classified)
	}
	l := new(f.classify(raw, f.style))
	s.classified[key] = l
	return l
}

// peekPastBlanks returns the first line from a place that is not blank, or nil. It does not wait.
func (f *framer) peekPastBlanks(at plaintext.Place) *line {
	for range maxLookahead {
		l := f.peek(at, false)
		if l == nil || l.kind != blankLine {
			return l
		}
		at = l.End
	}
	return nil
}

// takeThrough makes a line the last of the frame so far.
func (f *framer) takeThrough(l plaintext.Line) { f.place, f.recordEnd = l.End, l.Number }

func (f *framer) refuse(text string, err error) {
	f.frame.kind, f.frame.text, f.frame.err = refusedFrame, text, err
	f.recordEnd = max(f.recordEnd, f.frame.line)
}

func (f *framer) warn(line int, format string, args ...any) {
	f.frame.warnings = append(f.frame.warnings, warning{line, advise(format, args...)})
}

func (f *framer) skipTitle(l *line) {
	f.warn(l.Number, "skipped %s as a title", strconv.Quote(clip(l.text, 60)))
}

// mayBeTitle is generous before the first record. There any word will do, and even a
// valid game such as Dec, if it is spelt as a name is.
func (f *framer) mayBeTitle(l *line) bool {
	switch {
	case l.kind == proseLine:
		return true
	case f.begun || countWords(l.text) == 0 || isLink(l.text):
		return false
	case l.isGame:
		return capitalised().MatchString(l.text)
	}
	return l.kind == unknownLine && !errors.Is(l.game.err, errLongLine)
}

// tryTitle passes over words at the top of the input that stand above a header.
// It never waits, because a program that sent a bad line is waiting for the error.
func (f *framer) tryTitle(title *line) bool {
	if f.begun {
		return false
	}
	below := f.peekPastBlanks(title.End)
	if !f.mayBeTitle(title) {
		if title.isGame && below != nil && below.kind == headerLine {
			f.warn(title.Number, "read %s as a game; if it is the table's title, put # before it", quote(title.text))
		}
		return false
	}
	for i := 0; i < maxLookahead && below != nil; i++ {
		if below.kind == headerLine {
			f.skipTitle(title)
			return true
		}
		if below.kind != borderLine && !isDelimiterHint(below.text) && !f.mayBeTitle(below) {
			break
		}
		below = f.peekPastBlanks(below.End)
	}
	return false
}

// tryRestOfRefused takes a line that belongs to something already refused.
func (f *framer) tryRestOfRefused(l plaintext.Line) bool {
	if f.refusedValue.IsOpen() && f.refusedValue.Continues(l) {
		length := f.refusedValue.Scan(l)
		f.refusedLine = l.Number
		if f.listLine != 0 && !f.refusedValue.IsOpen() { // The list's next object may follow on the line.
			f.place, f.refusedLine = l.From(length).Start, 0
		}
		return true
	}
	f.refusedValue = plaintext.Brackets{}
	return l.Number == f.refusedLine || f.tryRefusedRow(l)
}

func hasKind(lines []*line, kind lineKind) bool {
	return slices.ContainsFunc(lines, func(l *line) bool { return l.kind == kind })
}

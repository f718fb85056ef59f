package notation_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

// The position 43354, on which most tests read, and 4335, which has equal counts.
const (
	emptyRows = ".......\n.......\n.......\n.......\n"
	oddGrid   = emptyRows + "..xx...\n..oxo..\n"
	evenGrid  = emptyRows + "..x....\n..oxo..\n"
)

func sized(tb testing.TB, text string) position.Size {
	tb.Helper()
	size, err := position.ParseSize(text)
	if err != nil {
		tb.Fatal(err)
	}
	return size
}

// played returns the 7x6 position after moves counted from 1.
func played(tb testing.TB, moves string) position.Position {
	tb.Helper()
	return playedOn(tb, position.Standard(), moves)
}

func playedOn(tb testing.TB, size position.Size, moves string) position.Position {
	tb.Helper()
	var columns []int
	for _, digit := range moves {
		columns = append(columns, int(digit-'1'))
	}
	p, err := position.FromMoves(size, columns...)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// checkRecord checks what holds for every record that was read without an error.
func checkRecord(tb testing.TB, options notation.Options, rec notation.Record) {
	tb.Helper()
	if p, err := position.FromMoves(options.Size, rec.Moves...); err != nil || p != rec.Position {
		tb.Fatalf("moves %v do not reach\n%v\nerror: %v", rec.Moves, rec.Position, err)
	}
	if rec.Chosen != nil && !rec.Position.CanPlay(*rec.Chosen) {
		tb.Fatalf("the chosen column %d cannot be played", *rec.Chosen)
	}
	if rec.ColumnScores != nil && len(rec.ColumnScores) != options.Size.Width() {
		tb.Fatalf("%d column scores on %v", len(rec.ColumnScores), options.Size)
	}
}

// transcript has a line for each record, warning and error. A board shows as
// its rows from the bottom, since many move orders reach it.
func transcript(tb testing.TB, input io.Reader, options notation.Options) []string {
	tb.Helper()
	var lines []string
	options.NameOption = asFlag
	options.Warn = func(message string) { lines = append(lines, "warning: "+message) }
	reader := notation.NewReader(input, options)
	for {
		rec, err := reader.Read()
		_, bad := errors.AsType[*notation.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			return lines
		case bad:
			lines = append(lines, notation.Explain(err, asFlag))
		case err != nil:
			return append(lines, "fatal: "+notation.Explain(err, asFlag))
		default:
			checkRecord(tb, options, rec)
			lines = append(lines, describe(options, rec))
		}
	}
}

func asFlag(option, value string) string { return strings.TrimSpace("--" + option + " " + value) }

func describe(options notation.Options, rec notation.Record) string {
	text := options.FormatMoves(rec.Moves)
	if rec.FromBoard {
		text = "board"
		rows := strings.Split(rec.Position.String(), "\n")
		for i := len(rows) - 1; i >= 0 && strings.Trim(rows[i], ".") != ""; i-- {
			text += " " + rows[i]
		}
	}
	if rec.Score != nil {
		text += fmt.Sprint(" score=", *rec.Score)
	}
	if rec.Outcome != nil {
		text += fmt.Sprint(" outcome=", *rec.Outcome)
	}
	if rec.ColumnScores != nil {
		text += fmt.Sprint(" columns=", rec.ColumnScores)
	}
	if rec.Chosen != nil {
		text += fmt.Sprint(" chosen=", options.ColumnNumber(*rec.Chosen))
	}
	return text
}

// oddBoard and evenBoard are how a transcript shows the two grids.
const (
	oddBoard  = "board ..oxo.. ..xx..."
	evenBoard = "board ..oxo.. ..x...."
)

// readCase is an input and its transcript. A wanted line that ends in "…" is a prefix.
type readCase struct {
	name    string
	input   string
	options notation.Options
	want    []string
}

func runCases(t *testing.T, cases []readCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			checkTranscript(t, transcript(t, strings.NewReader(c.input), c.options), c.want)
		})
	}
}

func checkTranscript(t *testing.T, got, want []string) {
	t.Helper()
	same := len(got) == len(want)
	for i := 0; same && i < len(want); i++ {
		prefix, open := strings.CutSuffix(want[i], "…")
		same = got[i] == want[i] || open && strings.HasPrefix(got[i], prefix)
	}
	if !same {
		t.Errorf("got\n  %s\nwant\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
}

func want(lines ...string) []string { return lines }

// respell replaces the characters of a grid.
func respell(grid string, oldNew ...string) string {
	return strings.NewReplacer(oldNew...).Replace(grid)
}

// layout puts text between the cells of each row of a grid, and around each row.
func layout(grid, left, between, right string) string {
	var text strings.Builder
	for row := range strings.FieldsSeq(grid) {
		text.WriteString(left + strings.Join(strings.Split(row, ""), between) + right + "\n")
	}
	return text.String()
}

func numeric(grid string) string { return respell(grid, ".", "0", "x", "1", "o", "2") }

// flat returns a grid as Kaggle's array.
func flat(grid string) string {
	return "[" + strings.Join(strings.Split(numeric(respell(grid, "\n", "")), ""), ", ") + "]"
}

// planes returns a grid as PettingZoo's array, seen by the player with that symbol.
func planes(grid, observer, other string) string {
	rows := layout(grid, "[", ",", "],")
	return "[" + strings.TrimSuffix(respell(rows, ".", "[0,0]", observer, "[1,0]", other, "[0,1]", "\n", ""), ",") + "]"
}

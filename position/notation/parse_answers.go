package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/position"
)

// parseInteger reads a whole number as programs and spreadsheets write one:
// also as +2, 2.0, 2,00 or with a typographic minus.
func parseInteger(text string) (int, bool) {
	text = strings.Replace(unquote(text), "−", "-", 1)
	if point := strings.IndexAny(text, ".,"); point >= 0 && strings.Trim(text[point+1:], "0") == "" {
		text = text[:point]
	}
	n, err := strconv.ParseInt(text, 10, 16)
	return int(n), err == nil
}

// isOpen recognises the bounds, such as -9..9, that a time limit leaves of a score.
func isOpen(text string) bool {
	lower, upper, _ := strings.Cut(unquote(text), "..")
	return isDigits(strings.TrimPrefix(lower, "-")) && isDigits(strings.TrimPrefix(upper, "-"))
}

func isScore(text string) bool {
	_, ok := parseInteger(text)
	return ok || isOpen(text)
}

// isMissing recognises how spreadsheets, R and pandas write an empty field.
func isMissing(field string) bool {
	return slices.Contains([]string{"", "-", "na", "n/a", "nan", "null", "none"}, strings.ToLower(field))
}

func (rec *Record) setScore(text string) error {
	if n, ok := parseInteger(text); ok {
		rec.Score = new(position.Score(n))
	} else if !isOpen(text) {
		return fmt.Errorf("the score %s is not a whole number", quote(text))
	}
	return nil
}

func (rec *Record) setColumnScores(texts []string) error {
	if size := rec.Position.Size(); len(texts) != size.Width() {
		return fmt.Errorf("%d column scores for the %d columns of a %v board", len(texts), size.Width(), size)
	}
	rec.ColumnScores = make([]position.Score, len(texts))
	for column, text := range texts {
		switch n, ok := parseInteger(text); {
		case isOpen(text) || isMissing(text) && rec.Position.CanPlay(column):
			rec.ColumnScores = nil // a time limit left them incomplete
			return nil
		case isMissing(text) || n == -99 || n == 100: // as Kaggle and connect4.gamesolver.org mark a full column
			rec.ColumnScores[column] = Unplayable
		case ok:
			rec.ColumnScores[column] = position.Score(n)
		default:
			return fmt.Errorf("the column score %s is not a whole number", quote(text))
		}
	}
	return nil
}

func (rec *Record) setChosen(o Options, text string) error {
	if n, ok := parseInteger(text); ok {
		text = strconv.Itoa(n)
	}
	after := rec.Position
	column, err := drop(&after, strings.ToLower(unquote(text)), o.ZeroBased)
	if err != nil {
		return fmt.Errorf("chosen move: %w", err)
	}
	rec.Chosen = &column
	return nil
}

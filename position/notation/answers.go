package notation

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/position"
)

// kaggleUnplayable is Kaggle's score of a full column.
const kaggleUnplayable = -99

// parseInteger reads a whole number as programs and spreadsheets write one:
// also as +2, 2.0, 2,00 or with a typographic minus.
func parseInteger(text string) (int, bool) {
	if n, err := strconv.ParseInt(text, 10, 16); err == nil {
		return int(n), true
	}
	text = strings.Replace(unquote(text), "−", "-", 1)
	if point := strings.IndexAny(text, ".,"); point >= 0 && strings.Trim(text[point+1:], "0") == "" {
		text = text[:point]
	}
	n, err := strconv.ParseInt(text, 10, 16)
	return int(n), err == nil
}

func (rec *Record) setScore(text string) error {
	n, ok := parseInteger(text)
	if !ok {
		return fmt.Errorf("the score %s is not a whole number", quote(text))
	}
	rec.Score = new(position.Score(n))
	return nil
}

func (rec *Record) setColumnScores(texts []string) error {
	if size := rec.Position.Size(); len(texts) != size.Width() {
		return fmt.Errorf("%d column scores for the %d columns of a %v board", len(texts), size.Width(), size)
	}
	rec.ColumnScores = make([]position.Score, len(texts))
	for column, text := range texts {
		switch n, ok := parseInteger(text); {
		case text == "null" && rec.Position.CanPlay(column):
			rec.ColumnScores = nil // a time limit left them incomplete
			return nil
		case text == "null" || n == kaggleUnplayable:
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
	column, _, err := o.drop(rec.Position, strings.ToLower(unquote(text)))
	if err != nil {
		return fmt.Errorf("chosen move: %w", err)
	}
	rec.Chosen = &column
	return nil
}

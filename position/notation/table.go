package notation

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// table is what a header says of the rows below it.
type table struct {
	header    string
	delimiter rune // a space means any run of spaces
	width     int
	games     []int // the fields that hold the moves
	// The fields that hold the answers, or -1.
	score, move int
	hasRows     bool
}

// readHeader reports whether the line is a header, and makes it the current one.
func (r *Reader) readHeader(l line) bool {
	if !r.accepts(Table) {
		return false
	}
	t := parseHeader(l.text)
	if t != nil {
		r.table = t
	}
	return t != nil
}

// parseHeader returns nil unless some delimiter gives a moves or position column.
func parseHeader(text string) *table {
	for _, delimiter := range "\t;,| " {
		names, _ := splitFields(strings.ToLower(text), delimiter)
		t := &table{
			header: trim(text), delimiter: delimiter, width: len(names),
			score: slices.Index(names, "score"), move: slices.Index(names, "move"),
		}
		known := 0
		for i, name := range names {
			switch name {
			case "moves", "position":
				t.games = append(t.games, i)
				known++
			case "score", "move":
				known++
			}
		}
		// Neither "Best moves" nor "# id, moves" is a header.
		if t.games != nil && (delimiter != ' ' || known == len(names)) && (names[0] == "#" || !strings.HasPrefix(names[0], "#")) {
			return t
		}
	}
	return nil
}

// isSeparatorHint recognises the line with which Excel names the delimiter.
func isSeparatorHint(text string) bool {
	hint, ok := strings.CutPrefix(strings.ToLower(unquote(text)), "sep=")
	return ok && len(hint) <= 1
}

// splitFields returns trimmed fields. It fails only if a quote is still open.
func splitFields(text string, delimiter rune) (fields []string, err error) {
	switch {
	case delimiter == ' ':
		fields = splitAtSpaces(text)
	case !strings.Contains(text, `"`):
		fields = strings.Split(text, string(delimiter))
	default:
		if fields, err = splitQuoted(strings.TrimPrefix(text, "\uFEFF"), delimiter); err != nil {
			return nil, err
		}
	}
	for i := range fields {
		fields[i] = unquote(fields[i])
	}
	return fields, nil
}

var errOpenQuote = errors.New("a quote is not closed")

func splitQuoted(text string, delimiter rune) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(quotesWithoutPadding(text, delimiter) + "\n"))
	reader.Comma, reader.TrimLeadingSpace = delimiter, delimiter != '\t'
	// A stray quote is forgiven within a line, but must not join two rows.
	reader.LazyQuotes = !strings.Contains(text, "\n")
	fields, err := reader.Read()
	if err != nil || reader.LazyQuotes && strings.HasSuffix(fields[len(fields)-1], "\n") {
		return nil, errOpenQuote
	}
	return fields, nil
}

// quotesWithoutPadding drops spaces after a closing quote, which CSV does not allow.
func quotesWithoutPadding(text string, delimiter rune) string {
	fields := strings.Split(text, string(delimiter))
	for i, field := range fields {
		if bare := strings.TrimRight(field, " "); strings.HasSuffix(bare, `"`) {
			fields[i] = bare
		}
	}
	return strings.Join(fields, string(delimiter))
}

// commentOrRow is for a line that begins with #, as a row's first field may too.
func (r *Reader) commentOrRow(l line) (Record, error) {
	fields, err := splitFields(l.text, r.table.delimiter)
	if err != nil || r.table.games[0] == 0 {
		return Record{}, errNoRecord
	}
	if rec, err := r.table.record(r.options, fields); err == nil {
		if strings.HasPrefix(trim(l.text), `"`) {
			return rec, nil
		}
		r.warn("line %d: skipped as a comment; if it is a row, quote its first field", l.number)
	}
	return Record{}, errNoRecord
}

// tableRow reads a row, which a quoted field may carry over several lines.
func (r *Reader) tableRow(l line) (Record, error) {
	t := r.table
	if strings.EqualFold(trim(l.text), t.header) || !t.hasRows && t.score < 0 && r.readHeader(l) {
		return Record{}, errNoRecord // from joined files, or the last "header" was a title
	}
	t.hasRows = true

	ahead := lookahead{source: r.lines}
	defer ahead.rewind()
	text := l.text
	fields, err := splitFields(text, t.delimiter)
	for err != nil {
		more, ok := ahead.next(true)
		if !ok || len(text) > maxLineBytes {
			return Record{}, err
		}
		text += "\n" + more.text
		if strings.Contains(more.text, `"`) {
			fields, err = splitFields(text, t.delimiter)
		}
	}
	ahead.keep()
	if !slices.ContainsFunc(fields, func(field string) bool { return field != "" }) || isBorder(trim(text), r.options.Size) {
		return Record{}, errNoRecord
	}
	return t.record(r.options, fields)
}

func (t *table) record(o Options, fields []string) (Record, error) {
	if len(fields) > t.width && strings.Join(fields[t.width:], "") != "" {
		return Record{}, fmt.Errorf("the row has %d fields and the header %d: quote any field that contains %q", len(fields), t.width, t.delimiter)
	}
	field := func(i int) string {
		if i < 0 || i >= len(fields) {
			return ""
		}
		return line{text: fields[i]}.content()
	}

	text := field(t.games[0])
	rec, err := o.parseGame(text)
	rec.Text = strings.Join(strings.Fields(text), " ")
	for _, i := range t.games[1:] {
		if field(i) != text {
			return rec, errors.New("more than one column is named moves or position, and they differ: rename all but one")
		}
	}
	if score := field(t.score); err == nil && !isMissing(score) {
		err = rec.setScore(score)
	}
	if move := field(t.move); err == nil && o.Chosen && !isMissing(move) {
		err = rec.setChosen(o, move)
	}
	return rec, err
}

// isMissing recognises how spreadsheets, R and pandas write an empty field.
func isMissing(field string) bool {
	switch strings.ToLower(field) {
	case "", "-", "na", "n/a", "nan", "null", "none":
		return true
	default:
		return false
	}
}

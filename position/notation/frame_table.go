package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/internal/plaintext"
)

// table is the header that all later lines are rows of, and what its rows have shown.
type table struct {
	header  *header
	hasRows bool
	// unclosedUntil is the last line that may be inside a quote that was never closed.
	unclosedUntil int
	// inLongQuote is set inside a quoted field that was refused for its length.
	inLongQuote bool
}

// tableRow is a row with its header.
type tableRow struct {
	header *header
	values []string
	// A row whose id begins with # may be a comment, unless that is quoted.
	mayBeComment, isQuoted bool
}

func (f *framer) openTable(h *header) {
	f.table = table{header: h}
	if h.scores != nil && slices.Contains(h.names, "score0") != f.ZeroBased {
		f.warn(f.frame.line, "read the moves with columns counted from %d, but the header numbers them otherwise", f.ColumnNumber(0))
	}
}

// takeTableRow takes a row, a comment or a repeated header.
func (f *framer) takeTableRow(l plaintext.Line) {
	h, text := f.table.header, plaintext.Trim(l.Text)
	if f.table.inLongQuote {
		f.table.inLongQuote = !closesQuote(l)
		if !l.IsBlank() {
			f.refuse(text, errors.New("the line is inside a quoted field that was refused"))
		}
		return
	}
	values, err := plaintext.Fields(l.Text, h.delimiter)
	row := tableRow{header: h, values: values, mayBeComment: l.IsComment(), isQuoted: strings.HasPrefix(text, `"`)}
	beginsWithID := h.names[0] != "moves" && h.names[0] != "position"
	switch {
	case row.mayBeComment && beginsWithID && err == nil:
		f.frame.kind, f.frame.text, f.frame.row = rowFrame, l.Content(), row
		return
	case l.IsBlank(), strings.EqualFold(text, h.text), f.tryBetterHeader(l): // Joined files repeat the header.
		return
	case errors.Is(err, plaintext.ErrOpenQuote):
		row.values, err = f.quotedLines(l)
	}

	f.table.hasRows = true
	switch {
	case err != nil:
		f.refuse(l.Content(), err)
	case areEmpty(row.values), f.isBorder(text):
	case l.Number <= f.table.unclosedUntil && len(row.values) < len(h.names):
		f.refuse(l.Content(), errors.New("the line seems to be inside the quote above it, which is not closed"))
	case h.cells != nil && f.isUCI(text):
		f.frame.kind, f.frame.text, f.frame.content = uciFrame, l.Content(), text
	default:
		f.frame.kind, f.frame.text, f.frame.row = rowFrame, l.Content(), row
	}
}

// tryBetterHeader takes a header right under another, which was then a title such as "Moves".
func (f *framer) tryBetterHeader(l plaintext.Line) bool {
	if f.table.hasRows || slices.Contains(f.table.header.names, "score") {
		return false
	}
	h := f.parseHeader(l.Text)
	if h != nil {
		f.openTable(h)
	}
	return h != nil
}

func areEmpty(values []string) bool {
	return !slices.ContainsFunc(values, func(value string) bool { return unquote(value) != "" })
}

func closesQuote(l plaintext.Line) bool { return strings.Count(l.Text, `"`)%2 == 1 }

// quotedLines takes a row that a quoted field carries over several lines. It ends
// where the quotes pair up, so that no line is looked at for more than one row.
func (f *framer) quotedLines(first plaintext.Line) ([]string, error) {
	var text strings.Builder
	text.WriteString(first.Text)
	for last := first; ; {
		l, ok := f.peekRaw(last.End, true)
		if !ok {
			f.table.unclosedUntil = last.Number + 1
			return nil, plaintext.ErrOpenQuote
		}
		if l.End.Since(first.End) > plaintext.MaxBytes {
			f.table.inLongQuote = true
			return nil, fmt.Errorf("%w, or its field is %w", plaintext.ErrOpenQuote, plaintext.ErrTooLong)
		}
		text.WriteByte('\n')
		text.WriteString(l.Text)
		if closesQuote(l) {
			values, err := plaintext.Fields(text.String(), f.table.header.delimiter)
			if err == nil {
				f.takeThrough(l)
			}
			return values, err
		}
		last = l
	}
}

// refusedRows describes the rows of a table that cannot be read. Each gets the same error.
type refusedRows struct {
	err error
	// A row has at least that many fields between the delimiter, or just that many if there is none.
	fields    int
	delimiter string
}

func (f *framer) refuseRowsUnder(names *line) {
	delimiter := delimiterOfNames(names.text)
	f.refusedRows = refusedRows{
		err:       fmt.Errorf("the line is a row under the header on line %d, which has no moves or position column", names.Number),
		fields:    1 + strings.Count(strings.Trim(names.text, delimiter), delimiter),
		delimiter: delimiter,
	}
}

func (f *framer) tryRefusedRow(l plaintext.Line) bool {
	rows := f.refusedRows
	if rows.err == nil || l.IsBlank() {
		return rows.err != nil
	}
	isRow := hasFields(l.Text, rows.fields)
	if rows.delimiter != "" {
		isRow = !l.IsCut && 1+strings.Count(l.Text, rows.delimiter) >= rows.fields && f.parseHeader(l.Text) == nil
	}
	if isRow {
		f.refuse(l.Content(), rows.err)
	} else {
		f.refusedRows = refusedRows{}
	}
	return isRow
}

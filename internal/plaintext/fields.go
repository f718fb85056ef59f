package plaintext

import (
	"encoding/csv"
	"errors"
	"fmt"
	"strings"
)

// maxFields is how many columns a spreadsheet has.
const maxFields = 1 << 14

// The reasons for which [Fields] fails.
var (
	ErrOpenQuote     = errors.New("a quote is not closed")
	errTooManyFields = fmt.Errorf("the row has more than %d fields", maxFields)
)

// Fields splits a row of a table. A space as the delimiter means any run of spaces.
func Fields(text string, delimiter rune) ([]string, error) {
	switch {
	case len(text) > maxFields && countFields(text, delimiter) > maxFields:
		return nil, errTooManyFields
	case delimiter == ' ':
		return Words(text), nil
	case !strings.Contains(text, `"`):
		return strings.Split(text, string(delimiter)), nil
	}
	reader := csv.NewReader(strings.NewReader(trimAfterQuotes(strings.TrimPrefix(text, "\uFEFF"), delimiter) + "\n"))
	reader.Comma, reader.TrimLeadingSpace = delimiter, delimiter != '\t'
	// A stray quote is forgiven within a line, but must not join two rows.
	reader.LazyQuotes = !strings.Contains(text, "\n")
	fields, err := reader.Read()
	if err != nil || reader.LazyQuotes && strings.HasSuffix(fields[len(fields)-1], "\n") {
		return nil, ErrOpenQuote
	}
	return fields, nil
}

// countFields counts the delimiters that are not inside a quoted field.
func countFields(text string, delimiter rune) (count int) {
	if delimiter == ' ' {
		for range strings.FieldsSeq(text) {
			count++
		}
		return count
	}
	quoted := false
	for piece := range strings.SplitSeq(text, string(delimiter)) {
		if !quoted {
			count++
		}
		piece = strings.TrimSpace(piece)
		if quoted || strings.HasPrefix(piece, `"`) {
			quoted = quoted != (strings.Count(piece, `"`)%2 == 1)
		}
	}
	return count
}

// trimAfterQuotes removes the spaces between a closing quote and a delimiter, which CSV does not allow.
func trimAfterQuotes(text string, delimiter rune) string {
	if !strings.Contains(text, `" `) {
		return text
	}
	var trimmed strings.Builder
	for field := range strings.SplitSeq(text, string(delimiter)) {
		if bare := strings.TrimRight(field, " "); strings.HasSuffix(bare, `"`) {
			field = bare
		}
		trimmed.WriteString(field)
		trimmed.WriteRune(delimiter)
	}
	return strings.TrimSuffix(trimmed.String(), string(delimiter))
}

// Words splits at spaces that are neither quoted nor beside a comma.
func Words(text string) []string {
	tokens := strings.Fields(text)
	if !strings.ContainsAny(text, `,;"`) {
		return tokens
	}
	var joined []string
	first, quoted := 0, false
	for i, token := range tokens {
		quoted = quoted != (strings.Count(token, `"`)%2 == 1)
		if i == len(tokens)-1 || !quoted && !strings.ContainsAny(token[len(token)-1:]+tokens[i+1][:1], ",;") {
			joined = append(joined, strings.Join(tokens[first:i+1], " "))
			first = i + 1
		}
	}
	return joined
}

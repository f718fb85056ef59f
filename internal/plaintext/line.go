package plaintext

import (
	"strings"
	"unicode"
)

// Line is a line of the input without its ending, or the rest of one.
type Line struct {
	Text   string
	Number int
	// Start is where it begins, and End where the next line does.
	Start, End Place
	// IsCut is set if it passed [MaxBytes]. It then goes on at End, with the same number.
	IsCut bool
}

// From returns what is left of the line after that many bytes.
func (l Line) From(bytes int) Line {
	l.Text = l.Text[bytes:]
	l.Start.offset += int64(bytes)
	return l
}

// Indent returns how many bytes of space the line begins with.
func (l Line) Indent() int { return len(l.Text) - len(strings.TrimLeftFunc(l.Text, IsSpace)) }

// Content returns the line without the space around it or a comment at its end.
func (l Line) Content() string { return Content(l.Text) }

// Content returns text without the space around it or a comment at its end.
func Content(text string) string {
	text = Trim(text)
	if i := strings.IndexByte(text, '#'); i > 0 && (text[i-1] == ' ' || text[i-1] == '\t') {
		return Trim(text[:i])
	}
	return text
}

// IsBlank reports a comment, an empty line or a spreadsheet's empty row.
func (l Line) IsBlank() bool { return strings.TrimLeftFunc(l.Text, IsSeparator) == "" || l.IsComment() }

// IsComment includes the fence around a block of Markdown.
func (l Line) IsComment() bool {
	text := strings.TrimPrefix(strings.TrimLeftFunc(l.Text, IsSpace), `"`)
	return strings.HasPrefix(text, "#") && !IsSpreadsheetError(text) || strings.HasPrefix(text, "// ") || strings.HasPrefix(text, "```")
}

// IsSpreadsheetError reports text that begins as a failed formula does.
func IsSpreadsheetError(text string) bool {
	if !strings.HasPrefix(text, "#") {
		return false
	}
	for _, failure := range []string{"#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"} {
		if strings.HasPrefix(text, failure) {
			return true
		}
	}
	return false
}

// IsSpace includes the byte-order mark, which joining files leaves in the middle.
func IsSpace(char rune) bool { return unicode.IsSpace(char) || char == '\uFEFF' || char == '\u200B' }

// IsSeparator reports what may stand between the fields of a line.
func IsSeparator(char rune) bool { return char == ',' || char == ';' || char == '"' || IsSpace(char) }

// Trim removes the space around text.
func Trim(text string) string { return strings.TrimFunc(text, IsSpace) }

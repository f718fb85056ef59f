// Package render turns positions, scores and figures into text for people.
// Colour only ever repeats what the text already says.
package render

// Style says whether text is coloured. The zero value leaves it plain.
type Style struct{ Colour bool }

// Paint is a colour or a weight, as the parameter of its ANSI sequence.
type Paint string

// The paints. Normal changes nothing.
const (
	Normal Paint = ""
	Bold   Paint = "1"
	Dim    Paint = "2"
	Red    Paint = "31"
	Green  Paint = "32"
	Yellow Paint = "33"
	Cyan   Paint = "36"
)

// Paint returns text in that paint. Pad text before painting it.
func (s Style) Paint(paint Paint, text string) string {
	if !s.Colour || paint == Normal || text == "" {
		return text
	}
	return "\x1b[" + string(paint) + "m" + text + "\x1b[0m"
}

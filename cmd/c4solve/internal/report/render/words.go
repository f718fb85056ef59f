package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// Result says what a strong score means for p, as in "Yellow wins in 21 moves".
// It counts the winner's moves.
func (v View) Result(p position.Position, score position.Score) string {
	return v.Proven(p, solver.Bounds{Lower: score, Upper: score}, false)
}

// Proven is [View.Result] for bounds that may not have met, and for weak ones.
func (v View) Proven(p position.Position, bounds solver.Bounds, weak bool) string {
	score, exact := bounds.Score()
	winner := p.ToMove()
	switch {
	case p.Winner() != position.Nobody:
		return v.Name(p.Winner()) + " has won"
	case p.Finished():
		return "The game is drawn"
	case exact && score == 0:
		return "Draw"
	case bounds.Lower == 0:
		return v.Name(p.ToMove()) + " draws or wins"
	case bounds.Upper == 0:
		return v.Name(p.ToMove()) + " draws or loses"
	case bounds.Lower < 0 && bounds.Upper > 0:
		return "Undecided"
	case bounds.Upper < 0:
		winner, score = winner.Opponent(), bounds.Upper
	}
	moves := Count(p.MovesToWin(score), "move")
	switch {
	case weak:
		return v.Name(winner) + " wins"
	case exact:
		return v.Name(winner) + " wins in " + moves
	default:
		return v.Name(winner) + " wins in at most " + moves
	}
}

// Columns names a choice of columns, as in "column 3, 4 or 5".
func (v View) Columns(columns []int) string {
	numbers := make([]string, len(columns))
	for i, column := range columns {
		numbers[i] = v.Column(column)
	}
	return "column " + Choices(numbers)
}

// Choices joins words as in "a, b or c".
func Choices(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return strings.Join(words, "")
}

// Bounds returns the score, or LOWER..UPPER if the bounds have not met.
func Bounds(bounds solver.Bounds) string {
	if score, exact := bounds.Score(); exact {
		return strconv.Itoa(int(score))
	}
	return fmt.Sprintf("%d..%d", bounds.Lower, bounds.Upper)
}

// Count returns a number with its noun, as in "1 move" and "1,000 moves".
func Count[N ~int | ~int64 | ~uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return humanize.Comma(int64(n)) + " " + noun + "s"
}

// Bytes returns a size in binary units, as in "256 MiB".
func Bytes(bytes int64) string { return humanize.IBytes(uint64(max(bytes, 0))) }

// Short returns a large figure in a few characters, as in "12.3M".
func Short(figure float64) string {
	if figure < 1000 {
		return fmt.Sprintf("%.0f", figure)
	}
	scaled, prefix := humanize.ComputeSI(figure)
	return fmt.Sprintf("%.1f%s", scaled, prefix)
}

// Wrap breaks text into lines of that width. Each line but the first begins with indent.
func Wrap(text string, width int, indent string) string {
	var lines strings.Builder
	used := 0
	for word := range strings.FieldsSeq(text) {
		switch {
		case used > 0 && used+1+Width(word) > width:
			lines.WriteString("\n")
			word, used = indent+word, 0
		case used > 0:
			word = " " + word
		}
		lines.WriteString(word)
		used += Width(word)
	}
	return lines.String() + "\n"
}

package cli

import (
	"fmt"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

func (s *search) plain(input notation.Record, found finding) string {
	words := append([]string{s.input.notation().FormatMoves(input.Moves)}, s.question.plain(found)...)
	switch {
	case len(found.line) > 0:
		words = append(words, s.input.notation().FormatMoves(found.line))
	case s.line:
		words = append(words, "-")
	}
	return strings.Join(words, " ")
}

// csvColumns names every field that [search.fields] can give with these flags.
func (s *search) csvColumns() []string {
	columns := append([]string{"position", "score", "outcome"}, s.question.columns()...)
	if s.solver.timeout != 0 {
		columns = append(columns, "lower", "upper")
	}
	if s.line {
		columns = append(columns, "line")
	}
	if s.check {
		columns = append(columns, "expected")
	}
	return append(columns, "nodes", "seconds", "error")
}

func (s *search) fields(input notation.Record, found finding) []record.Field {
	fields := []record.Field{record.F("position", s.input.notation().FormatMoves(input.Moves))}
	if score, exact := found.Score(); exact {
		fields = append(fields, record.F("score", score))
	}
	if outcome := found.Lower.Outcome(); outcome == found.Upper.Outcome() {
		fields = append(fields, record.F("outcome", outcome.String()))
	}
	fields = append(fields, s.question.fields(found)...)
	if found.open {
		fields = append(fields, record.F("lower", found.Lower), record.F("upper", found.Upper))
	}
	if found.line != nil {
		fields = append(fields, record.F("line", s.columnNumbers(found.line)))
	}
	if s.check {
		fields = append(fields, record.F("expected", s.checker.expected(input, found)))
	}
	return append(fields, record.F("nodes", found.nodes), record.F("seconds", float64(found.elapsed.Microseconds())/1e6))
}

// columnNumbers never returns nil, which JSON would write as null.
func (s *search) columnNumbers(columns []int) []int {
	numbers := make([]int, len(columns))
	for i, column := range columns {
		numbers[i] = s.input.notation().ColumnNumber(column)
	}
	return numbers
}

func (s *search) text(input notation.Record, found finding) string {
	view, p := s.app.view(s.input.boardFlags, input.Symbols), input.Position
	var text strings.Builder
	if s.answered > 1 {
		text.WriteString("\n")
	}
	text.WriteString(view.Notation.FormatMoves(input.Moves))
	if !p.Finished() {
		fmt.Fprintf(&text, ": %s to move", view.NameAndDisc(p.ToMove()))
	}
	fmt.Fprintf(&text, "\n\n%s\n%s\n", view.Board(p), advice(view, p, found, s.solver.weak))
	fmt.Fprintf(&text, "Score: %s for %s\n", render.Bounds(found.Bounds), view.Name(p.ToMove()))
	if len(found.line) > 0 {
		fmt.Fprintf(&text, "Best line: %s\n", strings.Trim(fmt.Sprint(s.columnNumbers(found.line)), "[]"))
	} else if s.line && found.line == nil {
		text.WriteString("Best line: not found in time\n")
	}
	return text.String() + s.question.details(view, p, found)
}

// advice says who wins and what to play.
func advice(view render.View, p position.Position, found finding, weak bool) string {
	result := view.Proven(p, found.Bounds, weak)
	switch {
	case len(found.best) == 0, weak && found.Upper < 0:
		return result
	case found.open:
		return fmt.Sprintf("%s: time ran out; the best so far is %s", result, view.Columns(found.best))
	case found.Upper < 0:
		return fmt.Sprintf("%s: %s holds out longest in %s", result, view.Name(p.ToMove()), view.Columns(found.best))
	default:
		return fmt.Sprintf("%s: play %s", result, view.Columns(found.best))
	}
}

package explain

import (
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
)

// Record is an explanation as programs read it. No list in it is null.
type Record struct {
	Position    string           `json:"position" doc:"The moves, as one token."`
	ToMove      string           `json:"to_move" enum:"yellow,red" doc:"The first player is yellow, unless the input says that red began."`
	Move        *int             `json:"move,omitzero" doc:"The column that was asked about."`
	Score       *position.Score  `json:"score" doc:"What the move scores, or else the position, for the side to move. It is null if it was left open."`
	Outcome     string           `json:"outcome,omitzero" enum:"win,draw,loss" doc:"That of score, once it is proven."`
	BestScore   *position.Score  `json:"best_score,omitzero" doc:"With a move: what the best one scores, once it is proven."`
	Verdict     analysis.Verdict `json:"verdict,omitzero" enum:"best,good,blunder,losing,unknown" doc:"With a move: as in a review."`
	Text        string           `json:"text" doc:"The explanation, in a few sentences. They name a cell as in c3, with a for the leftmost column."`
	Reason      ReasonKind       `json:"reason,omitzero" enum:"four,double_threat,stacked_threats,zugzwang,forced_sequence,follow_up,no_four"`
	Scope       Scope            `json:"scope,omitzero" enum:"every_defence,line" doc:"Whether the reason holds whatever the loser does, or only in the line."`
	ReasonCells []CellRecord     `json:"reason_cells" doc:"The winner's threats that decide, or the four that a follow-up gets."`
	MarkFields
	Losing []CellRecord    `json:"losing" doc:"The moves that are proven to lose for the side to move."`
	Line   []int           `json:"line" doc:"The columns to the end of the game, beginning with any move. It may stop short if time ran out."`
	Steps  []StepRecord    `json:"steps" doc:"The moves of the line."`
	Four   []CellRecord    `json:"four" doc:"The cells that win at the end of the line."`
	Open   bool            `json:"open,omitzero" doc:"Set if time ran out. The text says on what."`
	Lower  *position.Score `json:"lower,omitzero" doc:"Where score is null: it is proven to be at least this."`
	Upper  *position.Score `json:"upper,omitzero" doc:"Where score is null: it is proven to be at most this."`
}

// MarkFields are the empty cells that matter in a position.
type MarkFields struct {
	Threats []MarkRecord `json:"threats" doc:"Every empty cell that would complete a four for the player."`
	Unsafe  []MarkRecord `json:"unsafe" doc:"The empty cells in which the player would lose at once, since a threat lies right above."`
}

// CellRecord is a cell as the user numbers it. A spreadsheet gets its name.
type CellRecord struct {
	Column int `json:"column"`
	Row    int `json:"row" doc:"From 1 at the bottom."`
	name   string
}

func (c CellRecord) String() string { return c.name }

// MarkRecord is a cell and a player.
type MarkRecord struct {
	Player string `json:"player" enum:"yellow,red"`
	CellRecord
}

func (m MarkRecord) String() string { return m.Player + ":" + m.name }

// StepRecord is a move of the line, with the threats and unsafe cells after it.
type StepRecord struct {
	MarkRecord
	Kind   StepKind `json:"kind" enum:"free,block,only,lost,four" doc:"A move is safe unless it lets the opponent win at once. Block and only are the one safe move, and lost means that there is none."`
	Forced bool     `json:"forced" doc:"Set for block and only."`
	Note   string   `json:"note" doc:"What the move does, in a few words, or nothing."`
	MarkFields
}

// Record returns the explanation in the user's colours and column numbers.
func (x Explanation) Record() Record {
	reason := x.Reason()
	r := Record{
		Position: x.Name(), ToMove: x.colour(x.Position.ToMove()), Text: x.Text(),
		Reason: reason.Kind, Scope: reason.Scope, ReasonCells: each(reason.Cells, x.cellRecord),
		MarkFields: x.markFields(x.Position), Losing: each(x.Losing(), x.cellRecord),
		Line: x.ColumnNumbers(x.Line()), Steps: each(x.Steps, x.stepRecord), Four: each(x.Four(), x.cellRecord),
		Open: x.Open(),
	}
	if score, exact := x.Score.Score(); exact {
		r.Score = &score
	} else {
		r.Lower, r.Upper = new(x.Score.Lower), new(x.Score.Upper)
	}
	if outcome, proven := x.Outcome(); proven {
		r.Outcome = outcome.String()
	}
	if x.Move != nil {
		judged := x.Move.Record()
		r.Move, r.BestScore, r.Verdict = &judged.Move, judged.BestScore, judged.Verdict
	}
	return r
}

func (x Explanation) colour(player position.Player) string {
	return strings.ToLower(x.Players.Colour(player).String())
}

func (x Explanation) cellRecord(c Cell) CellRecord {
	return CellRecord{x.ColumnNumber(c.Column), c.Row + 1, c.String()}
}

func (x Explanation) markRecord(m Mark) MarkRecord {
	return MarkRecord{x.colour(m.Player), x.cellRecord(m.Cell)}
}

func (x Explanation) markFields(p position.Position) MarkFields {
	return MarkFields{each(Threats(p), x.markRecord), each(Unsafe(p), x.markRecord)}
}

func (x Explanation) stepRecord(s Step) StepRecord {
	return StepRecord{x.markRecord(Mark{s.Player(), s.Cell}), s.Kind, s.Forced(), x.Note(s), x.markFields(s.After())}
}

// each converts every item. Its result is never nil, which JSON would write as null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

package arena

import (
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
)

// MatchRecord is a match as programs read it.
type MatchRecord struct {
	MatchTotals
	Levels   []LevelRecord   `json:"levels,omitzero"`
	Lost     []LossRecord    `json:"lost"`
	Forfeits []ForfeitRecord `json:"forfeits"`
}

// MatchTotals are the fields of a match that are no lists.
type MatchTotals struct {
	Games int `json:"games"`
	Outcomes
	Score             *float64       `json:"score"`
	Elo               *float64       `json:"elo"`
	EloLow            *float64       `json:"elo_low"`
	EloHigh           *float64       `json:"elo_high"`
	Rating            *float64       `json:"rating"`
	RatingLow         *float64       `json:"rating_low"`
	RatingHigh        *float64       `json:"rating_high"`
	SuggestedOpponent analysis.Level `json:"suggested_opponent,omitzero"`
}

// LevelRecord counts the games against one of the levels that a match chose.
type LevelRecord struct {
	Level analysis.Level `json:"level"`
	Outcomes
}

// GameFields say which game a record is about.
type GameFields struct {
	Game   int    `json:"game"`
	Colour string `json:"colour"`
	Moves  string `json:"moves"`
}

// LossRecord is a game that the agent lost on the board.
type LossRecord struct {
	GameFields
	// Ply is 0 if the opening was lost, and nil if time ran out.
	Ply  *int  `json:"ply"`
	Move *int  `json:"move,omitzero"`
	Best []int `json:"best,omitzero"`
}

// ForfeitRecord is a game that either side gave up.
type ForfeitRecord struct {
	GameFields
	By     string    `json:"by"`
	Cause  FaultKind `json:"cause"`
	Detail string    `json:"detail"`
}

// Record returns the match as programs read it.
func (r *MatchResult) Record() MatchRecord {
	record := MatchRecord{MatchTotals: r.totals(), Levels: r.ChosenLevels(), Lost: []LossRecord{}, Forfeits: []ForfeitRecord{}}
	for _, game := range r.Lost {
		record.Lost = append(record.Lost, game.lossRecord())
	}
	for _, game := range r.Forfeited {
		record.Forfeits = append(record.Forfeits, ForfeitRecord{game.fields(), game.Loser(), game.Fault.Kind, game.Fault.Detail})
	}
	return record
}

// ChosenLevels returns the games against each level that the match chose, weakest first.
func (r *MatchResult) ChosenLevels() (levels []LevelRecord) {
	for i, outcomes := range r.byLevel {
		if r.ChoseLevels && outcomes.Games() > 0 {
			levels = append(levels, LevelRecord{ladder[i].level, outcomes})
		}
	}
	return levels
}

func (r *MatchResult) totals() MatchTotals {
	t := MatchTotals{Games: r.Games(), Outcomes: r.Outcomes, Score: finiteOrNil(r.score().Value), SuggestedOpponent: r.SuggestedOpponent()}
	if !r.ChoseLevels {
		t.Elo, t.EloLow, t.EloHigh = r.Elo().finite()
	}
	if rating, rated := r.Rating(); rated {
		t.Rating, t.RatingLow, t.RatingHigh = rating.finite()
	}
	return t
}

func (g Game) fields() GameFields {
	return GameFields{g.Number, strings.ToLower(g.Colour.String()), g.Name()}
}

func (g Game) lossRecord() LossRecord {
	record := LossRecord{GameFields: g.fields()}
	if blunder := g.TurningPoint.Blunder; blunder != nil {
		judged := blunder.Record()
		record.Ply, record.Move, record.Best = &judged.Ply, &judged.Move, judged.Best
	} else if g.TurningPoint.InOpening {
		record.Ply = new(0)
	}
	return record
}

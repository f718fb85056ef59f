package arena

import (
	"math"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"

	"github.com/c4solve/c4solve/internal/fields"
	"github.com/c4solve/c4solve/position"
)

// LadderOpeningMoves is the length of the openings that the ladder was measured with.
const LadderOpeningMoves = 4

// ladder is the scale of ratings: each level's Elo above random play on the standard
// board. `make ladder` measures it, and docs/agents.md has the games.
var ladder = map[analysis.Level]float64{analysis.Random: 0, analysis.Easy: 640, analysis.Medium: 863, analysis.Hard: 1054, analysis.Perfect: 1509}

// Standing sums a match up from the agent's side.
type Standing struct {
	Wins, Draws, Losses int
	// Lost has the games that the agent lost on the board, and Forfeited those that
	// either side gave up.
	Lost, Forfeited []Played

	opponentRating float64 // NaN if it is not on the ladder
}

// NewStanding returns the standing before a match.
func NewStanding(m Match) *Standing {
	opponent, isLevel := m.Opponent.(levelPlayer)
	if isLevel && opponent.timeout == 0 && m.Size == position.Standard() && m.OpeningMoves == LadderOpeningMoves {
		return &Standing{opponentRating: ladder[opponent.level]}
	}
	return &Standing{opponentRating: math.NaN()}
}

// Add counts a game.
func (s *Standing) Add(game Played) {
	switch game.Outcome {
	case position.Win:
		s.Wins++
	case position.Draw:
		s.Draws++
	case position.Loss:
		s.Losses++
	}
	switch {
	case game.Fault != nil:
		s.Forfeited = append(s.Forfeited, game)
	case game.Outcome == position.Loss:
		s.Lost = append(s.Lost, game)
	}
}

// Games returns how many were played.
func (s *Standing) Games() int { return s.Wins + s.Draws + s.Losses }

// Score returns the agent's share of the points, with half a point for a draw.
// Draws, and openings that favour one colour, make its interval too wide if anything.
func (s *Standing) Score() Interval { return rateOf(float64(s.Wins)+float64(s.Draws)/2, s.Games()) }

// Elo returns how far the agent is above its opponent, in whole points. If it took
// all the points or none, the value and one bound are infinite.
func (s *Standing) Elo() Interval {
	return s.Score().apply(func(score float64) float64 {
		return math.Round(400*math.Log10(score/(1-score))) + 0 // The sum turns -0 into 0.
	})
}

// Rating returns the agent's place on the ladder, and false unless the match was
// played as the ladder's were.
func (s *Standing) Rating() (Interval, bool) {
	return s.Elo().apply(func(elo float64) float64 { return s.opponentRating + elo }), !math.IsNaN(s.opponentRating)
}

// Totals returns the fields that are single numbers.
func (s *Standing) Totals() fields.List {
	rating, _ := s.Rating()
	return slices.Concat(fields.List{
		fields.F("games", s.Games()), fields.F("wins", s.Wins), fields.F("draws", s.Draws), fields.F("losses", s.Losses),
		fields.F("score", finiteOrNil(s.Score().Value)),
	}, s.Elo().fields("elo"), rating.fields("rating"))
}

// MarshalJSON writes [Standing.Fields].
func (s *Standing) MarshalJSON() ([]byte, error) { return s.Fields().MarshalJSON() }

// Fields returns the standing as programs read it.
func (s *Standing) Fields() fields.List {
	list := func(games []Played) []fields.List {
		records := []fields.List{}
		for _, game := range games {
			records = append(records, game.Fields())
		}
		return records
	}
	return append(s.Totals(), fields.F("lost", list(s.Lost)), fields.F("forfeits", list(s.Forfeited)))
}

// Fields returns a lost or forfeited game as programs read it.
func (g Played) Fields() fields.List {
	list := fields.List{fields.F("game", g.Number), fields.F("colour", strings.ToLower(g.Colour.String())), fields.F("moves", g.Name())}
	switch turn := g.Turn; {
	case g.Fault != nil:
		return append(list, fields.F("by", g.Loser()), fields.F("cause", g.Fault.Kind), fields.F("detail", g.Fault.Detail))
	case turn.Move != nil:
		return append(list, fields.F("ply", turn.Position.Discs()+1),
			fields.F("move", g.Notation().ColumnNumber(turn.Column)), fields.F("best", g.ColumnNumbers(turn.BestColumns)))
	case turn.FromOpening:
		return append(list, fields.F("ply", 0))
	default:
		return append(list, fields.F("ply", nil))
	}
}

// Loser returns "agent" or "opponent" for a game that is no draw.
func (g Played) Loser() string {
	if g.Outcome == position.Loss {
		return "agent"
	}
	return "opponent"
}

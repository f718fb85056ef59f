package arena

import (
	"math"
	"slices"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
)

// Outcomes counts games from the agent's side.
type Outcomes struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

func (o *Outcomes) count(outcome position.Outcome) {
	switch outcome {
	case position.Win:
		o.Wins++
	case position.Draw:
		o.Draws++
	case position.Loss:
		o.Losses++
	}
}

// Games returns how many were played.
func (o Outcomes) Games() int { return o.Wins + o.Draws + o.Losses }

func (o Outcomes) points() float64 { return float64(o.Wins) + float64(o.Draws)/2 }

// score returns the agent's share of the points. Draws, and openings that favour one
// colour, make its interval too wide if anything.
func (o Outcomes) score() Interval { return rateOf(o.points(), o.Games()) }

// Elo returns how far the agent is above its one opponent. If it took all the points
// or none, the value and one bound are infinite.
func (o Outcomes) Elo() Interval {
	return o.score().apply(func(score float64) float64 { return wholePoints(eloSpread * math.Log10(score/(1-score))) })
}

// MatchResult sums a match up from the agent's side.
type MatchResult struct {
	Outcomes
	// Lost has the games that the agent lost on the board, and Forfeited those that
	// either side gave up.
	Lost, Forfeited []Game
	// ChoseLevels is set if the match chose its opponents, and so has no one Elo difference.
	ChoseLevels bool

	byLevel ladderResults
}

func (r *MatchResult) add(game Game) {
	r.count(game.Outcome)
	if game.Level != "" {
		r.byLevel[rungOf(game.Level)].count(game.Outcome)
	}
	switch {
	case game.Fault != nil:
		r.Forfeited = append(r.Forfeited, game)
	case game.Outcome == position.Loss:
		r.Lost = append(r.Lost, game)
	}
}

// Rating returns the agent's place on the ladder. It is false if the match was not
// played as the ladder's were, or was one-sided.
func (r *MatchResult) Rating() (Interval, bool) {
	switch {
	case r.byLevel == (ladderResults{}) || r.TooOneSided():
		return Interval{}, false
	case r.ChoseLevels:
		return r.byLevel.rating(wideSpread), true
	default:
		return r.byLevel.rating(eloSpread), true
	}
}

// TooOneSided reports whether a rating is withheld because one side took more than
// four fifths of the points. Such a rating would depend on the level played.
func (r *MatchResult) TooOneSided() bool {
	points, games := r.points(), float64(r.Games())
	return r.byLevel != (ladderResults{}) && 5*max(points, games-points) > 4*games
}

// SuggestedOpponent returns the level to play next, if the match was against one level
// and too one-sided. It is "" after any other match, and if no level would do better.
func (r *MatchResult) SuggestedOpponent() analysis.Level {
	if r.ChoseLevels || !r.TooOneSided() {
		return ""
	}
	played := slices.IndexFunc(r.byLevel[:], func(o Outcomes) bool { return o.Games() > 0 })
	return r.byLevel.nearerLevel(played)
}

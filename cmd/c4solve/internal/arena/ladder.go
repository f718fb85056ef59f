package arena

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
)

// LadderOpeningMoves is the length of the openings that the ladder was measured with.
const LadderOpeningMoves = 4

// rung is a level and its Elo above random play.
type rung struct {
	level  analysis.Level
	rating float64
}

// ladder is the scale of ratings, weakest first. `make ladder` measures it on the
// standard board, and docs/agents.md has the games.
var ladder = [...]rung{{analysis.Random, 0}, {analysis.Easy, 640}, {analysis.Medium, 863}, {analysis.Hard, 1054}, {analysis.Perfect, 1509}}

func rungOf(level analysis.Level) int {
	return slices.IndexFunc(ladder[:], func(r rung) bool { return r.level == level })
}

// A spread is the difference in rating at which the stronger player takes ten points in eleven.
const (
	eloSpread = 400
	// wideSpread serves where a match chooses its levels. Real players beat stronger ones
	// more often than Elo says, above all players that blunder now and then. With eloSpread, a
	// lucky start would keep an agent at the wrong level, and its interval would be too narrow.
	wideSpread = 600
)

// ladderResults has an agent's games against each rung of the ladder.
type ladderResults [len(ladder)]Outcomes

// rating returns the rating at which the agent would expect just the points that it took,
// which is the likeliest one. The interval is Wilson's, extended to several opponents: it has
// the ratings whose expected points are within z standard deviations of those taken.
// The agent must have taken some of the points, but not all.
func (results ladderResults) rating(spread float64) Interval {
	return Interval{results.ratingAt(0, spread), results.ratingAt(z, spread), results.ratingAt(-z, spread)}.apply(wholePoints)
}

// ratingAt returns the rating for which the points taken are that many standard
// deviations above those expected.
func (results ladderResults) ratingAt(deviations, spread float64) float64 {
	const reach, precision = 5000, 1e-6
	low, high := float64(-reach), float64(reach)
	for high-low > precision {
		rating := (low + high) / 2
		surplus, variance := 0.0, 0.0
		for i, outcomes := range results {
			expected, games := 1/(1+math.Pow(10, (ladder[i].rating-rating)/spread)), float64(outcomes.Games())
			surplus += outcomes.points() - games*expected
			variance += games * expected * (1 - expected)
		}
		if surplus > deviations*math.Sqrt(variance) {
			low = rating
		} else {
			high = rating
		}
	}
	return low
}

// roughRating adds a draw against a rung, so that there is a rating even before the
// first game and after a clean sweep.
func (results ladderResults) roughRating(drawnRung int, spread float64) float64 {
	results[drawnRung].Draws++
	return results.ratingAt(0, spread)
}

// nextLevel picks one of the two levels on either side of the agent's rating so far.
//
// Elo predicts games between distant players badly, so only near levels give a rating that
// repeats. The nearer of the two is picked more often, in proportion. Always picking the
// nearest would give an agent halfway between them either of two ratings, by chance.
func (results ladderResults) nextLevel(rng *rand.Rand) analysis.Level {
	rating := results.roughRating(rungOf(analysis.Medium), wideSpread)
	above := 1
	for above < len(ladder)-1 && ladder[above].rating < rating {
		above++
	}
	lower, upper := ladder[above-1], ladder[above]
	if rating > lower.rating+rng.Float64()*(upper.rating-lower.rating) {
		return upper.level
	}
	return lower.level
}

// nearerLevel returns the level that should make a closer match than the one played,
// or "" if the agent is beyond that end of the ladder.
func (results ladderResults) nearerLevel(played int) analysis.Level {
	rating := results.roughRating(played, eloSpread)
	candidates := ladder[:played]
	if rating > ladder[played].rating {
		candidates = ladder[played+1:]
	}
	nearest := rung{rating: math.Inf(1)}
	for _, candidate := range candidates {
		if math.Abs(candidate.rating-rating) < math.Abs(nearest.rating-rating) {
			nearest = candidate
		}
	}
	return nearest.level
}

// wholePoints rounds Elo, and never to -0.
func wholePoints(elo float64) float64 { return math.Round(elo) + 0 }

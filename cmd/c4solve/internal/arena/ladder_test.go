package arena

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
)

func resultAgainst(level analysis.Level, wins, losses int) *MatchResult {
	result := &MatchResult{}
	for game := range wins + losses {
		outcome := position.Loss
		if game < wins {
			outcome = position.Win
		}
		result.add(Game{Level: level, Outcome: outcome})
	}
	return result
}

func TestRatingAgainstOneLevelIsItsRatingPlusTheElo(t *testing.T) {
	for wins := 20; wins <= 80; wins += 5 {
		result := resultAgainst(analysis.Medium, wins, 100-wins)
		want := result.Elo().apply(func(elo float64) float64 { return 863 + elo })
		if got, rated := result.Rating(); !rated || got != want || result.SuggestedOpponent() != "" {
			t.Errorf("%d wins give %v, want %v", wins, got, want)
		}
	}
}

func TestAOneSidedMatchGivesALevelAndNoRating(t *testing.T) {
	for _, c := range []struct {
		played analysis.Level
		wins   int
		want   analysis.Level
	}{
		{analysis.Medium, 19, analysis.Easy},
		{analysis.Medium, 81, analysis.Hard},
		{analysis.Medium, 0, analysis.Random},
		{analysis.Random, 82, analysis.Easy},
		{analysis.Random, 100, analysis.Medium},
		{analysis.Perfect, 2, analysis.Medium},
		{analysis.Random, 0, ""},
		{analysis.Perfect, 100, ""},
	} {
		result := resultAgainst(c.played, c.wins, 100-c.wins)
		if _, rated := result.Rating(); rated || result.SuggestedOpponent() != c.want {
			t.Errorf("%d wins against %s: rated %t, and %q is suggested; want %q", c.wins, c.played, rated, result.SuggestedOpponent(), c.want)
		}
	}
}

// simulate rates an agent whose Elo difference to each level is stretch times the ladder's.
func simulate(rng *rand.Rand, strength, stretch float64, games int) Interval {
	var results ladderResults
	for range games / 2 {
		rung := rungOf(results.nextLevel(rng))
		for range 2 {
			if rng.Float64() < 1/(1+math.Pow(10, stretch*(ladder[rung].rating-strength)/400)) {
				results[rung].Wins++
			} else {
				results[rung].Losses++
			}
		}
	}
	return results.rating(wideSpread)
}

// Real agents do not follow the Elo curve, so two of the three simulated ones stray far from it.
func TestChosenLevelsGiveOneAgentConsistentRatings(t *testing.T) {
	const pairs = 10
	rng := rand.New(rand.NewPCG(1, 2))
	for _, stretch := range []float64{0.6, 1, 1.5} {
		covered, apart, total := 0, 0, 0
		for _, strength := range []float64{50, 320, 640, 750, 1054, 1280, 1500} {
			for range pairs {
				a, b := simulate(rng, strength, stretch, 100), simulate(rng, strength, stretch, 100)
				total++
				if a.Low <= strength && strength <= a.High {
					covered++
				}
				if a.High < b.Low || b.High < a.Low {
					apart++
				}
			}
		}
		if stretch == 1 && 10*covered < 9*total || 30*apart > total {
			t.Errorf("stretch %v: %d of %d intervals cover the strength, and %d pairs do not overlap", stretch, covered, total, apart)
		}
	}
}

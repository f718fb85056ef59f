package arena

import (
	"math"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
)

func playMatch(t *testing.T, e analysis.Engine, m Match) (games []Game, result *MatchResult) {
	t.Helper()
	result, err := m.Play(t.Context(), e, func(game Game, _ *MatchResult) { games = append(games, game) })
	if err != nil {
		t.Fatal(err)
	}
	return games, result
}

func TestMatchPlaysEachOpeningWithBothColours(t *testing.T) {
	e, r := newEngine(t, "5x4", "start")
	const distinct = 13 // two-move openings on five columns, up to mirroring
	games, result := playMatch(t, e, Match{Agent: crasher, Opponent: crasher, Size: r.Position.Size(), Games: 2*distinct + 3, OpeningMoves: 2})
	var seen dataset.PositionSet
	for i, game := range games {
		// Yellow is to move, and so is the one to forfeit.
		asYellow := i%2 == 0
		if (game.Colour == position.Yellow) != asYellow || (game.Outcome == position.Loss) != asYellow || game.Fault == nil ||
			game.Position != games[i&^1].Position || seen.Add(game.Position) != (asYellow && i < 2*distinct) {
			t.Errorf("game %d is %+v", i+1, game)
		}
	}
	if result.Wins != 14 || result.Losses != 15 || len(result.Forfeited) != 29 || result.Lost != nil {
		t.Errorf("%+v", result.Record())
	}
}

func TestLostGamesTurnWhereMinimaxSays(t *testing.T) {
	e, r := newEngine(t, "5x4", "start")
	m := Match{Agent: LevelPlayer(e, analysis.Random, 0), Opponent: LevelPlayer(e, analysis.Medium, 0), Size: r.Position.Size(), Games: 80, OpeningMoves: 7}
	games, result := playMatch(t, e, m)
	oracle, fromOpening := minimax.Oracle{}, 0
	for _, game := range games {
		if winner := game.Position.Winner(); !game.Position.Finished() ||
			(winner == game.Colour) != (game.Outcome == position.Win) || (winner == position.Nobody) != (game.Outcome == position.Draw) {
			t.Errorf("%s is a %v for %v", game.Name(), game.Outcome, game.Colour)
		}
	}
	for _, game := range result.Lost {
		want, best := 0, []int(nil)
		for discs := m.OpeningMoves; discs < len(game.Moves); discs++ {
			if p, _ := position.FromMoves(m.Size, game.Moves[:discs]...); p.ToMove() == game.Colour && oracle.Score(p) >= 0 {
				want, best = discs, nil
				for column, child := range p.Children {
					if -oracle.Score(child).Outcome() == oracle.Score(p).Outcome() {
						best = append(best, column)
					}
				}
			}
		}
		switch blunder := game.TurningPoint.Blunder; {
		case want == 0 && game.TurningPoint.InOpening && blunder == nil:
			fromOpening++
		case blunder == nil || blunder.Position.Discs() != want || blunder.Column != game.Moves[want] || !slices.Equal(blunder.BestColumns, best):
			t.Errorf("%v, want the move after %d discs and the columns %v", game.lossRecord(), want, best)
		}
	}
	if fromOpening == 0 || fromOpening == len(result.Lost) {
		t.Errorf("%d of %d games were lost from the opening", fromOpening, len(result.Lost))
	}
}

func TestElo(t *testing.T) {
	for _, c := range []struct {
		outcomes Outcomes
		want     Interval
	}{
		{Outcomes{Wins: 70, Draws: 10, Losses: 20}, Interval{191, 113, 269}},
		{Outcomes{Draws: 100}, Interval{0, -68, 68}},
		{Outcomes{Wins: 100}, Interval{math.Inf(1), 566, math.Inf(1)}},
		{Outcomes{Losses: 100}, Interval{math.Inf(-1), math.Inf(-1), -566}},
	} {
		if got := c.outcomes.Elo(); got != c.want {
			t.Errorf("%v gives %v, want %v", c.outcomes, got, c.want)
		}
	}
}

func TestOnlyAMatchLikeTheLaddersIsRated(t *testing.T) {
	e, small := newEngine(t, "5x4", "start")
	medium := LevelPlayer(e, analysis.Medium, 0)
	for i, m := range []Match{
		{Opponent: medium, OpeningMoves: LadderOpeningMoves},
		{Opponent: medium, OpeningMoves: 2},
		{Opponent: medium, OpeningMoves: LadderOpeningMoves, Size: small.Position.Size()},
		{Opponent: LevelPlayer(e, analysis.Medium, 1), OpeningMoves: LadderOpeningMoves},
		{Opponent: crasher, OpeningMoves: LadderOpeningMoves},
	} {
		if level := m.ratedLevel(m.Opponent); (level == analysis.Medium) != (i == 0) {
			t.Errorf("match %d is rated against %q", i, level)
		}
	}
}

func TestWithNoOpponentAMatchFindsTheNearestLevel(t *testing.T) {
	e, _ := newEngine(t, "7x6", "start")
	games, result := playMatch(t, e, Match{Agent: crasher, Games: 40, OpeningMoves: LadderOpeningMoves})
	if first, last := games[0].Level, games[39].Level; first != analysis.Medium || last != analysis.Random {
		t.Errorf("an agent that always loses first met %s, and at last %s", first, last)
	}
	if totals := result.Record().MatchTotals; totals.Rating != nil || totals.EloHigh != nil || totals.SuggestedOpponent != "" {
		t.Errorf("got %+v", totals)
	}
}

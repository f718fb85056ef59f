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

func playMatch(t *testing.T, e analysis.Engine, m Match) (games []Played, standing *Standing) {
	t.Helper()
	standing = NewStanding(m)
	if err := PlayMatch(t.Context(), e, m, func(game Played) {
		games = append(games, game)
		standing.Add(game)
	}); err != nil {
		t.Fatal(err)
	}
	return games, standing
}

func TestMatchPlaysEachOpeningWithBothColours(t *testing.T) {
	e, r := newEngine(t, "5x4", "start")
	const distinct = 13 // two-move openings on five columns, up to mirroring
	games, standing := playMatch(t, e, Match{Agent: crasher, Opponent: crasher, Size: r.Position.Size(), Games: 2*distinct + 3, OpeningMoves: 2})
	var seen dataset.PositionSet
	for i, game := range games {
		// Yellow is to move, and so is the one to forfeit.
		asYellow := i%2 == 0
		if (game.Colour == position.Yellow) != asYellow || (game.Outcome == position.Loss) != asYellow || game.Fault == nil ||
			game.Position != games[i&^1].Position || seen.Add(game.Position) != (asYellow && i < 2*distinct) {
			t.Errorf("game %d is %+v", i+1, game)
		}
	}
	if standing.Wins != 14 || standing.Losses != 15 || len(standing.Forfeited) != 29 || standing.Lost != nil {
		t.Errorf("%+v", standing.Totals())
	}
}

func TestLostGamesTurnWhereMinimaxSays(t *testing.T) {
	e, r := newEngine(t, "5x4", "start")
	m := Match{Agent: LevelPlayer(e, analysis.Random, 0), Opponent: LevelPlayer(e, analysis.Medium, 0), Size: r.Position.Size(), Games: 80, OpeningMoves: 7}
	games, standing := playMatch(t, e, m)
	oracle, fromOpening := minimax.Oracle{}, 0
	for _, game := range games {
		if winner := game.Position.Winner(); !game.Position.Finished() ||
			(winner == game.Colour) != (game.Outcome == position.Win) || (winner == position.Nobody) != (game.Outcome == position.Draw) {
			t.Errorf("%s is a %v for %v", game.Name(), game.Outcome, game.Colour)
		}
	}
	for _, game := range standing.Lost {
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
		switch turn := game.Turn; {
		case want == 0 && turn.FromOpening && turn.Move == nil:
			fromOpening++
		case turn.Move == nil || turn.Position.Discs() != want || turn.Column != game.Moves[want] || !slices.Equal(turn.BestColumns, best):
			t.Errorf("%v, want the move after %d discs and the columns %v", game.Fields(), want, best)
		}
	}
	if fromOpening == 0 || fromOpening == len(standing.Lost) {
		t.Errorf("%d of %d games were lost from the opening", fromOpening, len(standing.Lost))
	}
}

func TestElo(t *testing.T) {
	for _, c := range []struct {
		standing Standing
		want     Interval
	}{
		{Standing{Wins: 70, Draws: 10, Losses: 20}, Interval{191, 113, 269}},
		{Standing{Draws: 100}, Interval{0, -68, 68}},
		{Standing{Wins: 100}, Interval{math.Inf(1), 566, math.Inf(1)}},
		{Standing{Losses: 100}, Interval{math.Inf(-1), math.Inf(-1), -566}},
	} {
		if got := c.standing.Elo(); got != c.want {
			t.Errorf("%v gives %v, want %v", c.standing.Totals(), got, c.want)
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
		standing := NewStanding(m)
		standing.Wins, standing.Losses = 3, 1
		if rating, rated := standing.Rating(); rated != (i == 0) || rated && rating.Value != ladder[analysis.Medium]+191 {
			t.Errorf("match %d has the rating %v, %v", i, rating, rated)
		}
	}
}

package gamereport

import (
	"fmt"
	"math"
	"strconv"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// Match returns the games that were lost or forfeited, and then the totals, which
// so stay in sight however many those are.
func (t Text) Match(s *arena.Standing) string {
	var lost, forfeited [][]string
	for _, game := range s.Lost {
		lost = append(lost, []string{strconv.Itoa(game.Number), t.Name(game.Colour), game.Name(), t.turn(game.Turn)})
	}
	for _, game := range s.Forfeited {
		forfeited = append(forfeited, []string{strconv.Itoa(game.Number), game.Loser(), game.Name(), string(game.Fault.Kind)})
	}
	text := t.games("Lost games", []string{"game", "as", "moves", "turned at"}, lost) +
		t.games("Forfeits", []string{"game", "by", "moves", "cause"}, forfeited) +
		fmt.Sprintf("%s: %d won, %d drawn, %d lost (%s of the points)\n",
			render.Count(s.Games(), "game"), s.Wins, s.Draws, s.Losses, Percent(2*s.Wins+s.Draws, 2*s.Games())) +
		"Elo difference: " + interval("%+.0f", s.Elo()) + "\n"
	if rating, rated := s.Rating(); rated {
		text += "Rating on the ladder: " + interval("%.0f", rating) + "\n"
	}
	return text
}

func (t Text) games(title string, header []string, rows [][]string) string {
	if rows == nil {
		return ""
	}
	return t.Paint(render.Bold, title) + "\n" + render.Table("r", append([][]string{header}, rows...)) + "\n"
}

func (t Text) turn(turn arena.Turn) string {
	switch {
	case turn.Move != nil:
		return fmt.Sprintf("move %d: %s, not %s", turn.Position.Discs()+1, t.Column(turn.Column), t.Ranges(turn.BestColumns))
	case turn.FromOpening:
		return "the opening"
	default:
		return "not found in time"
	}
}

// interval words a figure that a clean sweep leaves with one bound alone.
func interval(verb string, i arena.Interval) string {
	switch {
	case math.IsInf(i.Value, 1):
		return fmt.Sprintf("at least "+verb+" (95%% interval)", i.Low)
	case math.IsInf(i.Value, -1):
		return fmt.Sprintf("at most "+verb+" (95%% interval)", i.High)
	default:
		return fmt.Sprintf(verb+" (95%% interval "+verb+" to "+verb+")", i.Value, i.Low, i.High)
	}
}

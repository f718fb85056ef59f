package arenareport

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// PrintMatch prints the result of a match.
func (p Printer) PrintMatch(result *arena.MatchResult) error {
	record := result.Record()
	return p.output.Print(report.Forms{
		Text:    func() string { return p.matchText(result) },
		Plain:   func() string { return plainMatch(record) },
		Records: report.One(record),
		Rows:    report.One(record.MatchTotals),
	})
}

// SavedGame returns a game's moves under a comment, as the other commands read them.
func SavedGame(game arena.Game) string {
	comment := fmt.Sprintf("# game %d: %v for the agent as %v", game.Number, game.Outcome, game.Colour)
	if game.Level != "" {
		comment += " against " + string(game.Level)
	}
	if game.Fault != nil {
		comment += fmt.Sprintf(", by forfeit (%s)", game.Fault.Kind)
	}
	return comment + "\n" + game.Name() + "\n"
}

func plainMatch(record arena.MatchRecord) string {
	var lines strings.Builder
	for field, value := range report.Present(record.MatchTotals) {
		lines.WriteString(report.Line(field.Key, value))
	}
	for _, level := range record.Levels {
		lines.WriteString(report.Line("level", report.Values(level)))
	}
	for _, game := range record.Lost {
		lines.WriteString(report.Line("lost", report.Values(game)))
	}
	for _, game := range record.Forfeits {
		lines.WriteString(report.Line("forfeit", report.Values(game)))
	}
	return lines.String()
}

// matchText puts the totals last, where they stay in sight however many games are listed.
func (p Printer) matchText(result *arena.MatchResult) string {
	var lost, forfeited, levels [][]string
	for _, game := range result.Lost {
		lost = append(lost, []string{strconv.Itoa(game.Number), p.text.Name(game.Colour), game.Name(), p.turningPoint(game.TurningPoint)})
	}
	for _, game := range result.Forfeited {
		forfeited = append(forfeited, []string{strconv.Itoa(game.Number), game.Loser(), game.Name(), string(game.Fault.Kind)})
	}
	for _, l := range result.ChosenLevels() {
		levels = append(levels, []string{string(l.Level), strconv.Itoa(l.Wins), strconv.Itoa(l.Draws), strconv.Itoa(l.Losses)})
	}
	text := p.table("Lost games", "r", []string{"game", "as", "moves", "turned at"}, lost) +
		p.table("Forfeits", "r", []string{"game", "by", "moves", "cause"}, forfeited) +
		p.table("Opponents", "lrrr", []string{"level", "won", "drawn", "lost"}, levels)
	text += fmt.Sprintf("%s: %d won, %d drawn, %d lost (%s of the points)\n",
		render.Count(result.Games(), "game"), result.Wins, result.Draws, result.Losses, percent(2*result.Wins+result.Draws, 2*result.Games()))
	if !result.ChoseLevels {
		text += "Elo difference: " + interval("%+.0f", result.Elo()) + "\n"
	}
	return text + p.rating(result)
}

func (p Printer) rating(result *arena.MatchResult) string {
	const oneSided = "No rating: the match was too one-sided."
	if rating, rated := result.Rating(); rated {
		return "Rating on the ladder: " + interval("%.0f", rating) + "\n"
	}
	if level := result.SuggestedOpponent(); level != "" {
		return p.text.Wrap(fmt.Sprintf("%s Play --opponent %s, or leave --opponent out to have the levels chosen.", oneSided, level))
	}
	if result.TooOneSided() {
		return oneSided + "\n"
	}
	return ""
}

// table returns nothing if there are no rows. alignment is as for [render.Table].
func (p Printer) table(title, alignment string, header []string, rows [][]string) string {
	if rows == nil {
		return ""
	}
	return p.text.Paint(render.Bold, title) + "\n" + render.Table(alignment, append([][]string{header}, rows...)) + "\n"
}

func (p Printer) turningPoint(point arena.TurningPoint) string {
	switch blunder := point.Blunder; {
	case blunder != nil:
		return fmt.Sprintf("move %d: %s, not %s", blunder.Position.Discs()+1, p.text.Column(blunder.Column), p.text.Ranges(blunder.BestColumns))
	case point.InOpening:
		return "the opening"
	default:
		return "not found in time"
	}
}

// interval words a figure and its interval. After a clean sweep there is only one bound.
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

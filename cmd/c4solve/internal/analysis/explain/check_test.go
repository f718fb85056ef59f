package explain_test

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/explain"
	"github.com/c4solve/c4solve/position"
)

// checker holds an explanation's record against the rules and the true scores.
type checker struct {
	explain.Record
	weak bool
	// strongScore is the truth about a position.
	strongScore func(position.Position) position.Score
	// line has the position asked about, and then that after each step.
	line   []game
	faults []string
}

// check returns what is wrong with the record of a position.
func (c checker) check(asked game) []string {
	c.line = []game{asked}
	for _, column := range c.Line {
		if !slices.Contains(c.end().legal(), c.end().top(column)) {
			return []string{"the line has an illegal move"}
		}
		c.line = append(c.line, c.end().drop(column))
	}
	c.checkMarks(asked, c.MarkFields)
	c.checkScores()
	c.checkSteps()
	c.checkReason()
	c.checkText()
	return c.faults
}

func (c *checker) want(holds bool, format string, args ...any) {
	if !holds {
		c.faults = append(c.faults, fmt.Sprintf(format, args...))
	}
}

func (c *checker) asked() game { return c.line[0] }
func (c *checker) end() game   { return c.line[len(c.line)-1] }

// onward returns the positions of the line that follow any move asked about.
func (c *checker) onward() []game {
	if c.Move != nil {
		return c.line[1:]
	}
	return c.line
}

func (c *checker) start() game { return c.onward()[0] }

// played returns the move that the line makes in one of its positions.
func (c *checker) played(g game) cell { return g.top(c.end().moves[len(g.moves)]) }

// score returns the true strong score for the player to move.
func (c *checker) score(g game) int {
	size, _ := position.NewSize(g.width, g.height)
	p := position.New(size)
	for _, column := range g.moves {
		p, _ = p.Play(column - 1)
	}
	return int(c.strongScore(p))
}

func sign(score int) int { return cmp.Compare(score, 0) }

func (c *checker) outcomeFor(player string, g game) int {
	if g.mover() == player {
		return sign(c.score(g))
	}
	return -sign(c.score(g))
}

// movesWith returns the moves that truly have an outcome, in the position asked about.
func (c *checker) movesWith(outcome int) []cell {
	g := c.asked()
	return where(g.legal(), func(move cell) bool { return c.outcomeFor(g.mover(), g.drop(move.column)) == outcome })
}

func cellOf(record explain.CellRecord) cell { return cell{record.Column, record.Row} }

func cellsOf(records []explain.CellRecord) (cells []cell) {
	for _, record := range records {
		cells = append(cells, cellOf(record))
	}
	return cells
}

func marksOf(player string, marks []explain.MarkRecord) (cells []cell) {
	for _, mark := range marks {
		if mark.Player == player {
			cells = append(cells, cellOf(mark.CellRecord))
		}
	}
	return cells
}

func subset(some, all []cell) bool {
	return !slices.ContainsFunc(some, func(c cell) bool { return !slices.Contains(all, c) })
}

func (c *checker) checkMarks(g game, marks explain.MarkFields) {
	for _, player := range []string{"yellow", "red"} {
		threats := g.cells(func(at cell) bool { return g.threatens(player, at) })
		unsafe := g.cells(func(at cell) bool {
			return g.winner() == "" && g.isEmpty(at) && !g.completes(player, at) && g.threatens(other(player), at.up())
		})
		c.want(slices.Equal(marksOf(player, marks.Threats), threats), "after %d moves %s threatens %v", len(g.moves), player, threats)
		c.want(slices.Equal(marksOf(player, marks.Unsafe), unsafe), "after %d moves %v are unsafe for %s", len(g.moves), unsafe, player)
	}
}

func (c *checker) checkScores() {
	best := c.score(c.asked())
	score := best
	if c.Move != nil {
		score = -c.score(c.start())
	}
	if c.weak {
		best, score = sign(best), sign(score)
	}
	if c.Score != nil {
		c.want(int(*c.Score) == score, "the score is %d", score)
	} else {
		c.want(c.Open && int(*c.Lower) <= score && score <= int(*c.Upper), "the score is %d", score)
	}
	c.want(c.BestScore == nil || int(*c.BestScore) == best, "the best score is %d", best)
	c.want(c.Outcome == []string{"loss", "draw", "win"}[sign(score)+1] || c.Open && c.Outcome == "", "the outcome is wrong")
	verdicts := map[string]bool{
		"": c.Move == nil, "best": score == best, "good": score < best && sign(score) == sign(best),
		"blunder": sign(score) < sign(best), "losing": c.Open && score < 0, "unknown": c.Open,
	}
	c.want(verdicts[string(c.Verdict)], "the verdict is wrong")
	losing := c.movesWith(-1)
	c.want(subset(cellsOf(c.Losing), losing) && (c.Open || len(c.Losing) == len(losing)), "the losing moves are %v", losing)

	perfect := !c.weak && c.Score != nil
	for i, after := range c.onward()[1:] {
		before, kept := c.score(c.onward()[i]), -c.score(after)
		c.want(before == kept || !perfect && sign(before) == sign(kept), "move %d turns %d into %d", len(after.moves), before, kept)
	}
	c.want(c.Open || len(c.end().legal()) == 0, "the line stops short")
}

func (c *checker) checkSteps() {
	c.want(c.ToMove == c.asked().mover() && len(c.Steps) == len(c.Line), "the steps do not match the line")
	for i, step := range c.Steps {
		g, move, kind := c.line[i], c.played(c.line[i]), "free"
		switch safe := g.safe(); {
		case c.line[i+1].winner() != "":
			kind = "four"
		case len(safe) == 0:
			kind = "lost"
		case slices.Equal(safe, []cell{move}) && g.threatens(other(g.mover()), move):
			kind = "block"
		case slices.Equal(safe, []cell{move}):
			kind = "only"
		}
		c.want(step.Player == g.mover() && cellOf(step.CellRecord) == move, "step %d is not that of the line", i)
		c.want(string(step.Kind) == kind && step.Forced == (kind == "block" || kind == "only"), "step %d is %s", i, kind)
		c.checkMarks(c.line[i+1], step.MarkFields)
		c.checkNote(g, step.Note)
	}
	if winner, four := c.end().winner(), cellsOf(c.Four); winner == "" {
		c.want(len(four) == 0, "nobody has four")
	} else {
		c.want(len(four) == 4 && slices.Equal(four, between(four[0], four[3])) && c.end().owns(winner, four), "%v is no four", four)
	}
}

func (g game) owns(player string, cells []cell) bool {
	return len(where(cells, func(c cell) bool { return g.discs[c] == player })) == len(cells)
}

// between returns the four cells in a row that have those ends, or nil.
func between(first, last cell) (four []cell) {
	step := cell{sign(last.column - first.column), sign(last.row - first.row)}
	for i := range 4 {
		four = append(four, cell{first.column + i*step.column, first.row + i*step.row})
	}
	if four[3] != last || first == last {
		return nil
	}
	return four
}

// lastChance returns the position of the loser's last move.
func (c *checker) lastChance() game { return c.line[len(c.line)-3] }

// choices returns how many safe moves the loser has at each turn of the line, from some position on.
func (c *checker) choices(from game) (counts []int) {
	for _, g := range c.line[len(from.moves)-len(c.asked().moves) : len(c.line)-1] {
		if g.mover() != c.end().winner() {
			counts = append(counts, len(g.safe()))
		}
	}
	return counts
}

// endsIn reports whether the line is won in some way, by the winner's threats in some cells.
func (c *checker) endsIn(kind string, threats []cell) bool {
	g, winner := c.lastChance(), c.end().winner()
	open := g.winsAt(winner)
	if winner == "" || len(g.safe()) > 0 || !subset(threats, g.cells(func(at cell) bool { return g.threatens(winner, at) })) {
		return false
	}
	switch kind {
	case "double_threat":
		return len(open) > 1 && slices.Equal(threats, open)
	case "stacked_threats":
		return len(open) == 1 && slices.Equal(threats, []cell{open[0], open[0].up()})
	default:
		return len(open) == 0 && slices.EqualFunc(g.legal(), threats, func(move, threat cell) bool { return move.up() == threat })
	}
}

func (c *checker) checkReason() {
	kind, cells, winner := string(c.Reason), cellsOf(c.ReasonCells), c.end().winner()
	switch kind {
	case "":
		c.want(winner == "" && c.Scope == "", "a win has no reason")
	case "no_four":
		c.want(c.start().hasNoRoom(), "there is room for a four")
	case "four":
		c.want(c.start().winner() != "" || len(cells) == 1 && subset(cells, c.start().winsAt(c.start().mover())), "there is no four to complete")
	case "follow_up":
		c.want(len(cells) == 4 && c.followUpGets(winner, cells), "the follow-up does not get %v", cells)
	case "forced_sequence":
		c.want(c.endsIn("double_threat", cells) || c.endsIn("stacked_threats", cells) || c.endsIn("zugzwang", cells), "%v do not decide", cells)
		c.want(slices.Max(c.choices(c.start())) == 1, "the sequence is not forced")
	default:
		c.want(c.endsIn(kind, cells), "%v make no %s", cells, kind)
		c.want((c.Scope == "every_defence") == (slices.Max(c.choices(c.start())) == 0), "the scope is wrong")
	}
}

func (g game) hasNoRoom() bool {
	for _, player := range []string{"yellow", "red"} {
		usable := func(c cell) bool { return g.isEmpty(c) || g.discs[c] == player }
		if len(g.cells(func(c cell) bool { return usable(c) && inFour(c, usable) })) > 0 {
			return false
		}
	}
	return true
}

// followUpGets reports whether a player wins by following up, at once or after one move,
// and would get those cells by it.
func (c *checker) followUpGets(player string, four []cell) bool {
	g := c.start()
	if g.mover() == player {
		g = c.onward()[1]
	}
	gets := func(at cell) bool {
		return g.discs[at] == player || g.isEmpty(at) && (at.row-g.top(at.column).row)%2 == 1
	}
	return len(where(four, gets)) == 4 && g.followUp(map[string]int{}) == 1
}

package explain_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// claim is a form of words, and the test of whether it is true. In the pattern, PLAYER,
// CELL, CELLS and NUMBER each capture one.
type claim struct {
	pattern *regexp.Regexp
	holds   func(c *checker, said words) bool
}

// words are what a pattern captured.
type words []string

func (w words) player(i int) string { return strings.ToLower(w[i]) }
func (w words) cell(i int) cell     { return named(w[i]) }

func (w words) number(i int) int {
	number, _ := strconv.Atoi(w[i])
	return number
}

var cellName = regexp.MustCompile(`[a-p]\d+`)

func (w words) cells(i int) (cells []cell) {
	for _, name := range cellName.FindAllString(w[i], -1) {
		cells = append(cells, named(name))
	}
	return cells
}

func says(pattern string, holds func(*checker, words) bool) claim {
	expand := strings.NewReplacer(
		"PLAYER", "(Yellow|Red)", "CELLS", `([a-p]\d+(?:(?:,| and| or| and then) [a-p]\d+)*)`, "CELL", `([a-p]\d+)`, "NUMBER", `(\d+)`)
	return claim{regexp.MustCompile("^" + expand.Replace(pattern) + "$"), holds}
}

// outcomes gives the outcome that a word stands for.
var outcomes = map[string]int{"win": 1, "wins": 1, "won": 1, "draw": 0, "draws": 0, "drawn": 0}

// before returns the position in which the line makes the game's move with that number.
func (c *checker) before(number int) game { return c.line[number-1-len(c.asked().moves)] }

func (c *checker) isAskedMove(w words) bool {
	return w.player(0) == c.asked().mover() && w.cell(1) == c.played(c.asked())
}

// resultClaims say who wins, and with which moves.
var resultClaims = []claim{
	says(`PLAYER's CELL is a blunder`, func(c *checker, w words) bool { return c.isAskedMove(w) && c.Verdict == "blunder" }),
	says(`PLAYER's CELL loses`, func(c *checker, w words) bool { return c.isAskedMove(w) && c.score(c.start()) > 0 }),
	says(`PLAYER's CELL loses, as every move does`, func(c *checker, w words) bool { return c.isAskedMove(w) && c.score(c.asked()) < 0 }),
	says(`PLAYER plays CELL`, (*checker).isAskedMove),
	says(`PLAYER's CELL keeps the (win|draw)(, though another move wins sooner)?`, func(c *checker, w words) bool {
		best, score := c.score(c.asked()), -c.score(c.start())
		return c.isAskedMove(w) && sign(best) == outcomes[w[2]] && sign(score) == sign(best) && (w[3] == "" || score < best)
	}),
	says(`It passes over a four at CELL`, func(c *checker, w words) bool {
		return subset(w.cells(0), c.asked().winsAt(c.ToMove)) && c.start().winner() == ""
	}),
	says(`It is right under PLAYER's threat at CELL`, func(c *checker, w words) bool {
		return c.played(c.asked()).up() == w.cell(1) && w.player(0) != c.ToMove && c.start().threatens(w.player(0), w.cell(1))
	}),
	says(`It leaves PLAYER's threat at CELL open`, func(c *checker, w words) bool {
		return w.player(0) != c.ToMove && subset(w.cells(1), c.asked().winsAt(w.player(0))) && subset(w.cells(1), c.start().winsAt(w.player(0)))
	}),
	says(`PLAYER has won, with four from CELL to CELL`, func(c *checker, w words) bool {
		four := between(w.cell(1), w.cell(2))
		return four != nil && c.start().owns(w.player(0), four)
	}),
	says(`The board is full, and the game is drawn`, func(c *checker, _ words) bool {
		return c.start().winner() == "" && len(c.start().legal()) == 0
	}),
	says(`PLAYER completes four at CELL`, func(c *checker, w words) bool {
		return w.player(0) == c.start().mover() && subset(w.cells(1), c.start().winsAt(w.player(0)))
	}),
	says(`PLAYER(?: now)? wins(?: in (at most )?NUMBER moves?)?(?:, starting with CELL)?`, func(c *checker, w words) bool {
		g, winner := c.start(), w.player(0)
		// The winner's discs at the end follow from the score, and so do those still to play.
		score := max(c.score(g), -c.score(g))
		left := (g.width*g.height+map[string]int{"yellow": 1}[winner])/2 + 1 - score - len(g.cells(func(at cell) bool { return g.discs[at] == winner }))
		soonEnough := w[2] == "" || left == w.number(2) || w[1] != "" && left < w.number(2)
		return c.outcomeFor(winner, g) == 1 && soonEnough && (w[3] == "" || g.mover() == winner && w.cell(3) == c.played(g))
	}),
	says(`With best play the game is(?: now)? a draw`, func(c *checker, _ words) bool { return c.score(c.start()) == 0 }),
	says(`PLAYER draws at least, and time ran out .*`, func(c *checker, w words) bool { return c.Open && c.outcomeFor(w.player(0), c.start()) >= 0 }),
	says(`PLAYER draws at best, and time ran out .*`, func(c *checker, w words) bool { return c.Open && c.outcomeFor(w.player(0), c.start()) <= 0 }),
	says(`Time ran out before .*`, func(c *checker, _ words) bool { return c.Open }),
	says(`PLAYER must block at CELL`, func(c *checker, w words) bool {
		g := c.asked()
		return w.player(0) == g.mover() && slices.Equal(g.safe(), w.cells(1)) && g.threatens(other(g.mover()), w.cell(1))
	}),
	says(`Every move (wins|draws)`, func(c *checker, w words) bool { return slices.Equal(c.movesWith(outcomes[w[0]]), c.asked().legal()) }),
	says(`Only CELL (wins|draws)`, func(c *checker, w words) bool { return slices.Equal(c.movesWith(outcomes[w[1]]), w.cells(0)) }),
	says(`The moves that (win|draw) are CELLS`, func(c *checker, w words) bool { return slices.Equal(c.movesWith(outcomes[w[0]]), w.cells(1)) }),
	says(`PLAYER (?:can|would have) (win|draw|won|drawn) with CELLS`, func(c *checker, w words) bool {
		return w.player(0) == c.ToMove && subset(w.cells(2), c.movesWith(outcomes[w[1]]))
	}),
}

// ending matches how a sentence about the end of the line begins.
const ending = `(The win comes from|That leads to|The line shown ends in) `

// endsAs checks such a sentence. It may leave out "The line shown" only if the loser never has a choice.
func (c *checker) endsAs(lead, after, winner, kind string, threats ...cell) bool {
	inScope := lead == "The line shown ends in" || slices.Max(c.choices(c.start())) <= 1
	return inScope && winner == c.end().winner() && c.endsIn(kind, threats) && (after == "" || named(after) == c.played(c.line[len(c.line)-4]))
}

// reasonClaims say why.
var reasonClaims = []claim{
	says(`Neither player has room for a four any more`, func(c *checker, _ words) bool { return c.start().hasNoRoom() }),
	says(`(?:From here|After CELL), PLAYER can answer every move in the same column: PLAYER then gets no four, and cannot stop the one from CELL to CELL`,
		func(c *checker, w words) bool {
			g := c.start()
			fromThere := w[0] == "" && g.mover() == w.player(2) || g.mover() == w.player(1) && w.cell(0) == c.played(g)
			return fromThere && w.player(2) == other(w.player(1)) && c.followUpGets(w.player(1), between(w.cell(3), w.cell(4)))
		}),
	says(`The sequence is forced: (.*)`, func(c *checker, w words) bool {
		var cells []cell
		for i, g := range c.line[:len(c.line)-3] {
			if g.mover() != c.end().winner() && len(g.moves) >= len(c.start().moves) {
				if i > 0 {
					cells = append(cells, c.played(c.line[i-1]))
				}
				cells = append(cells, g.safe()...)
			}
		}
		return slices.Equal(cells, w.cells(0))
	}),
	says(ending+`a double threat: (?:after CELL, )?PLAYER threatens CELLS at once, and PLAYER can block only one`, func(c *checker, w words) bool {
		return w.player(4) == other(w.player(2)) && c.endsAs(w[0], w[1], w.player(2), "double_threat", w.cells(3)...)
	}),
	says(ending+`stacked threats: (?:after CELL, )?PLAYER must block at CELL, and PLAYER wins right above, at CELL`, func(c *checker, w words) bool {
		return w.player(2) == other(w.player(4)) && c.endsAs(w[0], w[1], w.player(4), "stacked_threats", w.cell(3), w.cell(5))
	}),
	says(ending+`zugzwang: PLAYER has only CELLS left to play, each under a threat of PLAYER's`, func(c *checker, w words) bool {
		var threats []cell
		for _, move := range w.cells(2) {
			threats = append(threats, move.up())
		}
		return w.player(1) == other(w.player(3)) && c.endsAs(w[0], "", w.player(3), "zugzwang", threats...)
	}),
	says(ending+`zugzwang: with the other columns full, the (odd|even) rows fall to PLAYER, so PLAYER must play CELL, under the threat at CELL`,
		func(c *checker, w words) bool {
			return w.cell(5).parity() == w[1] && w.cell(4).up() == w.cell(5) && w.player(3) == other(w.player(2)) &&
				c.endsAs(w[0], "", w.player(2), "zugzwang", w.cell(5))
		}),
}

// lineClaims hold only for the line, and so must begin with "In the line shown".
var lineClaims = []claim{
	says(`PLAYER wins with its (odd|even) threat at CELL`, func(c *checker, w words) bool {
		return c.asked().threatens(w.player(0), w.cell(2)) && w.cell(2).parity() == w[1] &&
			c.end().winner() == w.player(0) && c.played(c.line[len(c.line)-2]) == w.cell(2)
	}),
	says(`PLAYER's CELL \(move NUMBER\) makes an (odd|even) threat at CELL`, func(c *checker, w words) bool {
		g, threat := c.before(w.number(2)), w.cell(4)
		return g.mover() == w.player(0) && c.played(g) == w.cell(1) && threat.parity() == w[3] && c.makes(g, threat)
	}),
	says(`PLAYER runs out of waiting moves on move NUMBER, and gives up its (odd|even) threat at CELL`, func(c *checker, w words) bool {
		g := c.before(w.number(1))
		return g.mover() == w.player(0) && w.cell(3).parity() == w[2] && c.givesUp(g, w.cell(3))
	}),
	says(`PLAYER cannot lose after CELL \(move NUMBER\) if it answers every move in the same column`, func(c *checker, w words) bool {
		g := c.before(w.number(2))
		return g.mover() == w.player(0) && c.played(g) == w.cell(1) && g.drop(w.cell(1).column).followUp(map[string]int{}) >= 0
	}),
	says(`PLAYER has no choice from move NUMBER on, and must play CELLS`, func(c *checker, w words) bool {
		var safe []cell
		for number := w.number(1); number < len(c.end().moves); number += 2 {
			safe = append(safe, c.before(number).safe()...)
		}
		from := c.before(w.number(1))
		return from.mover() == w.player(0) && slices.Max(c.choices(from)) == 1 && slices.Equal(safe, w.cells(2))
	}),
}

// makes reports whether the line's move in a position makes a new threat.
func (c *checker) makes(g game, threat cell) bool {
	return !g.threatens(g.mover(), threat) && g.drop(c.played(g).column).threatens(g.mover(), threat)
}

// givesUp reports whether the line's move in a position lets the opponent take a threat,
// where every safe move would do so with one.
func (c *checker) givesUp(g game, threat cell) bool {
	player := g.mover()
	waiting := where(g.safe(), func(move cell) bool { return !g.threatens(player, move.up()) })
	return len(waiting) == 0 && g.threatens(player, threat) && c.played(g).up() == threat && c.end().discs[threat] != player
}

// checkText fails on a sentence that is false, and on one that no claim knows.
func (c *checker) checkText() {
	for sentence := range strings.SplitSeq(strings.TrimSuffix(c.Text, "."), ". ") {
		claims := slices.Concat(resultClaims, reasonClaims)
		sentence, aboutLine := strings.CutPrefix(sentence, "In the line shown, ")
		if aboutLine {
			claims = lineClaims
		}
		i := slices.IndexFunc(claims, func(known claim) bool { return known.pattern.MatchString(sentence) })
		c.want(i >= 0 && claims[i].holds(c, claims[i].pattern.FindStringSubmatch(sentence)[1:]), "unknown or untrue: %s", sentence)
	}
	c.want(c.Open == strings.Contains(strings.ToLower(c.Text), "time ran out"), "the text does not say what is open")
}

// checkNote checks the note on the line's move in a position.
func (c *checker) checkNote(g game, note string) {
	move := c.played(g)
	after, forced := g.drop(move.column), slices.Equal(g.safe(), []cell{move})
	for part := range strings.SplitSeq(note, "; ") {
		cells := words{part}.cells(0)
		holds := map[string]bool{
			"":                        true,
			"completes four":          after.winner() != "",
			"no move is safe":         len(g.safe()) == 0,
			"loses at once":           len(after.winsAt(after.mover())) > 0,
			"forced: blocks":          forced && g.threatens(after.mover(), move),
			"forced: the last column": len(g.legal()) == 1,
			"forced: only safe move":  forced,
		}[part]
		switch threats, makesThreats := strings.CutPrefix(part, "new threat: "); {
		case makesThreats:
			holds = !slices.ContainsFunc(strings.Split(threats, ", "), func(threat string) bool {
				return !c.makes(g, named(threat)) || !strings.HasSuffix(threat, "("+named(threat).parity()+")")
			})
		case strings.HasPrefix(part, "threatens to win at "):
			holds = slices.Equal(cells, after.winsAt(g.mover()))
		case strings.HasPrefix(part, "gives up its threat at "):
			holds = c.givesUp(g, cells[0])
		case part == "answering in the same column now wins":
			holds = after.followUp(map[string]int{}) == 1
		}
		c.want(holds, "untrue of move %d: %s", len(after.moves), part)
	}
}

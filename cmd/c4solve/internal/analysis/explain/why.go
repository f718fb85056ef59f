package explain

import (
	"slices"
	"strings"
)

// why says what decides the game.
func (w *writer) why() {
	switch reason := w.Reason(); {
	case w.start().Finished(), reason.Kind == Four:
	case reason.Kind == NoFour:
		w.say("Neither player has room for a four any more.")
	case reason.Kind == FollowUp:
		w.followUpWin(reason.Cells)
	case reason.Scope == EveryDefence:
		w.forcedWin()
	case reason.Scope == LineShown:
		w.lineToWin(reason.Kind)
	case w.End().Finished():
		w.lineToDraw()
	}
}

// followUpWin tells a win that needs no more than one move and a follow-up.
func (w *writer) followUpWin(four []Cell) {
	winner, from := w.winner(), "From here"
	if first := w.continuation()[0]; first.Player() == winner {
		from = "After " + first.Cell.String()
	}
	w.say("%s, %v can answer every move in the same column: %v then gets no four, and cannot stop the one from %v to %v.",
		from, winner, winner.Opponent(), four[0], four[3])
}

// forcedWin tells a win in which the loser never has a choice.
func (w *writer) forcedWin() {
	var links []string
	for _, reply := range forcedReplies(w.continuation()) {
		if i := reply.Before.Discs() - w.Position.Discs(); i > 0 {
			links = append(links, w.words("%v forces %v", w.Steps[i-1].Cell, reply.Cell))
		} else {
			links = append(links, w.words("%v must play %v", reply.Player(), reply.Cell))
		}
	}
	if len(links) == 0 {
		w.ending("The win comes from")
		return
	}
	w.say("The sequence is forced: %s.", strings.Join(links, ", then "))
	w.ending("That leads to")
}

// lineToWin tells a win in which the loser has a choice, so that another defence may go differently.
func (w *writer) lineToWin(kind ReasonKind) {
	steps := w.continuation()
	if kind != DoubleThreat {
		w.origin(steps[len(steps)-1].Cell)
	} else if replies := forcedReplies(forcedEnd(steps)); len(replies) > 0 {
		cells := each(replies, func(s Step) Cell { return s.Cell })
		w.say("In the line shown, %v has no choice from move %d on, and must play %s.", replies[0].Player(), replies[0].Number(), list(cells, "and then"))
	}
	w.ending("The line shown ends in")
}

// origin says where the threat that wins comes from.
func (w *writer) origin(threat Cell) {
	winner := w.winner()
	if isThreat(w.Position, winner, threat) {
		w.say("In the line shown, %v wins with its %s threat at %v.", winner, threat.Parity(), threat)
		return
	}
	made := w.Steps[slices.IndexFunc(w.Steps, func(s Step) bool { return isThreat(s.After(), winner, threat) })]
	w.say("In the line shown, %v's %v (move %d) makes an %s threat at %v.", winner, made.Cell, made.Number(), threat.Parity(), threat)
}

// lineToDraw tells the first thing in a drawn line, if any, that ends a player's hope to win.
func (w *writer) lineToDraw() {
	for _, step := range w.continuation() {
		switch threat := step.Cell.above(); {
		case step.givesUpThreat():
			w.say("In the line shown, %v runs out of waiting moves on move %d, and gives up its %s threat at %v.", step.Player(), step.Number(), threat.Parity(), threat)
			return
		case w.startsFollowUp(step):
			w.say("In the line shown, %v cannot lose after %v (move %d) if it answers every move in the same column.", step.Player(), step.Cell, step.Number())
			return
		}
	}
}

// ending says why the loser has no safe move in the end, in a sentence that begins with lead.
func (w *writer) ending(lead string) {
	steps, winner, loser := w.continuation(), w.winner(), w.winner().Opponent()
	kind, threats := ending(steps)
	moves, after := playable(steps[len(steps)-2].Before), ""
	if len(steps) > 2 {
		after = w.words("after %v, ", steps[len(steps)-3].Cell)
	}
	switch {
	case kind == DoubleThreat:
		w.say("%s a double threat: %s%v threatens %s at once, and %v can block only one.", lead, after, winner, list(threats, "and"), loser)
	case kind == StackedThreats:
		w.say("%s stacked threats: %s%v must block at %v, and %v wins right above, at %v.", lead, after, loser, threats[0], winner, threats[1])
	case len(moves) > 1:
		w.say("%s zugzwang: %v has only %s left to play, each under a threat of %v's.", lead, loser, list(moves, "and"), winner)
	default:
		w.say("%s zugzwang: with the other columns full, the %s rows fall to %v, so %v must play %v, under the threat at %v.",
			lead, threats[0].Parity(), winner, loser, moves[0], threats[0])
	}
}

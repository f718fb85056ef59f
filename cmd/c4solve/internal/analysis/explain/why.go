package explain

import (
	"fmt"
	"slices"

	"github.com/c4solve/c4solve/position"
)

// why says what decides the game. Each sentence that holds only for the line comes
// after one that says so.
func (w *writer) why() {
	switch reason := w.Reason(); {
	case w.start().Finished(), reason.Kind == Four:
	case reason.Kind == NoFour:
		w.say("Neither player has room for a four any more.")
	case reason.Kind == FollowUp:
		w.followUp(w.winner())
	case reason.Scope == EveryDefence:
		w.forcedWin(w.continuation())
	case reason.Scope == LineShown:
		w.lineToWin(reason)
	case w.End().Finished():
		w.lineToDraw()
	}
}

// lineToWin tells how a line is won in which the loser has a choice.
func (w *writer) lineToWin(reason Reason) {
	winner, steps := w.winner(), w.continuation()
	w.say("%v has other defences, but this is how the line shown goes.", winner.Opponent())
	if reason.Kind != DoubleThreat {
		w.origin(steps[len(steps)-1].Cell)
	}
	w.givenUp(winner.Opponent())
	if reason.Kind == Zugzwang {
		w.ending()
	} else {
		w.forcedWin(forcedEnd(steps))
	}
	w.followUp(winner)
}

// lineToDraw tells what becomes of the threats in a drawn line.
func (w *writer) lineToDraw() {
	intro := len(w.sentences)
	for _, player := range [...]position.Player{position.Yellow, position.Red} {
		w.givenUp(player)
	}
	for _, player := range [...]position.Player{position.Yellow, position.Red} {
		w.followUp(player)
	}
	if len(w.sentences) > intro {
		w.sentences = slices.Insert(w.sentences, intro, "There may be other ways to draw, but this is how the line shown goes.")
	}
}

// origin says where the threat that wins comes from.
func (w *writer) origin(threat Cell) {
	winner := w.winner()
	if isThreat(w.start(), winner, threat) {
		w.say("%v already has the threat that decides, at %v on an %s row.", winner, threat, threat.Parity())
		return
	}
	steps := w.continuation()
	made := steps[slices.IndexFunc(steps, func(s Step) bool { return isThreat(s.After(), winner, threat) })]
	w.say("%v's %v (move %d) makes the threat that decides, at %v on an %s row.", winner, made.Cell, made.Number(), threat, threat.Parity())
}

// givenUp names the first threat that a player has to give up for want of another move.
func (w *writer) givenUp(player position.Player) {
	for _, step := range w.continuation() {
		if step.Player() == player && step.givesUpThreat() {
			w.say("On move %d %v has no safe move but under a threat of its own, and gives up the one at %v.", step.Number(), player, step.above())
			return
		}
	}
}

// forcedWin tells the end of a line, in which the loser has no free move.
func (w *writer) forcedWin(steps []Step) {
	replies := forcedReplies(steps)
	cells := each(replies, func(s Step) Cell { return s.Cell })
	switch {
	case len(replies) == 0:
	case len(steps) < len(w.continuation()):
		w.say("From move %d on, %v is forced to play %s.", replies[0].Number(), replies[0].Player(), list(cells, "and then"))
	case steps[0].Player() == w.winner():
		w.say("After %v every reply is forced: %v must play %s.", steps[0].Cell, replies[0].Player(), list(cells, "and then"))
	default:
		w.say("Every reply is forced: %v must play %s.", replies[0].Player(), list(cells, "and then"))
	}
	w.ending()
}

// ending says why the loser has no safe move in the end.
func (w *writer) ending() {
	steps, winner, loser := w.continuation(), w.winner(), w.winner().Opponent()
	kind, threats := ending(steps)
	lost, subject := steps[len(steps)-2], w.Players.Name(winner)+" has"
	if len(steps) > 2 {
		subject = w.Players.Name(winner) + "'s " + steps[len(steps)-3].Cell.String() + " leaves"
	}
	switch {
	case kind == DoubleThreat:
		w.say("%s a double threat, at %s, and %v can block only one.", subject, list(threats, "and"), loser)
	case kind == StackedThreats:
		w.say("%s stacked threats: if %v blocks at %v, %v wins right above, at %v.", subject, loser, threats[0], winner, threats[1])
	case len(threats) > 1:
		w.say("%v runs out of safe moves (zugzwang): %s are all that is left, each under a threat of %v's.", loser, list(playable(lost.Before), "and"), winner)
	default:
		w.say("With the other columns full, the %s rows fall to %v: %v must play %v, under the threat at %v (zugzwang).", threats[0].Parity(), winner, loser, lost.Cell, threats[0])
	}
}

// followUp says from where on a player needs no more than to answer in the same column.
func (w *writer) followUp(player position.Player) {
	p, four, found := w.firstFollowUp(player)
	if !found {
		return
	}
	from := "From here"
	if played := p.Discs() - w.Position.Discs(); p != w.start() {
		from = fmt.Sprintf("After %v (move %d)", w.Steps[played-1].Cell, p.Discs())
	}
	if four == nil {
		w.say("%s, %v cannot lose if it answers every move in the same column.", from, player)
		return
	}
	w.say("%s, it is enough for %v to answer every move in the same column: %v then gets no four, and cannot stop the one from %v to %v.",
		from, player, player.Opponent(), four[0], four[3])
}

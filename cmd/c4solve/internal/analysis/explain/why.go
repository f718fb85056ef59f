package explain

import (
	"slices"
	"strings"

	"github.com/c4solve/c4solve/position"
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
		w.tell(slices.Concat(w.givenUp(position.Yellow), w.givenUp(position.Red), w.followUp(position.Yellow), w.followUp(position.Red)))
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
	steps, winner := w.continuation(), w.winner()
	var events []event
	if kind != DoubleThreat {
		events = append(events, w.origin(steps[len(steps)-1].Cell))
	}
	events = slices.Concat(events, w.followUp(winner), w.givenUp(winner.Opponent()))
	if replies := forcedReplies(forcedEnd(steps)); len(replies) > 1 && kind != Zugzwang {
		number, cells := replies[0].Number(), each(replies, func(s Step) Cell { return s.Cell })
		events = append(events, event{number, w.words("%v has no choice from move %d on, and must play %s", winner.Opponent(), number, list(cells, "and then"))})
	}
	w.tell(events)
	w.ending("The line shown ends in")
}

// event is something that happens in the line. Its clause begins with a player's name.
type event struct {
	move   int
	clause string
}

// tell says events in their order, and that they hold only for the line.
func (w *writer) tell(events []event) {
	slices.SortStableFunc(events, func(a, b event) int { return a.move - b.move })
	for i, e := range events {
		if i == 0 {
			w.say("In the line shown, %s.", e.clause)
		} else {
			w.say("%s.", e.clause)
		}
	}
}

// origin says where the threat that wins comes from.
func (w *writer) origin(threat Cell) event {
	winner, steps := w.winner(), w.Steps
	if isThreat(w.Position, winner, threat) {
		return event{0, w.words("%v wins with its %s threat at %v", winner, threat.Parity(), threat)}
	}
	made := steps[slices.IndexFunc(steps, func(s Step) bool { return isThreat(s.After(), winner, threat) })]
	return event{made.Number(), w.words("%v's %v (move %d) makes an %s threat at %v", winner, made.Cell, made.Number(), threat.Parity(), threat)}
}

// givenUp names the first threat, if any, that a player gives up for want of another move.
func (w *writer) givenUp(player position.Player) []event {
	for _, step := range w.continuation() {
		if step.Player() == player && step.givesUpThreat() {
			threat := step.above()
			return []event{{step.Number(), w.words("%v runs out of waiting moves on move %d, and gives up its %s threat at %v",
				player, step.Number(), threat.Parity(), threat)}}
		}
	}
	return nil
}

// followUp says from which move on, if any, a player needs only to answer in the same column.
func (w *writer) followUp(player position.Player) []event {
	p, four, found := w.firstFollowUp(player)
	if !found {
		return nil
	}
	result := "win"
	if four == nil {
		result = "avoid a loss"
	}
	return []event{{p.Discs(), w.words("%v has a simple way to %s from move %d on: to answer every move in the same column", player, result, p.Discs()+1)}}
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

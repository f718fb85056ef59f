package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
)

// Text returns the explanation in sentences: the result, why, and what time left open.
func (x Explanation) Text() string {
	w := writer{Explanation: x}
	if x.Move != nil {
		w.verdict()
	}
	w.result()
	if x.Move == nil {
		w.choices()
	}
	w.why()
	if x.Move != nil && x.Move.Verdict == analysis.Blunder {
		w.choices()
	}
	w.leftOpen()
	return strings.Join(w.sentences, " ")
}

// Why returns just the sentences that give the reason, which may be none.
func (x Explanation) Why() string {
	w := writer{Explanation: x}
	w.why()
	return strings.Join(w.sentences, " ")
}

// writer collects the sentences of an explanation.
type writer struct {
	Explanation
	sentences []string
}

// say adds a sentence. A player among the arguments gets the user's name for it.
func (w *writer) say(format string, args ...any) {
	for i, arg := range args {
		if player, isPlayer := arg.(position.Player); isPlayer {
			args[i] = w.Players.Name(player)
		}
	}
	w.sentences = append(w.sentences, fmt.Sprintf(format, args...))
}

func (w *writer) verdict() {
	mover, move := w.Position.ToMove(), w.Steps[0].Cell
	switch verdict := w.Move.Verdict; {
	case verdict == analysis.Blunder:
		w.say("%v's %v is a blunder.", mover, move)
	case !verdict.Final():
		w.say("%v plays %v.", mover, move)
	case w.winner() == mover.Opponent():
		w.say("%v plays %v, and is lost whatever it plays.", mover, move)
	case verdict == analysis.Good:
		w.say("%v's %v keeps the win, though another move wins sooner.", mover, move)
	case w.winner() == mover:
		w.say("%v's %v keeps the win.", mover, move)
	default:
		w.say("%v's %v keeps the draw.", mover, move)
	}
	switch opponent := mover.Opponent(); {
	case w.Steps[0].Kind == Wins:
	case len(openThreats(w.Position, mover)) > 0:
		w.say("It passes over a four at %v.", openThreats(w.Position, mover)[0])
	case isThreat(w.Position, opponent, move.above()):
		w.say("It is right under %v's threat at %v.", opponent, move.above())
	case len(openThreats(w.start(), opponent)) > 0:
		w.say("It leaves %v's threat at %v open.", opponent, openThreats(w.start(), opponent)[0])
	}
}

// result says who wins from the start, and how soon.
func (w *writer) result() {
	start, winner, now := w.start(), w.winner(), ""
	if w.Move != nil {
		now = " now"
	}
	_, proven := w.Outcome()
	switch {
	case start.Winner() != position.Nobody:
		w.say("%v has won, with four from %v to %v.", winner, w.Four()[0], w.Four()[3])
	case start.Finished():
		w.say("The board is full, and the game is drawn.")
	case w.Reason().Kind == Four:
		w.say("%v completes four at %v.", winner, w.Reason().Cells[0])
	case winner != position.Nobody:
		w.say("%v%s wins%s.", winner, now, w.howSoon())
	case proven:
		w.say("With best play the game is%s a draw.", now)
	case w.Score.Lower == 0:
		w.say("%v draws at least, and time ran out before a win was proven or ruled out.", w.Position.ToMove())
	case w.Score.Upper == 0:
		w.say("%v draws at best, and time ran out before a loss was proven or ruled out.", w.Position.ToMove())
	default:
		w.say("Time ran out before the outcome was proven.")
	}
}

// howSoon counts the winner's moves from the start, where the score tells.
func (w *writer) howSoon() string {
	slowest := w.Score.Lower
	if slowest < 0 {
		slowest = w.Score.Upper
	}
	moves := (w.Position.LastMove(slowest) - w.start().Discs() + 1) / 2
	switch {
	case w.Weak:
		return ""
	case w.Perfect():
		return fmt.Sprintf(" in %d moves", moves)
	default:
		return fmt.Sprintf(" in at most %d moves", moves)
	}
}

// choices names the moves that keep the position's win or draw.
func (w *writer) choices() {
	outcome, proven := outcomeOf(w.proven.Bounds)
	moves := w.movesWith(outcome)
	if !proven || outcome == position.Loss || len(moves) == 0 || w.Move == nil && w.Reason().Kind == Four {
		return
	}
	keeps := map[position.Outcome]string{position.Win: "wins", position.Draw: "holds the draw"}[outcome]
	switch {
	case w.Move != nil:
		kept := map[position.Outcome]string{position.Win: "won", position.Draw: "held the draw"}[outcome]
		w.say("%v would have %s with %s.", w.Position.ToMove(), kept, list(moves, "or"))
	case len(playable(w.Position)) == 1:
	case len(moves) == len(playable(w.Position)):
		w.say("Every move %s.", keeps)
	case len(w.unsettled()) == 0:
		w.say("Only %s %s.", list(moves, "or"), keeps)
	default:
		w.say("Playing %s %s.", list(moves, "or"), keeps)
	}
}

func (w *writer) leftOpen() {
	if _, proven := w.Outcome(); !proven {
		return
	}
	if w.Score.Lower != w.Score.Upper {
		w.say("Time ran out before the exact score was proven, so either side may do better than in the line.")
	}
	if !w.End().Finished() {
		w.say("Time ran out before the line was complete.")
	}
	if moves := w.unsettled(); len(moves) > 0 {
		w.say("Time ran out before the outcome of %s was proven.", list(moves, "and"))
	} else if w.Move != nil && w.Move.BestScore.Lower != w.Move.BestScore.Upper {
		w.say("Time ran out before the score of the best move was proven.")
	}
}

// Note says in a few words what a move does, if there is anything to say.
func (s Step) Note() string {
	var notes []string
	opponent := s.Player().Opponent()
	switch {
	case s.Kind == Wins:
		return "completes four"
	case s.Kind == Lost:
		return "no move is safe"
	case s.Kind == Block:
		notes = append(notes, "forced, to block")
	case s.Kind == Only && len(playable(s.Before)) == 1:
		notes = append(notes, "forced, the last column")
	case s.Kind == Only:
		notes = append(notes, "forced, the only safe move")
	case len(openThreats(s.After(), opponent)) > 0:
		return "loses at once"
	}
	open := openThreats(s.After(), s.Player())
	if len(open) > 0 {
		notes = append(notes, "threatens to win at "+list(open, "and"))
	}
	for _, threat := range newThreats(s.Before, s.Cell) {
		if !slices.Contains(open, threat) {
			notes = append(notes, fmt.Sprintf("makes an %s threat at %v", threat.Parity(), threat))
		}
	}
	return strings.Join(notes, "; ")
}

// list joins cells as in "a1, b2 or c3".
func list(cells []Cell, conjunction string) string {
	names, last := each(cells, Cell.String), len(cells)-1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}

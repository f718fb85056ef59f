package explain

import (
	"fmt"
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
		w.betterMoves()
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

// say adds a sentence.
func (w *writer) say(format string, args ...any) {
	w.sentences = append(w.sentences, w.words(format, args...))
}

// words is [fmt.Sprintf], but a player among the arguments gets the user's name for it.
func (w *writer) words(format string, args ...any) string {
	for i, arg := range args {
		if player, isPlayer := arg.(position.Player); isPlayer {
			args[i] = w.Players.Name(player)
		}
	}
	return fmt.Sprintf(format, args...)
}

func (w *writer) verdict() {
	mover, move := w.Position.ToMove(), w.Steps[0].Cell
	switch verdict := w.Move.Verdict; {
	case verdict == analysis.Blunder:
		w.say("%v's %v is a blunder.", mover, move)
	case verdict == analysis.Losing:
		w.say("%v's %v loses.", mover, move)
	case verdict == analysis.Unknown:
		w.say("%v plays %v.", mover, move)
	case w.winner() == mover.Opponent():
		w.say("%v's %v loses, as every move does.", mover, move)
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
	case winner == start.ToMove() && len(w.continuation()) > 0 && (w.Move != nil || len(w.keepers()) > 1):
		w.say("%v%s wins%s, starting with %v.", winner, now, w.howSoon(), w.continuation()[0].Cell)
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
	case moves == 1:
		return " in 1 move"
	case w.Perfect():
		return fmt.Sprintf(" in %d moves", moves)
	default:
		return fmt.Sprintf(" in at most %d moves", moves)
	}
}

// choices names the moves that keep the position's win or draw.
func (w *writer) choices() {
	p, moves := w.Position, w.keepers()
	keep, keeps := "draw", "draws"
	if w.winner() == p.ToMove() {
		keep, keeps = "win", "wins"
	}
	switch safe, reason := safeMoves(p), w.Reason().Kind; {
	case reason == Four, reason == ForcedSequence && w.winner() != p.ToMove(): // The reason names the move.
	case len(safe) == 1 && newStep(p, safe[0]).Kind == Block:
		w.say("%v must block at %v.", p.ToMove(), safe[0])
	case len(moves) == 0:
	case len(moves) == len(playable(p)) && len(moves) > 1:
		w.say("Every move %s.", keeps)
	case len(w.unsettled()) > 0:
		w.say("%v can %s with %s.", p.ToMove(), keep, list(moves, "or"))
	case len(moves) == 1:
		w.say("Only %v %s.", moves[0], keeps)
	default:
		w.say("The moves that %s are %s.", keep, list(moves, "and"))
	}
}

// betterMoves names those that a blunder passed over.
func (w *writer) betterMoves() {
	switch moves := w.keepers(); {
	case len(moves) == 0:
	case w.proven.Lower > 0:
		w.say("%v would have won with %s.", w.Position.ToMove(), list(moves, "or"))
	default:
		w.say("%v would have drawn with %s.", w.Position.ToMove(), list(moves, "or"))
	}
}

// keepers returns the moves that are proven to keep the position's win or draw.
func (w *writer) keepers() []Cell {
	if outcome, proven := outcomeOf(w.proven.Bounds); proven && outcome != position.Loss {
		return w.movesWith(outcome)
	}
	return nil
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

// list joins cells as in "a1, b2 or c3".
func list(cells []Cell, conjunction string) string {
	names, last := each(cells, Cell.String), len(cells)-1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}

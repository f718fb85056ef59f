package explain

import (
	"slices"

	"github.com/c4solve/c4solve/position"
)

// ReasonKind names what decides a game.
type ReasonKind string

// The kinds of reason. All but the last are those of a win.
const (
	Four           ReasonKind = "four"            // it is on the board, or takes one move
	DoubleThreat   ReasonKind = "double_threat"   // two threats can be played at once
	StackedThreats ReasonKind = "stacked_threats" // blocking one threat opens the one above
	Zugzwang       ReasonKind = "zugzwang"        // every move is under a threat
	ForcedSequence ReasonKind = "forced_sequence" // forced moves alone lead to one of those three
	FollowUp       ReasonKind = "follow_up"       // answering each move in its column wins
	NoFour         ReasonKind = "no_four"         // neither player has room for one
)

// Scope says how far a reason is proven.
type Scope string

// The scopes.
const (
	EveryDefence Scope = "every_defence"
	// LineShown means that another defence may lose in another way.
	LineShown Scope = "line"
)

// Reason is what decides a game. The zero value is for an explanation that names none.
type Reason struct {
	Kind  ReasonKind
	Scope Scope
	// Cells are the winner's threats that decide, or the four that a follow-up gets.
	Cells []Cell
}

// Reason returns the strongest reason that is proven.
func (x Explanation) Reason() Reason {
	start, winner, steps := x.start(), x.winner(), x.continuation()
	switch {
	case !hasRoom(start, position.Yellow) && !hasRoom(start, position.Red):
		return Reason{NoFour, EveryDefence, nil}
	case x.End().Winner() == position.Nobody:
		return Reason{}
	case len(steps) == 0:
		return Reason{Four, EveryDefence, nil}
	case len(steps) == 1:
		return Reason{Four, EveryDefence, []Cell{steps[0].Cell}}
	}
	kind, threats := ending(steps)
	if forced := forcedEnd(steps); len(forced) == len(steps) {
		if len(forcedReplies(forced)) > 0 {
			kind = ForcedSequence
		}
		return Reason{kind, EveryDefence, threats}
	}
	loserToMove := start
	if start.ToMove() == winner {
		loserToMove = steps[0].After()
	}
	if four, _ := followUp(loserToMove); four != nil {
		return Reason{FollowUp, EveryDefence, four}
	}
	return Reason{kind, LineShown, threats}
}

// ending says why the loser of a line had no safe move in the end, and returns the
// winner's threats that caused it. There is no fourth way to have none.
func ending(steps []Step) (ReasonKind, []Cell) {
	p := steps[len(steps)-2].Before
	threats := openThreats(p, p.ToMove().Opponent())
	switch len(threats) {
	case 0:
		for _, move := range playable(p) {
			threats = append(threats, move.above())
		}
		return Zugzwang, threats
	case 1:
		return StackedThreats, append(threats, threats[0].above())
	default:
		return DoubleThreat, threats
	}
}

// forcedEnd returns the steps of a won line that follow the loser's last free move.
func forcedEnd(steps []Step) []Step {
	winner := steps[len(steps)-1].Player()
	for i, step := range slices.Backward(steps) {
		if step.Player() != winner && step.Kind == Free {
			return steps[i+1:]
		}
	}
	return steps
}

// forcedReplies returns the loser's forced moves in a won line.
func forcedReplies(steps []Step) (replies []Step) {
	for _, step := range steps {
		if step.Player() != steps[len(steps)-1].Player() && step.Forced() {
			replies = append(replies, step)
		}
	}
	return replies
}

// startsFollowUp reports whether a step is its player's first after which [followUp] gets
// the line's outcome. One in the last few moves would teach nothing.
func (x Explanation) startsFollowUp(step Step) bool {
	const lastFew = 8
	suffices := func(s Step) bool {
		four, holds := followUp(s.After())
		return holds && (four != nil) == (s.Player() == x.winner())
	}
	earlier := x.Steps[:step.Before.Discs()-x.Position.Discs()]
	return x.End().Discs()-step.Number() > lastFew && suffices(step) &&
		!slices.ContainsFunc(earlier, func(s Step) bool { return s.Player() == step.Player() && suffices(s) })
}

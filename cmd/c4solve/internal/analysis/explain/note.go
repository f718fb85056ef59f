package explain

import (
	"slices"
	"strings"
)

// Note says in a few words what a step of the line does, if there is anything to say.
func (x Explanation) Note(s Step) string {
	var notes []string
	after, opponent := s.After(), s.Player().Opponent()
	switch {
	case s.Kind == Wins:
		return "completes four"
	case s.Kind == Lost:
		return "no move is safe"
	case s.Kind == Block:
		notes = append(notes, "forced: blocks")
	case s.Kind == Only && len(playable(s.Before)) == 1:
		notes = append(notes, "forced: the last column")
	case s.Kind == Only:
		notes = append(notes, "forced: only safe move")
	case len(openThreats(after, opponent)) > 0:
		return "loses at once"
	}
	open := openThreats(after, s.Player())
	if s.givesUpThreat() {
		notes = append(notes, "gives up its threat at "+s.Cell.above().String())
	} else if len(open) > 0 {
		notes = append(notes, "threatens to win at "+list(open, "and"))
	}
	forLater := slices.DeleteFunc(newThreats(s.Before, s.Cell), func(c Cell) bool { return slices.Contains(open, c) })
	if len(forLater) > 0 {
		notes = append(notes, "new threat: "+strings.Join(each(forLater, Cell.WithParity), ", "))
	}
	if s.Player() == x.winner() && x.startsFollowUp(s) {
		notes = append(notes, "answering in the same column now wins")
	}
	return strings.Join(notes, "; ")
}

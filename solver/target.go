package solver

import (
	"github.com/c4solve/c4solve/position"
)

// nearness returns how near a target's deadline is, as the score of the win that
// it asks about. The nearer, the cheaper the question.
func nearness(target position.Score) position.Score { return max(target, 1-target) }

// nextTarget picks the next question for a position with open strong bounds.
//
// It climbs the ladder of cheap questions while they might find a short win. The last
// rungs cost nearly as much as asking who wins and seldom tell, so it skips those,
// unless the query wants the cheapest first: then each may be the last that there is time for.
func (q Query) nextTarget(p position.Position, b Bounds) position.Score {
	rung := q.nextRung(p, b)
	if q.CheapestFirst || nearness(rung) >= shortWin(p) {
		return rung
	}
	return min(max(1, b.Lower+1), b.Upper)
}

// shortWin returns the score from which a question is cheap beside one with no deadline.
// That is 8 on the usual board. Where more is left of the game, a deadline beyond
// the middle of it costs as much as none. The first rung is always cheap.
func shortWin(p position.Position) position.Score {
	return min(max(8, quickestWin(p)/2), quickestWin(p)-targetStep)
}

func quickestWin(p position.Position) position.Score { return p.Size().WinScore(p.Discs() + 1) }

// nextRung picks the next of a ladder of questions that rise in cost.
//
// Even a weak query first tries the deadlines in the first half of what is left
// of the game. They cost little, and with no deadline the search for a short win
// can lose itself among the long ones.
func (q Query) nextRung(p position.Position, b Bounds) position.Score {
	if target := b.split(); !q.Weak || 2*nearness(target) > quickestWin(p)+targetStep {
		return target
	}
	return q.report(b).split()
}

// targetStep is the most that one question moves a deadline by: six moves. Cost
// grows so fast with the deadline that the earlier questions add little.
const targetStep = 3

// split returns a target within open bounds.
//
// A target far from 0 is a near deadline, and so a cheap search. While the winner
// is unknown, the wider side moves towards 0. After that the questions step away
// from 0, because meeting a loose deadline is cheaper to prove than missing a tight one.
func (b Bounds) split() position.Score {
	switch {
	case b.Lower > 0:
		return b.Lower + 1
	case b.Upper < 0:
		return b.Upper
	case b.Upper > -b.Lower:
		return b.Upper + 1 - min(b.Upper/2+1, targetStep)
	default:
		return b.Lower + min(-b.Lower/2+1, targetStep)
	}
}

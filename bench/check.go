package bench

import (
	"fmt"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// WrongAnswerError reports a score that contradicts the suite or an earlier answer.
type WrongAnswerError struct {
	// Peer is set if the peer gave the answer.
	Peer bool
	// Number counts the suite's positions from 1.
	Number int
	Moves  string
	Got    position.Score
	Want   solver.Bounds
}

func (e *WrongAnswerError) Error() string {
	want := fmt.Sprint(e.Want.Lower)
	if e.Want.Lower != e.Want.Upper {
		want = fmt.Sprintf("%d to %d", e.Want.Lower, e.Want.Upper)
	}
	return fmt.Sprintf("wrong answer: %s scored position %d (%s) %d, expected %s", who(e.Peer), e.Number, e.Moves, e.Got, want)
}

func who(isPeer bool) string {
	if isPeer {
		return "the peer"
	}
	return "the solver"
}

// Check returns a [*WrongAnswerError] for the first of the solver's scores, one for
// each case, that contradicts the suite. With weak, only their signs count.
func (s Suite) Check(scores []position.Score, weak bool) error {
	return newChecker(s, notation.Options{Size: s.Size}, weak).check(scores, false)
}

// checker holds every run of a suite to the same answers.
type checker struct {
	cases    []Case
	notation notation.Options
	want     []solver.Bounds
	weak     bool
}

func newChecker(suite Suite, options notation.Options, weak bool) checker {
	want := make([]solver.Bounds, len(suite.Cases))
	for i, c := range suite.Cases {
		want[i] = inScale(c.Known, weak)
	}
	return checker{suite.Cases, options, want, weak}
}

// check returns the first wrong score. The right ones bind later runs.
func (c checker) check(scores []position.Score, fromPeer bool) error {
	for i, score := range scores {
		got := inScale(solver.Bounds{Lower: score, Upper: score}, c.weak)
		if got.Lower < c.want[i].Lower || got.Upper > c.want[i].Upper {
			moves := c.notation.FormatMoves(c.cases[i].Moves)
			return &WrongAnswerError{Peer: fromPeer, Number: i + 1, Moves: moves, Got: score, Want: c.want[i]}
		}
		c.want[i] = got
	}
	return nil
}

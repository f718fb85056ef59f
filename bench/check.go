package bench

import (
	"fmt"

	"github.com/c4solve/c4solve/position"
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
	who, want := "the solver", fmt.Sprint(e.Want.Lower)
	if e.Peer {
		who = "the peer"
	}
	if e.Want.Lower != e.Want.Upper {
		want = fmt.Sprintf("%d to %d", e.Want.Lower, e.Want.Upper)
	}
	return fmt.Sprintf("wrong answer: %s scored position %d (%s) %d, expected %s", who, e.Number, e.Moves, e.Got, want)
}

// checker holds every run of a suite to the same answers.
type checker struct {
	tokens []string // each position as MOVES
	want   []solver.Bounds
	weak   bool
}

func newChecker(suite Suite, tokens []string, weak bool) checker {
	want := make([]solver.Bounds, len(suite.Cases))
	for i, c := range suite.Cases {
		want[i] = inScale(c.Known, weak)
	}
	return checker{tokens, want, weak}
}

// check returns the first wrong score. The right ones bind later runs.
func (c checker) check(scores []position.Score, fromPeer bool) error {
	for i, score := range scores {
		got := inScale(solver.Bounds{Lower: score, Upper: score}, c.weak)
		if got.Lower < c.want[i].Lower || got.Upper > c.want[i].Upper {
			return &WrongAnswerError{Peer: fromPeer, Number: i + 1, Moves: c.tokens[i], Got: score, Want: c.want[i]}
		}
		c.want[i] = got
	}
	return nil
}

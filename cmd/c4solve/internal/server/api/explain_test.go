package api

import (
	"errors"
	"strings"
	"testing"
)

func TestExplainAndPuzzle(t *testing.T) {
	s := newService(t, "5x4")
	for _, test := range [][3]string{
		{"explain", `{"position":"3322"}`, `"score":7,"outcome":"win","text":"Yellow wins in 2 moves`},
		{"explain", `{"position":"3322"}`, `"line":[4,1,5]`},
		{"explain", `{"position":"33224"}`, `"threats":[{"player":"yellow","column":1,"row":1},{"player":"yellow","column":5,"row":1}]`},
		{"explain", `{"position":"33224","first":"red"}`, `"text":"Red wins in 1 move.`},
		{"explain", `{"position":"22113","first":"red","zero_based":true}`, `"threats":[{"player":"red","column":0,"row":1},`},
		{"explain", `{"position":"332","move":2,"weak":true}`, `"move":2,"score":-1,"outcome":"loss","best_score":1,"verdict":"blunder"`},
		{"puzzle", `{"seed":4,"zero_based":true}`, `{"position":"1140120344","score":1,"outcome":"win","scores":[1,0,0,0,0],"best":[0]}`},
		{"puzzle", `{"seed":1,"size":"7x6","weak":true}`, `"score":1,"outcome":"win","scores":[-1,null,-1,-1,1,-1,-1],"best":[5]}`},
	} {
		if got, err := ask(t, s, test[0], test[1]); !strings.Contains(got, test[2]) {
			t.Errorf("%s %s:\n got %s, %v\nwant %s", test[0], test[1], got, err, test[2])
		}
	}
}

func TestExplainAndPuzzleRefuseBadRequests(t *testing.T) {
	s := newService(t, "5x4")
	for _, test := range [][3]string{
		{"explain", `{"position":"1111","move":1}`, "column 1 cannot be played: the column is full"},
		{"explain", `{"position":"1212121","move":3}`, "the game has ended"},
		{"puzzle", `{"difficulty":"fiendish"}`, "choose easy, medium, hard or opening"},
		{"puzzle", `{"difficulty":"opening","size":"9x7"}`, "opening puzzles need 7x6"},
	} {
		_, err := ask(t, s, test[0], test[1])
		if _, isInput := errors.AsType[InputError](err); !isInput || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%s %s: got %v, want %s", test[0], test[1], err, test[2])
		}
	}
}

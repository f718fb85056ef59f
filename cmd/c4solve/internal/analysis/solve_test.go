package analysis

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/estimate"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

func TestAnEstimateYieldsToAProof(t *testing.T) {
	e, r := newEngine(t, "9x7", "start")
	open := solver.Bounds{Lower: -20, Upper: 20}
	guesses := estimate.Rank(t.Context(), r.Position, estimate.Options{Columns: []int{0, 2, 4}, Nodes: 1})
	likeliest, second, unlikeliest := guesses[0].Column, guesses[1].Column, guesses[2].Column
	for name, test := range map[string]struct {
		own, unlikeliest, likeliest solver.Bounds
		want                        int
	}{
		"nothing is proven":     {open, open, open, likeliest},
		"the likeliest loses":   {open, open, solver.Bounds{Lower: -20, Upper: -3}, second},
		"the unlikeliest wins":  {solver.Bounds{Lower: 1, Upper: 20}, solver.Bounds{Lower: 1, Upper: 20}, open, unlikeliest},
		"the unlikeliest draws": {solver.Bounds{Lower: 0, Upper: 20}, solver.Bounds{Lower: 0, Upper: 20}, open, unlikeliest},
	} {
		columns := make([]solver.Column, 9)
		for column, bounds := range map[int]solver.Bounds{unlikeliest: test.unlikeliest, second: open, likeliest: test.likeliest} {
			columns[column] = solver.Column{Bounds: bounds, Playable: true}
		}
		s := timedSearch{Engine: e, Request: r, everyColumn: true, guesses: guesses, proven: solver.Analysis{Bounds: test.own, Columns: columns, Best: []int{unlikeliest}}}
		answer := s.openAnswer()
		if *answer.Guess != test.want || !slices.Equal(answer.Best, []int{unlikeliest}) {
			t.Errorf("%s: guess %d and best %v, want %d and %d", name, *answer.Guess, answer.Best, test.want, unlikeliest)
		}
		for column := range answer.Estimates {
			if outcomeIsProven(columns[column].Bounds) {
				t.Errorf("%s: column %d is proven, and has an estimate", name, column)
			}
		}
	}
}

func TestAnEstimateHasFieldsOfItsOwn(t *testing.T) {
	_, r := newEngine(t, "4x4", "start")
	open := solver.Column{Bounds: solver.Bounds{Lower: -2, Upper: 3}, Playable: true}
	answer := Answer{
		Subject: r.Subject, Open: true, Guess: new(1), Estimates: Estimates{1: 0.25, 2: -0.5},
		Analysis: solver.Analysis{Bounds: open.Bounds, Columns: []solver.Column{{}, open, open, {Bounds: exactly(-5), Playable: true}}},
	}
	got, err := json.Marshal(answer.Record())
	for _, want := range []string{`{"position":"start","scores":[null,null,null,-5],"best":[],`, `"estimate":0.25,"guess":2,"estimates":[null,0.25,-0.5,null],`} {
		if err != nil || !strings.Contains(string(got), want) {
			t.Errorf("got %s, %v, want it to hold %s", got, err, want)
		}
	}
}

// cuedContext runs out of time when it is cancelled.
type cuedContext struct{ context.Context }

func (c cuedContext) Err() error {
	if c.Context.Err() != nil {
		return context.DeadlineExceeded
	}
	return nil
}

func TestWhatOneMoveProvesCarriesToItsNeighbours(t *testing.T) {
	e, r := newEngine(t, "9x7", "556755343345522363344711246686")
	// Time runs out once move 18 is judged, which takes no timing.
	ctx, cue := context.WithCancel(t.Context())
	defer cue()
	review, err := e.Review(cuedContext{ctx}, r, func(move Move) {
		if move.Position.Discs() == 17 {
			cue()
		}
	})
	if err != nil || review.Moves[17].BestScore != exactly(9) || review.Moves[16].Score != exactly(-9) {
		t.Fatalf("moves 17 and 18 are %+v, error %v", review.Moves[16:18], err)
	}
	for i, move := range review.Moves[1:] {
		if before := review.Moves[i]; before.Score != move.BestScore.Negated() {
			t.Errorf("move %d scores %v, but the next position %v", i+1, before.Score, move.BestScore)
		}
	}
}

func TestAReviewSharesItsDeadline(t *testing.T) {
	e, r := newEngine(t, "9x7", "9191929")
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	review, err := e.Review(ctx, r, nil)
	if err != nil || review.Open() != 6 || review.Moves[5].Verdict != Losing || review.Moves[6].Verdict != Best {
		t.Errorf("got %+v, %v", review, err)
	}
}

func TestOnlyMoveAgreesWithMinimax(t *testing.T) {
	e, r := newEngine(t, "5x4", "start")
	rng, oracle, found := rand.New(rand.NewPCG(3, 3)), minimax.Oracle{}, 0
	for range 50 {
		r.Position, r.Moves = playout.Quiet(rng, r.Position.Size(), 10)
		var keep []int
		for column, child := range r.Position.Children {
			if (-oracle.Score(child)).Outcome() == oracle.Score(r.Position).Outcome() {
				keep = append(keep, column)
			}
		}
		answer, err := e.Analyze(t.Context(), r)
		column, only := answer.OnlyMove()
		if err != nil || only != (len(keep) == 1) || only && column != keep[0] {
			t.Errorf("%s: column %d, %v, %v; want %v", r.Name(), column, only, err, keep)
		}
		if only {
			found++
		}
	}
	if found == 0 {
		t.Error("no position had an only move")
	}
}

func TestAGenerousLimitCostsNoNodes(t *testing.T) {
	for name, find := range map[string]func(Engine, context.Context, Request) (Answer, error){"solve": Engine.Solve, "analyze": Engine.Analyze} {
		var nodes []uint64
		for _, limit := range []time.Duration{0, time.Hour} {
			e, r := newEngine(t, "6x5", "34")
			r.Timeout = limit
			answer, err := find(e, t.Context(), r)
			if err != nil {
				t.Fatal(err)
			}
			nodes = append(nodes, answer.Nodes)
		}
		if nodes[0] == 0 || nodes[1] != nodes[0] {
			t.Errorf("%s takes %d nodes with no limit, and %d with one", name, nodes[0], nodes[1])
		}
	}
}

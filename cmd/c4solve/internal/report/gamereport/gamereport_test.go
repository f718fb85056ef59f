package gamereport

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/explain"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

func explainAt(t *testing.T, p position.Position, column *int) explain.Explanation {
	t.Helper()
	s, err := solver.New(solver.Options{Size: p.Size(), Memory: solver.MinMemory, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	request := explain.Request{Request: analysis.Request{Subject: analysis.Subject{Position: p}}, Column: column}
	explanation, err := explain.Explain(t.Context(), analysis.Engine{Solver: s}, request)
	if err != nil {
		t.Fatal(err)
	}
	return explanation
}

func TestTheLongestReviewFitsTheTerminal(t *testing.T) {
	size, _ := position.NewSize(8, 15)
	review, rng := analysis.Review{End: position.New(size)}, rand.New(rand.NewPCG(9, 10))
	for !review.End.Finished() {
		column := rng.IntN(size.Width())
		if after, err := review.End.Play(column); err == nil && (after.Winner() == position.Nobody || rng.IntN(1000) == 0) {
			move := analysis.Move{
				Subject: analysis.Subject{Position: review.End}, Column: column, Verdict: analysis.Blunder,
				Score: solver.Bounds{Lower: -50, Upper: -50}, BestScore: solver.Bounds{Lower: 50, Upper: 50}, BestColumns: []int{0, 1, 3, 4, 6, 7},
			}
			review.Moves, review.End = append(review.Moves, move), after
		}
	}
	last := review.Moves[len(review.Moves)-1]
	explained := &explain.TurningPoint{Played: explainAt(t, last.Position, &last.Column), Better: explainAt(t, last.Position, nil)}
	text := Text{View: render.View{Style: render.Style{Colour: true}, Notation: notation.Options{Size: size}}, Width: 80}.Review(review, explained)
	if bands := strings.Count(text, " 0 ┤"); bands != 2 {
		t.Errorf("%d moves are charted in %d bands, want 2", len(review.Moves), bands)
	}
	for row := range strings.SplitSeq(text, "\n") {
		if render.Width(row) > 80 {
			t.Errorf("too wide: %s", row)
		}
	}
}

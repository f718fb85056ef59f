package gamereport

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

func TestTheLongestReviewFitsTheTerminal(t *testing.T) {
	size, _ := position.NewSize(8, 15)
	review, rng := analysis.Review{End: position.New(size)}, rand.New(rand.NewPCG(9, 10))
	var line []int
	for !review.End.Finished() {
		column := rng.IntN(size.Width())
		if after, err := review.End.Play(column); err == nil && (after.Winner() == position.Nobody || rng.IntN(1000) == 0) {
			move := analysis.Move{
				Subject: analysis.Subject{Position: review.End}, Column: column, Verdict: analysis.Blunder,
				Score: solver.Bounds{Lower: -50, Upper: -50}, BestScore: solver.Bounds{Lower: 50, Upper: 50}, BestColumns: []int{0, 1, 3, 4, 6, 7},
			}
			review.Moves, review.End, line = append(review.Moves, move), after, append(line, column)
		}
	}
	text := Text{View: render.View{Style: render.Style{Colour: true}, Notation: notation.Options{Size: size}}, Width: 80}.Review(review, line)
	if bands := strings.Count(text, " 0 ┤"); bands != 2 {
		t.Errorf("%d moves are charted in %d bands, want 2", len(line), bands)
	}
	for row := range strings.SplitSeq(text, "\n") {
		if render.Width(row) > 80 {
			t.Errorf("too wide: %s", row)
		}
	}
}

func TestPercentNeverRoundsUpToAll(t *testing.T) {
	if got := Percent(99_999, 100_000); got != "99.9%" {
		t.Errorf("got %s", got)
	}
}

package arena

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

func randomMistake(rng *rand.Rand) analysis.Move {
	return analysis.Move{Score: exactly(position.Score(-1 - rng.IntN(18))), BestScore: exactly(position.Score(rng.IntN(18))), Verdict: analysis.Blunder}
}

func TestTheWorstAreThoseOfAFullSortInBoundedMemory(t *testing.T) {
	const keep = 50
	rng, grade := rand.New(rand.NewPCG(1, 1)), NewGrade(position.Standard(), keep)
	var all []Mistake
	for line := range 2000 {
		all = append(all, Mistake{Move: randomMistake(rng), Line: line})
		grade.Add(Decision{Move: all[line].Move}, line)
		if len(grade.mistakes) > 2*keep+1 {
			t.Fatalf("%d mistakes are held after %d", len(grade.mistakes), line+1)
		}
	}
	slices.SortStableFunc(all, func(a, b Mistake) int { return compareSeverity(b.Move, a.Move) })
	if !slices.EqualFunc(grade.Worst(), all[:keep], func(a, b Mistake) bool { return a.Line == b.Line }) {
		t.Error("the worst differ from those of a full sort")
	}
}

// The time for each must hardly grow with their number: try several -benchtime.
func BenchmarkKeepingEveryMistake(b *testing.B) {
	rng, grade := rand.New(rand.NewPCG(1, 1)), NewGrade(position.Standard(), b.N)
	for line := range b.N {
		grade.Add(Decision{Move: randomMistake(rng)}, line)
	}
	grade.Worst()
}

func TestGradeCountsByPhaseAndKeepsTheWorst(t *testing.T) {
	rng, grade := rand.New(rand.NewPCG(7, 8)), NewGrade(position.Standard(), 3)
	for line, m := range []struct {
		discs       int
		score, best position.Score
	}{{0, 1, 1}, {13, 1, 15}, {14, 0, 1}, {27, -1, 1}, {28, -1, 0}, {30, -3, 0}} {
		before, _ := playout.Quiet(rng, position.Standard(), m.discs)
		grade.Add(Decision{Move: analysis.Subject{Position: before}.JudgeBy(solver.Analysis{Bounds: exactly(m.best), Columns: []solver.Column{{Bounds: exactly(m.score)}}}, 0)}, line)
	}
	grade.Add(Decision{Move: analysis.Move{Verdict: analysis.Unknown}}, 6)

	var tallies [][3]int
	for _, tally := range []Tally{grade.Tally, grade.Phases[0].Tally, grade.Phases[1].Tally, grade.Phases[2].Tally} {
		tallies = append(tallies, [3]int{tally.Positions, tally.Perfect, tally.Good})
	}
	if want := [][3]int{{6, 1, 2}, {2, 1, 2}, {2, 0, 0}, {2, 0, 0}}; !slices.Equal(tallies, want) || grade.Unknown != 1 {
		t.Errorf("tallies %v and %d unknown, want %v and 1", tallies, grade.Unknown, want)
	}
	var lines []int
	for _, mistake := range grade.Worst() {
		lines = append(lines, mistake.Line)
	}
	if want := []int{3, 5, 2}; !slices.Equal(lines, want) {
		t.Errorf("the worst are on lines %v, want %v", lines, want)
	}
}

func TestAMoveWithNoFinalVerdictCountsInNoRate(t *testing.T) {
	grade := NewGrade(position.Standard(), 3)
	for _, verdict := range []analysis.Verdict{analysis.Losing, analysis.Unknown} {
		grade.Add(Decision{Move: analysis.Move{Verdict: verdict}, Legal: 7, Keeping: 1}, 0)
	}
	if grade.Unknown != 2 || grade.Tally != (Tally{}) || grade.Phases[0].Tally != (Tally{}) || len(grade.Kinds)+len(grade.Worst()) > 0 {
		t.Errorf("got %+v", grade)
	}
}

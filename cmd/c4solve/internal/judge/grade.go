package judge

import (
	"cmp"
	"context"
	"slices"

	"github.com/c4solve/c4solve/position"
)

// Tally counts an agent's moves. Good includes Perfect.
type Tally struct{ Positions, Perfect, Good int }

func (t *Tally) add(verdict Verdict) {
	t.Positions++
	if verdict == Best {
		t.Perfect++
	}
	if verdict != Blunder {
		t.Good++
	}
}

// Phase is the tally of a third of the game.
type Phase struct {
	Tally
	Name string
	// FirstDiscs and LastDiscs bound the discs on the board before the move.
	FirstDiscs, LastDiscs int
}

// Mistake is a move that was not the best, and where the input had it.
type Mistake struct {
	Move
	Line  int
	Moves []int // that reach Before
}

// Grade sums up an agent's moves, in memory that does not grow with their number.
type Grade struct {
	Tally
	Phases [3]Phase
	// Unknown counts the moves without a verdict, which no tally includes.
	Unknown int
	// Worst has the gravest mistakes first, and of equal ones the earliest.
	Worst     []Mistake
	keepWorst int
}

// NewGrade returns an empty grade that keeps that many mistakes.
func NewGrade(size position.Size, keepWorst int) *Grade {
	g := &Grade{keepWorst: keepWorst}
	for i, name := range [...]string{"opening", "middle", "end"} {
		g.Phases[i] = Phase{Name: name, FirstDiscs: i * size.Cells() / 3, LastDiscs: (i+1)*size.Cells()/3 - 1}
	}
	return g
}

// Add counts a move, made on that line of the input after those moves.
func (g *Grade) Add(move Move, line int, moves []int) {
	if move.Verdict == Unknown {
		g.Unknown++
		return
	}
	g.add(move.Verdict)
	phase := slices.IndexFunc(g.Phases[:], func(p Phase) bool { return move.Before.Discs() <= p.LastDiscs })
	g.Phases[phase].add(move.Verdict)
	if move.Verdict == Best {
		return
	}
	rank := len(g.Worst)
	for rank > 0 && compareGravity(move, g.Worst[rank-1].Move) > 0 {
		rank--
	}
	g.Worst = slices.Insert(g.Worst, rank, Mistake{move, line, moves})
	g.Worst = g.Worst[:min(len(g.Worst), g.keepWorst)]
}

// compareGravity orders moves by the outcome, and then the score, that they are
// proven to give away.
func compareGravity(a, b Move) int {
	return cmp.Or(
		cmp.Compare(a.BestScore.Lower.Outcome()-a.Score.Upper.Outcome(), b.BestScore.Lower.Outcome()-b.Score.Upper.Outcome()),
		cmp.Compare(a.BestScore.Lower-a.Score.Upper, b.BestScore.Lower-b.Score.Upper),
	)
}

// FindBestColumns says what should have been played in place of the worst
// mistakes. Grading leaves that out, since it takes a search of every column.
func (j Judge) FindBestColumns(ctx context.Context, g *Grade) error {
	for i, mistake := range g.Worst {
		compared, err := j.Compare(ctx, mistake.Before, mistake.Column)
		if err != nil {
			return err
		}
		if compared.Verdict != Unknown {
			g.Worst[i].BestColumns = compared.BestColumns
		}
	}
	return nil
}

package arena

import (
	"context"
	"slices"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// Tally counts an agent's moves. Good includes Perfect.
type Tally struct {
	Positions, Perfect, Good int
	// Decisive counts the positions in which some move changes the outcome, and
	// DecisiveGood the good moves in those.
	Decisive, DecisiveGood int
	// goodByChance is how many of those a random player would make on average.
	goodByChance float64
}

func (t *Tally) add(d Decision) {
	t.Positions++
	if d.Verdict == analysis.Best {
		t.Perfect++
	}
	if d.Verdict != analysis.Blunder {
		t.Good++
	}
	if d.Keeping < d.Legal {
		t.Decisive++
		t.goodByChance += float64(d.Keeping) / float64(d.Legal)
		if d.Verdict != analysis.Blunder {
			t.DecisiveGood++
		}
	}
}

// DecisiveRate returns the share of good moves in decisive positions. There must be some.
func (t Tally) DecisiveRate() Interval { return rateOf(float64(t.DecisiveGood), t.Decisive) }

// ChanceRate returns what [Tally.DecisiveRate] would be for random moves.
func (t Tally) ChanceRate() float64 { return t.goodByChance / float64(t.Decisive) }

// Phase is the tally of a part of the game.
type Phase struct {
	Tally
	Name string
	// FirstDiscs and LastDiscs bound the discs on the board before the move.
	FirstDiscs, LastDiscs int
}

// Grade sums up an agent's moves, in memory that does not grow with their number.
type Grade struct {
	Tally
	Phases [3]Phase
	// Unknown counts the moves without a final verdict, and Errors the input that could
	// not be judged. No tally includes either.
	Unknown, Errors int
	// DecisiveUnknown counts the moves with a verdict whose position may or may not be
	// decisive. They are left out of that rate alone.
	DecisiveUnknown int
	// Kinds counts the moves that were not perfect, and LossDepths the deeper losses
	// by the moves that the other side then needs.
	Kinds      map[MistakeKind]int
	LossDepths map[int]int

	// mistakes holds the worst so far and some that came since, in no order.
	mistakes  []Mistake
	keepWorst int
}

// NewGrade returns an empty grade that keeps that many mistakes.
func NewGrade(size position.Size, keepWorst int) *Grade {
	g := &Grade{Kinds: map[MistakeKind]int{}, LossDepths: map[int]int{}, keepWorst: keepWorst}
	for i, name := range [...]string{"opening", "middle", "end"} {
		g.Phases[i] = Phase{Name: name, FirstDiscs: i * size.Cells() / 3, LastDiscs: (i+1)*size.Cells()/3 - 1}
	}
	return g
}

// Add counts a move, made on that line of the input.
func (g *Grade) Add(d Decision, line int) {
	move := d.Move
	if !move.Verdict.Final() {
		g.Unknown++
		return
	}
	g.add(d)
	phase := slices.IndexFunc(g.Phases[:], func(p Phase) bool { return move.Position.Discs() <= p.LastDiscs })
	g.Phases[phase].add(d)
	if d.Legal == 0 {
		g.DecisiveUnknown++
	}
	switch {
	case move.Verdict == analysis.Best:
		return
	case d.Fault != nil:
		g.Kinds[Forfeit]++
		return
	}
	g.Kinds[kindOf(move)]++
	if depth, known := lossDepth(move); known {
		g.LossDepths[depth]++
	}
	// Sorting only when the list has doubled keeps the cost of a move logarithmic.
	g.mistakes = append(g.mistakes, Mistake{move, line})
	if len(g.mistakes)/2 > g.keepWorst {
		g.Worst()
	}
}

// Worst returns the most severe mistakes first, and of equal ones the earliest.
func (g *Grade) Worst() []Mistake {
	slices.SortStableFunc(g.mistakes, func(a, b Mistake) int { return compareSeverity(b.Move, a.Move) })
	g.mistakes = g.mistakes[:min(len(g.mistakes), g.keepWorst)]
	return g.mistakes
}

// FindBestColumns says what should have been played in place of the worst
// mistakes, within a timeout for each. Grading leaves that out, since it takes a
// search of every column.
func (g *Grade) FindBestColumns(ctx context.Context, e analysis.Engine, timeout time.Duration) error {
	worst := g.Worst()
	for i, mistake := range worst {
		known := mistake.KnownMove(mistake.Column, mistake.Score)
		known.Bounds = mistake.BestScore
		proven, err := e.FindBounds(ctx, analysis.Request{Subject: mistake.Subject, Timeout: timeout}, solver.Scope{Known: known, BestOnly: true})
		if err != nil {
			return err
		}
		if len(proven.Best) > 0 {
			worst[i].BestColumns = proven.Best
		}
	}
	return nil
}

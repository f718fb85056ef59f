package arena

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"

	"github.com/c4solve/c4solve/internal/fields"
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

func (t Tally) decisiveFields() fields.List {
	list := fields.List{fields.F("decisive", t.Decisive), fields.F("decisive_good", t.DecisiveGood)}
	list = append(list, t.DecisiveRate().fields("decisive_rate")...)
	return append(list, fields.F("chance_rate", finiteOrNil(t.ChanceRate())))
}

// Fields returns the counts and the rates, which are nil if there is nothing to rate.
func (t Tally) Fields() fields.List {
	var perfectRate, goodRate any
	if positions := float64(t.Positions); positions > 0 {
		perfectRate, goodRate = float64(t.Perfect)/positions, float64(t.Good)/positions
	}
	return fields.List{
		fields.F("positions", t.Positions), fields.F("perfect", t.Perfect), fields.F("good", t.Good),
		fields.F("perfect_rate", perfectRate), fields.F("good_rate", goodRate),
	}
}

// Phase is the tally of a third of the game.
type Phase struct {
	Tally
	Name string
	// FirstDiscs and LastDiscs bound the discs on the board before the move.
	FirstDiscs, LastDiscs int
}

// Mistake is a move that was not the best, and the line of the input that had it.
type Mistake struct {
	analysis.Move
	Line int
}

// Grade sums up an agent's moves, in memory that does not grow with their number.
type Grade struct {
	Tally
	Phases [3]Phase
	// Unknown counts the moves without a verdict, and Errors the input that could
	// not be judged. No tally includes either.
	Unknown, Errors int
	// Unweighed counts the moves with a verdict whose position may or may not be
	// decisive. They are left out of that rate alone.
	Unweighed int
	// Kinds counts the moves that were not perfect, and LossDepths the deeper losses
	// by [Move.LossDepth].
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
		g.Unweighed++
	}
	switch {
	case move.Verdict == analysis.Best:
		return
	case d.Fault != nil:
		g.Kinds[Forfeit]++
		return
	}
	g.Kinds[KindOf(move)]++
	if depth, known := LossDepth(move); known {
		g.LossDepths[depth]++
	}
	// Sorting only when the list has doubled keeps the cost of a move logarithmic.
	if g.mistakes = append(g.mistakes, Mistake{move, line}); len(g.mistakes)/2 > g.keepWorst {
		g.Worst()
	}
}

// Worst returns the gravest mistakes first, and of equal ones the earliest.
func (g *Grade) Worst() []Mistake {
	slices.SortStableFunc(g.mistakes, func(a, b Mistake) int { return compareGravity(b.Move, a.Move) })
	g.mistakes = g.mistakes[:min(len(g.mistakes), g.keepWorst)]
	return g.mistakes
}

// compareGravity orders moves by the outcome, and then the score, that they are
// proven to give away.
func compareGravity(a, b analysis.Move) int {
	return cmp.Or(
		cmp.Compare(a.BestScore.Lower.Outcome()-a.Score.Upper.Outcome(), b.BestScore.Lower.Outcome()-b.Score.Upper.Outcome()),
		cmp.Compare(a.BestScore.Lower-a.Score.Upper, b.BestScore.Lower-b.Score.Upper),
	)
}

// FindBestColumns says what should have been played in place of the worst
// mistakes, within a timeout for each. Grading leaves that out, since it takes a
// search of every column.
func FindBestColumns(ctx context.Context, e analysis.Engine, g *Grade, timeout time.Duration) error {
	worst := g.Worst()
	for i, mistake := range worst {
		known := mistake.KnownMove(mistake.Column, mistake.Score)
		known.Bounds = mistake.BestScore
		proven, err := e.Prove(ctx, analysis.Request{Subject: mistake.Subject, Timeout: timeout}, solver.Scope{Known: known, BestOnly: true})
		if err != nil {
			return err
		}
		if len(proven.Best) > 0 {
			worst[i].BestColumns = proven.Best
		}
	}
	return nil
}

// MarshalJSON writes [Grade.Fields].
func (g *Grade) MarshalJSON() ([]byte, error) { return g.Fields().MarshalJSON() }

// Fields returns the grade as programs read it.
func (g *Grade) Fields() fields.List {
	phases, worst := []fields.List{}, []fields.List{}
	for _, phase := range g.Phases {
		phases = append(phases, append(byName(append(phase.Fields(), fields.F("phase", phase.Name))), phase.decisiveFields()...))
	}
	for _, mistake := range g.Worst() {
		worst = append(worst, append(byName(append(judgementFields(mistake.Move), fields.F("line", mistake.Line))), kindFields(mistake.Move)...))
	}
	var kinds fields.List
	for _, kind := range MistakeKinds() {
		kinds = append(kinds, fields.F(string(kind), g.Kinds[kind]))
	}
	return slices.Concat(g.Tally.Fields(), g.decisiveFields(), fields.List{
		fields.F("decisive_unknown", g.Unweighed), fields.F("mistakes", kinds), fields.F("loss_depths", g.LossDepths),
		fields.F("unknown", g.Unknown), fields.F("errors", g.Errors), fields.F("phases", phases), fields.F("worst", worst),
	})
}

func byName(list fields.List) fields.List {
	slices.SortFunc(list, func(a, b fields.Field) int { return cmp.Compare(a.Name, b.Name) })
	return list
}

func judgementFields(m analysis.Move) fields.List {
	r := m.Record()
	list := fields.List{
		fields.F("move", r.Move), fields.F("score", r.Score), fields.F("best_score", r.BestScore), fields.F("best", r.Best), fields.F("verdict", r.Verdict),
	}
	if m.Open() {
		list = append(list, fields.F("lower", r.Lower), fields.F("upper", r.Upper), fields.F("best_lower", r.BestLower), fields.F("best_upper", r.BestUpper))
	}
	return append(list, fields.F("position", r.Position))
}

package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/proof/checker"
)

// progressInterval is how many positions pass between reports of progress.
const progressInterval = 1024

// prover finds and writes one player's strategy.
type prover struct {
	solver  *solver.Solver
	root    position.Position
	player  position.Player
	options Options
	walk    *checker.Walk
	model   *checker.Model
	writer  *writer

	// aim is the score that every chosen move keeps. It is at least the walk's target.
	aim position.Score
	// trial is not nil while a move is tried out, and nothing is then written.
	trial *trial
}

// trial is a walk that measures the proof of one move, and is then undone.
type trial struct {
	entered []checker.Key
	budget  int
}

var errOverBudget = errors.New("the trial has used up its positions")

func (p *prover) run(ctx context.Context) (err error) {
	if p.aim, err = p.chooseAim(ctx); err != nil {
		return err
	}
	p.model = checker.NewModel(p.walk)
	p.walk.Enter = func(key checker.Key) error { return cmp.Or(ctx.Err(), p.enter(key)) }
	p.walk.Choose = func(choices []checker.Choice) (int, error) {
		chosen, err := p.choose(ctx, choices)
		if err == nil && p.trial == nil {
			weights, total := p.model.Predict(choices)
			p.writer.encode(weights, total, chosen)
			p.model.Learn(choices, chosen, total)
		}
		return chosen, err
	}
	return p.walk.Run()
}

// chooseAim looks for a quick win where any win would do. A search with no deadline can
// lose itself among the long wins, and the deadlines in the first half of the game are cheap.
func (p *prover) chooseAim(ctx context.Context) (position.Score, error) {
	const step = 3
	quickest := p.root.Size().WinScore(p.root.Discs() + 1)
	if p.options.Weak && p.walk.Target > 0 && !p.root.Finished() {
		for aim := quickest; 2*aim > quickest+step; aim -= step {
			if reached, err := p.reaches(ctx, p.root, aim); reached || err != nil {
				return aim, err
			}
		}
	}
	return position.Score(p.walk.Target), nil
}

// reaches reports whether the prover's player scores at least so much, whoever is to move.
// The game must not be over.
func (p *prover) reaches(ctx context.Context, at position.Position, score position.Score) (bool, error) {
	if at.ToMove() == p.player {
		column, err := p.solver.Reach(ctx, at, score)
		return column != solver.NoMove, err
	}
	column, err := p.solver.Reach(ctx, at, 1-score)
	return column == solver.NoMove, err
}

// enter counts a position against the trial's budget, or else against the memory.
func (p *prover) enter(key checker.Key) error {
	if t := p.trial; t != nil {
		t.entered = append(t.entered, key)
		if len(t.entered) > t.budget {
			return errOverBudget
		}
		return nil
	}
	if p.room() <= 0 {
		return p.tooLarge()
	}
	if p.writer.positions%progressInterval == 0 || p.options.Small {
		p.options.Progress(Proving, p.writer.positions)
	}
	p.writer.positions++
	return nil
}

func (p *prover) maxPositions() int {
	return int(min(max(p.options.Memory, 0)/checker.BytesPerPosition, math.MaxInt))
}

// room returns how many more positions fit in the memory.
func (p *prover) room() int { return p.maxPositions() - int(p.writer.positions) }

func (p *prover) tooLarge() error {
	return fmt.Errorf("%w: it has more than %d positions, of %d bytes each", checker.ErrTooLarge, p.maxPositions(), checker.BytesPerPosition)
}

// choose returns the index of a move that keeps the aim.
func (p *prover) choose(ctx context.Context, choices []checker.Choice) (int, error) {
	at := p.root
	for _, column := range p.walk.Line {
		at, _ = at.Play(column) // The walk plays only legal moves.
	}
	column, err := p.solver.Reach(ctx, at, p.aim)
	if err != nil {
		return 0, err
	}
	found := slices.IndexFunc(choices, func(c checker.Choice) bool { return c.Column == column })
	switch {
	case found < 0:
		return 0, p.walk.Fail("the solver finds no move that keeps the score")
	case p.options.Small && p.trial == nil:
		return p.smallest(ctx, at, choices, found)
	default:
		return found, nil
	}
}

// smallest tries out each move that keeps the aim, and returns the one that costs least: the
// positions that it adds to the proof so far, at about a bit each, and the bits that name it.
// The solver's own move goes first. It is seldom bad, so it sets a tight budget for the others.
func (p *prover) smallest(ctx context.Context, at position.Position, choices []checker.Choice, first int) (int, error) {
	weights, total := p.model.Predict(choices)
	bitsFor := func(i int) int { return bits.Len64(total / weights[i]) }

	positions, err := p.try(&choices[first], p.room())
	if err != nil {
		return 0, err
	}
	if positions > p.room() {
		return 0, p.tooLarge()
	}
	best, least := first, positions+bitsFor(first)
	for i := range choices {
		budget := least - bitsFor(i) - 1
		if i == first || budget < 1 {
			continue
		}
		after, _ := at.Play(choices[i].Column)
		good, err := p.reaches(ctx, after, p.aim)
		if err != nil {
			return 0, err
		}
		if !good {
			continue
		}
		positions, err := p.try(&choices[i], budget)
		if err != nil {
			return 0, err
		}
		if positions <= budget {
			best, least = i, positions+bitsFor(i)
		}
	}
	return best, nil
}

// try returns how many positions a move adds to the proof if the solver picks every
// move after it. It stops counting once they are more than the budget.
func (p *prover) try(choice *checker.Choice, budget int) (int, error) {
	t := &trial{budget: budget}
	p.trial = t
	err := p.walk.Follow(choice)
	p.trial = nil
	for _, key := range t.entered {
		delete(p.walk.Remembered, key)
	}
	if errors.Is(err, errOverBudget) {
		err = nil
	}
	return len(t.entered), err
}

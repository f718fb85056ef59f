package arena

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/internal/ordered"
	"github.com/c4solve/c4solve/solver"
)

const (
	// movesPerRound is how many moves are asked for before they are judged. Asking and
	// judging take turns, so that no search slows a player that is on the clock.
	movesPerRound = 64
	// maxFaultsInRow is how many end an exam.
	maxFaultsInRow = 20
)

// Exam asks a player for its move in sampled positions.
type Exam struct {
	Player   Player
	Sampling dataset.Sampling
	// Request says how to judge each move. Its position is not used.
	Request analysis.Request
}

// Run passes emit the player's decisions, in the order of the sample. If the player
// or the sample fails, it still passes those made by then.
func (x Exam) Run(ctx context.Context, e analysis.Engine, emit func(Decision)) error {
	var round []Decision
	stopped := x.askAll(ctx, e, func(d Decision) error {
		round = append(round, d)
		if len(round) < movesPerRound {
			return nil
		}
		full := round
		round = nil
		return x.judge(ctx, e, full, emit)
	})
	if err := x.judge(ctx, e, round, emit); err != nil {
		return err
	}
	return stopped
}

// askAll passes made each decision, which is yet to be judged.
func (x Exam) askAll(ctx context.Context, e analysis.Engine, made func(Decision) error) error {
	faultsInRow, rng := 0, rand.New(rand.NewPCG(x.Sampling.Seed, 0))
	for s, err := range dataset.Sample(ctx, e, x.Sampling) {
		if err != nil {
			return err
		}
		s.ZeroBased, s.Weak = x.Request.ZeroBased, x.Request.Weak
		column, err := x.Player.Move(ctx, s, rng)
		d := Decision{Move: analysis.Move{Subject: s, Column: column}}
		switch {
		case errors.As(err, &d.Fault):
			d.Column, d.Verdict = solver.NoMove, analysis.Blunder
			faultsInRow++
		case err != nil:
			return err
		default:
			faultsInRow = 0
		}
		if err := made(d); err != nil {
			return err
		}
		if faultsInRow == maxFaultsInRow {
			return fmt.Errorf("the agent failed %d times in a row", faultsInRow)
		}
	}
	return nil
}

func (x Exam) judge(ctx context.Context, e analysis.Engine, round []Decision, emit func(Decision)) error {
	judgeOne := func(ctx context.Context, d Decision) (Decision, error) {
		request := analysis.Request{Subject: d.Subject, Timeout: x.Request.Timeout}
		if d.Fault != nil {
			return countGoodMoves(ctx, e, request, d, nil)
		}
		return Assess(ctx, e, request, d.Column)
	}
	return ordered.Map(ctx, e.Solver.Setup().Threads, slices.Values(round), judgeOne, func(judged []Decision) error {
		for _, d := range judged {
			emit(d)
		}
		return nil
	})
}

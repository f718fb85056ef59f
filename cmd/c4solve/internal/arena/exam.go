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
	// examRound is how many moves are asked for before they are judged. The two
	// take turns, so that no search slows a player that is on the clock.
	examRound = 64
	// hopelessFaults is how many a player may commit in a row before an exam ends.
	hopelessFaults = 20
)

// Exam asks a player for its move in sampled positions.
type Exam struct {
	dataset.Sampling
	Count int
	// Request says how to judge each move. Its position is not used.
	Request analysis.Request
}

// Examine passes emit the player's decisions, in the order of the sample. If the
// player or the sample gives out, those made by then are still passed.
func Examine(ctx context.Context, e analysis.Engine, exam Exam, player Player, emit func(Decision)) error {
	var round []Decision
	var stopped error
	asked, faults, rng := 0, 0, rand.New(rand.NewPCG(exam.Seed, 0))
	for s, err := range dataset.Sample(ctx, e, exam.Sampling) {
		var d Decision
		if err == nil {
			s.ZeroBased, s.Weak = exam.Request.ZeroBased, exam.Request.Weak
			d, err = ask(ctx, player, s, rng)
		}
		if stopped = err; err != nil {
			break
		}
		if faults++; d.Fault == nil {
			faults = 0
		}
		if round, asked = append(round, d), asked+1; faults == hopelessFaults {
			stopped = fmt.Errorf("the agent failed %d times in a row", faults)
		}
		if asked == exam.Count || stopped != nil {
			break
		}
		if len(round) == examRound {
			if err := weighAll(ctx, e, exam.Request, round, emit); err != nil {
				return err
			}
			round = nil
		}
	}
	if err := weighAll(ctx, e, exam.Request, round, emit); err != nil {
		return err
	}
	return stopped
}

// ask returns a decision that is yet to be judged.
func ask(ctx context.Context, player Player, s analysis.Subject, rng *rand.Rand) (Decision, error) {
	column, err := player.Move(ctx, s, rng)
	if fault, isFault := errors.AsType[*Fault](err); isFault {
		return Decision{Move: analysis.Move{Subject: s, Column: solver.NoMove, Verdict: analysis.Blunder}, Fault: fault}, nil
	}
	return Decision{Move: analysis.Move{Subject: s, Column: column}}, err
}

func weighAll(ctx context.Context, e analysis.Engine, r analysis.Request, round []Decision, emit func(Decision)) error {
	weigh := func(ctx context.Context, d Decision) (Decision, error) {
		request := analysis.Request{Subject: d.Subject, Timeout: r.Timeout}
		if d.Fault != nil {
			return weigh(ctx, e, request, d, nil)
		}
		return Weigh(ctx, e, request, d.Column)
	}
	return ordered.Map(ctx, e.Solver.Setup().Threads, slices.Values(round), weigh, func(weighed []Decision) error {
		for _, d := range weighed {
			emit(d)
		}
		return nil
	})
}

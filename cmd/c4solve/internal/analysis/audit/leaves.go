package audit

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"

	"github.com/c4solve/c4solve/bench/peer"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

// Solve searches leaves again, with no book and no checkpoint. It calls progress after
// each, on any goroutine. Its error is a [*FalseError] if one is wrong.
func Solve(ctx context.Context, s *solver.Solver, leaves []Bound, progress func()) error {
	group, searching := errgroup.WithContext(ctx)
	group.SetLimit(s.Setup().Threads)
	for _, leaf := range leaves {
		if searching.Err() != nil {
			break
		}
		group.Go(func() error {
			column, err := s.Reach(searching, leaf.Position, leaf.Target)
			if err != nil {
				return err
			}
			if reached := column != solver.NoMove; reached != leaf.Reached {
				return &FalseError{leaf, fmt.Sprintf("a search finds it %v", leaf.opposite())}
			}
			progress()
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// AskPeer is [Solve] by another solver. That is a line for the system's shell, which answers
// each line MOVES, written with those options, with a line MOVES SCORE.
func AskPeer(ctx context.Context, command string, options notation.Options, leaves []Bound, progress func()) error {
	// A peer's run opens with a trivial position.
	_, trivial := playout.Quiet(rand.New(rand.NewPCG(1, 0)), options.Size, options.Size.Cells()-6)
	job := peer.Job{Command: command, WarmUp: options.FormatMoves(trivial), Progress: progress}
	for _, leaf := range leaves {
		moves, err := leaf.Position.MoveOrder()
		if err != nil {
			return fmt.Errorf("a peer cannot be asked about this position: %w\n%v", err, leaf.Position)
		}
		job.Positions = append(job.Positions, options.FormatMoves(moves))
	}
	result, err := peer.Run(ctx, job)
	if err != nil {
		return err
	}
	for i, score := range result.Scores {
		if reached := score >= leaves[i].Target; reached != leaves[i].Reached {
			return &FalseError{leaves[i], fmt.Sprintf("the peer gives %d", score)}
		}
	}
	return nil
}

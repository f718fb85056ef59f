package api

import (
	"context"
	"errors"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
)

func puzzle(ctx context.Context, e analysis.Engine, t task) (*analysis.AnswerRecord, bool, error) {
	request := analysis.PuzzleRequest{
		Size: t.Position.Size(), Seed: t.seed, Difficulty: analysis.Difficulty(t.difficulty),
		ZeroBased: t.ZeroBased, Weak: t.Weak,
	}
	if err := request.Validate(); err != nil {
		return nil, false, InputError{err}
	}
	answer, err := e.Puzzle(ctx, request)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, true, nil
	}
	return new(answer.Record()), false, err
}

package api

import (
	"context"
	"errors"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
)

func puzzle(ctx context.Context, e analysis.Engine, t task) (*analysis.AnswerRecord, bool, error) {
	answer, err := e.Puzzle(ctx, t.Position.Size(), t.seed)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, true, nil
	}
	answer.ZeroBased = t.ZeroBased
	return new(answer.Record()), false, err
}

package api

import (
	"context"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/explain"
)

func explainPosition(ctx context.Context, e analysis.Engine, t task) (*explain.Record, bool, error) {
	request := explain.Request{Request: t.Request, Column: t.column, Players: t.symbols}
	if err := request.Validate(); err != nil {
		return nil, false, InputError{err}
	}
	explanation, err := explain.Explain(ctx, e, request)
	if err != nil {
		return nil, false, err
	}
	return new(explanation.Record()), explanation.Open(), nil
}

package solver

import (
	"cmp"
	"context"

	"github.com/c4solve/c4solve/position"
)

// Analyze returns the score of every column of p. If ctx ends first it returns
// the context's error together with the bounds proven so far.
func (s *Solver) Analyze(ctx context.Context, p position.Position, query Query) (Analysis, error) {
	if err := s.enter(p); err != nil {
		return Analysis{}, err
	}
	defer s.leave()

	// The position's own score comes first: it caps every column, and settles one.
	own, err := s.narrow(ctx, p, s.recall(p), query)
	analysis := Analysis{Columns: make([]Column, p.Size().Width()), Nodes: own.Nodes}
	for column, child := range p.Children {
		known := s.recall(child)
		known.Lower = max(known.Lower, -own.Upper)
		if column == own.Move {
			known.Upper = min(known.Upper, -own.Lower)
		}
		reply, replyErr := s.narrow(ctx, child, known, Query{Weak: query.Weak})
		err = cmp.Or(err, replyErr)
		analysis.Nodes += reply.Nodes
		analysis.Columns[column] = Column{Bounds: query.report(reply.negated()), Playable: true}
	}
	analysis.Bounds, analysis.Best = query.report(own.Bounds), bestColumns(analysis.Columns)
	if len(analysis.Best) > 0 {
		analysis.Lower = max(analysis.Lower, analysis.Columns[analysis.Best[0]].Lower)
	}
	return analysis, err
}

// bestColumns returns the playable columns with the highest lower bound.
func bestColumns(columns []Column) (best []int) {
	for i, column := range columns {
		switch {
		case !column.Playable:
		case best == nil || column.Lower > columns[best[0]].Lower:
			best = []int{i}
		case column.Lower == columns[best[0]].Lower:
			best = append(best, i)
		}
	}
	return best
}

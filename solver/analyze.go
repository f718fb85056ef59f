package solver

import (
	"context"
	"errors"
	"slices"

	"github.com/c4solve/c4solve/position"
)

// Scope narrows [Solver.Deepen] to a part of an analysis. The zero value asks for every column.
type Scope struct {
	// Known, if not nil, is what was proven of the position before, on the query's
	// scale. It may lack Columns.
	Known *Analysis
	// Columns, if not nil, are the only ones to search, beside the position itself.
	Columns []int
	// BestOnly leaves a column open once it is proven not to be among the best.
	BestOnly bool
	// NoBook skips the book, whose look-ups cost more than a few shallow questions.
	NoBook bool
	// Watch, if not nil, is called on the caller's goroutine before each question,
	// with all that is proven by then. Returning false ends the search with no error.
	Watch func(Analysis) bool
}

// Analyze returns the score of every column of p. If ctx ends first it returns
// the context's error together with the bounds proven so far.
func (s *Solver) Analyze(ctx context.Context, p position.Position, query Query) (Analysis, error) {
	return s.Deepen(ctx, p, query, Scope{})
}

// Deepen is [Solver.Analyze] within a scope.
//
// The position's own score comes first, since it caps every column. With
// [Query.CheapestFirst] the position and its columns take turns instead, so that no
// hard one hides a quick win or loss in another.
func (s *Solver) Deepen(ctx context.Context, p position.Position, query Query, scope Scope) (Analysis, error) {
	a := newAnalyzer(p, query, scope)
	if err := s.accept(p, query); err != nil {
		return a.report(0), err
	}
	call := call{solver: s, query: query}
	defer call.end()

	known := s.recall
	if scope.NoBook {
		known = s.lookAhead
	}
	a.own.Bounds = a.own.Intersect(known(p).Bounds)
	for i := range a.moves {
		a.moves[i].Bounds = a.moves[i].Intersect(known(a.moves[i].position).Bounds)
	}
	for {
		if err := a.deduce(); err != nil {
			return newAnalyzer(p, query, Scope{}).report(call.nodes), err
		}
		next, target := a.nextQuestion()
		a.tellProgress(next != nil)
		if next == nil || scope.Watch != nil && !scope.Watch(a.report(call.nodes)) {
			return a.report(call.nodes), nil
		}
		result, err := call.ask(ctx, next.position, Result{Bounds: next.Bounds, Move: NoMove}, target)
		if err != nil {
			return a.report(call.nodes), err
		}
		next.Bounds = result.Bounds
		if next == &a.own && result.Move != NoMove {
			move := a.move(result.Move)
			move.Upper = min(move.Upper, -result.Lower)
		}
	}
}

// OnlyMove is [Analysis.OnlyMove] for a position whose score is known. It searches
// for outcomes alone.
func (s *Solver) OnlyMove(ctx context.Context, p position.Position, score position.Score) (column int, only bool, err error) {
	known := Analysis{Bounds: Bounds{score, score}.Outcomes()}
	outcomes, err := s.Deepen(ctx, p, Query{Weak: true}, Scope{Known: &known, BestOnly: true})
	if err != nil {
		return NoMove, false, err
	}
	column, only = outcomes.OnlyMove()
	return column, only, nil
}

var errContradiction = errors.New("no move keeps the position's score: the book is wrong, or the encoding is not exact")

// analyzer holds what is proven of a position and of those that its moves lead to.
type analyzer struct {
	query Query
	scope Scope
	own   subject
	moves []subject // left to right
	// symmetric is set if the position is its own mirror image.
	symmetric bool
	// told is what [Query.Progress] last got, or nil before the first search.
	told *Bounds
}

// subject is a position to ask about, and the strong bounds of its own mover.
type subject struct {
	Bounds
	position position.Position
	column   int // that leads to it
}

func newAnalyzer(p position.Position, query Query, scope Scope) *analyzer {
	size := p.Size()
	a := &analyzer{query: query, scope: scope, own: subject{anyScore(size), p, NoMove}, symmetric: p == p.Mirror()}
	known := scope.Known
	if known != nil {
		a.own.Bounds = query.strong(known.Bounds, size)
	}
	a.moves = make([]subject, 0, size.Width())
	for column, child := range p.Children {
		move := subject{anyScore(size), child, column}
		if known != nil && column < len(known.Columns) && known.Columns[column].Playable {
			move.Bounds = query.strong(known.Columns[column].Bounds, size).Negated()
		}
		a.moves = append(a.moves, move)
	}
	return a
}

func (a *analyzer) move(column int) *subject {
	return &a.moves[slices.IndexFunc(a.moves, func(move subject) bool { return move.column == column })]
}

// deduce tightens all bounds by each other: a position scores what its best move does.
func (a *analyzer) deduce() error {
	if len(a.moves) == 0 {
		return nil
	}
	worst := anyScore(a.own.position.Size()).Lower
	best := Bounds{worst, worst}
	for i := range a.moves {
		move := &a.moves[i]
		if a.symmetric {
			move.Bounds = move.Intersect(a.moves[len(a.moves)-1-i].Bounds)
		}
		best = Bounds{max(best.Lower, -move.Upper), max(best.Upper, -move.Lower)}
	}
	a.own.Bounds = a.own.Intersect(best)

	mayBeBest := 0
	for i := range a.moves {
		move := &a.moves[i]
		move.Lower = max(move.Lower, -a.own.Upper)
		if move.Lower > move.Upper {
			return errContradiction
		}
		mirrorsEarlierMove := a.symmetric && 2*i >= len(a.moves)
		if -move.Lower >= a.own.Lower && !mirrorsEarlierMove {
			mayBeBest++
		}
	}
	switch mayBeBest {
	case 0:
		return errContradiction
	case 1: // No other move can reach the lower bound, so this one does.
		for i := range a.moves {
			if move := &a.moves[i]; -move.Lower >= a.own.Lower {
				move.Upper = min(move.Upper, -a.own.Lower)
			}
		}
	}
	return nil
}

// nextQuestion returns what to ask next, or nil if the scope is done. The
// further a target is from 0, the nearer its deadline and the cheaper its search.
func (a *analyzer) nextQuestion() (next *subject, target position.Score) {
	consider := func(s *subject, open Bounds) {
		switch {
		case a.query.answeredBy(open):
		case a.query.CheapestFirst:
			if t := a.query.nextRung(s.position, open); next == nil || nearness(t) > nearness(target) {
				next, target = s, t
			}
		case next == nil:
			next, target = s, a.query.nextTarget(s.position, open)
		}
	}
	consider(&a.own, a.own.Bounds)
	for i := range a.moves {
		move := &a.moves[i]
		if a.scope.Columns != nil && !slices.Contains(a.scope.Columns, move.column) {
			continue
		}
		open := move.Bounds
		if a.scope.BestOnly { // By how much a move falls short of the best does not matter.
			open.Upper = min(open.Upper, 1-a.query.strong(a.query.report(a.own.Bounds), move.position.Size()).Lower)
		}
		consider(move, open)
	}
	return next, target
}

// tellProgress calls [Query.Progress] before the first search, and then whenever
// the position's bounds have changed.
func (a *analyzer) tellProgress(searchFollows bool) {
	own := a.query.report(a.own.Bounds)
	starting, changed := a.told == nil && searchFollows, a.told != nil && *a.told != own
	if a.query.Progress != nil && (starting || changed) {
		a.query.Progress(own)
		a.told = &own
	}
}

func (a *analyzer) report(nodes uint64) Analysis {
	columns := make([]Column, a.own.position.Size().Width())
	for _, move := range a.moves {
		columns[move.column] = Column{Bounds: a.query.report(move.Negated()), Playable: true}
	}
	return newAnalysis(a.query.report(a.own.Bounds), columns, nodes)
}

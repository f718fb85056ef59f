package analysis

import (
	"cmp"
	"context"
	"time"

	"github.com/c4solve/c4solve/solver"
)

// LineWish says when a perfect game is worth finding.
type LineWish uint8

// The wishes. A cheap line is one that is short and takes little time.
const (
	NoLine LineWish = iota
	CheapLine
	FullLine
)

const (
	cheapLineMoves = 20
	cheapLineTime  = time.Second
)

// Solve finds a position's score.
func (e Engine) Solve(ctx context.Context, r Request) (Answer, error) {
	return e.answer(ctx, r, e.findScore)
}

// Analyze finds the score of every column.
func (e Engine) Analyze(ctx context.Context, r Request) (Answer, error) {
	return e.answer(ctx, r, e.findColumns)
}

// answer does what a solve and an analysis share. Find returns the context's
// error with what it has proven.
func (e Engine) answer(ctx context.Context, r Request, find func(context.Context, Request) (Answer, error)) (Answer, error) {
	if err := r.Validate(); err != nil {
		most := r.Position.Size().WinScore(1)
		return Answer{Subject: r.Subject, Analysis: solver.Analysis{Bounds: solver.Bounds{Lower: -most, Upper: most}}, Open: true}, err
	}
	started := time.Now()
	ctx, cancel := r.Limit(ctx)
	defer cancel()

	answer, err := find(ctx, r)
	if err == nil {
		answer.Line, err = e.bestLine(ctx, r, answer)
	}
	if answer.Columns == nil && len(answer.Line) > 0 {
		answer.Best = answer.Line[:1] // Of several best moves, name the one that the line plays.
	}
	answer.Elapsed = time.Since(started)
	return answer, unlessLate(err)
}

func (e Engine) findScore(ctx context.Context, r Request) (Answer, error) {
	s := &timedSearch{Engine: e, Request: r, longestTurn: longestAnswerTurn}
	err := s.run(ctx, s.solve, s.proveScoreAndMove)
	return s.answer(err), err
}

// solve is the usual search for a score and a move.
func (s *timedSearch) solve(ctx context.Context) error {
	query := s.query()
	if s.Progress != nil {
		query.Progress = func(bounds solver.Bounds) {
			s.Progress(Answer{Subject: s.Subject, Analysis: solver.Analysis{Bounds: bounds}, Open: true})
		}
	}
	result, err := s.Solver.Solve(ctx, s.Position, query)
	s.proven, s.nodes = solver.Analysis{Bounds: result.Bounds}, result.Nodes
	if result.Move != solver.NoMove {
		s.proven.Best = []int{result.Move}
	}
	if !isLate(err) {
		return err
	}
	// The later turns choose among the columns, and so need the bounds of each.
	known := &solver.Analysis{}
	if result.Move != solver.NoMove {
		known = s.KnownMove(result.Move, result.Bounds)
	}
	known.Bounds = result.Bounds
	return cmp.Or(s.deepen(ctx, solver.Scope{Known: known, Watch: noSearch}), err)
}

// proveScoreAndMove goes on with a solve that ran out of its first turn.
func (s *timedSearch) proveScoreAndMove(ctx context.Context) error {
	untilSolved := func(proven solver.Analysis) bool { return !hasBestMove(proven) }
	scope := solver.Scope{Columns: []int{}, Watch: untilSolved}
	if s.guesses != nil {
		// The likeliest move is searched too, so that it has a bound of its own.
		scope.Columns = []int{s.likeliest(s.candidates())}
	}
	if err := s.deepen(ctx, scope); err != nil || s.ScoreOnly || hasBestMove(s.proven) {
		return err
	}
	return s.deepen(ctx, solver.Scope{BestOnly: true, Watch: untilSolved})
}

// noSearch is a [solver.Scope.Watch] that only draws the conclusions of what is known.
func noSearch(solver.Analysis) bool { return false }

func (e Engine) findColumns(ctx context.Context, r Request) (Answer, error) {
	s := &timedSearch{Engine: e, Request: r, longestTurn: longestAnswerTurn, everyColumn: true}
	everyColumn := s.turnFor(solver.Scope{})
	err := s.run(ctx, everyColumn, everyColumn)
	return s.answer(err), err
}

// bestLine returns nil unless the line is wanted and found whole.
func (e Engine) bestLine(ctx context.Context, r Request, solved Answer) ([]int, error) {
	p := r.Position
	switch {
	case r.Line == NoLine || r.Weak:
		return nil, nil
	case r.Line == CheapLine && p.LastMove(solved.Lower)-p.Discs() > cheapLineMoves:
		return nil, nil
	case r.Line == CheapLine:
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, cheapLineTime)
		defer cancel()
	}
	line, err := e.Solver.BestLine(ctx, p, r.query())
	if err != nil {
		return nil, err
	}
	return append([]int{}, line...), nil
}

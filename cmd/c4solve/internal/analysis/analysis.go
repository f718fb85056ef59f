// Package analysis answers questions about positions and games: it solves, analyses
// and reviews them, and chooses moves. A door, such as the command line, parses a
// request, calls an [Engine] and prints the result.
//
// It knows nothing of flags, terminals, files or HTTP, and it builds for a browser.
// Columns count from 0, and only a result's record numbers them as the user does.
//
// Running out of time is no error, whether by [Request.Timeout] or by the
// context's deadline: the result is then open, and holds what is proven. A
// cancelled context is an error, which comes with the same partial result.
package analysis

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

// Engine answers requests about boards of its solver's size. It holds nothing
// else, and is safe for concurrent use.
type Engine struct{ Solver *solver.Solver }

// Subject is the position that a request and its result are about, and the terms
// that they are in.
type Subject struct {
	Position position.Position
	// Moves reach Position from the empty board.
	Moves []int
	// FromBoard is set if the input gave no moves, so that Moves are one possible order.
	FromBoard bool
	// ZeroBased numbers columns from 0 in the result's record.
	ZeroBased bool
	// Weak makes every score an outcome: 1, 0 or -1.
	Weak bool
}

// Notation returns the options that write the subject's moves and columns.
func (s Subject) Notation() notation.Options {
	return notation.Options{Size: s.Position.Size(), ZeroBased: s.ZeroBased}
}

// Name returns the moves as one token.
func (s Subject) Name() string { return s.Notation().FormatMoves(s.Moves) }

// After returns the subject once a column is played. It leaves s as it was.
func (s Subject) After(column int) (_ Subject, err error) {
	s.Position, err = s.Position.Play(column)
	s.Moves = append(slices.Clip(s.Moves), column)
	return s, err
}

// ColumnNumber returns the number that the user knows a column by.
func (s Subject) ColumnNumber(column int) int { return s.Notation().ColumnNumber(column) }

// ColumnNumbers is [Subject.ColumnNumber] for a list. It is never
// nil, which JSON would write as null.
func (s Subject) ColumnNumbers(columns []int) []int {
	numbers := make([]int, len(columns))
	for i, column := range columns {
		numbers[i] = s.ColumnNumber(column)
	}
	return numbers
}

// Request asks about one position, or about the game that leads to it.
type Request struct {
	Subject
	// Timeout, unless 0, limits the work on each position.
	Timeout time.Duration
	// ScoreOnly spends nothing on a move or an estimate, for a caller that shows neither.
	ScoreOnly bool
	// Line says whether a solve or an analysis also finds a perfect game.
	Line LineWish
	// Checkpoint is as in [solver.Query].
	Checkpoint *checkpoint.Checkpoint
	// Progress, if not nil, gets the answer so far while a solve or an analysis
	// searches. It is called on the caller's goroutine.
	Progress func(Answer)
}

// About returns the same request for a position that was read.
func (r Request) About(input notation.Record) Request {
	r.Position, r.Moves, r.FromBoard = input.Position, input.Moves, input.FromBoard
	return r
}

// ErrWeakLine refuses a request for [FullLine] with weak scores.
var ErrWeakLine = errors.New("a best line needs strong scores")

// Validate reports a request that contradicts itself. Answering it does so too.
func (r Request) Validate() error {
	if r.Line == FullLine && r.Weak {
		return ErrWeakLine
	}
	return nil
}

// Limit returns the context for the work on one position.
func (r Request) Limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.Timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, r.Timeout)
}

func (r Request) query() solver.Query {
	return solver.Query{Weak: r.Weak, ScoreOnly: r.ScoreOnly, Checkpoint: r.Checkpoint}
}

// FindBounds proves as much of the scores within a scope as the request has time for.
func (e Engine) FindBounds(ctx context.Context, r Request, scope solver.Scope) (solver.Analysis, error) {
	proven, err := e.findBounds(ctx, r, scope)
	return proven, unlessLate(err)
}

// findBounds is [Engine.FindBounds], but running out of time is an error.
func (e Engine) findBounds(ctx context.Context, r Request, scope solver.Scope) (solver.Analysis, error) {
	ctx, cancel := r.Limit(ctx)
	defer cancel()
	r.Progress = nil
	s := &timedSearch{Engine: e, Request: r}
	err := s.run(ctx, s.turnFor(scope), s.turnFor(scope))
	s.proven.Nodes = s.nodes
	return s.proven, err
}

// KnownMove returns an analysis that knows only the bounds of one move, for [solver.Scope.Known].
func (s Subject) KnownMove(column int, bounds solver.Bounds) *solver.Analysis {
	size := s.Position.Size()
	known := &solver.Analysis{
		Bounds:  solver.Bounds{Lower: bounds.Lower, Upper: size.WinScore(1)},
		Columns: make([]solver.Column, size.Width()),
	}
	known.Columns[column] = solver.Column{Bounds: bounds, Playable: true}
	return known
}

func isLate(err error) bool { return errors.Is(err, context.DeadlineExceeded) }

// unlessLate returns an error, unless it only says that time ran out.
func unlessLate(err error) error {
	if isLate(err) {
		return nil
	}
	return err
}

package solver

import (
	"context"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// Solve returns the score of p, and a move that secures it. If ctx ends first it
// returns the context's error together with the bounds proven so far. The bounds that
// come with any other error are sound too.
func (s *Solver) Solve(ctx context.Context, p position.Position, query Query) (Result, error) {
	if err := s.accept(p, query); err != nil {
		return Result{Bounds: query.report(anyScore(p.Size())), Move: NoMove}, err
	}
	call := call{solver: s, query: query}
	defer call.end()

	result, err := call.narrow(ctx, p, s.recall(p))
	switch {
	case result.Move != NoMove || p.Finished():
	case query.ScoreOnly:
		result.Move = s.recallMove(p, result.Lower)
	default: // The book gave the score. For a weak query, any move with that outcome will do.
		result.Move, err = call.moveThatSecures(ctx, p, query.strong(query.report(result.Bounds), p.Size()).Lower)
	}
	result.Bounds, result.Nodes = query.report(result.Bounds), call.nodes
	return result, err
}

// call is one call of a solver's method. It takes a thread at its first question,
// so that an answer from the book never waits, and keeps it to the end.
type call struct {
	solver *Solver
	query  Query
	pass   pass
	worker *worker
	nodes  uint64
}

// begin takes a thread, unless the call has one.
func (c *call) begin(ctx context.Context) (err error) {
	if c.worker != nil {
		return nil
	}
	if c.pass, err = c.solver.gate.enter(ctx); err != nil {
		return err
	}
	if c.worker, err = c.solver.pool.acquire(ctx); err != nil {
		c.pass.leave()
	}
	return err
}

func (c *call) end() {
	if c.worker != nil {
		c.solver.pool.release(c.worker)
		c.pass.leave()
	}
}

// ask searches whether the mover of p reaches a target within its open bounds, and
// returns them tightened. Every question that the solver asks goes through it.
func (c *call) ask(ctx context.Context, p position.Position, known Result, target position.Score) (Result, error) {
	if err := c.begin(ctx); err != nil {
		return known, err
	}
	if c.query.Checkpoint != nil {
		return c.askInJobs(ctx, p, known, target)
	}
	root := frame.NewRoot(c.solver.geometry, p)
	reply, err := c.worker.lead(ctx, &root, target, noBudget)
	c.nodes += reply.nodes
	if err != nil {
		return known, err
	}
	return known.tightened(target, reply.column), nil
}

// tightened adds the answer to a question: a column that reaches the target, or NoMove.
func (r Result) tightened(target position.Score, column int) Result {
	if column == NoMove {
		r.Upper = target - 1
	} else {
		r.Lower, r.Move = target, column
	}
	return r
}

// narrow searches p until the strong bounds in result answer the query.
func (c *call) narrow(ctx context.Context, p position.Position, result Result) (_ Result, err error) {
	query := c.query
	if query.answeredBy(result.Bounds) {
		return result, nil
	}
	for err == nil {
		if query.Progress != nil {
			query.Progress(query.report(result.Bounds))
		}
		if query.answeredBy(result.Bounds) {
			break
		}
		result, err = c.ask(ctx, p, result, query.nextTarget(p, result.Bounds))
	}
	return result, err
}

package analysis

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// Review is a game with every move judged.
type Review struct {
	Moves []Move
	End   position.Position
	// CutShort is set if more time could prove more: a score, or another best column.
	CutShort bool
}

// ErrNoMoveOrder refuses to review a position that came as a board.
var ErrNoMoveOrder = errors.New("a board does not show the order of its moves: review needs the game, such as 44352")

// Review judges the moves that lead to the request's position.
//
// It works from the last move back. Late positions are the cheap ones, and what
// each proves is the score of the move before. Unless judged is nil, it gets each
// move in that order; the result may yet tighten the bounds of an open one.
//
// With no timeout for each position, they share the time until ctx's deadline.
func (e Engine) Review(ctx context.Context, r Request, judged func(Move)) (Review, error) {
	if r.FromBoard {
		return Review{}, ErrNoMoveOrder
	}
	game, err := NewGame(r.Position.Size(), r.Moves)
	if err != nil {
		return Review{}, err
	}
	v := reviewer{Engine: e, request: r, judged: judged}
	for _, p := range game.positions {
		v.steps = append(v.steps, step{position: p})
	}
	for again := true; again; {
		if err := v.sweepBack(ctx); err != nil {
			return Review{}, err
		}
		again = r.Timeout == 0 && v.unfinished(len(v.steps)) > 0 && ctx.Err() == nil
	}

	// Proofs carry forward too: what a move is worth, the next position is.
	review := Review{Moves: make([]Move, 0, len(r.Moves)), End: game.Position(), CutShort: v.unfinished(len(v.steps)) > 0}
	for i := range r.Moves {
		move, next := v.move(i), &v.steps[i+1]
		review.Moves = append(review.Moves, move)
		if reply := move.Score.Negated(); reply != next.proven.Bounds {
			next.proven.Bounds = reply
			if next.proven, err = e.FindBounds(ctx, v.about(i+1), solver.Scope{Known: &next.proven, Watch: noSearch}); err != nil {
				return Review{}, err
			}
		}
	}
	return review, nil
}

// reviewer is a review under way.
type reviewer struct {
	Engine
	request Request
	judged  func(Move)
	steps   []step // before each move, and after the last
}

type step struct {
	position position.Position
	proven   solver.Analysis
	finished bool
}

func (v *reviewer) about(i int) Request {
	r := v.request
	r.Position, r.Moves = v.steps[i].position, r.Moves[:i]
	return r
}

func (v *reviewer) move(i int) Move { return v.about(i).JudgeBy(v.steps[i].proven, v.request.Moves[i]) }

// unfinished counts the steps, among the first so many, that more time would help.
func (v *reviewer) unfinished(among int) (count int) {
	for _, s := range v.steps[:among] {
		if !s.finished {
			count++
		}
	}
	return count
}

// sweepBack gives each position its turn, last first.
func (v *reviewer) sweepBack(ctx context.Context) error {
	for i := len(v.steps) - 1; i >= 0; i-- {
		s, r := &v.steps[i], v.about(i)
		if deadline, limited := ctx.Deadline(); limited && r.Timeout == 0 {
			r.Timeout = max(time.Until(deadline)/time.Duration(max(v.unfinished(i+1), 1)), time.Millisecond)
		}
		proven, err := v.findBounds(ctx, r, v.scope(i))
		s.proven, s.finished = proven, err == nil
		if unlessLate(err) != nil {
			return err
		}
		if v.judged != nil && i < len(v.request.Moves) {
			v.judged(v.move(i))
		}
	}
	return nil
}

// scope asks for a position's score and best moves, given the score of the next.
func (v *reviewer) scope(i int) solver.Scope {
	var known *solver.Analysis
	if v.steps[i].proven.Columns != nil {
		known = &v.steps[i].proven
	}
	if i == len(v.request.Moves) { // No move was made here.
		return solver.Scope{Known: known, Columns: []int{}}
	}
	column, played := v.request.Moves[i], v.steps[i+1].proven.Negated()
	if known == nil {
		known = v.request.KnownMove(column, played)
	}
	known.Columns[column].Bounds = known.Columns[column].Intersect(played)
	return solver.Scope{Known: known, BestOnly: true}
}

// ReviewTimeout returns the limit for each move that a review needs if it is to end,
// or 0 on a board that is small enough to solve from the start.
func ReviewTimeout(size position.Size) time.Duration {
	const mostCellsSolved = 54 // 7x8 and 8x7 take billions of nodes.
	if size.Cells() <= mostCellsSolved {
		return 0
	}
	return 250 * time.Millisecond
}

// ReviewRecord is a review as programs read it.
type ReviewRecord struct {
	Moves []MoveRecord `json:"moves"`
}

// Record returns the record of every move.
func (r Review) Record() ReviewRecord {
	moves := make([]MoveRecord, len(r.Moves))
	for i, move := range r.Moves {
		moves[i] = move.Record()
	}
	return ReviewRecord{moves}
}

// TurningPoint returns the last blunder, which gave the game the outcome that it
// kept, and false if none is proven.
func (r Review) TurningPoint() (Move, bool) {
	for _, move := range slices.Backward(r.Moves) {
		if move.Verdict == Blunder {
			return move, true
		}
	}
	return Move{}, false
}

// Count returns how many of a player's moves got that verdict.
func (r Review) Count(player position.Player, verdict Verdict) (count int) {
	for _, move := range r.Moves {
		if move.Position.ToMove() == player && move.Verdict == verdict {
			count++
		}
	}
	return count
}

// Open returns how many moves the time limit left without exact scores.
func (r Review) Open() (count int) {
	for _, move := range r.Moves {
		if move.Open() {
			count++
		}
	}
	return count
}

package analysis

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/estimate"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// A time limit is spent in up to four turns, and any proof may end them early:
//
//  1. The usual search, for a quarter of the limit. So a generous limit costs nothing.
//  2. The cheapest questions first, for a quarter of what is left.
//  3. The estimate, for twice as long, if the caller shows one.
//  4. The cheapest questions first, to the end.
//
// Turns 2 and 3 are no longer than these, since more time is better spent on a proof.
const (
	longestAnswerTurn = 300 * time.Millisecond
	longestMoveTurn   = time.Second
)

// timedSearch is the work on one position, shared between proof and estimate.
type timedSearch struct {
	Engine
	Request
	// longestTurn is one of the constants above, or 0 for no estimate.
	longestTurn time.Duration
	// everyColumn asks for an estimate of each column, and not only the best one.
	everyColumn bool

	cheapestFirst bool
	proven        solver.Analysis
	guesses       []estimate.Guess // best first
	nodes         uint64
}

// turn proves what it can until ctx ends, and leaves it in [timedSearch.proven].
type turn func(ctx context.Context) error

// run takes all the turns: the first with usual, and the later ones with hurried.
func (s *timedSearch) run(ctx context.Context, usual, hurried turn) error {
	deadline, limited := ctx.Deadline()
	if !limited {
		return usual(ctx)
	}
	if err := usual.within(ctx, time.Until(deadline)/4); !isLate(err) {
		return err
	}
	return s.hurry(ctx, hurried)
}

// hurry takes the turns from the second on.
func (s *timedSearch) hurry(ctx context.Context, prove turn) error {
	deadline, limited := ctx.Deadline()
	s.cheapestFirst = limited
	if !limited || s.longestTurn == 0 || s.ScoreOnly {
		return prove(ctx)
	}
	left := time.Until(deadline)
	if err := prove.within(ctx, min(left/4, s.longestTurn)); !isLate(err) {
		return err
	}
	if ctx.Err() == nil {
		s.estimate(ctx, min(left/2, s.longestTurn))
	}
	return prove(ctx)
}

func (t turn) within(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return t(ctx)
}

// turnFor returns a turn that deepens within a scope.
func (s *timedSearch) turnFor(scope solver.Scope) turn {
	return func(ctx context.Context) error { return s.deepen(ctx, scope) }
}

// deepen goes on from what is proven.
func (s *timedSearch) deepen(ctx context.Context, scope solver.Scope) (err error) {
	if s.proven.Columns != nil {
		scope.Known = new(s.proven)
	}
	if watch := scope.Watch; s.Progress != nil {
		scope.Watch = func(proven solver.Analysis) bool {
			s.proven = proven
			s.Progress(s.openAnswer())
			return watch == nil || watch(proven)
		}
	}
	query := s.query()
	query.CheapestFirst = s.cheapestFirst
	s.proven, err = s.Solver.Deepen(ctx, s.Position, query, scope)
	s.nodes += s.proven.Nodes
	return err
}

func (s *timedSearch) estimate(ctx context.Context, limit time.Duration) {
	options := estimate.Options{Columns: s.candidates(), BestOnly: !s.everyColumn}
	holdsForCertain := outcomeIsProven(s.proven.Bounds) && s.proven.Lower >= 0 && len(s.proven.Best) > 0
	if s.everyColumn {
		options.Columns = columnsWhere(s.proven, func(b solver.Bounds) bool { return !outcomeIsProven(b) })
	} else if len(options.Columns) == 1 || holdsForCertain {
		return
	}
	if s.Progress != nil {
		options.Progress = func(guesses []estimate.Guess) {
			s.guesses = guesses
			s.Progress(s.openAnswer())
		}
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	s.guesses = estimate.Rank(ctx, s.Position, options)
}

func columnsWhere(a solver.Analysis, holds func(solver.Bounds) bool) (columns []int) {
	for i, column := range a.Columns {
		if column.Playable && holds(column.Bounds) {
			columns = append(columns, i)
		}
	}
	return columns
}

// hasBestMove reports whether the score is proven, and so is a move that secures it.
func hasBestMove(a solver.Analysis) bool { return a.Lower == a.Upper && len(a.Best) > 0 }

// candidates returns the columns that the proofs leave to choose from: those that
// secure a win or a draw, or else all that are not known to be worse than another.
func (s *timedSearch) candidates() []int {
	own := s.proven
	if hasBestMove(own) || own.Lower >= 0 && len(own.Best) > 0 {
		return own.Best
	}
	least := own.Lower
	if own.Upper >= 0 {
		least = max(least, 0)
	}
	return columnsWhere(own, func(b solver.Bounds) bool { return b.Upper >= least })
}

// likeliest returns the one of some columns that looks best.
func (s *timedSearch) likeliest(columns []int) int {
	best, most := mostCentral(s.Position, columns), math.Inf(-1)
	for _, guess := range s.guesses {
		if result := s.withinProof(guess); slices.Contains(columns, guess.Column) && result > most {
			best, most = guess.Column, result
		}
	}
	return best
}

// withinProof returns a guess's result, kept to the outcomes that are still possible.
func (s *timedSearch) withinProof(guess estimate.Guess) float64 {
	possible := s.proven.Columns[guess.Column].Outcomes()
	return min(max(guess.Result(), float64(possible.Lower)), float64(possible.Upper))
}

func mostCentral(p position.Position, columns []int) int {
	lines := func(column int) int { return linesThrough(p.Size(), column, p.ColumnHeight(column)) }
	return slices.MaxFunc(columns, func(a, b int) int { return lines(a) - lines(b) })
}

// answer returns what is proven. Err is what ended the last turn early, if anything did.
func (s *timedSearch) answer(err error) Answer {
	if err != nil {
		return s.openAnswer()
	}
	return s.provenAnswer()
}

func (s *timedSearch) provenAnswer() Answer {
	a := Answer{Subject: s.Subject, Analysis: s.proven}
	a.Nodes = s.nodes
	if !s.everyColumn {
		a.Columns, a.Best = nil, a.Best[:min(len(a.Best), 1)]
	}
	return a
}

// openAnswer adds the guesses to what is proven.
func (s *timedSearch) openAnswer() Answer {
	a := s.provenAnswer()
	a.Open = true
	candidates := s.candidates()
	if len(candidates) == 0 {
		return a
	}
	guess := s.likeliest(candidates)
	a.Estimates = s.estimates(guess)
	if hasBestMove(s.proven) {
		return a
	}
	a.Guess = &guess
	switch {
	case !s.everyColumn && a.Lower < min(a.Upper, 0):
		// A program that plays the move is better served by the guess than by the column
		// whose loss was ruled out for longest. So the bound gives way to the guess's own.
		a.Best, a.Lower = []int{guess}, s.proven.Columns[guess].Lower
	case len(a.Best) > 0:
		a.Best = []int{s.likeliest(s.proven.Best)}
	}
	return a
}

// estimates returns those of every open column, or that of the one guessed.
func (s *timedSearch) estimates(guessed int) Estimates {
	estimates := Estimates{}
	for _, guess := range s.guesses {
		wanted := s.everyColumn || guess.Column == guessed
		if wanted && !outcomeIsProven(s.proven.Columns[guess.Column].Bounds) {
			// Two digits are all that it is good for, and only a proof is certain.
			hundredths := int(math.Round(100 * s.withinProof(guess)))
			estimates[guess.Column] = float64(min(max(hundredths, -99), 99)) / 100
		}
	}
	if len(estimates) == 0 {
		return nil
	}
	return estimates
}

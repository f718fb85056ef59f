package dataset

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/position"
)

// This file keeps a request from running for ever: it may ask for positions that are too
// hard to solve, for more than fit in memory, or for more than the games can reach.

const (
	// quickEmptyCells is how many any board may have and still be analysed in a moment.
	quickEmptyCells = 30
	// solvableEmptyCells is the most with which a search has a hope: 7x8 and 8x7 take billions of nodes.
	solvableEmptyCells = 54

	// seenBytes is the memory that it takes to remember a position, and heldBytes to keep its row too.
	seenBytes = 100
	heldBytes = 700
)

var (
	// ErrTimeLimit ends a job in which one search took too long.
	ErrTimeLimit = errors.New("time ran out")
	// ErrOutOfReach refuses a job whose searches have no hope of ending in time.
	ErrOutOfReach = errors.New("too early in the game to solve")
)

// QuickDiscs returns the fewest discs with which positions are quick to analyse.
// The standard board has its book for the opening.
func QuickDiscs(size position.Size) int {
	if size == position.Standard() {
		return 0
	}
	return max(size.Cells()-quickEmptyCells, 0)
}

// DefaultTimeout returns the time limit for one search, or 0 on a board that needs none.
func DefaultTimeout(size position.Size) time.Duration {
	if QuickDiscs(size) == 0 {
		return 0
	}
	return time.Minute
}

// CheckReach returns an [ErrOutOfReach] if some of the positions have too few discs to be solved.
func (s Sampling) CheckReach() error {
	if fewest := s.Size.Cells() - solvableEmptyCells; s.MinDiscs < fewest {
		return fmt.Errorf("on %v, a position with fewer than %d discs is %w: ask for more discs", s.Size, fewest, ErrOutOfReach)
	}
	return nil
}

// CheckMemory fails if that many things, of bytesEach, need more memory than there is.
func CheckMemory(count int, things string, bytesEach int) error {
	limit := sysmem.Limit()
	if most := limit / int64(bytesEach); int64(count) > most {
		return fmt.Errorf("%s %s do not fit in memory: the %s of this machine or container hold %s at most",
			humanize.Comma(int64(count)), things, humanize.IBytes(uint64(limit)), humanize.Comma(most))
	}
	return nil
}

// validate refuses what can be seen to fail before any game is played.
func (s Sampling) validate(bytesEach int) error {
	if s.MinDiscs < 0 || s.MinDiscs > s.MaxDiscs || s.MaxDiscs >= s.Size.Cells() {
		return fmt.Errorf("cannot have %d to %d discs: an unfinished game on %v has 0 to %d", s.MinDiscs, s.MaxDiscs, s.Size, s.Size.Cells()-1)
	}
	if s.Level == analysis.Perfect && s.MoveTimeout != 0 && s.Size.Cells() > solvableEmptyCells {
		return fmt.Errorf("the perfect level must play the opening, which on %v is %w: choose a weaker level", s.Size, ErrOutOfReach)
	}
	if most := s.mostPositions(); float64(s.Count) > most {
		return fmt.Errorf("cannot find %s positions: with %d to %d discs, %v has at most %s that do not mirror each other",
			humanize.Comma(int64(s.Count)), s.MinDiscs, s.MaxDiscs, s.Size, humanize.Comma(int64(most)))
	}
	return CheckMemory(s.Count, "positions", bytesEach)
}

// mostPositions returns an upper bound on the positions to sample from. It counts every
// way to stack the discs and colour them, and takes a mirror image for the same board.
func (s Sampling) mostPositions() (most float64) {
	width, height := s.Size.Width(), s.Size.Height()
	all, leftHalves := stackings(width, height), stackings(width/2, height)
	for discs := s.MinDiscs; discs <= s.MaxDiscs; discs++ {
		// A symmetric board is given by its left half and its middle column, if it has one.
		symmetric := 0.0
		for half, ways := range leftHalves {
			if middle := discs - 2*half; middle >= 0 && middle <= width%2*height {
				symmetric += ways * math.Exp2(float64(half+middle))
			}
		}
		most += math.Floor((all[discs]*binomial(discs, discs/2) + symmetric) / 2)
	}
	return most
}

// stackings returns, for each number of discs, the ways to share them among the columns.
func stackings(columns, height int) []float64 {
	ways := []float64{1}
	for range columns {
		wider := make([]float64, len(ways)+height)
		for discs, count := range ways {
			for added := range height + 1 {
				wider[discs+added] += count
			}
		}
		ways = wider
	}
	return ways
}

func binomial(n, k int) float64 {
	product := 1.0
	for i := range k {
		product = product * float64(n-i) / float64(i+1)
	}
	return product
}

// supply counts the new positions that the games bring, and sees when they will not
// reach the count. A level plays only a small part of all positions, so that can happen
// far below [Sampling.mostPositions].
type supply struct {
	Sampling
	games, found int
	// These two count since the last check.
	recentOffered, recentNew int
}

func (s *supply) missing() int { return s.Count - s.found }

// addGame counts a game that offered some positions, of which fresh were new.
//
// The share of new positions only falls. So the games are given up if, even at the recent
// share, the missing ones would take more offers than the count allows.
func (s *supply) addGame(offered, fresh int) error {
	const gamesPerCheck, offersPerPosition, spareOffers = 20_000, 20, 1_000_000
	s.games++
	s.found += fresh
	s.recentOffered += offered
	s.recentNew += fresh
	if s.games%gamesPerCheck != 0 || s.missing() == 0 {
		return nil
	}
	newShare := float64(s.recentNew) / float64(max(s.recentOffered, 1))
	s.recentOffered, s.recentNew = 0, 0
	if newShare*(offersPerPosition*float64(s.Count)+spareOffers) >= float64(s.missing()) {
		return nil
	}
	return fmt.Errorf("found only %s of %s positions with %d to %d discs: games at the %s level now bring too few new ones",
		humanize.Comma(int64(s.found)), humanize.Comma(int64(s.Count)), s.MinDiscs, s.MaxDiscs, s.Level)
}

// searchWithin stops a search of the subject after limit, unless that is 0. It cancels the
// search and sets no deadline, to which a level would respond with a guess.
func searchWithin[Result any](ctx context.Context, limit time.Duration, s analysis.Subject, search func(context.Context) (Result, error)) (Result, error) {
	if limit == 0 {
		return search(ctx)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer time.AfterFunc(limit, func() { cancel(ErrTimeLimit) }).Stop()
	result, err := search(ctx)
	if err != nil && errors.Is(context.Cause(ctx), ErrTimeLimit) {
		err = fmt.Errorf("%w after %v on the position %s", ErrTimeLimit, limit, s.Name())
	}
	return result, err
}

// Package estimate guesses how good moves are where nothing can be proven in
// time: a deepening search whose leaves are rated by lines, threats and parity.
//
// It shares nothing with the solver, and nothing that it returns is a score.
package estimate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/c4solve/c4solve/position"
)

// Guess is what a column looks to be worth to the player who plays it.
type Guess struct {
	Column int
	value  int32
}

// Result returns the expected result, between -1 for a loss and 1 for a win.
func (g Guess) Result() float64 { return math.Tanh(float64(g.value) / Unit / 2) }

// Options say what to estimate.
type Options struct {
	// Columns are the playable columns to choose among.
	Columns []int
	// BestOnly spends the time on finding the best. The others' guesses are then
	// only upper limits.
	BestOnly bool
	// Nodes, unless 0, ends the search after about so many, which makes it repeat.
	Nodes uint64
	// Progress, if not nil, gets the guesses after each depth.
	Progress func([]Guess)
}

var searchers = sync.Pool{New: func() any { return new(searcher) }}

// Rank returns a guess for each of the columns, best first. It searches ever more
// deeply until ctx ends or it sees the end of the game, and at least one move deep.
func Rank(ctx context.Context, p position.Position, options Options) []Guess {
	s, _ := searchers.Get().(*searcher)
	defer searchers.Put(s)
	*s = searcher{}
	s.geometry, s.ctx, s.maxNodes = newGeometry(p.Size()), ctx, cmp.Or(options.Nodes, math.MaxUint64)

	var guesses []Guess
	twins := mirrorTwins(p, options.Columns)
	for _, column := range options.Columns {
		if _, copied := twins[p.Size().Width()-1-column]; !copied {
			guesses = append(guesses, Guess{column, s.centrality[column*p.Size().Stride()]})
		}
	}
	for depth := 0; len(guesses) > 0 && depth < p.Size().Cells()-p.Discs(); depth++ {
		slices.SortStableFunc(guesses, byValue)
		s.deepen(p, guesses, depth, options.BestOnly)
		if s.stopped {
			break
		}
		if options.Progress != nil {
			options.Progress(withTwins(guesses, twins))
		}
	}
	return withTwins(guesses, twins)
}

// mirrorTwins pairs the columns that mirror each other in a symmetric position. Only
// the left one of a pair is searched, so that both get the same guess.
func mirrorTwins(p position.Position, columns []int) map[int]int {
	twins := map[int]int{}
	for _, left := range columns {
		right := p.Size().Width() - 1 - left
		if p == p.Mirror() && left < right && slices.Contains(columns, right) {
			twins[left] = right
		}
	}
	return twins
}

// withTwins returns the guesses and a copy for each twin, best first.
func withTwins(searched []Guess, twins map[int]int) []Guess {
	guesses := slices.Clone(searched)
	for _, guess := range searched {
		if twin, found := twins[guess.Column]; found {
			guesses = append(guesses, Guess{twin, guess.value})
		}
	}
	slices.SortStableFunc(guesses, byValue)
	return guesses
}

func byValue(a, b Guess) int { return cmp.Compare(b.value, a.value) }

// deepen searches each column to that depth, or as many as there is time for.
func (s *searcher) deepen(p position.Position, guesses []Guess, depth int, bestOnly bool) {
	best := int32(-infinite)
	for i := range guesses {
		child, _ := p.Play(guesses[i].Column)
		var value int32
		switch b := s.boardOf(child); {
		case child.Winner() != position.Nobody:
			value = won + int32(b.empties)
		case !s.playable(&b).And(b.mover.threats).IsZero():
			value = -won - int32(b.empties-1)
		case bestOnly:
			value = s.searchChild(&b, min(i, 1), depth, best, infinite, true)
		default:
			value = -s.search(&b, depth, -infinite, infinite)
		}
		if s.stopped && depth > 0 {
			// A column that was not reached must not overtake one that was.
			for j := i; j < len(guesses) && i > 0; j++ {
				guesses[j].value = min(guesses[j].value, best)
			}
			return
		}
		guesses[i].value, best = value, max(best, value)
	}
}

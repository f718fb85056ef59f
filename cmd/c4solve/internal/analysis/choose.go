package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// Level is a strength of play.
type Level string

// The levels.
const (
	Random  Level = "random"
	Easy    Level = "easy"
	Medium  Level = "medium"
	Hard    Level = "hard"
	Perfect Level = "perfect"
)

// Levels returns the levels, weakest first.
func Levels() []Level { return []Level{Random, Easy, Medium, Hard, Perfect} }

// ParseLevel reads a level's name, in either letter case.
func ParseLevel(name string) (Level, error) {
	if level := Level(strings.ToLower(name)); slices.Contains(Levels(), level) {
		return level, nil
	}
	return "", fmt.Errorf("%q is not a level: choose one of %v", name, Levels())
}

// horizon returns how many moves ahead, counting both sides, a level sees a
// game end. Errors that come of short sight look human; random ones do not.
func (l Level) horizon() int {
	switch l {
	case Easy:
		return 2
	case Medium:
		return 6
	case Hard:
		return 14
	default:
		return math.MaxInt
	}
}

// Choice is a move that a level chose.
type Choice struct {
	Subject
	Level  Level
	Column int
	// Guessed is set if [Perfect] ran out of time before it proved the move to be best.
	Guessed bool
}

// ChoiceRecord is a choice as programs read it.
type ChoiceRecord struct {
	Position string `json:"position" doc:"The moves before the choice."`
	Move     int    `json:"move" doc:"The column that the level plays. A level may err on purpose."`
	Level    Level  `json:"level" enum:"random,easy,medium,hard,perfect"`
	Guessed  bool   `json:"guessed,omitzero" doc:"Set if the perfect level ran out of time before it proved the move to be best."`
}

// Record returns the choice with its column numbered as the user does.
func (c Choice) Record() ChoiceRecord {
	return ChoiceRecord{Position: c.Name(), Move: c.ColumnNumber(c.Column), Level: c.Level, Guessed: c.Guessed}
}

// Choose picks a level's move, and lets rng decide among those that look equal.
// With time to spare it gives the same move for the same rng, whatever the threads.
// It refuses a finished game with [position.ErrGameOver].
func (e Engine) Choose(ctx context.Context, r Request, level Level, rng *rand.Rand) (Choice, error) {
	choice := Choice{Subject: r.Subject, Column: solver.NoMove}
	var err error
	if choice.Level, err = ParseLevel(string(level)); err != nil {
		return choice, err
	}
	p := r.Position
	if p.Finished() {
		return choice, position.ErrGameOver
	}
	if choice.Level == Random {
		for !p.CanPlay(choice.Column) {
			choice.Column = rng.IntN(p.Size().Width())
		}
		return choice, nil
	}
	r.Weak = false // How soon a game ends is what tells the levels apart.
	var columns []int
	if choice.Level == Perfect {
		columns, choice.Guessed, err = e.bestMoves(ctx, r)
	} else {
		columns, err = e.survey(ctx, r, choice.Level)
	}
	if err == nil {
		choice.Column = leanToCentre(p, columns, rng)
	}
	return choice, err
}

// bestMoves returns all the best columns, or the likeliest if time runs out.
func (e Engine) bestMoves(ctx context.Context, r Request) (columns []int, guessed bool, err error) {
	ctx, cancel := r.Limit(ctx)
	defer cancel()
	s := &timedSearch{Engine: e, Request: Request{Subject: r.Subject}, longestTurn: longestMoveTurn}
	// Once all other moves are proven worse, the last needs no search.
	hasChoice := func(proven solver.Analysis) bool {
		return len(columnsWhere(proven, func(b solver.Bounds) bool { return b.Upper >= proven.Lower })) > 1
	}
	// A player seldom has time to spare, so it skips the first turn.
	err = s.hurry(ctx, s.turnFor(solver.Scope{BestOnly: true, Watch: hasChoice}))
	switch {
	case unlessLate(err) != nil:
		return nil, false, err
	case err == nil || hasBestMove(s.proven):
		return s.candidates(), false, nil
	default:
		return []int{s.likeliest(s.candidates())}, true, nil
	}
}

// survey returns the columns that look best to a level of short sight.
func (e Engine) survey(ctx context.Context, r Request, level Level) ([]int, error) {
	ctx, cancel := r.Limit(ctx)
	defer cancel()
	mayYetSee := func(c solver.Column) bool { return c.Playable && level.mayYetSee(r.Position, c.Bounds) }
	proven, err := e.Solver.Deepen(ctx, r.Position, solver.Query{CheapestFirst: true}, solver.Scope{
		NoBook: level != Hard, // Only the furthest sight takes a search that costs more than reading the book.
		Watch:  func(proven solver.Analysis) bool { return slices.ContainsFunc(proven.Columns, mayYetSee) },
	})
	return level.best(r.Position, proven.Columns), unlessLate(err)
}

// sees reports whether the game that a score stands for is won within the horizon.
func (l Level) sees(p position.Position, score position.Score) bool {
	return score != 0 && p.LastMove(score)-p.Discs() <= l.horizon()
}

// mayYetSee reports whether tighter bounds could change what a move is worth to the level.
func (l Level) mayYetSee(p position.Position, bounds solver.Bounds) bool {
	return bounds.Lower != bounds.Upper && (l.sees(p, bounds.Lower) || l.sees(p, bounds.Upper))
}

// best returns, left to right, the columns of an unfinished position that look
// best to a level.
func (l Level) best(p position.Position, columns []solver.Column) []int {
	var best []int
	for column := range p.Children {
		order := 1
		if len(best) > 0 {
			order = cmp.Compare(l.worth(p, columns[column].Bounds), l.worth(p, columns[best[0]].Bounds))
		}
		if order > 0 {
			best = nil
		}
		if order >= 0 {
			best = append(best, column)
		}
	}
	return best
}

// worth returns the score that a level sees in a move: 0 if it sees no end.
func (l Level) worth(p position.Position, bounds solver.Bounds) position.Score {
	var proven position.Score
	switch {
	case bounds.Lower > 0:
		proven = bounds.Lower
	case bounds.Upper < 0:
		proven = bounds.Upper
	}
	if !l.sees(p, proven) {
		return 0
	}
	return proven
}

// leanToCentre returns one of the columns at random, leaning heavily to cells that
// lie in many lines of four.
func leanToCentre(p position.Position, columns []int, rng *rand.Rand) int {
	chosen, total := solver.NoMove, 0.0
	for _, column := range columns {
		weight := math.Pow(float64(linesThrough(p.Size(), column, p.ColumnHeight(column))), 3)
		total += weight
		if rng.Float64()*total < weight {
			chosen = column
		}
	}
	return chosen
}

// linesThrough counts the lines of four that hold a cell.
func linesThrough(size position.Size, column, row int) (lines int) {
	onBoard := func(column, row int) bool {
		return column >= 0 && column < size.Width() && row >= 0 && row < size.Height()
	}
	for _, step := range [...]struct{ right, up int }{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		for first := -3; first <= 0; first++ {
			last := first + 3
			if onBoard(column+first*step.right, row+first*step.up) && onBoard(column+last*step.right, row+last*step.up) {
				lines++
			}
		}
	}
	return lines
}

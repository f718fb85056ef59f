package api

import (
	"context"
	"math/rand/v2"
	"reflect"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
)

// Routes are all that [Service.Parse] takes.
var Routes = []Route{
	searching("solve", "The score of a position, and a best move", anyPosition, solve),
	searching("analyze", "The score of every column", anyPosition, analyze),
	searching("review", "Each move of a game against the best", anyPosition, review),
	searching("explain", "Why a position is won, or what comes of a move", anyPosition, explainPosition),
	searching("move", "The move that a level plays", unfinishedPosition, move),
	searching("puzzle", "A position in which exactly one move wins, with its analysis", noPosition, puzzle),
	describing("convert", "A position in the other forms", convertPosition),
}

// Route answers one kind of request, by one of its two functions.
type Route struct {
	Name, Summary string
	// Reply is the record that it answers with.
	Reply reflect.Type

	takes input
	// search may run several times, with more time for as long as it says that the
	// result is open. It returns a nil reply if a partial result cannot be shown, and
	// the client then gets [ErrOutOfTime].
	search func(context.Context, analysis.Engine, task) (reply any, open bool, err error)
	// describe needs no solver.
	describe func(task) any
}

// input is what a route needs in the field "position".
type input int

const (
	anyPosition input = iota
	unfinishedPosition
	noPosition
)

// searching returns a route that needs a solver.
func searching[Reply any](name, summary string, takes input, search func(context.Context, analysis.Engine, task) (*Reply, bool, error)) Route {
	route := Route{Name: name, Summary: summary, Reply: reflect.TypeFor[Reply](), takes: takes}
	route.search = func(ctx context.Context, e analysis.Engine, t task) (any, bool, error) {
		reply, open, err := search(ctx, e, t)
		if reply == nil {
			return nil, open, err
		}
		return reply, open, err
	}
	return route
}

// describing returns a route that answers from the position alone.
func describing[Reply any](name, summary string, describe func(task) Reply) Route {
	return Route{Name: name, Summary: summary, Reply: reflect.TypeFor[Reply](), describe: func(t task) any { return describe(t) }}
}

func solve(ctx context.Context, e analysis.Engine, t task) (*analysis.AnswerRecord, bool, error) {
	answer, err := e.Solve(ctx, t.Request)
	return new(answer.Record()), answer.Open, err
}

func analyze(ctx context.Context, e analysis.Engine, t task) (*analysis.AnswerRecord, bool, error) {
	answer, err := e.Analyze(ctx, t.Request)
	return new(answer.Record()), answer.Open, err
}

func review(ctx context.Context, e analysis.Engine, t task) (*analysis.ReviewRecord, bool, error) {
	judged, err := e.Review(ctx, t.Request, nil)
	return new(judged.Record()), judged.CutShort, err
}

func move(ctx context.Context, e analysis.Engine, t task) (*analysis.ChoiceRecord, bool, error) {
	choice, err := e.Choose(ctx, t.Request, t.level, rand.New(rand.NewPCG(t.seed, 0)))
	return new(choice.Record()), ctx.Err() != nil, err
}

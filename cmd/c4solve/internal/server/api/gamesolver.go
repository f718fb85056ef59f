package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
)

// gamesolverFull is the score of a column that takes no disc.
const gamesolverFull position.Score = 100

// GamesolverScores is a reply in the form of connect4.gamesolver.org.
type GamesolverScores struct {
	Pos   string           `json:"pos"`
	Score []position.Score `json:"score" doc:"Each column's score, or 100 if it takes no disc."`
}

// ParseGamesolver reads the query of a URL, such as "pos=4453", as
// connect4.gamesolver.org does. It takes a size too.
func (s *Service) ParseGamesolver(query string) (Call, error) {
	values, err := url.ParseQuery(query)
	if err != nil {
		return nil, InputError{err}
	}
	t, err := s.readGamesolver(values)
	if err != nil {
		return nil, InputError{err}
	}
	search := func(ctx context.Context, e analysis.Engine, t task) (*GamesolverScores, bool, error) {
		answer, err := e.Analyze(ctx, t.Request)
		if answer.Open || err != nil {
			return nil, true, err
		}
		reply := &GamesolverScores{Pos: values.Get("pos"), Score: make([]position.Score, len(answer.Columns))}
		for i, column := range answer.Columns {
			reply.Score[i] = gamesolverFull
			if column.Playable {
				reply.Score[i] = column.Lower
			}
		}
		return reply, false, nil
	}
	return s.call(t, searching("", "", anyPosition, search)), nil
}

// readGamesolver refuses a parameter that it does not know, since a misspelt "size"
// would give a wrong score.
func (s *Service) readGamesolver(values url.Values) (t task, err error) {
	for name, given := range values {
		if name != "pos" && name != "size" {
			return t, fmt.Errorf("/solve takes only pos and size, not %q: POST /api/analyze takes more", name)
		}
		if len(given) > 1 {
			return t, fmt.Errorf("give %s once", name)
		}
	}
	pos := values.Get("pos")
	switch {
	case !values.Has("pos"):
		return t, errors.New("give pos once, as in /solve?pos=4453, or pos= for the empty board")
	case strings.Trim(pos, "0123456789") != "":
		return t, errors.New("pos takes only digits: the columns played, from 1")
	}
	size, err := position.ParseSize(cmp.Or(values.Get("size"), s.Size.String()))
	if err != nil {
		return t, err
	}
	t.limit, t.ScoreOnly = s.MaxTime, true
	for _, digit := range pos {
		t.Moves = append(t.Moves, int(digit-'1'))
	}
	t.Position, err = position.FromMoves(size, t.Moves...)
	return t, err
}

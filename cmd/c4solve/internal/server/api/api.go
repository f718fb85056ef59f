// Package api turns JSON requests into calls of the jobs, and results into JSON
// replies. The server and the browser's worker both answer through it, and it
// knows nothing of either.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/scheduler"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// ErrOutOfTime ends a request whose reply has no room for a partial result.
var ErrOutOfTime = errors.New("the time limit ran out before the answer was known")

// InputError is a fault of the request.
type InputError struct{ Err error }

func (e InputError) Error() string { return e.Err.Error() }
func (e InputError) Unwrap() error { return e.Err }

// Service answers requests. It is safe for concurrent use.
type Service struct {
	Scheduler *scheduler.Scheduler
	// MaxTime is the time limit of a request that asks for none, or for more.
	MaxTime time.Duration
	// Size and Weak are for a request that names neither.
	Size position.Size
	Weak bool
}

// Call is a request that was read and found good. It returns the reply, as a line of JSON.
type Call func(context.Context) ([]byte, error)

// Parse reads a request. The call keeps nothing of body, however long it waits.
func (s *Service) Parse(name string, body []byte) (Call, error) {
	found := slices.IndexFunc(Routes, func(route Route) bool { return route.Name == name })
	if found < 0 {
		return nil, InputError{fmt.Errorf("there is no route %q", name)}
	}
	t, err := s.read(body, Routes[found].takes)
	if err != nil {
		return nil, InputError{err}
	}
	return s.call(t, Routes[found]), nil
}

// Notices is what any reply gains if the reader had something to say.
type Notices struct {
	Notices []string `json:"notices,omitzero" doc:"What was guessed or passed over in reading the position."`
}

func (s *Service) call(t task, route Route) Call {
	return func(ctx context.Context) ([]byte, error) {
		reply, err := s.answer(ctx, t, route)
		if err != nil {
			return nil, err
		}
		line, err := json.Marshal(reply)
		if err == nil && t.notices != nil {
			notices, _ := json.Marshal(Notices{t.notices}) // Strings always encode.
			line = slices.Concat(line[:len(line)-1], []byte(","), notices[1:])
		}
		return append(line, '\n'), err
	}
}

func (s *Service) answer(ctx context.Context, t task, route Route) (reply any, err error) {
	if route.describe != nil {
		return route.describe(t), nil
	}
	err = s.Scheduler.Run(ctx, t.Position.Size(), t.limit, func(ctx context.Context, lent *solver.Solver) (open bool, err error) {
		reply, open, err = route.search(ctx, analysis.Engine{Solver: lent}, t)
		return open, err
	})
	switch {
	case errors.Is(err, analysis.ErrNoMoveOrder):
		return nil, InputError{err}
	case err == nil && reply == nil:
		return nil, ErrOutOfTime
	}
	return reply, err
}

// Refusal is the reply to a request that failed.
type Refusal struct {
	Error    string    `json:"error" doc:"The cause."`
	Settings []Setting `json:"settings,omitzero" doc:"The fields of the request that the cause names."`
}

// maxCause bounds a refusal, whose cause may quote a megabyte of the request.
const maxCause = 1000

// RefusalOf returns a [Refusal] as a line of JSON.
func RefusalOf(cause error) []byte {
	line, _ := json.Marshal(Refusal{fmt.Sprintf("%.*s", maxCause, cause), settingsOf(cause)}) // Strings always encode.
	return append(line, '\n')
}

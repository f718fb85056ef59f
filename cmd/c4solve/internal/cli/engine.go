package cli

import (
	"cmp"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/gamereport"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

// useEngine calls work with the engine that the flags ask for, and closes it when work returns.
func (f *solverFlags) useEngine(a *app, size position.Size, work func(analysis.Engine) error) error {
	s, err := f.newSolver(a, size)
	if err != nil {
		return err
	}
	return cmp.Or(work(analysis.Engine{Solver: s}), s.Close())
}

// request returns what the flags ask of every position: see [analysis.Request.About].
func (f *solverFlags) request(board boardFlags) analysis.Request {
	return analysis.Request{
		Subject: analysis.Subject{Position: position.New(board.size), ZeroBased: board.zeroBased, Weak: f.weak},
		Timeout: f.timeout,
	}
}

// text returns what lays the engine's results out. Symbols are as for [app.view].
func (a *app) text(board boardFlags, symbols [2]notation.Symbol, weak bool) gamereport.Text {
	return gamereport.Text{View: a.view(board, symbols), Width: a.width, Weak: weak}
}

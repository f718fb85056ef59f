package arena

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// Game is one game of a match.
type Game struct {
	// Subject is where the game ended.
	analysis.Subject
	// Number counts from 1.
	Number int
	// Colour and Outcome are the agent's.
	Colour  position.Player
	Outcome position.Outcome
	// Level is the opponent if the game counts for a rating, and else empty.
	Level analysis.Level
	// Fault, if not nil, is why the loser forfeited.
	Fault *Fault
	// TurningPoint is set if the agent lost on the board.
	TurningPoint TurningPoint
}

// TurningPoint is where a game was lost.
type TurningPoint struct {
	// Blunder is the agent's last, with weak scores, or nil if none is proven.
	Blunder *analysis.Move
	// InOpening is set if the agent was lost before its first move.
	InOpening bool
}

// Loser returns "agent" or "opponent" for a game that is no draw.
func (g Game) Loser() string {
	if g.Outcome == position.Loss {
		return "agent"
	}
	return "opponent"
}

// play plays on from the game's opening.
func (g *Game) play(ctx context.Context, e analysis.Engine, m Match, opponent Player) (err error) {
	rng := dataset.GameRand(m.Seed, g.Number)
	players := map[position.Player]Player{g.Colour: m.Agent, g.Colour.Opponent(): opponent}
	var agentMoves []analysis.Move
	for !g.Position.Finished() {
		mover := g.Position.ToMove()
		column, err := players[mover].Move(ctx, g.Subject, rng)
		if errors.As(err, &g.Fault) {
			g.Outcome = g.outcomeIfWonBy(mover.Opponent())
			return nil
		}
		if err != nil {
			return err
		}
		if mover == g.Colour {
			agentMoves = append(agentMoves, analysis.Move{Subject: g.Subject, Column: column})
		}
		g.Subject, err = g.After(column)
		if err != nil {
			return err
		}
	}
	g.Outcome = g.outcomeIfWonBy(g.Position.Winner())
	if g.Outcome == position.Loss {
		g.TurningPoint, err = findTurningPoint(ctx, e, agentMoves, m.Timeout)
	}
	return err
}

func (g Game) outcomeIfWonBy(winner position.Player) position.Outcome {
	switch winner {
	case position.Nobody:
		return position.Draw
	case g.Colour:
		return position.Win
	default:
		return position.Loss
	}
}

// findTurningPoint looks back through the loser's moves for the last that was made in a
// position not yet lost. A review finds the same move, at many times the cost.
func findTurningPoint(ctx context.Context, e analysis.Engine, moves []analysis.Move, timeout time.Duration) (TurningPoint, error) {
	lost := solver.Bounds{Lower: -1, Upper: -1}
	for _, made := range slices.Backward(moves) {
		r, column := analysis.Request{Subject: made.Subject, Timeout: timeout}, made.Column
		r.Weak = true
		known := r.KnownMove(column, lost)
		known.Upper = 1
		proven, err := e.FindBounds(ctx, r, solver.Scope{Known: known, BestOnly: true})
		switch {
		case err == nil && proven.Lower >= 0:
			return TurningPoint{Blunder: new(r.JudgeBy(proven, column))}, nil
		case err != nil || proven.Bounds != lost:
			return TurningPoint{}, err
		}
	}
	return TurningPoint{InOpening: true}, nil
}

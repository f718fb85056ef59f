// Package arena tests players against perfect play and against each other: it grades
// their moves, and plays and rates matches.
package arena

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
)

// Player chooses moves: a level, or a user's agent.
type Player interface {
	// Move returns a legal column of an unfinished position. After an error that is a
	// [*Fault], the player forfeits and can be asked about another position.
	Move(ctx context.Context, s analysis.Subject, rng *rand.Rand) (int, error)
}

// FaultKind is a way to fail to make a move.
type FaultKind string

// The kinds, as the output spells them.
const (
	Crash       FaultKind = "crash"
	Hang        FaultKind = "timeout"
	IllegalMove FaultKind = "illegal_move"
	StrayOutput FaultKind = "stray_output"
)

// Fault is why a player forfeits.
type Fault struct {
	Kind FaultKind
	// Detail says what the player did, as in "played column 4, which is full".
	Detail string
}

func (f *Fault) Error() string { return f.Detail }

// LevelPlayer returns a level as a player. A timeout, unless 0, limits each move.
func LevelPlayer(e analysis.Engine, level analysis.Level, timeout time.Duration) Player {
	return levelPlayer{e, level, timeout}
}

type levelPlayer struct {
	engine  analysis.Engine
	level   analysis.Level
	timeout time.Duration
}

func (p levelPlayer) Move(ctx context.Context, s analysis.Subject, rng *rand.Rand) (int, error) {
	choice, err := p.engine.Choose(ctx, analysis.Request{Subject: s, Timeout: p.timeout}, p.level, rng)
	if err != nil {
		return 0, err
	}
	return choice.Column, ctx.Err() // A move that an interruption cut short would differ from run to run.
}

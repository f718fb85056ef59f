// Package agent asks a user's program for moves. The program reads a line MOVES
// and prints a line with a column: see docs/agents.md.
package agent

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"
	"unicode"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena"
	"github.com/c4solve/c4solve/internal/child"
)

// Program is an [arena.Player]. One process serves until it commits a fault,
// and the next move starts another. It is not safe for concurrent use.
type Program struct {
	// Command is a line for the system's shell.
	Command string
	// MoveTime, unless 0, limits a move. A process has StartTime more for its first.
	MoveTime, StartTime time.Duration

	process *child.Process
	hasRun  bool
}

// Move returns the program's legal column, or an [*arena.Fault]. The end of the
// ctx that started a process kills it.
func (p *Program) Move(ctx context.Context, s analysis.Subject, _ *rand.Rand) (column int, err error) {
	limit := p.MoveTime
	if p.process == nil {
		p.process, err = child.Start(ctx, p.Command)
		if err != nil {
			return 0, fmt.Errorf("starting %q: %w", p.Command, err)
		}
		if limit > 0 {
			limit += p.StartTime
		}
	}
	column, fault := p.ask(ctx, s, limit)
	if fault == nil {
		p.hasRun = true
		return column, nil
	}

	// After a fault, there is no telling which position its next line would be about.
	end := p.process.Kill
	if fault.Kind == arena.Crash {
		end = p.process.Stop // to learn its own exit status
	}
	exit := end()
	p.process = nil
	if fault.Kind == arena.Crash {
		fault.Detail = fmt.Sprintf("ended (%s)", exit)
	}
	fault.Detail += exit.LastWords
	switch {
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case fault.Kind == arena.Crash && exit.NeverRan() && !p.hasRun:
		return 0, fmt.Errorf("cannot run %q: it %s", p.Command, fault.Detail)
	}
	return 0, fault
}

// Close ends the program, and gives it a moment to do so itself.
func (p *Program) Close() {
	if p.process != nil {
		p.process.Stop()
		p.process = nil
	}
}

func (p *Program) ask(ctx context.Context, s analysis.Subject, limit time.Duration) (int, *arena.Fault) {
	var expiry <-chan time.Time
	if limit > 0 {
		expiry = time.After(limit)
	}
	unasked := p.process.HasOutput()
	go p.process.Send(s.Name() + "\n") // A program that never reads must not block the clock.
	line, err := p.process.Receive(ctx, expiry)
	switch {
	case errors.Is(err, child.ErrSilent):
		return 0, faultOf(arena.Hang, "gave no answer in %v (does it flush its output?)", limit)
	case errors.Is(err, bufio.ErrTooLong):
		return 0, faultOf(arena.StrayOutput, "printed a line with no end")
	case err != nil:
		return 0, &arena.Fault{Kind: arena.Crash}
	}
	column, isColumn := parseColumn(s, line.Text)
	switch {
	case !isColumn:
		return 0, faultOf(arena.StrayOutput, "printed %.150q, which is not a column", line.Text)
	case unasked || line.Followed:
		return 0, faultOf(arena.StrayOutput, "printed more than one line for a move")
	}
	return column, checkLegal(s, column)
}

// parseColumn reads a number, or the letter of a column on the board.
func parseColumn(s analysis.Subject, text string) (int, bool) {
	if number, err := strconv.ParseInt(text, 10, 32); err == nil {
		return int(number) - s.Notation().ColumnNumber(0), true
	}
	column := int(unicode.ToLower(rune(text[0])) - 'a')
	return column, len(text) == 1 && column >= 0 && column < s.Position.Size().Width()
}

func checkLegal(s analysis.Subject, column int) *arena.Fault {
	number, width := s.Notation().ColumnNumber, s.Position.Size().Width()
	switch {
	case column < 0 || column >= width:
		return faultOf(arena.IllegalMove, "played column %d, but they run from %d to %d", number(column), number(0), number(width-1))
	case !s.Position.CanPlay(column):
		return faultOf(arena.IllegalMove, "played column %d, which is full", number(column))
	}
	return nil
}

func faultOf(kind arena.FaultKind, format string, args ...any) *arena.Fault {
	return &arena.Fault{Kind: kind, Detail: fmt.Sprintf(format, args...)}
}

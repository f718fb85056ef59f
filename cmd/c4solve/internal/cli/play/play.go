// Package play is a game at the keyboard: it reads what a person types, and says
// what happens.
package play

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/cli/progress"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/gamereport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
)

// Session is one sitting of play.
type Session struct {
	In  io.Reader
	Out io.Writer
	// Terminal says that a person types In and sees it beside Out.
	Terminal bool
	Text     gamereport.Text
	Progress *progress.Display

	Engine analysis.Engine
	// Request has the terms of every move and hint, all but the position.
	Request analysis.Request
	Level   analysis.Level
	Rand    *rand.Rand

	Game *analysis.Game
	// Machine is the solver's side, or Nobody.
	Machine position.Player

	typed    *bufio.Scanner
	writeErr error
}

// Run plays until the game ends or the person leaves. On a terminal they may
// still undo a game that has ended. However it stops, the moves are printed.
func (s *Session) Run(ctx context.Context) (err error) {
	s.typed = bufio.NewScanner(s.In)
	s.saySides()
	s.sayCommands()
	s.draw()
	for err == nil && (s.Terminal || !s.now().Finished()) {
		if s.now().ToMove() == s.Machine && !s.now().Finished() {
			err = s.machineTurn(ctx)
		} else {
			err = s.personTurn(ctx)
		}
		err = cmp.Or(err, s.writeErr)
	}
	if !s.now().Finished() {
		s.sayMoves()
	}
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func (s *Session) now() position.Position { return s.Game.Position() }

func (s *Session) request() analysis.Request {
	request := s.Request
	request.Position, request.Moves = s.now(), s.Game.Moves()
	return request
}

func (s *Session) sayf(format string, args ...any) {
	_, err := fmt.Fprintf(s.Out, format+"\n", args...)
	s.writeErr = cmp.Or(s.writeErr, err)
}

func (s *Session) saySides() {
	if s.Machine != position.Nobody {
		s.sayf("You are %s. The solver is %s, at level %s.", s.Text.NameAndDisc(s.Machine.Opponent()), s.Text.NameAndDisc(s.Machine), s.Level)
	}
}

func (s *Session) sayCommands() {
	s.sayf("Type a column from %s to %s, or hint (h), undo (u), redo (r), swap (s), quit (q).", s.Text.Column(0), s.Text.Column(s.now().Size().Width()-1))
}

// draw shows the board, and how the game ended if it has.
func (s *Session) draw() {
	p := s.now()
	s.sayf("\n%s", s.Text.Board(p))
	if score, finished := p.FinalScore(); finished {
		s.sayf("%s.", s.Text.Result(p, score))
		s.sayMoves()
	}
}

func (s *Session) drop(column int) error {
	err := s.Game.Play(column)
	if err == nil {
		s.draw()
	}
	return err
}

func (s *Session) machineTurn(ctx context.Context) error {
	task := s.Progress.Start("thinking", 0)
	choice, err := s.Engine.Choose(ctx, s.request(), s.Level, s.Rand)
	task.Stop()
	if err != nil {
		return err
	}
	s.sayf("%s plays column %s.", s.Text.Name(s.Machine), s.Text.Column(choice.Column))
	return s.drop(choice.Column)
}

// personTurn obeys one line. It returns io.EOF when the person leaves.
func (s *Session) personTurn(ctx context.Context) error {
	line, err := s.ask()
	if err != nil {
		return err
	}
	switch line {
	case "u", "undo":
		s.step(s.Game.Undo, "undo")
	case "r", "redo":
		s.step(s.Game.Redo, "redo")
	case "s", "swap":
		s.swap()
	case "q", "quit", "exit":
		return io.EOF
	default:
		return s.obeyInPlay(ctx, line)
	}
	return nil
}

// obeyInPlay obeys a line that means something only while the game goes on.
func (s *Session) obeyInPlay(ctx context.Context, line string) error {
	number, err := strconv.Atoi(line)
	column := number - s.Text.Notation.ColumnNumber(0)
	switch {
	case line == "" && s.now().Finished():
		return io.EOF
	case line == "":
	case s.now().Finished():
		s.sayf("The game has ended.")
	case line == "h" || line == "hint":
		return s.hint(ctx)
	case err != nil || column < 0 || column >= s.now().Size().Width():
		s.sayCommands()
	case !s.now().CanPlay(column):
		s.sayf("Column %d is full.", number)
	default:
		return s.drop(column)
	}
	return nil
}

func (s *Session) ask() (string, error) {
	if s.now().Finished() {
		fmt.Fprint(s.Out, "Type undo (u) to go back, or Enter to quit: ")
	} else {
		fmt.Fprintf(s.Out, "%s to move: ", s.Text.NameAndDisc(s.now().ToMove()))
	}
	if !s.typed.Scan() {
		s.sayf("")
		if err := s.typed.Err(); err != nil {
			return "", fmt.Errorf("cannot read a move: %w", err)
		}
		return "", io.EOF
	}
	line := strings.TrimSpace(s.typed.Text())
	if !s.Terminal { // Then nothing else echoes it.
		s.sayf("%s", render.Escape(line))
	}
	return strings.ToLower(line), nil
}

func (s *Session) hint(ctx context.Context) error {
	s.sayf("")
	task := s.Progress.Start("thinking", 0)
	answer, err := s.Engine.Analyze(ctx, s.request())
	task.Stop()
	if err == nil {
		fmt.Fprint(s.Out, s.Text.Hint(answer))
	}
	return err
}

// step goes back or forward to a person's turn.
func (s *Session) step(move func(skipped position.Player) bool, name string) {
	if move(s.Machine) {
		s.draw()
	} else {
		s.sayf("There is no move to %s.", name)
	}
}

func (s *Session) swap() {
	if s.Machine == position.Nobody {
		s.sayf("The solver has no side to swap.")
	}
	s.Machine = s.Machine.Opponent()
	s.saySides()
}

func (s *Session) sayMoves() {
	game := s.request()
	var flags string
	if size := game.Position.Size(); size != position.Standard() {
		flags += " --size " + size.String()
	}
	if game.ZeroBased {
		flags += " --zero-based"
	}
	if limit := analysis.ReviewTimeout(game.Position.Size()); limit != 0 {
		flags += " --timeout " + limit.String()
	}
	s.sayf("Moves: %s", game.Name())
	if len(game.Moves) > 0 {
		s.sayf("Review: c4solve review%s %s", flags, game.Name())
	}
}

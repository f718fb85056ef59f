package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/opponent"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// game is one sitting of play.
type game struct {
	app   *app
	view  render.View
	typed *bufio.Scanner

	engine *solver.Solver
	level  opponent.Level
	budget time.Duration
	rng    *rand.Rand
	// machine is the solver's side, or Nobody.
	machine position.Player

	// moves run from the empty board, and history from the position that play began at.
	moves   []int
	history []position.Position
}

func (g *game) now() position.Position { return g.history[len(g.history)-1] }

func (g *game) sayf(format string, args ...any) { fmt.Fprintf(g.app.out, format+"\n", args...) }

// play runs the game. However it ends, the moves are printed.
func (g *game) play(ctx context.Context) (err error) {
	if g.machine != position.Nobody {
		g.sayf("You are %s. The solver is %s, at level %s.", g.view.NameAndDisc(g.machine.Opponent()), g.view.NameAndDisc(g.machine), g.level)
	}
	g.explain()
	g.draw()
	for err == nil && !g.now().Finished() {
		if g.now().ToMove() == g.machine {
			err = g.machineTurn(ctx)
		} else {
			err = g.personTurn(ctx)
		}
		if err == nil {
			err = g.app.out.failure()
		}
	}
	g.sumUp()
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func (g *game) explain() {
	g.sayf("Type a column from %s to %s, or hint (h), undo (u) or quit (q).", g.view.Column(0), g.view.Column(g.now().Size().Width()-1))
}

func (g *game) draw() { g.sayf("\n%s", g.view.Board(g.now())) }

func (g *game) drop(column int) error {
	next, err := g.now().Play(column)
	if err == nil {
		g.moves, g.history = append(g.moves, column), append(g.history, next)
		g.draw()
	}
	return err
}

func (g *game) machineTurn(ctx context.Context) error {
	columns, err := g.survey(ctx)
	if err != nil {
		return err
	}
	column := g.level.Choose(g.now(), columns, g.rng)
	g.sayf("%s plays column %s.", g.view.Name(g.machine), g.view.Column(column))
	return g.drop(column)
}

func (g *game) survey(ctx context.Context) ([]solver.Column, error) {
	defer g.app.progress.Start("thinking", 0).Stop()
	return opponent.Survey(ctx, g.engine, g.now(), g.budget)
}

// personTurn obeys one line. It returns io.EOF when the person leaves.
func (g *game) personTurn(ctx context.Context) error {
	line, err := g.ask()
	if err != nil {
		return err
	}
	switch line {
	case "":
	case "h", "hint":
		return g.hint(ctx)
	case "u", "undo":
		g.undo()
	case "q", "quit", "exit":
		return io.EOF
	default:
		number, err := strconv.Atoi(line)
		column := number - g.view.Notation.ColumnNumber(0)
		switch {
		case err != nil || column < 0 || column >= g.now().Size().Width():
			g.explain()
		case !g.now().CanPlay(column):
			g.sayf("Column %d is full.", number)
		default:
			return g.drop(column)
		}
	}
	return nil
}

func (g *game) ask() (string, error) {
	fmt.Fprintf(g.app.out, "%s to move: ", g.view.NameAndDisc(g.now().ToMove()))
	if !g.typed.Scan() {
		g.sayf("")
		if err := g.typed.Err(); err != nil {
			return "", fmt.Errorf("cannot read a move: %w", err)
		}
		return "", io.EOF
	}
	line := strings.TrimSpace(g.typed.Text())
	if !g.app.inIsTerminal || !g.app.outIsTerminal { // Then nothing else echoes it.
		g.sayf("%s", render.Escape(line))
	}
	return strings.ToLower(line), nil
}

func (g *game) hint(ctx context.Context) error {
	g.sayf("")
	columns, err := g.survey(ctx)
	if err != nil {
		return err
	}
	p := g.now()
	found := finding{columns: columns, best: opponent.Perfect.Best(p, columns)}
	found.Bounds = columns[found.best[0]].Bounds
	for column := range p.Children {
		found.Lower, found.Upper = max(found.Lower, columns[column].Lower), max(found.Upper, columns[column].Upper)
	}
	if found.open = found.Lower != found.Upper; found.open {
		// With little proven most columns tie, and a list of them is no help.
		found.best = []int{opponent.Perfect.Choose(p, columns, g.rng)}
	}
	g.sayf("%s\n%s", columnTable(g.view, p, found, false), advice(g.view, p, found, false))
	return nil
}

// undo goes back to the last turn of a person.
func (g *game) undo() {
	steps := 1
	if g.machine != position.Nobody {
		steps = 2
	}
	if len(g.history) <= steps {
		g.sayf("There is no move to undo.")
		return
	}
	g.moves, g.history = g.moves[:len(g.moves)-steps], g.history[:len(g.history)-steps]
	g.draw()
}

func (g *game) sumUp() {
	p, moves := g.now(), g.view.Notation.FormatMoves(g.moves)
	if score, finished := p.FinalScore(); finished {
		g.sayf("%s.", g.view.Result(p, score))
	}
	var flags string
	if p.Size() != position.Standard() {
		flags += " --size " + p.Size().String()
	}
	if g.view.Notation.ZeroBased {
		flags += " --zero-based"
	}
	g.sayf("Moves: %s", moves)
	if len(g.moves) > 0 {
		g.sayf("Review: c4solve review%s %s", flags, moves)
	}
}

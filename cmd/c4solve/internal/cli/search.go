package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// Text shows a best line unasked if it has at most so many moves and takes at
// most so long to find.
const (
	cheapLineMoves = 20
	cheapLineTime  = time.Second
)

// searchFlags are the flags of solve and analyze.
type searchFlags struct {
	input              inputFlags
	solver             solverFlags
	output             outputFlags
	shard              shard
	check, stats, line bool
}

func (f *searchFlags) add(cmd *cobra.Command) {
	f.input.add(cmd)
	f.solver.add(cmd, withEngine|withEncoding|withBook|withWeak|withTimeout)
	f.output.add(cmd)
	f.shard.add(cmd, "answer only every Nth position, from number I (the first is 0)")
	cmd.Flags().BoolVar(&f.check, "check", false, "compare with the answers in the input")
	cmd.Flags().BoolVar(&f.stats, "stats", false, "print figures about the search on standard error")
	cmd.Flags().BoolVar(&f.line, "line", false, "also give a perfect game to the end")
}

// finding is what the search proved about one position.
type finding struct {
	solver.Bounds
	// columns is nil unless they were asked for.
	columns []solver.Column
	// best holds the best moves found, and line a perfect game. Either is nil if
	// it was not found, and a finished game has an empty line.
	best, line []int
	// open is set if the time limit ended the search for the scores or the move.
	open    bool
	nodes   uint64
	elapsed time.Duration
}

// question is where solve and analyze differ.
type question interface {
	// find returns the context's error with what is proven so far.
	find(context.Context, position.Position, solver.Query) (finding, error)
	// plain returns the values that follow the position on a plain line.
	plain(finding) []string
	// fields returns the question's own JSON or CSV fields, and columns all their names.
	fields(finding) []record.Field
	columns() []string
	// details returns what text shows below the result.
	details(render.View, position.Position, finding) string
}

// search is one run of solve or analyze.
type search struct {
	*searchFlags
	app      *app
	engine   *solver.Solver
	question question
	format   record.Format
	records  *record.Writer
	watch    searchWatch
	checker  checker
	// answered and open count the findings printed.
	answered, open int64
}

// run answers the input's positions with the question that ask returns.
func (f *searchFlags) run(ctx context.Context, a *app, args []string, ask func(*search) question) (err error) {
	if f.line && f.solver.weak {
		return errors.New("--line needs strong scores, so it cannot go with --weak")
	}
	started := time.Now()
	engine, err := f.solver.newSolver(a, f.input.size)
	if err != nil {
		return err
	}
	defer func() {
		if closeErr := engine.Close(); err == nil {
			err = closeErr
		}
	}()

	s := &search{searchFlags: f, app: a, engine: engine, format: f.output.format(a)}
	s.question = ask(s)
	s.records = record.NewWriter(a.out, s.format, s.csvColumns()...)
	s.watch.engine = engine
	s.checker = checker{weak: f.solver.weak, notation: f.input.notation()}

	err = batch[finding]{
		workers:     engine.Setup().Threads,
		shard:       f.shard,
		answer:      s.answer,
		print:       s.print,
		describeOne: s.watch.describe,
	}.run(ctx, a, &f.input, args)
	s.sumUp(err, time.Since(started))
	return err
}

func (s *search) answer(ctx context.Context, input notation.Record) (finding, error) {
	started := time.Now()
	limited, cancel := s.solver.limit(ctx)
	defer cancel()

	p := input.Position
	watched := s.watch.begin()
	defer watched.end()
	found, err := s.question.find(limited, p, solver.Query{Weak: s.solver.weak, Progress: watched.update})
	found.open = err != nil
	if !found.open {
		found.line, err = s.bestLine(limited, p, found.Lower)
	}
	found.elapsed = time.Since(started)

	switch {
	case err == nil:
	case ctx.Err() != nil:
		s.watch.interrupted(input, found.Bounds)
	case errors.Is(err, context.DeadlineExceeded):
		err = nil
	}
	return found, err
}

// bestLine returns nil unless the line is wanted and found whole.
func (s *search) bestLine(ctx context.Context, p position.Position, score position.Score) ([]int, error) {
	if !s.line {
		if s.format != record.Text || s.solver.weak || p.LastMove(score)-p.Discs() > cheapLineMoves {
			return nil, nil
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, cheapLineTime)
		defer cancel()
	}
	line, err := s.engine.BestLine(ctx, p)
	if err != nil {
		return nil, err
	}
	return append([]int{}, line...), nil
}

func (s *search) print(e entry, found finding) error {
	if e.err != nil {
		return printBadInput(s.records, s.format, e)
	}
	if s.answered++; found.open || s.line && found.line == nil {
		s.open++
	}
	var err error
	switch s.format {
	case record.Text:
		_, err = fmt.Fprint(s.app.out, s.text(e.Record, found))
	case record.JSON, record.CSV:
		err = s.records.Write(s.fields(e.Record, found)...)
	default:
		_, err = fmt.Fprintln(s.app.out, s.plain(e.Record, found))
	}
	if s.check {
		if difference := s.checker.check(e.Record, found); difference != "" {
			s.app.report(checkFailed("%s: %s", e.where(), difference))
		}
	}
	return err
}

// sumUp says on standard error what the run came to. Err is what cut it short.
func (s *search) sumUp(err error, elapsed time.Duration) {
	// Hours may have gone into the bounds of a single position.
	if cut := s.watch.cutShort; len(cut) == 1 && errors.Is(err, context.Canceled) {
		s.app.notef("interrupted: %s scores %s", s.input.notation().FormatMoves(cut[0].input.Moves), render.Bounds(cut[0].bounds))
	}
	if s.open > 0 {
		s.app.report(leftOpen("--timeout %v left %s open", s.solver.timeout, render.Count(s.open, "answer")))
	}
	if s.check {
		s.checker.sumUp(s.app, err)
	}
	if s.stats && (err == nil || s.answered > 0 || s.engine.Stats().Nodes > 0) {
		fmt.Fprint(s.app.err, searchStats(s.engine, s.answered, elapsed))
	}
}

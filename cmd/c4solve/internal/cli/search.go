package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/gamereport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position/notation"
)

// searchFlags are the flags of solve and analyze.
type searchFlags struct {
	input              inputFlags
	solver             solverFlags
	output             outputFlags
	shard              shard
	long               longFlags
	check, stats, line bool
	// everyColumn is no flag: analyze sets it.
	everyColumn bool
}

func (f *searchFlags) add(cmd *cobra.Command) {
	f.input.add(cmd)
	f.solver.add(cmd, withEngine|withEncoding|withBook|withWeak|withTimeout)
	f.output.add(cmd)
	f.long.add(cmd)
	f.shard.add(cmd, "answer only every Nth position, from number I (the first is 0)")
	cmd.Flags().BoolVar(&f.check, "check", false, "compare with the answers in the input")
	cmd.Flags().BoolVar(&f.stats, "stats", false, "print figures about the search on standard error")
	cmd.Flags().BoolVar(&f.line, "line", false, "also give a perfect game to the end")
}

// finder is [analysis.Engine.Solve] or [analysis.Engine.Analyze].
type finder func(analysis.Engine, context.Context, analysis.Request) (analysis.Answer, error)

// search is one run of solve or analyze.
type search struct {
	*searchFlags
	app     *app
	engine  analysis.Engine
	find    finder
	request analysis.Request // all but its position
	answers *gamereport.Answers
	watch   searchWatch
	checked analysis.Check
	// answered and open count the answers printed.
	answered, open int64
}

// run answers the input's positions.
func (f *searchFlags) run(ctx context.Context, a *app, args []string, find finder) error {
	started := time.Now()
	s := &search{searchFlags: f, app: a, find: find}
	s.answers = gamereport.NewAnswers(f.output.open(a), gamereport.AnswerOptions{
		Notation: f.input.notation(), EveryColumn: f.everyColumn, Limited: f.solver.timeout != 0, Line: f.line, Check: f.check,
	})
	s.request = s.answers.RequestForFormat(f.solver.request(f.input.boardFlags))
	if err := s.request.Validate(); errors.Is(err, analysis.ErrWeakLine) {
		return errors.New("--line needs strong scores, so it cannot go with --weak")
	}

	return f.solver.useEngine(a, f.input.size, func(e analysis.Engine) error {
		s.engine, s.watch.solver = e, e.Solver
		positions := batch[analysis.Answer]{
			workers:     e.Solver.Setup().Threads,
			shard:       f.shard,
			answer:      s.answer,
			print:       s.print,
			describeOne: s.watch.describe,
		}
		err := s.saveAndLog(ctx, func(ctx context.Context) error { return positions.run(ctx, a, &f.input, args) })
		s.sumUp(err, time.Since(started))
		return err
	})
}

func (s *search) answer(ctx context.Context, input notation.Record) (analysis.Answer, error) {
	watched := s.watch.begin()
	request := s.request.About(input)
	request.Progress = watched.update
	answer, err := s.find(s.engine, ctx, request)
	watched.end(answer.Bounds)
	if err != nil && ctx.Err() != nil {
		s.watch.interrupted(answer)
	}
	return answer, err
}

func (s *search) print(e entry, answer analysis.Answer) error {
	if e.err != nil {
		return s.answers.PrintBadInput(e.Text, errorMessage(e.err))
	}
	s.answered++
	if answer.Open || s.line && answer.Line == nil {
		s.open++
	}
	err := s.answers.PrintAnswer(e.Record, answer)
	if s.check {
		if refuted := s.checked.Add(e.Record, answer); refuted != nil {
			s.app.reportError(checkFailed("%s: %s", e.where(), gamereport.Differences(answer, refuted)))
		}
	}
	return err
}

// sumUp says on standard error what the run came to. Err is what cut it short.
func (s *search) sumUp(err error, elapsed time.Duration) {
	// Hours may have gone into the bounds of a single position.
	if cut := s.watch.cutShort; len(cut) == 1 && errors.Is(err, context.Canceled) {
		s.app.notef("interrupted: %s scores %s", cut[0].Name(), render.Bounds(cut[0].Bounds))
	}
	if s.open > 0 {
		s.app.reportError(leftOpen("--timeout %v left %s open", s.solver.timeout, render.Count(s.open, "answer")))
	}
	if s.check {
		s.sumUpCheck(err)
	}
	if s.stats && (err == nil || s.answered > 0 || s.engine.Solver.Stats().Nodes > 0) {
		fmt.Fprint(s.app.err, gamereport.SearchStats(s.engine.Solver, s.answered, elapsed))
	}
}

func (s *search) sumUpCheck(err error) {
	if isClosedPipe(err) {
		s.app.reportError(errors.New("the output was closed before --check was done"))
	}
	if s.checked.Checked() > 0 {
		s.app.notef("%s", gamereport.CheckTotals(s.checked))
	} else if err == nil {
		s.app.reportError(errors.New(`--check has nothing to check: no position came with an answer, as in "4455 18"`))
	}
}

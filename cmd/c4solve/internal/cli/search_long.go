package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/checkpointreport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

// longFlags suit solve and analyze to a batch job of hours.
type longFlags struct {
	checkpoint string
	progress   bool
}

func (f *longFlags) add(cmd *cobra.Command) {
	cmd.Flags().Var(&parsedFlag[string]{&f.checkpoint, "DIR", "", parseFolder}, "checkpoint", "save the work in `DIR`, to resume it or share it with other processes")
	cmd.Flags().BoolVar(&f.progress, "progress", false, "print a line of progress every 30 seconds, for a log")
}

// parseFolder refuses what an unset shell variable leaves, lest days go unsaved.
func parseFolder(text string) (string, error) {
	if text == "" {
		return "", errors.New("the folder has no name")
	}
	return text, nil
}

// saveAndLog calls work under the checkpoint and with the log that the flags ask for.
func (s *search) saveAndLog(ctx context.Context, work func(context.Context) error) error {
	dir := s.long.checkpoint
	if dir == "" {
		return s.logDuring(ctx, work)
	}
	if !s.solver.encoding.Exact() {
		return fmt.Errorf("two positions can share a %s key, and a checkpoint must be exact: choose another --encoding", s.solver.encoding.Name())
	}
	return checkpoint.Do(ctx, checkpoint.Options{Dir: dir, Size: s.input.size, Warn: s.app.warn}, func(ctx context.Context, saved *checkpoint.Checkpoint) error {
		s.request.Checkpoint = saved
		if proofs := saved.Totals().Proofs; proofs > 0 {
			s.app.notef("resuming with %s from %s", render.Count(proofs, "proof"), dir)
		}
		return s.logDuring(ctx, work)
	})
}

// logDuring prints the lines of --progress. The first come sooner, to show that a
// job has started well, and the last comes when work returns.
func (s *search) logDuring(ctx context.Context, work func(context.Context) error) error {
	if !s.long.progress {
		return work(ctx)
	}
	started, finished := time.Now(), make(chan struct{})
	printLine := func() { s.app.notef("%s", s.logLine(time.Since(started))) }
	var logger sync.WaitGroup
	logger.Go(func() {
		for wait := time.Second; ; wait = min(2*wait, progressLineEvery) {
			select {
			case <-finished:
				return
			case <-time.After(wait):
				printLine()
			}
		}
	})
	err := work(ctx)
	close(finished)
	logger.Wait()
	printLine()
	return err
}

func (s *search) logLine(spent time.Duration) string {
	nodes := float64(s.engine.Solver.Stats().Nodes)
	line := fmt.Sprintf("after %v: %s, %s nodes, %s a second",
		spent.Round(time.Second), s.watch.state(), render.Short(nodes), render.Short(nodes/max(spent, 1).Seconds()))
	if c := s.request.Checkpoint; c != nil {
		line += "; " + checkpointreport.Progress(c.Totals())
	}
	return line
}

// Package peer drives another solver over its standard input and output.
package peer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/c4solve/c4solve/internal/child"
	"github.com/c4solve/c4solve/position"
)

// Job is one run of a peer.
type Job struct {
	// Command is a line for the system's shell.
	Command string
	// WarmUp is a trivial position that is sent before the clock starts: its
	// answer shows that the peer is ready. The clock waits at most Wait for it.
	WarmUp string
	Wait   time.Duration
	// Positions are the timed ones, each as MOVES.
	Positions []string
	// Timeout, unless it is 0, is the longest that the clock may run.
	Timeout time.Duration
	// Progress is called for each answer.
	Progress func()
}

// Result is a peer's answer to every position of a job.
type Result struct {
	Scores []position.Score
	// Elapsed runs from sending the first position to reading the last answer.
	Elapsed time.Duration
	// Ready reports that the warm-up was answered before the clock started.
	Ready bool
}

// ErrTimeout says that [Job.Timeout] passed. The result has the scores until then.
var ErrTimeout = errors.New("the peer ran out of time")

// Run starts the peer, times its answers and sees that it has ended.
func Run(ctx context.Context, job Job) (Result, error) {
	p, err := child.Start(ctx, job.Command)
	if err != nil {
		return Result{}, fmt.Errorf("starting the peer: %w", err)
	}
	result, err := exchange(ctx, p, job)
	exit := p.Stop()
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return result, ErrTimeout
	case errors.Is(err, io.EOF):
		return Result{}, fmt.Errorf("the peer ended (%s) after %d of %d answers%s", exit, len(result.Scores), len(job.Positions), exit.LastWords)
	case err != nil:
		return Result{}, fmt.Errorf("%w%s", err, exit.LastWords)
	}
	return result, nil
}

// exchange sends the job and reads the answers.
func exchange(ctx context.Context, p *child.Process, job Job) (Result, error) {
	var result Result
	p.Send(job.WarmUp + "\n")
	_, err := answer(ctx, p, job.WarmUp, time.After(job.Wait))
	result.Ready = err == nil
	if err != nil && !errors.Is(err, child.ErrSilent) {
		return result, err
	}

	input := strings.Join(job.Positions, "\n") + "\n"
	if job.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, job.Timeout)
		defer cancel()
	}
	began := time.Now()
	go func() { // apart from the reading, or two full pipes would block each other
		p.Send(input)
		p.CloseInput()
	}()
	if !result.Ready {
		if _, err := answer(ctx, p, job.WarmUp, nil); err != nil {
			return result, err
		}
	}
	for _, moves := range job.Positions {
		score, err := answer(ctx, p, moves, nil)
		if err != nil {
			return result, err
		}
		result.Scores = append(result.Scores, score)
		job.Progress()
	}
	result.Elapsed = time.Since(began)
	return result, nil
}

// answer reads the score of a position.
func answer(ctx context.Context, p *child.Process, moves string, expiry <-chan time.Time) (position.Score, error) {
	line, err := p.Receive(ctx, expiry)
	if err != nil {
		return 0, fmt.Errorf("reading the peer's output: %w", err)
	}
	// Further fields are allowed: many solvers add their nodes and time.
	if fields := strings.Fields(line.Text); len(fields) >= 2 && strings.EqualFold(fields[0], moves) {
		if score, err := strconv.Atoi(fields[1]); err == nil {
			return position.Score(score), nil
		}
	}
	return 0, fmt.Errorf("the peer printed %.150q, expected \"%s SCORE\"", line.Text, moves)
}

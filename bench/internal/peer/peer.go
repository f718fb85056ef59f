// Package peer drives another solver over its standard input and output.
package peer

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/c4solve/c4solve/position"
)

// exitGrace is how long a peer that has nothing more to say gets to exit.
const exitGrace = time.Second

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

// Run starts the peer, times its answers and sees that it has ended.
func Run(ctx context.Context, job Job) (Result, error) {
	p, err := start(ctx, job.Command)
	if err != nil {
		return Result{}, fmt.Errorf("starting the peer: %w", err)
	}
	result, err := p.exchange(job)
	exit := p.stop()
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case errors.Is(err, io.EOF):
		return Result{}, fmt.Errorf("the peer ended (%s) after %d of %d answers%s",
			exit, len(result.Scores), len(job.Positions), p.stderr.lastWords())
	case err != nil:
		return Result{}, fmt.Errorf("%w%s", err, p.stderr.lastWords())
	}
	return result, nil
}

// process is a running peer.
type process struct {
	cmd    *exec.Cmd
	ctx    context.Context
	kill   context.CancelFunc
	stdin  io.WriteCloser
	lines  chan line
	stderr tail
}

// line is a line of output that is not blank, or the reason why no more come.
type line struct {
	text string
	err  error
}

func start(ctx context.Context, command string) (*process, error) {
	p := &process{lines: make(chan line, 256)}
	p.ctx, p.kill = context.WithCancel(ctx)
	p.cmd = shellCommand(p.ctx, command)
	p.cmd.Stderr, p.cmd.WaitDelay = &p.stderr, exitGrace
	stdin, stdinErr := p.cmd.StdinPipe()
	stdout, stdoutErr := p.cmd.StdoutPipe()
	if err := errors.Join(stdinErr, stdoutErr, p.cmd.Start()); err != nil {
		p.kill()
		return nil, err
	}
	p.stdin = stdin
	go p.readLines(stdout)
	return p, nil
}

func (p *process) readLines(stdout io.Reader) {
	send := func(l line) {
		select {
		case p.lines <- l:
		case <-p.ctx.Done():
		}
	}
	scanner := bufio.NewScanner(stdout)
	for scanner.Scan() {
		if text := strings.TrimSpace(scanner.Text()); text != "" {
			send(line{text: text})
		}
	}
	if err := scanner.Err(); err != nil {
		send(line{err: fmt.Errorf("reading the peer's output: %w", err)})
	}
	send(line{err: io.EOF})
}

// stop closes the peer's input, kills it if it lingers, and says how it ended.
func (p *process) stop() string {
	defer p.kill()
	defer time.AfterFunc(exitGrace, p.kill).Stop()
	_ = p.stdin.Close()
	_ = p.cmd.Wait() // the state below says as much
	return p.cmd.ProcessState.String()
}

// exchange sends the job and reads the answers. It ignores errors in writing:
// a peer that stops reading also stops answering, which says more.
func (p *process) exchange(job Job) (Result, error) {
	var result Result
	_, _ = io.WriteString(p.stdin, job.WarmUp+"\n")
	_, err := p.answer(job.WarmUp, time.After(job.Wait))
	if result.Ready = err == nil; err != nil && !errors.Is(err, errSilent) {
		return result, err
	}

	input := strings.Join(job.Positions, "\n") + "\n"
	began := time.Now()
	go func() { // apart from the reading, or two full pipes would block each other
		_, _ = io.WriteString(p.stdin, input)
		_ = p.stdin.Close()
	}()
	if !result.Ready {
		if _, err := p.answer(job.WarmUp, nil); err != nil {
			return result, err
		}
	}
	for _, moves := range job.Positions {
		score, err := p.answer(moves, nil)
		if err != nil {
			return result, err
		}
		result.Scores = append(result.Scores, score)
		job.Progress()
	}
	result.Elapsed = time.Since(began)
	return result, nil
}

var errSilent = errors.New("no answer yet")

// answer reads the score of a position, or gives up with errSilent on expiry.
func (p *process) answer(moves string, expiry <-chan time.Time) (position.Score, error) {
	select {
	case <-expiry:
		return 0, errSilent
	case <-p.ctx.Done():
		return 0, p.ctx.Err()
	case l := <-p.lines:
		if l.err != nil {
			return 0, l.err
		}
		// Further fields are allowed: many solvers add their nodes and time.
		if fields := strings.Fields(l.text); len(fields) >= 2 && strings.EqualFold(fields[0], moves) {
			if score, err := strconv.Atoi(fields[1]); err == nil {
				return position.Score(score), nil
			}
		}
		return 0, fmt.Errorf("the peer printed %.150q, expected \"%s SCORE\"", l.text, moves)
	}
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const keep = 1024
	*t = append(*t, data...)
	*t = (*t)[max(len(*t)-keep, 0):]
	return len(data), nil
}

// lastWords returns the last line as the end of an error message, if there is one.
func (t *tail) lastWords() string {
	text := strings.TrimSpace(string(*t))
	if text == "" {
		return ""
	}
	return fmt.Sprintf("; its standard error ends with %.200q", text[strings.LastIndexByte(text, '\n')+1:])
}

// Package child runs a user's program and talks to it in lines. Whatever the
// program starts ends with it, even if this process is killed.
package child

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// exitGrace is how long a program that has nothing more to say gets to exit.
const exitGrace = time.Second

// ErrSilent says that no line came in time.
var ErrSilent = errors.New("no answer yet")

// Process is a running program. End it with [Process.Stop] or [Process.Kill].
type Process struct {
	command string
	cmd     *exec.Cmd
	stdin   io.WriteCloser
	stderr  tail
	lines   chan received
	kill    context.CancelFunc
	// ended is closed when the program and all that it started are gone.
	ended chan struct{}
	// stopReading releases the output, which outlasts the program.
	stopReading func()
}

// Line is a line of output, trimmed and not blank.
type Line struct {
	Text string
	// Followed is set if more output came with it.
	Followed bool
}

// received is a line, or the reason why no more come.
type received struct {
	Line
	err error
}

// Start gives a command line to the system's shell. The end of ctx kills it.
func Start(ctx context.Context, command string) (*Process, error) {
	// Not StdoutPipe, which Wait would close with lines still unread.
	output, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &Process{command: command, cmd: shellCommand(command), lines: make(chan received, 256), ended: make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = theirs, &p.stderr, exitGrace
	var killGroup func()
	p.stdin, err = p.cmd.StdinPipe()
	if err == nil {
		killGroup, err = startGroup(p.cmd)
	}
	_ = theirs.Close() // The program has its own copy.
	if err != nil {
		return nil, errors.Join(err, output.Close())
	}

	ctx, p.kill = context.WithCancel(ctx)
	context.AfterFunc(ctx, killGroup)
	go func() {
		defer close(p.ended)
		_ = p.cmd.Wait() // The process's state says as much.
		killGroup()
	}()
	unwanted, stop := context.WithCancel(context.Background())
	p.stopReading = func() {
		stop()
		_ = output.Close()
	}
	go p.readLines(output, unwanted.Done())
	return p, nil
}

func (p *Process) readLines(output io.Reader, unwanted <-chan struct{}) {
	send := func(r received) {
		select {
		case p.lines <- r:
		case <-unwanted:
		}
	}
	scanner, followed := bufio.NewScanner(output), false
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		length, line, err := bufio.ScanLines(data, atEOF)
		followed = len(bytes.TrimSpace(data[length:])) > 0
		return length, line, err
	})
	for scanner.Scan() {
		if text := strings.TrimSpace(scanner.Text()); text != "" {
			send(received{Line: Line{text, followed}})
		}
	}
	if err := scanner.Err(); err != nil {
		send(received{err: err})
	}
	close(p.lines)
}

// Send writes text to the program's input, and blocks while that is full. It
// ignores errors: a program that stops reading also stops answering, which says more.
func (p *Process) Send(text string) { _, _ = io.WriteString(p.stdin, text) }

// CloseInput tells the program that nothing more comes.
func (p *Process) CloseInput() { _ = p.stdin.Close() }

// Receive returns the next line. Its error is [io.EOF] after the last, [ErrSilent]
// on expiry, and [bufio.ErrTooLong] for a line that never ends.
func (p *Process) Receive(ctx context.Context, expiry <-chan time.Time) (Line, error) {
	select {
	case <-expiry:
		if !p.HasOutput() { // If this process was held up, the program is not to blame.
			return Line{}, ErrSilent
		}
		return p.Receive(ctx, nil)
	case <-ctx.Done():
		return Line{}, ctx.Err()
	case r, open := <-p.lines:
		if !open {
			return Line{}, io.EOF
		}
		return r.Line, r.err
	}
}

// HasOutput reports whether a line is waiting.
func (p *Process) HasOutput() bool { return len(p.lines) > 0 }

// Stop closes the program's input, and kills it if it lingers.
func (p *Process) Stop() Exit {
	p.CloseInput()
	select {
	case <-p.ended:
	case <-time.After(exitGrace):
	}
	return p.Kill()
}

// Kill ends the program at once.
func (p *Process) Kill() Exit {
	p.kill()
	<-p.ended
	p.stopReading()
	return Exit{p.cmd.ProcessState, p.stderr.lastWords(), p.command}
}

// Exit is how a program ended.
type Exit struct {
	*os.ProcessState
	// LastWords ends an error message with the last line of standard error, if any.
	LastWords string

	command string
}

// NeverRan reports whether the shell could not find the program, or not run it.
func (e Exit) NeverRan() bool {
	if runtime.GOOS == "windows" {
		return cmdExeNeverRan(e.command, e.ExitCode())
	}
	const notExecutable, notFound = 126, 127
	return e.ExitCode() == notExecutable || e.ExitCode() == notFound
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const keep = 1024
	*t = append(*t, data...)
	*t = (*t)[max(len(*t)-keep, 0):]
	return len(data), nil
}

func (t *tail) lastWords() string {
	text := strings.TrimSpace(string(*t))
	if text == "" {
		return ""
	}
	return fmt.Sprintf("; its standard error ends with %.200q", text[strings.LastIndexByte(text, '\n')+1:])
}

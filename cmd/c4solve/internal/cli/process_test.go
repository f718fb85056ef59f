//go:build unix

package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// ownProcess returns the program as TestMain installs it, killed if the test ends first.
func ownProcess(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "c4solve", args...)
	cmd.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR=", "GORACE=atexit_sleep_ms=0")
	return cmd
}

// exitOf waits for a process.
func exitOf(cmd *exec.Cmd) int {
	_ = cmd.Wait() // The exit code says it all.
	return cmd.ProcessState.ExitCode()
}

// endlessPositions is an input that never ends.
type endlessPositions struct{}

func (endlessPositions) Read(into []byte) (int, error) { return copy(into, "121212 18\n"), nil }

func TestClosedPipeEndsTheRun(t *testing.T) {
	for flag, want := range map[string]struct {
		code   int
		stderr string
	}{"--no-book": {0, "^$"}, "--check": {2, "closed before --check was done"}} {
		var stderr strings.Builder
		cmd := ownProcess(t, "solve", flag)
		cmd.Stdin, cmd.Stderr = endlessPositions{}, &stderr
		stdout, err := cmd.StdoutPipe()
		if err != nil {
			t.Fatal(err)
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		line, _ := bufio.NewReader(stdout).ReadString('\n')
		_ = stdout.Close()
		if code := exitOf(cmd); line != "121212 18\n" || code != want.code || !regexp.MustCompile(want.stderr).MatchString(stderr.String()) {
			t.Errorf("%s: printed %q and %q, exit %d; want %+v", flag, line, stderr.String(), code, want)
		}
	}
}

func TestFullDiskIsAnError(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close() //nolint:errcheck // It holds nothing.
	for _, command := range []string{"solve", "version", "play", "help"} {
		var stderr strings.Builder
		code := Run(t.Context(), []string{command}, Streams{In: endlessPositions{}, Out: full, Err: &stderr})
		if want := "c4solve: cannot write the output: no space left on device\n"; code != 2 || stderr.String() != want {
			t.Errorf("%s: exit %d and %q, want 2 and %q", command, code, stderr.String(), want)
		}
	}
}

// terminal is a process on a pseudo-terminal 80 columns wide.
type terminal struct {
	*os.File
	t    *testing.T
	seen []byte
}

func startOnTerminal(t *testing.T, cmd *exec.Cmd) *terminal {
	t.Helper()
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	giveUp := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() {
		giveUp.Stop()
		_ = file.Close()
	})
	return &terminal{File: file, t: t}
}

// Read asks twice before it believes that the terminal has ended. On a busy machine,
// Linux can report the end before it has passed on the last output.
func (term *terminal) Read(into []byte) (int, error) {
	if n, err := term.File.Read(into); err == nil {
		return n, nil
	}
	return term.File.Read(into)
}

// await reads until all the output so far matches the pattern.
func (term *terminal) await(pattern string) {
	term.t.Helper()
	wanted, chunk := regexp.MustCompile(pattern), make([]byte, 4096)
	for !wanted.Match(term.seen) {
		n, err := term.Read(chunk)
		if term.seen = append(term.seen, chunk[:n]...); err != nil {
			term.t.Fatalf("the output ended without %q: %q", pattern, term.seen)
		}
	}
}

func (term *terminal) press(keys string) {
	term.t.Helper()
	if _, err := io.WriteString(term, keys); err != nil {
		term.t.Fatal(err)
	}
}

func TestTerminalGetsWordsAndColour(t *testing.T) {
	for environment, coloured := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false, "TERM=dumb": false} {
		cmd := ownProcess(t, "solve")
		cmd.Env = append(cmd.Env, environment)
		term := startOnTerminal(t, cmd)
		term.await("reading positions from the terminal")
		term.press("712522465277425743131417713136253354\n")
		term.await("wins in 1 move: play column 6(?s:.*)Best line: 6\r\n")
		term.press("\x04")
		if code, got := exitOf(cmd), strings.Contains(string(term.seen), "\x1b["); code != 0 || got != coloured {
			t.Errorf("%s: exit %d, coloured %t: %q", environment, code, got, term.seen)
		}
	}
}

func TestLongWorkShowsBoundsUntilCtrlC(t *testing.T) {
	cmd := ownProcess(t, "solve", "--size=8x8", "--threads=1", "start")
	term := startOnTerminal(t, cmd)
	term.await(`\|.*\| +score -\d+\.\.\d+, \S+ nodes \(\d+s\)`)
	term.press("\x03")
	term.await(`\rc4solve: interrupted: start scores -\d+\.\.\d+`)
	if code := exitOf(cmd); code != 130 {
		t.Errorf("exit %d, want 130", code)
	}
}

func TestCtrlCKeepsTheGame(t *testing.T) {
	cmd := ownProcess(t, "play", "--two-players", "44")
	term := startOnTerminal(t, cmd)
	term.await("to move: ")
	term.press("\x03")
	term.await("Moves: 44\r\n")
	if code := exitOf(cmd); code != 130 {
		t.Errorf("exit %d, want 130", code)
	}
}

//go:build unix

package peer

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/c4solve/c4solve/position"
)

// echoLength is a peer that scores each position with the length of its moves.
const echoLength = `while read -r m; do echo "$m ${#m}"; done`

func job(command string) Job {
	return Job{Command: command, WarmUp: "1111", Wait: time.Minute, Positions: []string{"4", "44", "445"}, Progress: func() {}}
}

func TestAnswers(t *testing.T) {
	for name, c := range map[string]struct {
		command string
		holds   bool // its output until its input ends
	}{
		"line by line":        {command: echoLength},
		"more fields, CRLF":   {command: `while read -r m; do printf '\n%s\t%s 99 0.1\r\n' "$m" "${#m}"; done`},
		"noisy stderr":        {command: `yes noise | head -n 30000 >&2; ` + echoLength},
		"never exits":         {command: echoLength + `; sleep 600`},
		"buffers its output":  {command: `all=$(cat); echo "$all" | ` + echoLength, holds: true},
		"prints all and ends": {command: `all=$(` + echoLength + `); printf %s "$all"`, holds: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := job(c.command)
			if c.holds {
				j.Wait = 10 * time.Millisecond
			}
			result, err := Run(t.Context(), j)
			if want := []position.Score{1, 2, 3}; err != nil || !slices.Equal(result.Scores, want) || result.Ready == c.holds {
				t.Errorf("got %+v, %v; want scores %v and ready %v", result, err, want, !c.holds)
			}
		})
	}
}

func TestStartupIsNotTimed(t *testing.T) {
	t.Parallel()
	const startup = 300 * time.Millisecond
	began := time.Now()
	result, err := Run(t.Context(), job("sleep 0.3; "+echoLength))
	if untimed := time.Since(began) - result.Elapsed; err != nil || untimed < startup {
		t.Errorf("only %v was left out of the time, error %v", untimed, err)
	}
}

func TestMoreThanAPipeHolds(t *testing.T) {
	j := job(`sed 's/$/ 0/'`)
	j.Wait, j.Positions = time.Millisecond, slices.Repeat([]string{strings.Repeat("1234567", 5)}, 10_000)
	if result, err := Run(t.Context(), j); err != nil || len(result.Scores) != len(j.Positions) {
		t.Errorf("got %d scores, error %v", len(result.Scores), err)
	}
}

func TestFailures(t *testing.T) {
	for command, want := range map[string]string{
		`./no-such-solver`: "(exit status 127) after 0 of 3 answers; its standard error ends with",
		`echo 1111 0; echo 4 0; printf 'a\nout of memory\n' >&2; exit 3`: `(exit status 3) after 1 of 3 answers; its standard error ends with "out of memory"`,
		`echo 1111 0; kill -KILL $$`:                                     "(signal: killed) after 0 of 3 answers",
		`printf '\033[2JWelcome\n'`:                                      `printed "\x1b[2JWelcome", expected "1111 SCORE"`,
		`echo 1111 0; echo 44 2`:                                         `printed "44 2", expected "4 SCORE"`,
		`echo 1111 0; echo 4 error`:                                      `printed "4 error"`,
		`echo 1111 0; echo 4 -1..3`:                                      `printed "4 -1..3"`,
		`cat`:                                                            `printed "1111"`,
		`yes`:                                                            `printed "y"`,
		`yes | tr -d '\n'`:                                               "token too long",
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			if _, err := Run(t.Context(), job(command)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}

func TestCancelEndsThePeerAndItsChildren(t *testing.T) {
	t.Parallel()
	survived := filepath.Join(t.TempDir(), "survived")
	ctx, cancel := context.WithCancel(t.Context())
	j := job(`(sleep 0.8; touch '` + survived + `') & echo 1111 0; echo 4 0; wait`)
	j.Progress = cancel
	if _, err := Run(ctx, j); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	time.Sleep(time.Second)
	if _, err := os.Stat(survived); err == nil {
		t.Error("a child of the peer ran on")
	}
}

//go:build unix

package agent

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena"
	"github.com/c4solve/c4solve/position"
)

// fullFirstColumn is the position 111111.
func fullFirstColumn() analysis.Subject {
	moves := make([]int, 6)
	p, _ := position.FromMoves(position.Standard(), moves...)
	return analysis.Subject{Position: p, Moves: moves}
}

func TestAnswers(t *testing.T) {
	for name, command := range map[string]string{
		"a number":           `while read -r m; do echo 4; done`,
		"a letter":           `while read -r m; do echo D; done`,
		"blank lines, CRLF":  `while read -r m; do printf '\n 4 \r\n\n'; done`,
		"noisy stderr":       `yes noise | head -n 30000 >&2; while read -r m; do echo 4; done`,
		"it gets the moves":  `read -r a; echo 4; read -r b; [ "$a $b" = "start 111111" ] && echo 4`,
		"it never exits":     `while read -r m; do echo 4; done; sleep 600`,
		"it is slow to wake": `sleep 0.2; while read -r m; do echo 4; done`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := Program{Command: command}
			defer p.Close()
			for _, s := range []analysis.Subject{{}, fullFirstColumn()} {
				if column, err := p.Move(t.Context(), s, nil); column != 3 || err != nil {
					t.Errorf("column %d, error %v", column, err)
				}
			}
		})
	}
}

// Each program misbehaves in its first process alone, and so shows that the next
// move gets a new one.
func TestFaults(t *testing.T) {
	for _, c := range []struct {
		command string
		kind    arena.FaultKind
		detail  string
	}{
		{`printf 'a\nKeyError: 7\n' >&2; exit 3`, arena.Crash, `ended (exit status 3); its standard error ends with "KeyError: 7"`},
		{`read -r m; exit`, arena.Crash, "ended (exit status 0)"},
		{`kill -KILL $$`, arena.Crash, "ended (signal: killed)"},
		{`sleep 600 & exit 1`, arena.Crash, "ended (exit status 1)"},
		{`exec >&-; sleep 600`, arena.Crash, "ended (signal: killed)"},
		{`read -r m; echo 1`, arena.IllegalMove, "played column 1, which is full"},
		{`read -r m; echo 0`, arena.IllegalMove, "played column 0, but they run from 1 to 7"},
		{`read -r m; echo 8`, arena.IllegalMove, "played column 8, but"},
		{`read -r m; echo -1`, arena.IllegalMove, "played column -1, but"},
		{`printf '\033[2JWelcome\n'`, arena.StrayOutput, `printed "\x1b[2JWelcome", which is not a column`},
		{`read -r m; echo "$m 4"`, arena.StrayOutput, `printed "111111 4"`},
		{`read -r m; echo 4.0`, arena.StrayOutput, `printed "4.0"`},
		{`read -r m; echo 99999999999999999999`, arena.StrayOutput, "not a column"},
		{`read -r m; printf '4\n5\n'`, arena.StrayOutput, "more than one line"},
		{`yes`, arena.StrayOutput, `printed "y"`},
		{`yes | tr -d '\n'`, arena.StrayOutput, "a line with no end"},
	} {
		t.Run(c.command, func(t *testing.T) {
			t.Parallel()
			marker := filepath.Join(t.TempDir(), "ran")
			p := Program{Command: `if mkdir '` + marker + `' 2>&-; then ` + c.command + `; else read -r m; echo 4; fi`}
			defer p.Close()
			_, err := p.Move(t.Context(), fullFirstColumn(), nil)
			if fault, ok := errors.AsType[*arena.Fault](err); !ok || fault.Kind != c.kind || !strings.Contains(fault.Detail, c.detail) {
				t.Errorf("got %#v, want %s: %s", err, c.kind, c.detail)
			}
			if column, err := p.Move(t.Context(), fullFirstColumn(), nil); column != 3 || err != nil {
				t.Errorf("then column %d, error %v", column, err)
			}
		})
	}
}

func TestHangs(t *testing.T) {
	for _, command := range []string{`sleep 600`, `read -r m; printf 4; sleep 600`, `trap '' TERM INT; cat >&2`} {
		p := Program{Command: command, MoveTime: 20 * time.Millisecond, StartTime: 10 * time.Millisecond}
		_, err := p.Move(t.Context(), analysis.Subject{}, nil)
		if fault, ok := errors.AsType[*arena.Fault](err); !ok || fault.Kind != arena.Hang || !strings.Contains(fault.Detail, "no answer in 30ms") {
			t.Errorf("%s: got %#v", command, err)
		}
	}
}

func TestOnlyTheFirstMoveGetsTheStartTime(t *testing.T) {
	p := Program{Command: `sleep 0.1; read -r m; echo 4; sleep 600`, MoveTime: time.Millisecond, StartTime: time.Hour}
	_, first := p.Move(t.Context(), analysis.Subject{}, nil)
	if _, second := p.Move(t.Context(), analysis.Subject{}, nil); first != nil || second == nil || !strings.Contains(second.Error(), "in 1ms") {
		t.Errorf("got %v and then %v", first, second)
	}
}

func TestALateLineIsNotTakenForTheNextAnswer(t *testing.T) {
	signal := filepath.Join(t.TempDir(), "answered")
	p := Program{Command: `read -r m; echo 4; until [ -e '` + signal + `' ]; do sleep 0.01; done; echo 5; sleep 600`}
	defer p.Close()
	if _, err := p.Move(t.Context(), analysis.Subject{}, nil); errors.Join(err, os.WriteFile(signal, nil, 0o600)) != nil {
		t.Fatal(err)
	}
	for !p.process.HasOutput() {
		time.Sleep(10 * time.Millisecond)
	}
	if _, err := p.Move(t.Context(), analysis.Subject{}, nil); err == nil || !strings.Contains(err.Error(), "more than one line") {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsNoFaultOfTheAgent(t *testing.T) {
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for command, ctx := range map[string]context.Context{"./no-such-agent": t.Context(), "sleep 600": interrupted} {
		_, err := (&Program{Command: command}).Move(ctx, analysis.Subject{}, nil)
		if _, isFault := errors.AsType[*arena.Fault](err); err == nil || isFault {
			t.Errorf("%s: got %#v", command, err)
		}
	}
}

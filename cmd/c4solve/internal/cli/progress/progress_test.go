package progress

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// screen is the lines of a terminal that obeys carriage returns.
type screen struct {
	done   []string
	line   []rune
	cursor int
	widest int
}

func (s *screen) Write(text []byte) (int, error) {
	for _, character := range string(text) {
		switch character {
		case '\n':
			s.done, s.line, s.cursor = append(s.done, s.current()), nil, 0
		case '\r':
			s.cursor = 0
		default:
			if s.cursor == len(s.line) {
				s.line = append(s.line, 0)
			}
			s.line[s.cursor] = character
			s.cursor++
			s.widest = max(s.widest, s.cursor)
		}
	}
	return len(text), nil
}

func (s *screen) current() string { return strings.TrimRight(string(s.line), " ") }

func TestTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal screen
		display := NewDisplay(&terminal, 80)
		expect := func(after time.Duration, want string) {
			t.Helper()
			time.Sleep(after)
			synctest.Wait()
			display.mu.Lock()
			defer display.mu.Unlock()
			if got := terminal.current(); !strings.HasSuffix(got, want) || want == "" && got != "" {
				t.Errorf("the line is %q, want %q", got, want)
			}
		}

		task := display.Start("solving", 100)
		task.Add(50) // as when work is resumed
		expect(quietTime-1, "")
		expect(1, "  50% |██████      |  solving (0s)")
		task.Add(25)
		expect(10*time.Second, "  75% |█████████   |  solving (10s, 10s left)")

		display.mu.Lock()
		fmt.Fprint(&terminal, "^C")
		display.mu.Unlock()
		fmt.Fprintln(display.Guard(&terminal), "answer")
		fmt.Fprint(display.Guard(&terminal), "prompt:")
		expect(time.Second, "prompt:")
		fmt.Fprintln(display.Guard(&terminal))

		task.SetUneven(100, 100)
		task.Describe(strings.Repeat("long ", 30))
		expect(time.Second, "… (12s)")
		task.Set(7, 0)
		task.Describe("counting")
		expect(time.Second, " counting (13s)")
		task.Describe("")
		expect(time.Second, "")
		task.Describe("again")
		expect(time.Second, " again (1s)")
		task.Stop()
		task.Stop()
		expect(time.Second, "")

		if got := strings.Join(terminal.done, "/"); got != "answer/prompt:" || terminal.widest >= 80 {
			t.Errorf("the screen holds %q, and was %d wide", got, terminal.widest)
		}
	})
}

func TestCutCountsCells(t *testing.T) {
	for text, want := range map[string]string{"abcde": "abcde", "abcdef": "abcd…", "四目並べ": "四目…"} {
		if got := cut(text, 5); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

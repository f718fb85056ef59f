package play

import (
	"strings"
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
)

func TestOnlyATerminalCanUndoAGameThatHasEnded(t *testing.T) {
	for terminal, lastMoves := range map[bool]string{true: "Moves: 1212123\n", false: "Moves: 1212121\n"} {
		game, err := analysis.NewGame(position.Standard(), []int{0, 1, 0, 1, 0, 1})
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		session := Session{In: strings.NewReader("1\n4\nundo\n3\nquit\n"), Out: &out, Terminal: terminal, Game: game}
		if err := session.Run(t.Context()); err != nil {
			t.Fatal(err)
		}
		said := out.String()
		if !strings.Contains(said, "Yellow has won.") || !strings.HasPrefix(said[strings.LastIndex(said, "Moves:"):], lastMoves) {
			t.Errorf("terminal %v: want a win and then %q in\n%s", terminal, lastMoves, said)
		}
	}
}

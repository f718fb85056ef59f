//go:build unix

package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCompareShowsTheKeysBeforeAnEndlessSearch(t *testing.T) {
	input := filepath.Join(t.TempDir(), "in.txt")
	if err := os.WriteFile(input, []byte("start\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := ownProcess(t, "compare", "--size", "9x7", "-i", input)
	term := startOnTerminal(t, cmd)
	term.await(`(?s)Keys.*folded +65 .*finding the missing scores`)
	term.press("\x03")
	if code := exitOf(cmd); code != 130 {
		t.Errorf("exit %d, want 130", code)
	}
}

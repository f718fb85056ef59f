package child

import (
	"os"
	"testing"
)

func TestCmdExeSkipsAutoRun(t *testing.T) {
	if got, want := cmdExeLine(`"my agent" 1`), `cmd.exe /D /S /C ""my agent" 1"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCmdExeExitsWithOneForAnUnknownCommand(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		command  string
		code     int
		neverRan bool
	}{
		{"no-such-level", 1, true},
		{`"no such\agent.exe" --fast`, 1, true},
		{`"` + self + `" --fast`, 1, false},
		{`"` + self + `"`, 9009, true},
		{"no-such-level", 3, false},
		{"CD bots&& agent", 1, false},
		{"%PYTHON% agent.py", 1, false},
	} {
		if got := cmdExeNeverRan(c.command, c.code); got != c.neverRan {
			t.Errorf("%s with exit code %d: got %t", c.command, c.code, got)
		}
	}
}

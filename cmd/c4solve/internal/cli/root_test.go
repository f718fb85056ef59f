package cli

import (
	"runtime/debug"
	"testing"

	"github.com/spf13/cobra"
)

// withSubcommands returns a command and all those below it.
func withSubcommands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		all = append(all, withSubcommands(sub)...)
	}
	return all
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range withSubcommands(NewRoot(Streams{})) {
		if cmd.Short == "" || cmd.Example == "" {
			t.Errorf("%s lacks a summary or an example", cmd.CommandPath())
		}
	}
}

func TestRecordedBuild(t *testing.T) {
	info := &debug.BuildInfo{
		Main:     debug.Module{Version: "v1.2.3"},
		Settings: []debug.BuildSetting{{Key: "vcs.modified", Value: "true"}, {Key: "vcs.revision", Value: "abc123"}},
	}
	if got, want := recordedBuild(info), (buildID{"v1.2.3", "abc123-modified"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

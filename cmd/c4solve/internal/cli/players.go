package cli

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena/agent"
)

const (
	defaultMoveTime  = 10 * time.Second
	defaultStartTime = 3 * time.Second
)

// playerFlags name an agent, and set the clock of any program that plays.
type playerFlags struct {
	agent               string
	moveTime, startTime time.Duration
	programs            []*agent.Program
}

func (f *playerFlags) add(cmd *cobra.Command) {
	addPlayer(cmd, &f.agent, "agent", "a shell command that answers a line MOVES with a column, or a level")
	addTime := func(target *time.Duration, name string, value time.Duration, usage string) {
		*target = value
		cmd.Flags().Var(&parsedFlag[time.Duration]{target, "TIME", value.String(), parseTimeout}, name, usage)
		complete(cmd, name, "100ms", "1s", "10s", "1m")
	}
	addTime(&f.moveTime, "move-time", defaultMoveTime, "time that a command has for a move, or 0 for no limit")
	addTime(&f.startTime, "start-time", defaultStartTime, "extra time that a command has for its first move")
}

func addPlayer(cmd *cobra.Command, target *string, name, usage string) {
	parse := func(text string) (string, error) {
		if strings.TrimSpace(text) == "" {
			return "", errors.New("give a command or a level")
		}
		return text, nil
	}
	cmd.Flags().Var(&parsedFlag[string]{target, "COMMAND", *target, parse}, name, usage)
}

// player returns the level of that name, or else a program, or nil for no name. Call [playerFlags.close].
func (f *playerFlags) player(e analysis.Engine, name string, thinkingTime time.Duration) arena.Player {
	if name == "" {
		return nil
	}
	if level, err := analysis.ParseLevel(name); err == nil {
		return arena.LevelPlayer(e, level, thinkingTime)
	}
	program := &agent.Program{Command: name, MoveTime: f.moveTime, StartTime: f.startTime}
	f.programs = append(f.programs, program)
	return program
}

// close ends every program.
func (f *playerFlags) close() {
	for _, program := range f.programs {
		program.Close()
	}
}

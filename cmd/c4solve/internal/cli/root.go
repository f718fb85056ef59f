// Package cli is the c4solve command line. Each command has a file of its own,
// and gets its streams from an [app].
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// Help lists commands in the order in which they are added, most used first.
func init() { cobra.EnableCommandSorting = false }

// interruptGrace is how long a command has to save its work after a signal.
const interruptGrace = 2 * time.Second

type newCommand func(*app) *cobra.Command

var commands = slices.Concat(
	group("Solve and study", newSolveCommand, newAnalyzeCommand, newExplainCommand, newReviewCommand, newPlayCommand, newServeCommand, newConvertCommand),
	group("Prove", newProveCommand, newVerifyCommand),
	group("Train and rate agents", newDatasetCommand, newGradeCommand, newMatchCommand, newGenerateCommand),
	group("Store positions and results", newBookCommand, newCheckpointCommand, newTreeCommand, newCountCommand, newEncodeCommand, newDecodeCommand),
	group("Measure", newCompareCommand, newBenchCommand),
	group("Set up", newVersionCommand, newCompletionCommand),
)

// group has help list some commands under one title.
func group(title string, members ...newCommand) (grouped []newCommand) {
	for _, member := range members {
		grouped = append(grouped, func(a *app) *cobra.Command {
			cmd := member(a)
			cmd.GroupID = title
			return cmd
		})
	}
	return grouped
}

// Main runs the program as this process, and returns its exit code.
func Main() int { return runAsProcess(os.Args[1:], commands) }

func runAsProcess(args []string, commands []newCommand) int {
	// Makes a write to a closed pipe fail rather than kill the process. Ignoring
	// the signal would too, but child processes would inherit that.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	cancelGrace := context.AfterFunc(ctx, func() {
		stop()                     // A second signal kills at once.
		time.Sleep(interruptGrace) // No context can end a write to a full pipe.
		os.Exit(int(exitInterrupted))
	})
	defer cancelGrace()

	return runWith(ctx, args, Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}, commands)
}

// Run runs one command line and returns its exit code. Cancelling ctx interrupts it.
func Run(ctx context.Context, args []string, streams Streams) int {
	return runWith(ctx, args, streams, commands)
}

func runWith(ctx context.Context, args []string, streams Streams, commands []newCommand) int {
	a := newApp(ctx, streams)
	root := newRoot(a, commands)
	root.SetArgs(append([]string{}, args...)) // Cobra takes nil to mean os.Args.
	return int(a.finish(ctx, root.ExecuteContext(ctx)))
}

// NewRoot returns the tree of commands, for generating man pages and completions.
func NewRoot(streams Streams) *cobra.Command {
	return newRoot(newApp(context.Background(), streams), commands)
}

func newRoot(a *app, commands []newCommand) *cobra.Command {
	root := &cobra.Command{
		Use:   "c4solve",
		Short: "Solve Connect Four positions exactly",
		Long: `c4solve finds the exact result of any Connect Four position under perfect play.

A position is the columns played, counted from 1, such as 44352, or "start" for
the empty board. Grids, tables and JSON boards are read too.`,
		Example: `  c4solve solve 44352
  c4solve analyze start
  c4solve play`,
		PersistentPreRunE: a.refuseOverwrites,
		SilenceUsage:      true,
		SilenceErrors:     true,
		DisableAutoGenTag: true,
	}
	root.SetIn(a.in)
	root.SetOut(a.out)
	root.SetErr(a.err)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	root.SetUsageFunc(func(cmd *cobra.Command) error { return writeUsage(cmd, a.width) })
	for _, command := range commands {
		cmd := command(a)
		root.AddCommand(cmd)
		if cmd.GroupID != "" && !root.ContainsGroup(cmd.GroupID) {
			root.AddGroup(&cobra.Group{ID: cmd.GroupID, Title: cmd.GroupID})
		}
	}
	refuseUnknownHelp(root)
	return root
}

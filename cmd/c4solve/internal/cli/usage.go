package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// writeUsage writes the part of a command's help below its description. Unlike
// cobra's own it wraps the flags to the width of the terminal.
func writeUsage(cmd *cobra.Command, width int) error {
	var usage strings.Builder
	usage.WriteString("Usage:\n")
	if cmd.Runnable() {
		fmt.Fprintf(&usage, "  %s\n", cmd.UseLine())
	}
	if cmd.HasAvailableSubCommands() {
		var rows [][]string
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				rows = append(rows, []string{"", sub.Name(), sub.Short})
			}
		}
		fmt.Fprintf(&usage, "  %s COMMAND [--help]\n\nAvailable Commands:\n%s", cmd.CommandPath(), render.Table("", rows))
	}
	if cmd.HasExample() {
		fmt.Fprintf(&usage, "\nExamples:\n%s\n", cmd.Example)
	}
	fmt.Fprintf(&usage, "\nFlags:\n%s", cmd.Flags().FlagUsagesWrapped(width))
	_, err := fmt.Fprint(cmd.OutOrStderr(), usage.String())
	return err
}

// refuseUnknownHelp makes help for no known command bad usage. Cobra exits 0.
func refuseUnknownHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() == "help" {
			cmd.Example = "  c4solve help solve"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		}
	}
}

package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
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
		fmt.Fprintf(&usage, "  %s COMMAND [--help]\n%s", cmd.CommandPath(), listCommands(cmd))
	}
	if cmd.HasExample() {
		fmt.Fprintf(&usage, "\nExamples:\n%s\n", cmd.Example)
	}
	fmt.Fprintf(&usage, "\nFlags:\n%s", cmd.Flags().FlagUsagesWrapped(width))
	_, err := fmt.Fprint(cmd.OutOrStderr(), usage.String())
	return err
}

// listCommands returns the commands below one, under the titles of their groups.
func listCommands(cmd *cobra.Command) string {
	var list strings.Builder
	lastTitle := ""
	for _, sub := range cmd.Commands() {
		if !sub.IsAvailableCommand() {
			continue
		}
		if title := cmp.Or(sub.GroupID, "Commands"); title != lastTitle {
			fmt.Fprintf(&list, "\n%s:\n", title)
			lastTitle = title
		}
		fmt.Fprintf(&list, "  %-*s %s\n", sub.NamePadding(), sub.Name(), sub.Short)
	}
	return list.String()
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

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// writeManPages writes a page for a command and for each below it. Cobra's own
// generator runs a flag into its description, and shows its default for its value.
func writeManPages(folder string, cmd *cobra.Command, version string) error {
	for _, sub := range documented(cmd.Commands()) {
		if err := writeManPages(folder, sub, version); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, pageName(cmd)+".1"), []byte(manPage(cmd, version)), 0o644)
}

func documented(commands []*cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(commands), func(cmd *cobra.Command) bool { return !cmd.IsAvailableCommand() })
}

func pageName(cmd *cobra.Command) string { return strings.ReplaceAll(cmd.CommandPath(), " ", "-") }

func manPage(cmd *cobra.Command, version string) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH %s 1 \"\" \"c4solve %s\" \"c4solve manual\"\n.nh\n.ad l\n", strings.ToUpper(pageName(cmd)), version)
	fmt.Fprintf(&page, ".SH NAME\n%s \\- %s\n.SH SYNOPSIS\n%s\n", roff(pageName(cmd)), roff(cmd.Short), roff(synopsis(cmd)))
	if cmd.Long != "" {
		fmt.Fprintf(&page, ".SH DESCRIPTION\n%s\n", strings.ReplaceAll(roff(cmd.Long), "\n\n", "\n.PP\n"))
	}
	if cmd.HasAvailableSubCommands() {
		page.WriteString(".SH COMMANDS\n")
	}
	for _, sub := range documented(cmd.Commands()) {
		fmt.Fprintf(&page, ".TP 4\n.BR %s (1)\n%s\n", roff(pageName(sub)), roff(sub.Short))
	}
	page.WriteString(".SH OPTIONS\n")
	cmd.InitDefaultHelpFlag()
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			page.WriteString(manFlag(flag))
		}
	})
	fmt.Fprintf(&page, ".SH EXAMPLES\n.EX\n%s\n.EE\n", roff(cmd.Example))
	if cmd.HasParent() {
		fmt.Fprintf(&page, ".SH SEE ALSO\n.BR %s (1)\n", roff(pageName(cmd.Parent())))
	}
	return page.String()
}

func synopsis(cmd *cobra.Command) string {
	if cmd.HasAvailableSubCommands() {
		return cmd.CommandPath() + " COMMAND"
	}
	return cmd.UseLine()
}

// manFlag returns a flag's entry, in the words of --help.
func manFlag(flag *pflag.Flag) string {
	alone := pflag.NewFlagSet("", pflag.ContinueOnError)
	alone.AddFlag(flag)
	names, description, _ := strings.Cut(strings.TrimSpace(alone.FlagUsages()), "  ")
	return fmt.Sprintf(".TP 4\n\\fB%s\\fR\n%s\n", roff(names), roff(strings.TrimSpace(description)))
}

// roff keeps text as it is typed: no line starts a request, and hyphens and quotes
// stay those that a shell takes.
var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, ".", `\&.`).Replace

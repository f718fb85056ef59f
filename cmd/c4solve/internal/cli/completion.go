package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// newCompletionCommand replaces cobra's own, which exits 0 for a shell that it
// does not know.
func newCompletionCommand(a *app) *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the script that completes commands and flags in a shell",
		Long: `Print the script that completes commands, flags and their values in bash, zsh,
fish or powershell. Bash needs the bash-completion package.`,
		Example: `  c4solve completion bash > c4solve.bash && source c4solve.bash
  c4solve completion zsh > _c4solve`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: shells,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch append(args, "")[0] {
			case "bash":
				return cmd.Root().GenBashCompletionV2(a.out, true)
			case "zsh":
				return cmd.Root().GenZshCompletion(a.out)
			case "fish":
				return cmd.Root().GenFishCompletion(a.out, true)
			case "powershell":
				return cmd.Root().GenPowerShellCompletionWithDesc(a.out)
			}
			return fmt.Errorf("name a shell: %s", render.Choices(shells))
		},
	}
}

package cli

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/solver"
)

// A build without git information can set these with -ldflags -X.
var version, commit string

func newVersionCommand(a *app) *cobra.Command {
	var output outputFlags
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Show the version, the commit and the kernel in use",
		Example: `  c4solve version
  c4solve version --format json`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			build := thisBuild()
			return output.open(a).Print(report.Version{
				Version: build.version, Commit: build.commit, Kernel: solver.Kernels()[0],
				Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
			}.Forms())
		},
	}
	output.add(cmd)
	return cmd
}

// buildID names a build of the program.
type buildID struct{ version, commit string }

func thisBuild() buildID {
	var recorded buildID
	if info, ok := debug.ReadBuildInfo(); ok {
		recorded = recordedBuild(info)
	}
	return buildID{cmp.Or(version, recorded.version, "(devel)"), cmp.Or(commit, recorded.commit, "unknown")}
}

// recordedBuild returns what the go command noted of the source.
func recordedBuild(info *debug.BuildInfo) buildID {
	var revision, suffix string
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			revision = setting.Value
		case setting.Key == "vcs.modified" && setting.Value == "true":
			suffix = "-modified"
		}
	}
	if revision == "" {
		suffix = ""
	}
	return buildID{info.Main.Version, revision + suffix}
}

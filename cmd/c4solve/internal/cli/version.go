package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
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
			build, kernel := thisBuild(), solver.Kernels()[0]
			platform := runtime.GOOS + "/" + runtime.GOARCH
			if format := output.format(a); format == record.JSON || format == record.CSV {
				return record.NewWriter(a.out, format).Write(record.F("version", build.version), record.F("commit", build.commit),
					record.F("kernel", kernel), record.F("go", runtime.Version()), record.F("platform", platform))
			}
			fmt.Fprintf(a.out, "c4solve %s\ncommit  %s\nkernel  %s\nbuilt   %s %s\n", build.version, build.commit, kernel, runtime.Version(), platform)
			return nil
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

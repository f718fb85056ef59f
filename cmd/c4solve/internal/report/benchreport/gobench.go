package benchreport

import (
	"fmt"
	"io"
	"strings"

	"github.com/c4solve/c4solve/bench"
)

// writeGo writes Go's benchmark format, for benchstat: a line for each run, with
// one pass over the suite as the operation.
func writeGo(w io.Writer, reports []bench.Report) error {
	var text strings.Builder
	// These lines must be the same in two files, or benchstat sets them apart.
	machine := reports[0].Machine
	fmt.Fprintf(&text, "goos: %s\ngoarch: %s\npkg: c4solve\ncpu: %s\n", machine.OS, machine.Arch, machine.CPU)
	if reports[0].Threads == 1 {
		text.WriteString("Unit nodes/op assume=exact\n")
	}
	text.WriteString("Unit nodes/s better=higher\n")

	for _, r := range reports {
		for i, seconds := range r.RunSeconds {
			fmt.Fprintf(&text, "BenchmarkSolve/%s 1 %.0f ns/op %d nodes/op %.0f nodes/s\n",
				seriesName(r), seconds*1e9, r.RunNodes[i], float64(r.RunNodes[i])/seconds)
		}
		if r.Peer != nil {
			for _, seconds := range r.Peer.RunSeconds {
				fmt.Fprintf(&text, "BenchmarkPeer/%s 1 %.0f ns/op\n", seriesName(r), seconds*1e9)
			}
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

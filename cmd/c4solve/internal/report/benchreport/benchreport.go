// Package benchreport writes benchmark reports, with one file for each format.
package benchreport

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// The formats that only benchmarks have.
const (
	Go     record.Format = "go"     // for benchstat
	GitHub record.Format = "github" // for github-action-benchmark
)

// Write writes the reports of one invocation. The style applies to text alone.
func Write(w io.Writer, format record.Format, style render.Style, reports []bench.Report) error {
	if len(reports) == 0 {
		return nil
	}
	switch format {
	case record.Text:
		return writeText(w, style, reports)
	case record.JSON:
		return writeJSON(w, reports)
	case record.CSV:
		return writeCSV(w, reports)
	case Go:
		return writeGo(w, reports)
	case GitHub:
		return writeGitHub(w, reports)
	default:
		return writePlain(w, reports)
	}
}

// seriesName names a report for tools that follow it over time: the suite, then
// each setting as /key=value. The kernel is left out, so that a series carries
// on across machines and two kernels can be compared.
func seriesName(r bench.Report) string {
	suite := strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '.' || c == '-' {
			return c
		}
		return '_'
	}, r.Suite)
	name := fmt.Sprintf("suite=%s/size=%s/encoding=%s/memory=%s/threads=%d",
		suite, r.Size, r.Encoding, strings.ReplaceAll(render.Bytes(r.MemoryBytes), " ", ""), r.Threads)
	if r.Weak {
		name += "/weak=true"
	}
	if r.Book {
		name += "/book=true"
	}
	return name
}

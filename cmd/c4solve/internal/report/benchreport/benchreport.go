// Package benchreport prints the results of bench and generate.
package benchreport

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// The formats that only benchmarks have.
const (
	Go     report.Format = "go"     // for benchstat
	GitHub report.Format = "github" // for github-action-benchmark
)

// Print prints the reports of one invocation. As JSON they are a baseline.
func Print(output report.Output, reports []bench.Report) error {
	if len(reports) == 0 {
		return nil
	}
	var header report.Header
	if reports[0].Peer == nil {
		header.Without = []string{"peer_seconds", "peer_ratio"}
	}
	var lines strings.Builder
	var rows []csvRow
	for _, r := range reports {
		lines.WriteString(report.Line(report.Values(newPlainLine(r))...))
		rows = append(rows, newCSVRow(r))
	}

	switch output.Format {
	case Go:
		return writeGo(output.Writer, reports)
	case GitHub:
		output.Format = report.JSON
		return output.Print(report.Forms{Records: report.One(githubFigures(reports))})
	default:
		return output.Printer(header).Print(report.Forms{
			Text:    func() string { return text(output.Style, reports) },
			Plain:   lines.String,
			Records: report.Each(reports),
			Rows:    report.Each(rows),
		})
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

package comparereport

import (
	"encoding/xml"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding"
)

// crowded is a report whose figures are as wide, and as close together, as any.
func crowded() Report {
	r := Report{Keys: bench.Suite{Cases: make([]bench.Case, 9)}, KeysFrom: "from <a&b>.txt", Search: &bench.Settings{}}
	for _, e := range encoding.All() {
		r.Rows = append(r.Rows, compare.Row{
			Encoding: e,
			Keys: &compare.Keys{
				Positions: 9, SlotBits: 84, MaxBits: 84, MeanBits: 84, StoredBits: 84, EncodeNs: 12345, DecodeNs: 12345,
				MeanBitsByDiscs: map[int]float64{8: 84},
			},
			Search: &bench.Report{
				Timing: bench.Timing{Seconds: 0.0123}, Nodes: 123e6, NodesPerSecond: 123e3, HitRate: 1,
				Layout: packedLayout, TableBytes: 1 << 20, TableEntries: 200_000,
			},
		})
	}
	return r
}

func TestTextFits80Columns(t *testing.T) {
	var text strings.Builder
	report := crowded()
	printer := NewPrinter(report, &text, record.Text, render.Style{Colour: true})
	err := printer.Keys(report.Rows)
	for i, row := range report.Rows {
		row.Search.Seconds *= float64(i + 1)
		err = errors.Join(err, printer.Row(row))
	}
	if err := errors.Join(err, printer.End()); err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(text.String(), "\n") {
		if render.Width(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
	if !strings.Contains(text.String(), "rank *") || !strings.Contains(text.String(), "* Cannot merge") {
		t.Errorf("no word of how the search differs:\n%s", text.String())
	}
}

func TestSVGNamesEveryEncodingInBothCharts(t *testing.T) {
	var picture strings.Builder
	if err := crowded().WriteSVG(&picture); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Texts []string `xml:"text"`
		Dots  []string `xml:"circle"`
	}
	if err := xml.Unmarshal([]byte(picture.String()), &svg); err != nil || strings.Contains(picture.String(), "NaN") {
		t.Fatalf("error %v in\n%s", err, picture.String())
	}
	counts := map[string]int{}
	for word := range strings.FieldsSeq(strings.Join(svg.Texts, " ")) {
		counts[strings.TrimSuffix(word, ",")]++
	}
	for _, e := range encoding.All() {
		if counts[e.Name()] != 2 {
			t.Errorf("%s is named %d times", e.Name(), counts[e.Name()])
		}
	}
}

func TestLabelsDoNotCoverEachOther(t *testing.T) {
	area := plotArea(0, pageWidth)
	labels := placeLabels(area, slices.Repeat([]mark{{point{400, 200}, "ternary-two-rows"}}, 14))
	for i, label := range labels {
		if slices.ContainsFunc(labels[:i], label.overlaps) {
			t.Errorf("label %d covers another: %v", i, labels)
		}
	}

	ys := spreadOut(slices.Repeat([]edgeLabel{{from: point{0, 100}, lines: []string{"name"}}}, 12), 90)
	for i := 1; i < len(ys); i++ {
		if ys[i]-ys[i-1] < lineHeight-1 || ys[0] < 90 {
			t.Fatalf("labels at %v", ys)
		}
	}
}

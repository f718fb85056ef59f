package comparereport

import (
	"encoding/xml"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/ttable"
)

func within(mean, radius float64) compare.Interval {
	return compare.Interval{Mean: mean, Low: mean - radius, High: mean + radius}
}

// wideRow has figures that are as wide as any.
func wideRow(e *encoding.Encoding, memory int64) compare.Row {
	return compare.Row{
		Encoding: e, Memory: memory, Policy: ttable.ReplaceTwoTier,
		Keys: &compare.Keys{
			Positions: 9, SlotBits: 84, MaxBits: 84, MeanBits: 84, StoredBits: 84, EncodeNs: 12345, DecodeNs: 12345,
			MeanBitsByDiscs: map[int]float64{8: 84},
		},
		Search: &compare.Search{
			Setup: solver.Setup{Layout: "packed", TableBytes: memory, TableEntries: 200e6}, Seeds: 5,
			Nodes: within(123e6, 100e6), Seconds: within(0.0123, 0.01), HitRate: 1, Fill: 1, Evictions: 123e6,
		},
	}
}

// printed returns the text and the picture of the rows of some sizes.
func printed(t *testing.T, sweep bool, sizes ...[]compare.Row) (text, picture string) {
	t.Helper()
	suite := bench.Suite{Name: "<a&b>.txt", Cases: make([]bench.Case, 9)}
	config := compare.Config{Keys: suite, Search: &suite}
	if sweep {
		config.Policies = ttable.Replacements()
	}
	var out, svg strings.Builder
	p := NewPrinter(report.Output{Writer: &out, Format: report.Text, Style: render.Style{Colour: true}},
		Options{Config: config, KeysFromInput: true, Sweep: sweep})
	err := p.Keys(sizes[0])
	for _, rows := range sizes {
		err = errors.Join(err, p.Memory(rows))
	}
	if err := errors.Join(err, p.End(), p.WriteSVG(&svg)); err != nil {
		t.Fatal(err)
	}
	return out.String(), svg.String()
}

func everyEncoding(memory int64) (rows []compare.Row) {
	for _, e := range encoding.All() {
		rows = append(rows, wideRow(e, memory))
	}
	return rows
}

func TestTextFits80Columns(t *testing.T) {
	for _, sweep := range []bool{false, true} {
		text, _ := printed(t, sweep, everyEncoding(1000<<20))
		for line := range strings.SplitSeq(text, "\n") {
			if render.Width(line) > 80 {
				t.Errorf("too wide: %s", line)
			}
		}
		if !strings.Contains(text, " * ") || !strings.Contains(text, "* Cannot merge") || !strings.Contains(text, "█░") {
			t.Errorf("no interval, or no word of how the search differs:\n%s", text)
		}
	}
}

func TestSVGNamesEveryEncodingInBothCharts(t *testing.T) {
	_, plain := printed(t, false, everyEncoding(4096))
	_, sweep := printed(t, true, everyEncoding(4096), everyEncoding(8192)[2:], everyEncoding(1<<20))
	for _, picture := range []string{plain, sweep} {
		var svg struct {
			Texts []string `xml:"text"`
		}
		if err := xml.Unmarshal([]byte(picture), &svg); err != nil || strings.Contains(picture, "NaN") || !strings.Contains(picture, ` whisker"`) {
			t.Fatalf("error %v in\n%s", err, picture)
		}
		counts := map[string]int{}
		for _, word := range strings.FieldsFunc(strings.Join(svg.Texts, " "), func(r rune) bool { return strings.ContainsRune(" ,/", r) }) {
			counts[word]++
		}
		for _, e := range encoding.All() {
			if counts[e.Name()] != 2 {
				t.Errorf("%s is named %d times", e.Name(), counts[e.Name()])
			}
		}
	}
}

func TestTheConclusionFollowsTheIntervals(t *testing.T) {
	unbounded := compare.Interval{Mean: 100, High: math.Inf(1)}
	for want, figures := range map[string][]compare.Interval{
		"At 4 KiB, the rows cannot be told apart by nodes or by time.":             {within(100, 20), within(130, 20), within(120, 1)},
		"rows takes the fewest nodes (the rest take 20% to 50% more);":             {within(150, 5), within(100, 5), within(120, 5)},
		"twobit or rows takes the fewest nodes (the rest take 30% more);":          {within(100, 5), within(104, 5), within(130, 5), within(130, 1)},
		"any row but prefix (30% more) may take the fewest nodes; the rows cannot": {within(100, 5), within(104, 5), within(130, 5)},
		"nothing is ranked": {unbounded, unbounded},
	} {
		rows := everyEncoding(4096)[:len(figures)]
		for i, nodes := range figures {
			rows[i].Search.Nodes = nodes
			if !nodes.Bounded() {
				rows[i].Search.Seeds, rows[i].Search.Seconds = 1, nodes
			}
		}
		text, picture := printed(t, false, rows)
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) || strings.Contains(text+picture, "Inf") {
			t.Errorf("want %q in\n%s", want, text)
		}
	}
}

func TestAKeyWithoutADecoderIsNotCalledAHash(t *testing.T) {
	for exact, want := range map[bool]string{true: "true", false: "-"} {
		e, err := encoding.Define(encoding.Definition{
			Name: "mine", Exact: exact,
			MaxBits: func(position.Size) int { return 8 },
			Encode:  func(position.Size, position.Board) encoding.TableKey { return encoding.TableKey{} },
		})
		if err != nil {
			t.Fatal(err)
		}
		rows := []compare.Row{wideRow(e, 4096)}
		if text, _ := printed(t, false, rows); strings.Contains(text, "a hash") || strings.Contains(text, "nor Exact") == exact {
			t.Errorf("exact %v:\n%s", exact, text)
		}
		if line := new(Printer).recordForms(rows).Plain(); strings.Fields(line)[3] != want {
			t.Errorf("exact %v: %s", exact, line)
		}
	}
}

func TestLabelsDoNotCoverEachOther(t *testing.T) {
	ys := spreadOut(slices.Repeat([]edgeLabel{{from: point{0, 100}, lines: []string{"name"}}}, 12), 90)
	for i := 1; i < len(ys); i++ {
		if ys[i]-ys[i-1] < lineHeight-1 || ys[0] < 90 {
			t.Fatalf("labels at %v", ys)
		}
	}
}

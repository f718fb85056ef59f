package benchreport

import (
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/perf/benchfmt"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
)

func sample() bench.Report {
	return bench.Report{
		Version: 1,
		Settings: bench.Settings{
			Suite: "=my set\x1b.txt", Size: "7x6", Positions: 10, PositionsHash: "00ff",
			Encoding: "column", Kernel: "portable", MemoryBytes: 64 << 20, Threads: 1,
		},
		Timing: bench.Timing{Seconds: 2, MinSeconds: 1.5, MaxSeconds: 2.25, RunSeconds: []float64{2, 1.5, 2.25}},
		Nodes:  9000, RunNodes: []uint64{9000, 9000, 9000}, NodesPerSecond: 4500, HitRate: 0.25,
		TableBytes: 64 << 20, TableEntries: 8 << 20, PeakRSSBytes: 70 << 20,
		Machine: bench.Machine{CPU: "Some CPU", Cores: 2, OS: "linux", Arch: "amd64", Go: "go1.26"},
		Peer: &bench.PeerReport{
			Command: "./peer", Ratio: 3,
			Timing: bench.Timing{Seconds: 6, MinSeconds: 6, MaxSeconds: 6, RunSeconds: []float64{6, 6, 6}},
		},
	}
}

func written(t *testing.T, format report.Format, reports ...bench.Report) string {
	t.Helper()
	var out strings.Builder
	if err := Print(report.Output{Writer: &out, Format: format}, reports); err != nil || strings.Contains(out.String(), "\x1b") {
		t.Fatalf("error %v, output %q", err, out.String())
	}
	return out.String()
}

func TestGoFormatIsWhatBenchstatReads(t *testing.T) {
	for threads, wantExact := range map[int]bool{1: true, 2: false} {
		r := sample()
		r.Threads = threads
		reader := benchfmt.NewReader(strings.NewReader(written(t, Go, r)), "output")
		var seconds, nodes []float64
		for reader.Scan() {
			switch line := reader.Result().(type) {
			case *benchfmt.SyntaxError:
				t.Error(line)
			case *benchfmt.Result:
				if _, parts := line.Name.Parts(); len(parts) != 5 || line.GetConfig("cpu") != "Some CPU" {
					t.Errorf("name %s, configuration %v", line.Name, line.Config)
				}
				time, _ := line.Value("sec/op")
				count, _ := line.Value("nodes/op")
				seconds, nodes = append(seconds, time), append(nodes, count)
			}
		}
		near := func(a, b float64) bool { return max(a-b, b-a) < 1e-9 }
		if !slices.EqualFunc(seconds, []float64{2, 1.5, 2.25, 6, 6, 6}, near) || !slices.Equal(nodes[:3], []float64{9000, 9000, 9000}) {
			t.Errorf("seconds %v, nodes %v", seconds, nodes)
		}
		if exact := reader.Units().Get("nodes/op", "assume") != nil; exact != wantExact {
			t.Errorf("on %d threads nodes are marked exact: %v", threads, exact)
		}
	}
}

func TestJSONIsABaseline(t *testing.T) {
	want := []bench.Report{sample(), sample()}
	want[1].Suite, want[1].Peer = "second", nil
	got, err := bench.ReadBaseline(strings.NewReader(written(t, report.JSON, want...)))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v\n%s", err, diff)
	}
}

func TestGitHubIsOneArrayWhereSmallerIsBetter(t *testing.T) {
	var figures []map[string]any
	if err := json.Unmarshal([]byte(written(t, GitHub, sample(), sample())), &figures); err != nil || len(figures) != 10 {
		t.Fatalf("%d figures, error %v", len(figures), err)
	}
	const series = "suite=_my_set_.txt/size=7x6/encoding=column/memory=64MiB/threads=1 "
	for i, want := range []githubFigure{
		{Name: "time", Unit: "seconds", Value: 2},
		{Name: "nodes", Unit: "nodes", Value: 9000},
		{Name: "peak memory", Unit: "bytes", Value: 70 << 20},
		{Name: "peer time", Unit: "seconds", Value: 6},
		{Name: "time over the peer's", Unit: "ratio", Value: 1.0 / 3},
	} {
		if got := figures[i]; got["name"] != series+want.Name || got["unit"] != want.Unit || got["value"] != want.Value {
			t.Errorf("got %v, want %+v", got, want)
		}
	}
}

func TestCSV(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(written(t, report.CSV, sample(), sample()))).ReadAll()
	if err != nil || len(rows) != 3 {
		t.Fatalf("%v, error %v", rows, err)
	}
	for name, want := range map[string]string{"suite": `'=my set\x1b.txt`, "nodes": "9000", "max_seconds": "2.25", "peer_ratio": "3"} {
		if i := slices.Index(rows[0], name); i < 0 || rows[1][i] != want {
			t.Errorf("%s is not %q in %q", name, want, rows[:2])
		}
	}
}

func TestText(t *testing.T) {
	const want = `=my set\x1b.txt: 10 positions on 7x6, 3 runs
  time         2.00 s ± 25.0%  median, from 1.50 s to 2.25 s
  nodes        9,000  4.5k a second
  table        64 MiB  8.4M entries, 25.0% of probes hit
  peak memory  70 MiB
  search       column key, portable kernel, 1 thread, strong, no book
  peer         ./peer
  peer's time  6.00 s ± 0.0%  median, from 6.00 s to 6.00 s
  ratio        c4solve is 3.00x as fast as the peer

Some CPU, 2 cores, linux/amd64, go1.26
`
	if diff := cmp.Diff(want, written(t, report.Text, sample())); diff != "" {
		t.Error(diff)
	}
	if got := verdict(0.5); got != "the peer is 2.00x as fast as c4solve" {
		t.Error(got)
	}
}

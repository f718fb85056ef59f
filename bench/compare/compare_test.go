package compare_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/encoding/bitpack"
	"github.com/c4solve/c4solve/encoding/tictactoe"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/ttable"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func suite(lines ...string) (s bench.Suite) {
	for _, line := range lines {
		s.Cases = append(s.Cases, bench.NewCase(must(notation.Parse(line, notation.Options{}))))
	}
	return s
}

func named(names ...string) (encodings []*encoding.Encoding) {
	for _, name := range names {
		encodings = append(encodings, must(encoding.Lookup(name)))
	}
	return encodings
}

func TestKeyLengths(t *testing.T) {
	// The prefix keys of these have 0, 3, 5, 15 and 17 bits, and the last game is over.
	rows := must(compare.Run(t.Context(), compare.Config{
		Encodings: named("prefix", "folded", "zobrist"),
		Keys:      suite("start", "2", "4", "4453", "1122334"),
	}))
	prefix, folded, zobrist := rows[0].Keys, rows[1].Keys, rows[2].Keys
	if prefix.MaxBits != 17 || prefix.MeanBits != 40.0/5 || prefix.MeanBitsByDiscs[1] != 4 || prefix.SlotBits != 84 {
		t.Errorf("prefix: %+v", prefix)
	}
	if folded.Positions != 4 || folded.DecodeNs <= 0 || zobrist.DecodeNs != 0 || zobrist.EncodeNs <= 0 {
		t.Errorf("folded: %+v\nzobrist: %+v", folded, zobrist)
	}
}

func TestSampleWeighsEveryPlyAlike(t *testing.T) {
	counts := map[int]int{}
	for _, p := range must(compare.Sample(position.Standard()).Positions()) {
		counts[p.Discs()]++
	}
	for discs := range 43 {
		if counts[discs] != 50 {
			t.Errorf("%d positions with %d discs", counts[discs], discs)
		}
	}
}

func TestEveryEncodingSearches(t *testing.T) {
	search := must(bench.LoadSuite("quick"))
	search.Cases = search.Cases[:10]
	entries := map[string]float64{}
	for _, row := range must(compare.Run(t.Context(), compare.Config{Keys: search, Search: &search, Seeds: 1})) {
		if (row.Search != nil) != row.Encoding.KeysTable() || (row.Missing == nil) != row.Encoding.KeysTable() {
			t.Fatalf("%s: search %v, missing %v", row.Encoding.Name(), row.Search, row.Missing)
		}
		if row.Search != nil {
			entries[row.Name()] = row.Search.EntriesPerMiB()
		}
	}
	if len(entries) != len(encoding.All()) { // all but moves, and the default twice
		t.Errorf("searched with %v", entries)
	}
	if entries["ternary-board"] < entries["twobit"] || entries["folded"] < entries["column-packed"] {
		t.Errorf("a shorter key gave fewer entries: %v", entries)
	}
}

func TestAnswersAreChecked(t *testing.T) {
	const moves = "71252246527742574313141771313625335" // scores 3
	for line, wantWrong := range map[string]bool{moves: false, moves + " 3": false, moves + " 2": true} {
		search := suite(line)
		_, err := compare.Run(t.Context(), compare.Config{Encodings: named("rank"), Keys: search, Search: &search, Seeds: 1})
		if _, wrong := errors.AsType[*bench.WrongAnswerError](err); wrong != wantWrong || (err != nil) != wantWrong {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestEncodingsThatDoNotFit(t *testing.T) {
	sample := compare.Sample(must(position.NewSize(10, 7)))
	rows := must(compare.Run(t.Context(), compare.Config{Encodings: named("twobit", "moves", "column"), Keys: sample}))
	for _, row := range rows[:2] {
		if row.Keys != nil || row.Missing == nil || !strings.Contains(row.Missing.Error(), "128") {
			t.Errorf("%s: keys %v, missing %v", row.Encoding.Name(), row.Keys, row.Missing)
		}
	}
	if rows[2].Keys.MaxBits != 80 {
		t.Errorf("column: %+v", rows[2].Keys)
	}
}

func TestFloor(t *testing.T) {
	if floor, known := compare.Floor(position.Standard()); !known || math.Abs(floor-42.04) > 0.005 {
		t.Errorf("7x6: %v, %v", floor, known)
	}
	if floor, known := compare.Floor(must(position.NewSize(9, 9))); known {
		t.Errorf("9x9: %v", floor)
	}
}

func ExampleTicTacToe() {
	for _, name := range []string{"record", "ternary-record"} {
		row := must(compare.TicTacToe(must(tictactoe.Lookup(name)), bitpack.EVMGas()))
		fmt.Printf("%s: %d a word at %.1f each, %d words for all, beside an address: %v\n",
			name, row.RecordsPerWord, row.CostPerRecord, row.Words, row.FitsBesideAddress)
	}
	// Output:
	// record: 12 a word at 6250.0 each, 457 words for all, beside an address: true
	// ternary-record: 14 a word at 6071.4 each, 392 words for all, beside an address: true
}

func TestEachPartIsGivenBeforeTheNextBegins(t *testing.T) {
	var events []string
	search := suite("71252246527742574313141771313625335")
	config := compare.Config{Encodings: named("moves", "column"), Keys: search, Search: &search, Seeds: 1}
	config.Weak, config.Seeds, config.Memories = true, 2, []int64{8192, 4096}
	config.Progress = func(row compare.Row, done, total int) {
		events = append(events, fmt.Sprintf("%s %d/%d", row.Name(), done, total))
	}
	config.KeysDone = func(rows []compare.Row) error {
		events = append(events, fmt.Sprint(len(rows), " keys"))
		return nil
	}
	config.MemoryDone = func(rows []compare.Row) error {
		events = append(events, fmt.Sprint(len(rows), " rows in ", rows[0].Memory))
		return nil
	}
	must(compare.Run(t.Context(), config))
	const want = "2 keys, column 0/8, column-packed 1/8, column 2/8, column-packed 3/8, 3 rows in 4096, " +
		"column 4/8, column-packed 5/8, column 6/8, column-packed 7/8, 3 rows in 8192"
	if got := strings.Join(events, ", "); got != want {
		t.Error(got)
	}
}

func TestASweepFeelsMemoryPolicyAndSeed(t *testing.T) {
	search := must(bench.LoadSuite("tables"))
	search.Cases = search.Cases[:6]
	config := compare.Config{
		Encodings: named("twobit"), Keys: search, Search: &search, Seeds: 2,
		Memories: []int64{4 << 10, 16 << 20}, Policies: []ttable.Replacement{ttable.ReplaceWork, ttable.ReplaceDepth},
	}
	rows := must(compare.Run(t.Context(), config))
	tiny, tinyByDepth, roomy := rows[0].Search, rows[1].Search, rows[2].Search
	if tiny.TableBytes != 4<<10 || tiny.Fill < 0.5 || tiny.Evictions == 0 || roomy.Fill > 0.1 || roomy.Evictions > tiny.Evictions/100 {
		t.Errorf("tiny: %+v\nroomy: %+v", tiny, roomy)
	}
	if roomy.Nodes.Mean >= tiny.Nodes.Mean || tinyByDepth.Nodes == tiny.Nodes || tiny.Nodes.Low == tiny.Nodes.High {
		t.Errorf("nodes: tiny %v, by depth %v, roomy %v", tiny.Nodes, tinyByDepth.Nodes, roomy.Nodes)
	}

	config.Memories, config.Policies = config.Memories[:1], nil
	for seed, wantSame := range []bool{true, false} {
		config.Seed = uint64(seed)
		if again := must(compare.Run(t.Context(), config))[0].Search; (again.Nodes == tiny.Nodes) != wantSame {
			t.Errorf("seed %d: %v nodes, and seed 0 had %v", seed, again.Nodes, tiny.Nodes)
		}
	}
}

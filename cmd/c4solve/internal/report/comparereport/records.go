package comparereport

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
)

// In every record, a nil field is a figure that was not measured.

// sweepRecord is one table of a sweep.
type sweepRecord struct {
	Encoding       string   `json:"encoding"`
	MemoryBytes    int64    `json:"memory_bytes"`
	Replacement    string   `json:"replacement"`
	Nodes          *float64 `json:"nodes"`
	Seconds        *float64 `json:"seconds"`
	NodesPerSecond *float64 `json:"nodes_per_second"`
	HitRate        *float64 `json:"hit_rate"`
	tableFields
	Layout          *string `json:"layout"`
	MergesDeadDiscs *bool   `json:"merges_dead_discs"`
	Unfinished      bool    `json:"unfinished"`
	Note            *string `json:"note"`
}

// tableFields are in both kinds of record.
type tableFields struct {
	NodesLow    *float64 `json:"nodes_low"`
	NodesHigh   *float64 `json:"nodes_high"`
	SecondsLow  *float64 `json:"seconds_low"`
	SecondsHigh *float64 `json:"seconds_high"`
	Entries     *int64   `json:"entries"`
	Fill        *float64 `json:"fill"`
	Evictions   *float64 `json:"evictions"`
	Seeds       *int     `json:"seeds"`
	FewestNodes *bool    `json:"fewest_nodes"`
	LeastTime   *bool    `json:"least_time"`
}

// encodingLine is the plain line of an encoding. Its note has spaces, so nothing can follow that.
type encodingLine struct {
	Encoding        string   `json:"encoding"`
	MaxBits         *int     `json:"max_bits"`
	MeanBits        *float64 `json:"mean_bits"`
	Exact           *bool    `json:"exact"`
	EncodeNs        *float64 `json:"encode_ns"`
	DecodeNs        *float64 `json:"decode_ns"`
	EntriesPerMiB   *float64 `json:"entries_per_mib"`
	Nodes           *float64 `json:"nodes"`
	NodesPerSecond  *float64 `json:"nodes_per_second"`
	Seconds         *float64 `json:"seconds"`
	HitRate         *float64 `json:"hit_rate"`
	Layout          *string  `json:"layout"`
	MergesDeadDiscs *bool    `json:"merges_dead_discs"`
	SlotBits        *int     `json:"slot_bits"`
	OverFloorBits   *float64 `json:"over_floor_bits"`
	KeyPositions    *int     `json:"key_positions"`
	SearchPositions *int     `json:"search_positions"`
	MemoryBytes     *int64   `json:"memory_bytes"`
	Note            *string  `json:"note"`
}

// encodingRecord is an encoding's keys, and its search with one table.
type encodingRecord struct {
	encodingLine
	StoredBits      *float64 `json:"stored_bits"`
	Unfinished      bool     `json:"unfinished"`
	MeanBitsByDiscs byDiscs  `json:"mean_bits_by_discs"`
	Name            string   `json:"name"`
	Replacement     *string  `json:"replacement"`
	tableFields
}

// recordForms returns the records of the rows of one size.
func (p *Printer) recordForms(rows []compare.Row) report.Forms {
	var records []any
	var lines strings.Builder
	for _, row := range rows {
		table := newSweepRecord(row, rows)
		var record, line any = table, table
		if !p.Sweep {
			whole := p.newEncodingRecord(row, table)
			record, line = whole, whole.encodingLine
		}
		records = append(records, record)
		lines.WriteString(report.Line(report.Values(line)...))
	}
	return report.Forms{Plain: lines.String, Records: report.Each(records)}
}

// newSweepRecord ranks the row among its rivals, the rows of its size.
func newSweepRecord(row compare.Row, rivals []compare.Row) sweepRecord {
	r := sweepRecord{Encoding: row.Name(), MemoryBytes: row.Memory, Replacement: row.Policy.String(), Unfinished: row.Unfinished()}
	if row.Missing != nil {
		r.Note = new(row.Missing.Error())
	}
	s := row.Search
	if s == nil {
		return r
	}
	r.Nodes, r.Seconds, r.NodesPerSecond = rounded(s.Nodes.Mean, 0), rounded(s.Seconds.Mean, 6), rounded(s.NodesPerSecond(), 0)
	r.HitRate, r.Fill, r.Evictions = rounded(s.HitRate, 4), rounded(s.Fill, 4), rounded(s.Evictions, 0)
	r.Entries, r.Seeds, r.Layout, r.MergesDeadDiscs = &s.TableEntries, &s.Seeds, &s.Layout, &s.MergesDeadDiscs
	if s.Nodes.Bounded() {
		isBest := func(f compare.Figure) *bool {
			return new(slices.ContainsFunc(compare.Rank(rivals, f).Best, func(best compare.Row) bool { return best.Search == s }))
		}
		r.NodesLow, r.NodesHigh = rounded(s.Nodes.Low, 0), rounded(s.Nodes.High, 0)
		r.SecondsLow, r.SecondsHigh = rounded(s.Seconds.Low, 6), rounded(s.Seconds.High, 6)
		r.FewestNodes, r.LeastTime = isBest(compare.Nodes), isBest(compare.Seconds)
	}
	return r
}

func (p *Printer) newEncodingRecord(row compare.Row, table sweepRecord) encodingRecord {
	e := row.Encoding
	r := encodingRecord{
		encodingLine: encodingLine{
			Encoding: e.Name(), Nodes: table.Nodes, NodesPerSecond: table.NodesPerSecond, Seconds: table.Seconds,
			HitRate: table.HitRate, Layout: table.Layout, MergesDeadDiscs: table.MergesDeadDiscs, Note: table.Note,
		},
		Unfinished: table.Unfinished, Name: table.Encoding, tableFields: table.tableFields,
	}
	if e.Exact() || e.Hashes() {
		r.Exact = new(e.Exact())
	}
	if s := row.Search; s != nil {
		r.EntriesPerMiB, r.SearchPositions = rounded(s.EntriesPerMiB(), 0), &s.Positions
		r.MemoryBytes, r.Replacement = &table.MemoryBytes, &table.Replacement
	}
	keys := row.Keys
	if keys == nil {
		return r
	}
	r.SlotBits, r.KeyPositions = &keys.SlotBits, &keys.Positions
	if floor, known := compare.Floor(p.Config.Keys.Size); known {
		r.OverFloorBits = rounded(float64(keys.SlotBits)-floor, 2)
	}
	if keys.Positions == 0 {
		return r
	}
	r.MaxBits, r.MeanBits, r.EncodeNs = &keys.MaxBits, rounded(keys.MeanBits, 2), rounded(keys.EncodeNs, 1)
	r.MeanBitsByDiscs = keys.MeanBitsByDiscs
	if e.Decodable() {
		r.DecodeNs, r.StoredBits = rounded(keys.DecodeNs, 1), rounded(keys.StoredBits, 2)
	}
	return r
}

// byDiscs is an object in the order of its numbers, where encoding/json would put 10 before 2.
type byDiscs map[int]float64

func (b byDiscs) MarshalJSON() ([]byte, error) {
	if b == nil {
		return []byte("null"), nil
	}
	var members []string
	for _, discs := range slices.Sorted(maps.Keys(b)) {
		members = append(members, fmt.Sprintf(`"%d":%v`, discs, *rounded(b[discs], 2)))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func rounded(value float64, decimals int) *float64 {
	scale := math.Pow10(decimals)
	return new(math.Round(value*scale) / scale)
}

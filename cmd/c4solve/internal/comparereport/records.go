package comparereport

import (
	"io"
	"math"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/record"
)

func (r Report) writeRecords(w io.Writer, format record.Format) error {
	out := record.NewWriter(w, format)
	for _, row := range r.Rows {
		if err := out.Write(r.fields(row)...); err != nil {
			return err
		}
	}
	return nil
}

// fields returns the same names for every row, with nil for what was not measured.
func (r Report) fields(row compare.Row) []record.Field {
	var keys compare.Keys
	var search bench.Report
	var note any
	fits, searched := row.Keys != nil, row.Search != nil
	if fits {
		keys = *row.Keys
	}
	if searched {
		search = *row.Search
	}
	if row.Missing != nil {
		note = row.Missing.Error()
	}
	keyed := keys.Positions > 0
	floor, floorKnown := compare.Floor(r.Keys.Size)
	return []record.Field{
		record.F("encoding", row.Encoding.Name()),
		fieldIf(keyed, "max_bits", keys.MaxBits),
		fieldIf(keyed, "mean_bits", round(keys.MeanBits, 2)),
		record.F("exact", row.Encoding.Exact()),
		fieldIf(keyed, "encode_ns", round(keys.EncodeNs, 1)),
		fieldIf(keys.DecodeNs > 0, "decode_ns", round(keys.DecodeNs, 1)),
		fieldIf(searched, "entries_per_mib", math.Round(row.EntriesPerMiB())),
		fieldIf(searched, "nodes", search.Nodes),
		fieldIf(searched, "nodes_per_second", math.Round(search.NodesPerSecond)),
		fieldIf(searched, "seconds", round(search.Seconds, 6)),
		fieldIf(searched, "hit_rate", round(search.HitRate, 4)),
		fieldIf(searched, "layout", search.Layout),
		fieldIf(searched, "merges_dead_discs", search.MergesDeadDiscs),
		fieldIf(fits, "slot_bits", keys.SlotBits),
		fieldIf(fits && floorKnown, "over_floor_bits", round(float64(keys.SlotBits)-floor, 2)),
		fieldIf(fits, "key_positions", keys.Positions),
		fieldIf(searched, "search_positions", search.Positions),
		fieldIf(searched, "memory_bytes", search.MemoryBytes),
		record.F("note", note),
	}
}

func fieldIf(known bool, name string, value any) record.Field {
	if !known {
		value = nil
	}
	return record.F(name, value)
}

func round(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(value*scale) / scale
}

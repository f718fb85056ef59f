package comparereport

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/internal/fields"
)

// fields returns the same names for every row, with nil for what was not measured.
func (r Report) fields(row compare.Row, format record.Format) fields.List {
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
	list := fields.List{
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
	if format == record.Plain { // The note has spaces, so nothing can follow it.
		return list
	}
	list = append(list, fieldIf(keys.StoredBits > 0, "stored_bits", round(keys.StoredBits, 2)), record.F("unfinished", unfinished(row)))
	if format == record.JSON {
		list = append(list, fieldIf(keyed, "mean_bits_by_discs", byDiscs(keys.MeanBitsByDiscs)))
	}
	return list
}

// byDiscs returns an object in the order of the numbers, where JSON would put 10 before 2.
func byDiscs(bits map[int]float64) (object fields.List) {
	for _, discs := range slices.Sorted(maps.Keys(bits)) {
		object = append(object, record.F(strconv.Itoa(discs), round(bits[discs], 2)))
	}
	return object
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

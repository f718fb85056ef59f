package comparereport

import (
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding/bitpack"
	"github.com/c4solve/c4solve/encoding/tictactoe"
)

// TicTacToe is a comparison on tic-tac-toe.
type TicTacToe struct {
	Rows   []compare.TicTacToeRow
	Prices bitpack.Prices
}

// Write writes the report. The style applies to text alone.
func (t TicTacToe) Write(w io.Writer, format record.Format, style render.Style) error {
	if format == record.Text {
		_, err := io.WriteString(w, t.section().render(style))
		return err
	}
	out := record.NewWriter(w, format)
	for _, row := range t.Rows {
		err := out.Write(
			record.F("encoding", row.Encoding.Name()),
			record.F("max_bits", row.Encoding.Bits()),
			record.F("mean_bits", row.Encoding.Bits()),
			record.F("exact", true),
			record.F("encode_ns", round(row.EncodeNs, 1)),
			record.F("decode_ns", round(row.DecodeNs, 1)),
			record.F("records_per_word", row.RecordsPerWord),
			record.F("cost_per_record", round(row.CostPerRecord, 1)),
			record.F("fits_beside_address", row.FitsBesideAddress),
			record.F("words", row.Words),
			record.F("over_floor_bits", round(row.OverFloorBits, 2)),
		)
		if err != nil {
			return err
		}
	}
	return nil
}

func (t TicTacToe) section() *section {
	s := &section{
		title:    "Tic-tac-toe",
		subtitle: "all " + render.Count(len(tictactoe.Positions()), "position") + ", packed into 256-bit words",
		header:   []string{"encoding", "bits", "over floor", "encode", "decode", "per word", "write cost", "bits"},
		notes: []string{
			fmt.Sprintf("The write cost is for one record, where the first write to a word costs %s and each later one %s, as in EVM storage gas.",
				humanize.Comma(int64(t.Prices.First)), humanize.Comma(int64(t.Prices.Later))),
			"The floor is log2 of the positions. Only folding symmetries gets under it.",
		},
	}
	var tooLong []string
	for _, row := range t.Rows {
		s.add(float64(row.Encoding.Bits()), row.Encoding.Name(), fmt.Sprint(row.Encoding.Bits()), fmt.Sprintf("%+.1f", row.OverFloorBits),
			nanoseconds(row.EncodeNs), nanoseconds(row.DecodeNs), fmt.Sprint(row.RecordsPerWord), humanize.FormatFloat("#,###.#", row.CostPerRecord))
		if !row.FitsBesideAddress {
			tooLong = append(tooLong, row.Encoding.Name())
		}
	}
	fits := "Each record also fits beside a 160-bit player address, at no cost in words"
	if len(tooLong) > 0 {
		fits += ", except " + strings.Join(tooLong, ", ")
	}
	s.notes = append(s.notes, fits+".")
	return s
}

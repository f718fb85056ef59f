package comparereport

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding/bitpack"
	"github.com/c4solve/c4solve/encoding/tictactoe"
)

// TicTacToe is a comparison on tic-tac-toe.
type TicTacToe struct {
	Rows   []compare.TicTacToeRow
	Prices bitpack.Prices
}

type ticTacToeRecord struct {
	Encoding          string  `json:"encoding"`
	MaxBits           int     `json:"max_bits"`
	MeanBits          int     `json:"mean_bits"`
	Exact             bool    `json:"exact"`
	EncodeNs          float64 `json:"encode_ns"`
	DecodeNs          float64 `json:"decode_ns"`
	RecordsPerWord    int     `json:"records_per_word"`
	CostPerRecord     float64 `json:"cost_per_record"`
	FitsBesideAddress bool    `json:"fits_beside_address"`
	Words             int     `json:"words"`
	OverFloorBits     float64 `json:"over_floor_bits"`
}

// Print prints the comparison.
func (t TicTacToe) Print(output report.Output) error {
	var records []ticTacToeRecord
	for _, row := range t.Rows {
		records = append(records, ticTacToeRecord{
			Encoding: row.Encoding.Name(), MaxBits: row.Encoding.Bits(), MeanBits: row.Encoding.Bits(), Exact: true,
			EncodeNs: *rounded(row.EncodeNs, 1), DecodeNs: *rounded(row.DecodeNs, 1),
			RecordsPerWord: row.RecordsPerWord, CostPerRecord: *rounded(row.CostPerRecord, 1),
			FitsBesideAddress: row.FitsBesideAddress, Words: row.Words, OverFloorBits: *rounded(row.OverFloorBits, 2),
		})
	}
	return output.Print(report.Forms{Text: func() string { return t.section().render(output.Style) }, Records: report.Each(records)})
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

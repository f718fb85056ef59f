package datafile

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/position"
)

// jsonLine has the arrays of an .npz file, for one example.
type jsonLine struct {
	Moves  string           `json:"moves"`
	Boards [][][]int        `json:"boards"`
	Scores []position.Score `json:"scores"`
	Policy []float32        `json:"policy"`
	Value  int              `json:"value"`
}

type jsonEncoder struct{ out *json.Encoder }

func newJSONLines(out io.Writer) encoder { return jsonEncoder{json.NewEncoder(out)} }

func (e jsonEncoder) encode(x dataset.Example) error {
	var cells []int // JSON would write bytes as base64.
	for _, cell := range x.Planes() {
		cells = append(cells, int(cell))
	}
	size := x.Position.Size()
	rows := slices.Collect(slices.Chunk(cells, size.Width()))
	planes := slices.Collect(slices.Chunk(rows, size.Height()))
	return e.out.Encode(jsonLine{x.Name(), planes, x.Scores, x.Policy(), int(x.Value())})
}

func (jsonEncoder) finish() error { return nil }

// csvEncoder gives every number a column.
type csvEncoder struct {
	out       *csv.Writer
	hasHeader bool
}

func newCSV(out io.Writer) encoder { return &csvEncoder{out: csv.NewWriter(out)} }

func (e *csvEncoder) encode(x dataset.Example) error {
	if !e.hasHeader {
		e.hasHeader = true
		if err := e.out.Write(csvHeader(x)); err != nil {
			return err
		}
	}
	row := []string{x.Name(), strconv.Itoa(int(x.Value()))}
	for _, score := range x.Scores {
		row = append(row, strconv.Itoa(int(score)))
	}
	for _, share := range x.Policy() {
		row = append(row, strconv.FormatFloat(float64(share), 'f', -1, 32))
	}
	planes, cells := x.Planes(), x.Position.Size().Cells()
	for cell := range cells {
		row = append(row, strconv.Itoa(int(planes[cell])-int(planes[cells+cell])))
	}
	return e.out.Write(row)
}

func csvHeader(x dataset.Example) []string {
	names := []string{"moves", "value"}
	for _, prefix := range []string{"score_", "policy_"} {
		for column := range x.Scores {
			names = append(names, prefix+strconv.Itoa(x.ColumnNumber(column)))
		}
	}
	for cell := range x.Position.Size().Cells() {
		names = append(names, "cell_"+strconv.Itoa(cell))
	}
	return names
}

func (e *csvEncoder) finish() error {
	e.out.Flush()
	return e.out.Error()
}

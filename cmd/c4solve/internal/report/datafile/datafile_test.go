package datafile

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"testing"

	"github.com/sbinet/npyio/npz"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/position"
)

// write makes a file that repeats one example, on a board that is wider than high.
func write(tb testing.TB, out io.Writer, extension string, rows int) {
	tb.Helper()
	size, sizeErr := position.NewSize(5, 4)
	moves := []int{0, 0, 0, 0, 4}
	p, movesErr := position.FromMoves(size, moves...)
	if err := cmp.Or(sizeErr, movesErr); err != nil {
		tb.Fatal(err)
	}
	var err error
	w := encoders[extension](out)
	for range rows {
		err = cmp.Or(err, w.encode(dataset.Example{Subject: analysis.Subject{Position: p, Moves: moves}, Scores: []position.Score{-1000, -3, -1, -1, -2}}))
	}
	if err := cmp.Or(err, w.finish()); err != nil {
		tb.Fatal(err)
	}
}

func TestLines(t *testing.T) {
	for name, want := range map[string]string{
		".jsonl": `{"moves":"11115","boards":[[[1,0,0,0,0],[0,0,0,0,0],[1,0,0,0,0],[0,0,0,0,0]],[[0,0,0,0,0],[1,0,0,0,0],[0,0,0,0,0],[1,0,0,0,1]]],` +
			`"scores":[-1000,-3,-1,-1,-2],"policy":[0,0,0.5,0.5,0],"value":-1}` + "\n",
		".csv": "cell_19\n11115,-1,-1000,-3,-1,-1,-2,0,0,0.5,0.5,0,1,0,0,0,0,-1,0,0,0,0,1,0,0,0,0,-1,0,0,0,-1\n",
	} {
		var file bytes.Buffer
		write(t, &file, name, 1)
		if !bytes.HasSuffix(file.Bytes(), []byte(want)) {
			t.Errorf("%s is\n%s, want it to end with\n%s", name, &file, want)
		}
	}
}

// `make test-python` checks the numbers, with numpy itself.
func TestNPZShapes(t *testing.T) {
	var file bytes.Buffer
	write(t, &file, ".npz", 3)
	archive, err := npz.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string][]int{"boards": {3, 2, 4, 5}, "scores": {3, 5}, "policy": {3, 5}, "value": {3}, "moves": {3}} {
		if header := archive.Header(name + ".npy"); header == nil || !slices.Equal(header.Descr.Shape, want) {
			t.Errorf("%s has the header %v, want the shape %v", name, header, want)
		}
	}
}

func BenchmarkNPZ(b *testing.B) {
	for b.Loop() {
		write(b, io.Discard, ".npz", 100_000)
	}
}

package tree_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/encoding/tree"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
)

// version1 is 4x4 to depth 3 in the prefix encoding, with scores. Every later
// program must open it.
const version1 = "testdata/version1.c4tree"

var (
	oracle      = minimax.Oracle{}
	oracleMutex sync.Mutex
)

func solve(_ context.Context, p position.Position) (position.Score, error) {
	oracleMutex.Lock()
	defer oracleMutex.Unlock()
	return oracle.Score(p), nil
}

func build(ctx context.Context, name string, size position.Size, options tree.Options) (*tree.Tree, error) {
	e, err := encoding.Lookup(name)
	if err != nil {
		return nil, err
	}
	codec, err := e.Bind(size)
	if err != nil {
		return nil, err
	}
	options.Memory = plenty
	return tree.Build(ctx, codec, options)
}

func mustBuild(tb testing.TB, name, size string, options tree.Options) []byte {
	tb.Helper()
	built, err := build(tb.Context(), name, mustSize(tb, size), options)
	if err != nil {
		tb.Fatal(err)
	}
	var file bytes.Buffer
	if _, err := built.WriteTo(&file); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

// checkFile holds a file to the rules of the game, looking up one node in every few.
func checkFile(t *testing.T, file []byte, every int64) {
	t.Helper()
	stored, err := tree.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	var positions, edges int64
	for _, ply := range playOut(stored.Codec().Size(), stored.Depth()) {
		for p := range ply {
			positions++
			if positions%every == 0 || p.Discs() < 3 {
				checkNode(t, stored, p)
			}
			for range p.Children {
				if p.Discs() < stored.Depth() {
					edges++
				}
			}
		}
	}
	if got := stored.Summary(); got.Positions != positions || got.Edges != edges || got.Bytes != int64(len(file)) {
		t.Errorf("got %+v, want %d positions, %d edges and %d bytes", got, positions, edges, len(file))
	}
}

func checkNode(t *testing.T, stored *tree.Tree, p position.Position) {
	t.Helper()
	node, err := stored.Node(p)
	if decoded, _ := stored.Codec().Decode(node.Key); err != nil || decoded != p || node.Finished != p.Finished() || node.ToMove != p.ToMove() {
		t.Fatalf("got %+v (%v) for\n%v", node, err, p)
	}
	if stored.Scored() && node.Score != oracle.Score(p) {
		t.Fatalf("got score %d, want %d for\n%v", node.Score, oracle.Score(p), p)
	}
	var want []tree.Edge
	for column, child := range p.Children {
		if after, err := stored.Node(child); !errors.Is(err, tree.ErrTooDeep) {
			want = append(want, tree.Edge{Column: column, Key: after.Key})
		}
	}
	if !slices.Equal(node.Children, want) {
		t.Fatalf("got children %v, want %v for\n%v", node.Children, want, p)
	}
}

func TestEveryEncoding(t *testing.T) {
	for _, e := range encoding.All() {
		t.Run(e.Name(), func(t *testing.T) {
			if !e.Decodable() || e.Folds() {
				if _, err := build(t.Context(), e.Name(), position.Standard(), tree.Options{}); err == nil {
					t.Error("it was accepted")
				}
				return
			}
			checkFile(t, mustBuild(t, e.Name(), "7x6", tree.Options{Depth: 3}), 5)
			checkFile(t, mustBuild(t, e.Name(), "16x4", tree.Options{Depth: 1}), 1)
		})
	}
}

func TestScores(t *testing.T) {
	checkFile(t, mustBuild(t, "rank", "4x4", tree.Options{Depth: 8, Solve: solve, Workers: 3}), 11)
	checkFile(t, mustBuild(t, "moves", "4x4", tree.Options{Depth: 5, Solve: solve}), 3)
	if !testing.Short() {
		checkFile(t, mustBuild(t, "column", "4x4", tree.Options{Depth: 99, Solve: solve}), 401)
	}
}

func TestVersion1(t *testing.T) {
	file, err := os.ReadFile(version1)
	if err != nil {
		t.Fatal(err)
	}
	checkFile(t, file, 1)
	if !bytes.Equal(file, mustBuild(t, "prefix", "4x4", tree.Options{Depth: 3, Solve: solve})) {
		t.Error("the format has changed")
	}
}

func TestSizesFollowTheFormat(t *testing.T) {
	stored, err := tree.Parse(mustBuild(t, "column", "7x6", tree.Options{Depth: 2}))
	// 57 nodes of 49 + 2 bits; 8 of them have 7 bits for their columns and 7 keys.
	want := tree.Summary{Positions: 57, Edges: 56, Bytes: 54 + 3*8 + (57*51+8*7*50+7)/8 + 8, KeyBytes: (57*49 + 7) / 8}
	if err != nil || stored.Summary() != want {
		t.Errorf("got %+v (%v), want %+v", stored.Summary(), err, want)
	}
}

func TestDamageIsRefused(t *testing.T) {
	file := mustBuild(t, "prefix", "4x4", tree.Options{Depth: 2})
	for length := range file {
		if _, err := tree.Parse(file[:length]); !errors.Is(err, tree.ErrCut) {
			t.Fatalf("cut to %d bytes: %v", length, err)
		}
	}
	const frameBytes = 18 // a flip there reads as another kind of file, version or length
	for bit := range 8 * len(file) {
		damaged := slices.Clone(file)
		damaged[bit/8] ^= 1 << (bit % 8)
		if _, err := tree.Parse(damaged); err == nil || bit/8 >= frameBytes && !errors.Is(err, tree.ErrCorrupted) {
			t.Fatalf("bit %d flipped: %v", bit, err)
		}
		checkNeverMisread(t, reseal(damaged))
	}
}

func TestOpenNamesTheFileAndTheCause(t *testing.T) {
	file := mustBuild(t, "column", "4x4", tree.Options{Depth: 1})
	for _, bad := range []struct {
		want    error
		content []byte
	}{
		{tree.ErrNotTree, []byte("44352 1\n")},
		{tree.ErrNewer, reseal(slices.Concat(file[:9], []byte{2}, file[10:]))},
		{tree.ErrNewer, reseal(bytes.Replace(file, []byte("column"), []byte("future"), 1))},
		{tree.ErrCut, file[:len(file)-1]},
		{tree.ErrCorrupted, append(slices.Clone(file), 0)},
	} {
		path := filepath.Join(t.TempDir(), "bad.c4tree")
		if err := os.WriteFile(path, bad.content, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := tree.Open(path); !errors.Is(err, bad.want) || !strings.HasPrefix(err.Error(), path+": ") {
			t.Errorf("got %v, want %v", err, bad.want)
		}
	}
}

func TestBuildFailures(t *testing.T) {
	_, err := build(t.Context(), "column", position.Standard(), tree.Options{Depth: 20})
	if refusal, ok := errors.AsType[*tree.MemoryError](err); !ok || refusal.Deepest != 11 {
		t.Errorf("depth 20 gives %v", err)
	}
	if _, err := build(t.Context(), "column", position.Standard(), tree.Options{Depth: -1}); err == nil {
		t.Error("depth -1 was accepted")
	}
	for _, failure := range []error{errors.New("no solver"), nil} {
		impossible := func(context.Context, position.Position) (position.Score, error) { return 200, failure }
		_, err := build(t.Context(), "column", position.Standard(), tree.Options{Depth: 2, Solve: impossible})
		if err == nil || failure != nil && !errors.Is(err, failure) {
			t.Errorf("a solver that gives 200 and %v: got %v", failure, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stop := func(stage string, _, _ int64) {
		if stage == "packing" {
			cancel()
		}
	}
	if _, err := build(ctx, "column", position.Standard(), tree.Options{Depth: 2, Progress: stop}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}

// reseal gives a changed file the right length and checksum, to reach the checks behind those.
func reseal(file []byte) []byte {
	const lengthAt, trailer = 10, 8
	if len(file) < lengthAt+8+trailer {
		return file
	}
	content := slices.Clone(file[:len(file)-trailer])
	binary.BigEndian.PutUint64(content[lengthAt:], uint64(len(file)))
	return binary.BigEndian.AppendUint64(content, xxhash.Sum64(content))
}

// checkNeverMisread requires every node that a file yields to be of its position.
func checkNeverMisread(t *testing.T, file []byte) {
	t.Helper()
	stored, err := tree.Parse(file)
	if err != nil {
		return
	}
	for _, ply := range playOut(stored.Codec().Size(), min(stored.Depth(), 2)) {
		for p := range ply {
			node, err := stored.Node(p)
			if board, _ := stored.Codec().DecodeBoard(node.Key); err == nil && (board != p.Board() || node.Finished) {
				t.Fatalf("got %+v for\n%v", node, p)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for name := range strings.FieldsSeq("column prefix moves rank") {
		f.Add(mustBuild(f, name, "4x4", tree.Options{Depth: 2}))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		checkNeverMisread(t, file)
		checkNeverMisread(t, reseal(file))
	})
}

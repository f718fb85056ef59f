package encoding_test

import (
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

// benchmarkSample is too many positions for a branch predictor to learn.
const benchmarkSample = 1 << 14

// eachBenchmark runs a benchmark for every table key, on a board of one word
// and on one of two.
func eachBenchmark(b *testing.B, run func(*testing.B, *encoding.Codec, []position.Position)) {
	b.Helper()
	for _, size := range []position.Size{position.Standard(), mustSize(b, "9x7")} {
		rng := rand.New(rand.NewPCG(1, 1))
		sample := make([]position.Position, 0, benchmarkSample)
		for len(sample) < benchmarkSample {
			if p, _ := playout.Random(rng, size, 12+rng.IntN(size.Cells()/2)); !p.Finished() {
				sample = append(sample, p)
			}
		}
		for _, codec := range codecsOn(size) {
			if codec.Encoding().KeysTable() {
				b.Run(size.String()+"/"+codec.Encoding().Name(), func(b *testing.B) { run(b, codec, sample) })
			}
		}
	}
}

// BenchmarkTableKeys calls as the search does, with a few boards at a time.
func BenchmarkTableKeys(b *testing.B) {
	eachBenchmark(b, func(b *testing.B, codec *encoding.Codec, sample []position.Position) {
		b.Helper()
		const children = 4
		keyer, _ := codec.TableKeyer()
		boards, keys := make([]position.Board, len(sample)), make([]encoding.TableKey, children)
		for i, p := range sample {
			boards[i] = p.Board()
		}
		for i := 0; b.Loop(); i += children {
			keyer.TableKeys(keys, boards[i%benchmarkSample:][:children])
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*children), "ns/board")
	})
}

func BenchmarkDecodeBoard(b *testing.B) {
	eachBenchmark(b, func(b *testing.B, codec *encoding.Codec, sample []position.Position) {
		b.Helper()
		if !codec.Encoding().Decodable() {
			b.Skip("a hash")
		}
		keys := make([]encoding.Key, len(sample))
		for i, p := range sample {
			keys[i], _ = codec.Encode(p)
		}
		for i := 0; b.Loop(); i++ {
			if _, err := codec.DecodeBoard(keys[i%benchmarkSample]); err != nil {
				b.Fatal(err)
			}
		}
	})
}

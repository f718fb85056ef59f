package solver_test

import (
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/ttable"
)

// Minimax checks the late positions. The earlier ones, which overflow a small
// table many times over, are held to a solver that has room for everything.
func TestEveryPolicySeedAndMemoryGivesTheRightAnswers(t *testing.T) {
	for _, text := range []string{"5x5", "7x6", "9x7"} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			size, rng, oracle := parse(t, text, "").Size(), rand.New(rand.NewPCG(25, 0)), minimax.Oracle{}
			keyers := []encoding.TableKeyer{nil}
			for _, e := range encoding.All() {
				if codec, err := e.Bind(size); err == nil && e.Exact() && e.KeysTable() {
					keyers = append(keyers, keyerOf(t, codec))
				}
			}
			roomy, evictions := newSolver(t, solver.Options{Size: size, Threads: 1}), uint64(0)
			for round := range 48 {
				options := solver.Options{
					Size: size, Memory: solver.TinyMemory + rng.Int64N(1<<rng.IntN(18)), Threads: 1 + rng.IntN(3),
					Replace: ttable.Replacements()[round%4], HashSeed: rng.Uint64(), SingleTable: round%3 != 0,
				}
				if rng.IntN(3) > 0 {
					options.Keyer = keyers[rng.IntN(len(keyers))]
				}
				s := newSolver(t, options)
				s.WarmUp()
				early, _ := playout.Quiet(rng, size, size.Cells()-24)
				if got, want := solve(t, s, early).Lower, solve(t, roomy, early).Lower; got != want {
					t.Errorf("%+v: score %d, want %d\n%v", options, got, want, early)
				}
				late, _ := playout.Quiet(rng, size, size.Cells()-10)
				checkAnswers(t, s, oracle, late)
				evictions += s.Evictions()
			}
			if evictions == 0 {
				t.Error("no table was ever full")
			}
		})
	}
}

func TestATinyMemoryServesAnyNumberOfThreads(t *testing.T) {
	p := parse(t, "6x4", "")
	for _, threads := range []int{1, 16, 17, 200} {
		s := newSolver(t, solver.Options{Size: p.Size(), Memory: solver.TinyMemory, Threads: threads})
		s.WarmUp()
		if got := solve(t, s, p).Lower; got != -1 || s.Setup().TableBytes != solver.TinyMemory {
			t.Errorf("%d threads: score %d in %d bytes, want -1", threads, got, s.Setup().TableBytes)
		}
	}
}

// The search is too short to warm a solver up, so only a single table feels the policy.
func TestASingleTableFeelsItsPolicyAndSeedFromTheFirstNode(t *testing.T) {
	p := parse(t, "6x4", "")
	seen := map[uint64]solver.Options{}
	for _, replace := range ttable.Replacements() {
		for seed := range uint64(2) {
			options := solver.Options{Size: p.Size(), Memory: solver.TinyMemory, Threads: 1, SingleTable: true, Replace: replace, HashSeed: seed}
			s := newSolver(t, options)
			solve(t, s, p)
			// Two searches could share a node count by chance, but hardly all three counts.
			work := s.Stats().Nodes<<42 ^ s.Stats().Hits<<21 ^ s.Evictions()
			if other, same := seen[work]; same || s.Evictions() == 0 {
				t.Errorf("%+v evicted %d entries, and did the work of %+v", options, s.Evictions(), other)
			}
			seen[work] = options
		}
	}
}

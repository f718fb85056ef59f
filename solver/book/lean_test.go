package book

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

// wantLean checks a lean book against plain minimax, and returns how many scores
// it holds past the depth of its plan.
func wantLean(t *testing.T, b *Book, plan Plan) (followed int) {
	t.Helper()
	oracle := minimax.Oracle{}
	for p := range reachable(plan.Root, plan.Depth+followMoves+1) {
		want, ply := oracle.Score(p), p.Discs()-plan.Root.Discs()
		// Two moves share a score, so a game that is one move short may be held too.
		lasts, required, allowed := p.LastMove(want)-p.Discs(), true, true
		if ply > plan.Lean.FullDepth {
			required = ply <= plan.Depth && !p.Finished() && (want == 0 || lasts >= plan.Lean.Horizon)
			allowed = ply <= plan.Depth+followMoves && (want == 0 || lasts >= plan.Lean.Horizon-1)
		}
		for _, image := range []position.Position{p, p.Mirror()} {
			got, held := b.Score(image)
			if held && (got != want || !allowed) || required && !held {
				t.Fatalf("%v: got %d, %v; the score is %d for\n%v", plan, got, held, want, image)
			}
			if held && ply > plan.Depth {
				followed++
			}
		}
	}
	return followed
}

func TestLeanScoresAgreeWithMinimax(t *testing.T) {
	plans := []Plan{
		leanPlan(),
		{Root: play("4x4", "2233"), Depth: 5, Lean: Lean{FullDepth: 2, Horizon: 4, Follow: 30}},
		{Root: play("4x4", "223311"), Depth: 99, Lean: Lean{Horizon: 1, Follow: 100}}, // to the end of the game
		{Root: play("4x4", "121212"), Depth: 3, Lean: Lean{Horizon: 1}},
		{Root: play("4x4", "121212"), Depth: 2, Lean: Lean{Horizon: 255, Follow: 1}}, // draws alone
	}
	rng := rand.New(rand.NewPCG(7, 8))
	for _, name := range []string{"4x5", "7x6", "8x7", "7x8", "9x6", "16x7", "4x16"} {
		size := play(name, "").Size()
		root, _ := playout.Quiet(rng, size, size.Cells()-9-rng.IntN(2))
		plans = append(plans, Plan{Root: root, Depth: 3, Lean: Lean{FullDepth: rng.IntN(3), Horizon: 3, Follow: 100}})
	}
	followed := 0
	for _, plan := range plans {
		b := buildBook(t, plan)
		plan.Depth = min(plan.Depth, plan.movesLeft())
		followed += wantLean(t, b, plan)
		if b.Plan() != plan || b.Depth() != plan.Lean.FullDepth {
			t.Errorf("%v reads back as %v, with depth %d", plan, b.Plan(), b.Depth())
		}
		must(t, b.Verify(t.Context(), newSolver(t, b.Size(), 2), Sample{Count: 50}, nil))
	}
	if followed == 0 {
		t.Error("no position was followed")
	}
}

func TestFollowingMoreHoldsMore(t *testing.T) {
	plan, before := leanPlan(), -1
	for _, plan.Lean.Follow = range []int{0, 20, 60, 100} {
		followed := wantLean(t, buildBook(t, plan), plan)
		if followed <= before || plan.Lean.Follow == 0 && followed > 0 {
			t.Errorf("following %d%% holds %d scores past the depth, after %d", plan.Lean.Follow, followed, before)
		}
		before = followed
	}
}

func TestLeanPliesCountWhatIsLeftOutToo(t *testing.T) {
	plan := leanPlan()
	lean := buildBook(t, plan)
	want, err := buildBook(t, Plan{Root: plan.Root, Depth: plan.Depth}).Plies(t.Context())
	must(t, err)
	got, err := lean.Plies(t.Context())
	must(t, err)
	scored, images := map[int]int{}, reachable(plan.Root, plan.Depth)
	maps.Copy(images, reachable(plan.Root.Mirror(), plan.Depth))
	for p := range images {
		if _, ok := lean.Score(p); ok {
			scored[p.Discs()]++
		}
	}
	for _, ply := range lean.LeanPlies()[:plan.Depth-plan.Lean.FullDepth] {
		got = append(got, ply.Ply)
		if ply.Scored != scored[ply.Discs] {
			t.Errorf("%+v, but %d have a score", ply, scored[ply.Discs])
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestALeanBookIsTheSameHoweverItIsBuilt(t *testing.T) {
	plan, whole := leanPlan(), tempPath(t)
	total := buildAt(t, plan, whole).Total

	resumed := tempPath(t)
	interrupt(t, plan, resumed, 10)
	interrupt(t, plan, resumed, total-10)
	if last := buildAt(t, plan, resumed); last.Resumed < total-10 || last.Done != total || last.Total != total {
		t.Errorf("ended with %+v, want all but 10 of %d resumed", last, total)
	}
	wantOnly(t, resumed, whole)

	merged := tempPath(t)
	must(t, Builder{}.Merge(t.Context(), merged, buildFile(t, plan.part(2, 3)), buildFile(t, plan.part(0, 3)), buildFile(t, plan.part(1, 3))))
	wantOnly(t, merged, whole)

	full := buildBook(t, Plan{Root: plan.Root, Depth: plan.Depth})
	s, err := solver.New(solver.Options{Size: plan.Root.Size(), Memory: solver.MinMemory, Book: full})
	must(t, err)
	trusting := tempPath(t)
	_, err = Build(t.Context(), s, plan, trusting, nil)
	must(t, errors.Join(err, s.Close()))
	wantOnly(t, trusting, whole)
}

func TestLeanLookUpsFromManyThreads(t *testing.T) {
	plan := Plan{Root: play("4x4", "2233"), Depth: 8, Lean: Lean{Horizon: 1}}
	b, full := buildBook(t, plan), buildBook(t, Plan{Root: plan.Root, Depth: plan.Depth})
	positions := slices.DeleteFunc(slices.Collect(maps.Keys(reachable(plan.Root, plan.Depth))), position.Position.Finished)
	var threads sync.WaitGroup
	for range 4 {
		threads.Go(func() {
			for _, p := range positions {
				want, _ := full.Score(p)
				if got, ok := b.Score(p); !ok || got != want {
					t.Errorf("got %d, %v, want %d for\n%v", got, ok, want, p)
					return
				}
			}
		})
	}
	threads.Wait()

	uncached := func() {
		clear(b.lean.cache[:])
		b.Score(positions[0])
	}
	if allocs := testing.AllocsPerRun(10, uncached); allocs != 0 {
		t.Errorf("Score allocates %v times", allocs)
	}
}

func TestADamagedLeanBookIsRefused(t *testing.T) {
	data := readBytes(t, leanBookFixture)
	for i := 0; i < len(data); i += 1 + i/200 {
		if _, err := FromBytes(data[:i]); !errors.Is(err, errCut) {
			t.Errorf("cut to %d bytes: got %v", i, err)
		}
		data[i] ^= 1 << (i % 8)
		if _, err := FromBytes(data); err == nil {
			t.Errorf("opened with byte %d changed", i)
		}
		data[i] ^= 1 << (i % 8)
	}
}

// Under sound checksums too, no byte of the counts, the directory or the blocks can
// change a score or a count unseen.
func TestVerifyFindsAnyWrongByteOfALeanBook(t *testing.T) {
	data := readBytes(t, leanBookFixture)
	b, err := FromBytes(data)
	must(t, err)
	good, err := b.decodeAll(t.Context())
	must(t, err)
	counts, s, last := b.LeanPlies(), newSolver(t, b.Size(), 1), b.lean.sections[len(b.lean.sections)-1]
	for _, piece := range [][]byte{last.counts, last.directory, b.lean.blocks} {
		for i := 0; i < len(piece); i += 1 + len(piece)/16 {
			piece[i] ^= 1 << (i % 8)
			decoded, err := b.decodeAll(t.Context())
			must(t, err)
			changed := !slices.Equal(decoded.codes, good.codes) || !slices.Equal(b.LeanPlies(), counts)
			err = b.Verify(t.Context(), s, Sample{Count: 10000}, nil)
			if _, mismatch := errors.AsType[*MismatchError](err); mismatch != changed {
				t.Errorf("byte %d of %d changed the book: %v; got %v", i, len(piece), changed, err)
			}
			piece[i] ^= 1 << (i % 8)
		}
	}
}

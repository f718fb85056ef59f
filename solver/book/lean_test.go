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
	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/booktest"
	"github.com/c4solve/c4solve/solver/book/internal/lean"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
)

// followMoves is how far past its depth the manual lets a lean book go.
const followMoves = 2

// wantLean checks a lean book against plain minimax, and returns how many scores
// it holds past the depth of its plan.
func wantLean(t *testing.T, b *Book, plan Plan) (followed int) {
	t.Helper()
	oracle := minimax.Oracle{}
	for p := range booktest.Reachable(plan.Root, plan.Depth+followMoves+1) {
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
		{Root: booktest.Play("4x4", "2233"), Depth: 5, Lean: Lean{FullDepth: 2, Horizon: 4, Follow: 30}},
		{Root: booktest.Play("4x4", "223311"), Depth: 99, Lean: Lean{Horizon: 1, Follow: 100}}, // to the end of the game
		{Root: booktest.Play("4x4", "121212"), Depth: 3, Lean: Lean{Horizon: 1}},
		{Root: booktest.Play("4x4", "121212"), Depth: 2, Lean: Lean{Horizon: 255, Follow: 1}}, // draws alone
	}
	rng := rand.New(rand.NewPCG(7, 8))
	for _, name := range []string{"4x5", "7x6", "8x7", "7x8", "9x6", "16x7", "4x16"} {
		size := booktest.Play(name, "").Size()
		root, _ := playout.Quiet(rng, size, size.Cells()-9-rng.IntN(2))
		plans = append(plans, Plan{Root: root, Depth: 3, Lean: Lean{FullDepth: rng.IntN(3), Horizon: 3, Follow: 100}})
	}
	followed := 0
	for _, plan := range plans {
		b := buildBook(t, plan)
		plan.Depth = min(plan.Depth, plan.MovesLeft())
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
	b := buildBook(t, plan)
	want, err := buildBook(t, Plan{Root: plan.Root, Depth: plan.Depth}).Plies(t.Context())
	must(t, err)
	got, err := b.Plies(t.Context())
	must(t, err)
	scored, images := map[int]int{}, booktest.Reachable(plan.Root, plan.Depth)
	maps.Copy(images, booktest.Reachable(plan.Root.Mirror(), plan.Depth))
	for p := range images {
		if _, ok := b.Score(p); ok {
			scored[p.Discs()]++
		}
	}
	for _, ply := range b.LeanPlies()[:plan.Depth-plan.Lean.FullDepth] {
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
	must(t, Builder{}.Merge(t.Context(), merged, buildFile(t, shardOf(plan, 2, 3)), buildFile(t, shardOf(plan, 0, 3)), buildFile(t, shardOf(plan, 1, 3))))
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
	plan := Plan{Root: booktest.Play("4x4", "2233"), Depth: 8, Lean: Lean{Horizon: 1}}
	b, full := buildBook(t, plan), buildBook(t, Plan{Root: plan.Root, Depth: plan.Depth})
	positions := slices.DeleteFunc(slices.Collect(maps.Keys(booktest.Reachable(plan.Root, plan.Depth))), position.Position.Finished)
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

	// Each run takes a book that has decoded nothing yet. One more run warms up.
	const runs = 3
	data := readBytes(t, buildFile(t, plan))
	var unread []*Book
	for range runs + 1 {
		fresh, err := fromBytes(data)
		must(t, err)
		unread = append(unread, fresh)
	}
	deepest := slices.MaxFunc(positions, func(p, q position.Position) int { return p.Discs() - q.Discs() })
	uncached := func() {
		unread[0].Score(deepest)
		unread = unread[1:]
	}
	if allocs := testing.AllocsPerRun(runs, uncached); allocs != 0 {
		t.Errorf("Score allocates %v times", allocs)
	}
}

func TestADamagedLeanBookIsRefused(t *testing.T) {
	data := readBytes(t, leanBookFixture)
	for i := 0; i < len(data); i += 1 + i/200 {
		if _, err := fromBytes(data[:i]); !errors.Is(err, bookfile.ErrCut) {
			t.Errorf("cut to %d bytes: got %v", i, err)
		}
		data[i] ^= 1 << (i % 8)
		if _, err := fromBytes(data); err == nil {
			t.Errorf("opened with byte %d changed", i)
		}
		data[i] ^= 1 << (i % 8)
	}
}

// Under sound checksums too, no byte of the counts, the directory or the blocks can
// change a score or a count unseen.
func TestVerifyFindsAnyWrongByteOfALeanBook(t *testing.T) {
	data, plan := readBytes(t, leanBookFixture), leanPlan()
	s := newSolver(t, plan.Root.Size(), 1)
	// A book keeps its bytes, so it sees each change to them.
	b, err := fromBytes(data)
	must(t, err)
	decode := func() []slots.Code {
		codes := make([]slots.Code, plan.Index().Slots())
		must(t, b.lean.DecodeInto(t.Context(), codes))
		return codes
	}
	goodCodes, goodCounts := decode(), b.LeanPlies()
	const countsLength, directoryLength = 32, 8
	blocksAt := lean.SectionsLength(plan)
	firstCounts, lastDirectory, blocks := b.lean.Bytes[:countsLength], b.lean.Bytes[blocksAt-directoryLength:blocksAt], b.lean.Bytes[blocksAt:]
	for _, piece := range [][]byte{firstCounts, lastDirectory, blocks} {
		for i := 0; i < len(piece); i += 1 + len(piece)/16 {
			piece[i] ^= 1 << (i % 8)
			changed := !slices.Equal(decode(), goodCodes) || !slices.Equal(b.LeanPlies(), goodCounts)
			err = b.Verify(t.Context(), s, Sample{Count: 10000}, nil)
			if _, mismatch := errors.AsType[*MismatchError](err); mismatch != changed {
				t.Errorf("byte %d of %d changed the book: %v; got %v", i, len(piece), changed, err)
			}
			piece[i] ^= 1 << (i % 8)
		}
	}
}

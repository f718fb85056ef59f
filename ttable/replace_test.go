package ttable

import (
	"math/rand/v2"
	"testing"
)

func TestWhatEachPolicyKeeps(t *testing.T) {
	type kept struct{ costly, deep, newest bool }
	for replace, want := range map[Replacement]kept{
		ReplaceWork:    {costly: true, newest: true},
		ReplaceAlways:  {newest: true},
		ReplaceDepth:   {deep: true},
		ReplaceTwoTier: {deep: true, newest: true},
	} {
		for _, packed := range []bool{false, true} {
			table, rng := newTable(t, Config{Bytes: 64, KeyBits: 40, Packed: packed, Replace: replace}), rand.New(rand.NewPCG(5, 5))
			costly, deep, newest := randomKey(rng, 40), randomKey(rng, 40), randomKey(rng, 40)
			table.PutAtDepth(costly, Bounds{}, 1<<20, 2)
			table.PutAtDepth(deep, Bounds{}, 1, 40)
			for range 1000 {
				table.PutAtDepth(randomKey(rng, 40), Bounds{}, 100, 10)
			}
			table.PutAtDepth(newest, Bounds{}, 1, 2)

			holds := func(key Key) bool {
				_, hit := table.Get(key)
				return hit
			}
			if got := (kept{holds(costly), holds(deep), holds(newest)}); got != want {
				t.Errorf("%v, packed %v: kept %+v, want %+v", replace, packed, got, want)
			}
		}
	}
}

func TestEveryNewKeyIsHeldOrCountedAsAnEviction(t *testing.T) {
	const keys = 3000
	for _, config := range everyKind(4096, 49) {
		if config.Direct {
			continue
		}
		config.CountEvictions = true
		table, rng := newTable(t, config), rand.New(rand.NewPCG(6, 6))
		for range keys {
			key, depth := randomKey(rng, 49), rng.IntN(40)
			table.PutAtDepth(key, Bounds{-5, 9}, 1, depth)
			if _, hit := table.Get(key); hit { // adding to an entry evicts nothing
				table.PutAtDepth(key, Bounds{-9, 5}, 1, 0)
				if got, _ := table.Get(key); got != (Bounds{-5, 5}) {
					t.Fatalf("%+v: got %v, want {-5 5}", config, got)
				}
			}
		}
		held := uint64(table.Fill()*float64(table.Entries()) + 0.5)
		if held+table.Evictions() != keys {
			t.Errorf("%+v: %d held and %d evicted of %d", config, held, table.Evictions(), keys)
		}
		table.Clear()
		if table.Evictions() != 0 {
			t.Errorf("%+v: %d evictions after Clear", config, table.Evictions())
		}
	}
}

func TestSeedsPlaceKeysDifferently(t *testing.T) {
	buckets := map[uint64]bool{}
	for seed := range uint64(20) {
		table := newTable(t, Config{Bytes: 1 << 20, KeyBits: 49, Seed: seed})
		buckets[table.bucketOf(table.mixer.mix(Key{Lo: 12345}))] = true
	}
	if len(buckets) != 20 {
		t.Errorf("20 seeds gave a key %d places", len(buckets))
	}
}

func TestPoliciesAreParsedByName(t *testing.T) {
	for _, want := range Replacements() {
		if got, err := ParseReplacement(want.String()); got != want || err != nil {
			t.Errorf("%v: got %v, %v", want, got, err)
		}
	}
	if _, err := ParseReplacement("newest"); err == nil {
		t.Error("an unknown name was accepted")
	}
}

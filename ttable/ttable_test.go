package ttable

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/c4solve/c4solve/internal/uint128"
)

func newTable(tb testing.TB, config Config) *Table {
	tb.Helper()
	table, err := New(config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := table.Close(); err != nil {
			tb.Error(err)
		}
	})
	return table
}

// everyKind returns a config of each kind, for one size and key length.
func everyKind(bytes int64, keyBits int) (configs []Config) {
	for _, packed := range []bool{false, true} {
		plain := Config{Bytes: bytes, KeyBits: keyBits, Packed: packed}
		shared, direct := plain, plain
		shared.Shared, direct.Direct = true, true
		configs = append(configs, plain, shared, direct)
		for _, replace := range Replacements()[1:] {
			other := plain
			other.Replace, other.Seed = replace, uint64(keyBits)*uint64(replace)
			configs = append(configs, other)
		}
		direct.Seed = uint64(keyBits)
		configs = append(configs, direct)
	}
	return configs
}

func randomKey(rng *rand.Rand, keyBits int) Key {
	return Key(uint128.Uint128{Lo: rng.Uint64(), Hi: rng.Uint64()}.And(uint128.Ones(keyBits)))
}

// boundsFor gives each key bounds of its own, so that a false hit shows.
func boundsFor(key Key) Bounds {
	hash := (key.Lo*0x2545f4914f6cdd1d + key.Hi) * 0x9fb21c651e98df25
	return Bounds{-int(hash >> 58), int(hash >> 52 & 63)}
}

// unmix returns the key with that high word and mixed value.
func unmix(m mixer, mixed, hi uint64) Key {
	shift := bits.TrailingZeros64(m.multiplier)
	odd, inverse := m.multiplier>>shift, uint64(1)
	for range 6 { // Newton's method doubles the correct bits
		inverse *= 2 - odd*inverse
	}
	return Key{Lo: (mixed - hi*m.highMultiplier) >> shift * inverse << shift >> shift, Hi: hi}
}

// Random keys would never collide in 40 stored bits, so this builds the keys
// that an entry one bit too narrow would confuse.
func TestKeysOneMixedBitApartNeverHit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	layouts := map[layout]bool{}
	for keyBits := 1; keyBits <= 128; keyBits++ {
		for _, bytes := range []int64{64, 192, 4096, 65472, 65536, 100_000} {
			for _, config := range everyKind(bytes, keyBits) {
				table := newTable(t, config)
				layouts[table.layout] = true
				key := randomKey(rng, keyBits)
				table.Put(key, boundsFor(key), 1)
				if got, hit := table.Get(key); !hit || got != boundsFor(key) {
					t.Fatalf("%+v: got %v, %v, want %v", config, got, hit, boundsFor(key))
				}
				for _, other := range neighbours(t, table.mixer, key, keyBits) {
					if _, hit := table.Get(other); hit {
						t.Fatalf("%+v: %x hits the entry of %x", config, other, key)
					}
				}
			}
		}
	}
	if len(layouts) != len(bucketBytes) {
		t.Errorf("only layouts %v were tested", layouts)
	}
}

// neighbours returns the keys that differ from key in one bit, once mixed.
func neighbours(t *testing.T, m mixer, key Key, keyBits int) (keys []Key) {
	t.Helper()
	mixed := m.mix(key)
	if unmix(m, mixed, key.Hi) != key {
		t.Fatalf("mixing %x cannot be undone", key)
	}
	for bit := range min(keyBits, 64) {
		keys = append(keys, unmix(m, mixed^1<<(63-bit), key.Hi))
	}
	for bit := range keyBits - 64 {
		keys = append(keys, unmix(m, mixed, key.Hi^1<<bit))
	}
	return keys
}

func TestAFullTableIsNeverWrong(t *testing.T) {
	for _, keyBits := range []int{9, 44, 49, 55, 64, 70, 84, 113, 128} {
		for _, config := range everyKind(1000, keyBits) {
			table, rng := newTable(t, config), rand.New(rand.NewPCG(2, 2))
			keys := map[Key]bool{}
			for range 5000 {
				key := randomKey(rng, keyBits)
				keys[key] = true
				table.PutAtDepth(key, boundsFor(key), rng.Uint64()>>rng.IntN(64), rng.IntN(128))
			}
			hits := int64(0)
			for key := range keys {
				if got, hit := table.Get(key); hit && got == boundsFor(key) {
					hits++
				} else if hit || got != Unknown() {
					t.Fatalf("%+v: %x has %v, want %v", config, key, got, boundsFor(key))
				}
			}
			if fill := float64(hits) / float64(table.Entries()); table.Fill() != fill || keyBits > 9 && fill != 1 {
				t.Errorf("%+v: %d of %d entries hit, and the fill is %v", config, hits, table.Entries(), table.Fill())
			}
			table.Clear()
			if table.Fill() != 0 {
				t.Errorf("%+v: the fill is %v after Clear", config, table.Fill())
			}
		}
	}
}

func TestTheZeroKeyIsAKeyLikeAnyOther(t *testing.T) {
	for _, config := range slices.Concat(everyKind(4096, 49), everyKind(4096, 100)) {
		table := newTable(t, config)
		_, before := table.Get(Key{})
		table.Put(Key{}, Unknown(), 0)
		if _, after := table.Get(Key{}); before || !after {
			t.Errorf("%+v: hit %v before Put and %v after", config, before, after)
		}
	}
}

func TestPutTightensBoundsAndKeepsTheCostliest(t *testing.T) {
	for _, packed := range []bool{false, true} {
		table, key := newTable(t, Config{Bytes: 64, KeyBits: 32, Packed: packed}), Key{Lo: 1}
		table.Put(key, Bounds{-3, 100}, 1<<40)
		table.Put(key, Bounds{-100, 7}, 1)
		table.Put(key, Bounds{-5, 9}, 1)
		for other := range uint64(1000) {
			table.Put(Key{Lo: 2 + other}, Bounds{}, other)
		}
		if got, _ := table.Get(key); got != (Bounds{-3, 7}) {
			t.Errorf("packed %v: got %v, want {-3 7}", packed, got)
		}
	}
}

func TestAShorterKeyBuysEntries(t *testing.T) {
	var longer int64
	for _, keyBits := range []int{128, 84, 67, 49, 44} {
		entries := newTable(t, Config{Bytes: 64 << 20, KeyBits: keyBits, Packed: true}).Entries()
		if entries <= longer {
			t.Errorf("%d bits give %d entries, and a longer key %d", keyBits, entries, longer)
		}
		longer = entries
	}
}

func TestPlacementNamesTheLineThatPutWrites(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, keyBits := range []int{49, 64, 100} {
		for _, config := range everyKind(100_000, keyBits) {
			table, key := newTable(t, config), randomKey(rng, keyBits)
			table.Put(key, Bounds{}, 1)
			written := slices.IndexFunc(table.words, func(word uint64) bool { return word != 0 }) / (cacheLine / 8)
			p := table.Placement()
			if line, _ := bits.Mul64(key.Lo*p.LoFactor+key.Hi*p.HiFactor, p.Lines); int(line) != written {
				t.Errorf("%+v: predicted line %d, wrote line %d", config, line, written)
			}
		}
	}
}

func TestThreadsNeverSeeATornEntry(t *testing.T) {
	for _, keyBits := range []int{40, 128} {
		table := newTable(t, Config{Bytes: 128, KeyBits: keyBits, Shared: true})
		var threads sync.WaitGroup
		for thread := range uint64(4) {
			threads.Go(func() {
				rng := rand.New(rand.NewPCG(thread, 4))
				for range 50_000 {
					key := randomKey(rand.New(rand.NewPCG(rng.Uint64N(20), 0)), keyBits)
					if got, hit := table.Get(key); hit && got != boundsFor(key) {
						t.Errorf("%d bits: %x has %v, want %v", keyBits, key, got, boundsFor(key))
						return
					}
					table.Put(key, boundsFor(key), 1)
				}
			})
		}
		threads.Wait()
	}
}

func TestNewRefusesBadConfigs(t *testing.T) {
	for _, config := range []Config{
		{Bytes: 64}, {Bytes: 64, KeyBits: 129}, {Bytes: 63, KeyBits: 8}, {Bytes: -64, KeyBits: 8},
		{Bytes: 64, KeyBits: 8, Direct: true, Shared: true},
		{Bytes: 64, KeyBits: 8, Direct: true, Replace: ReplaceDepth}, {Bytes: 64, KeyBits: 8, Replace: 9},
	} {
		if _, err := New(config); err == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
}

func BenchmarkGetAndPut(b *testing.B) {
	for _, config := range everyKind(512<<10, 49) {
		b.Run(fmt.Sprintf("packed=%v/shared=%v/direct=%v", config.Packed, config.Shared, config.Direct), func(b *testing.B) {
			table := newTable(b, config)
			for key := (Key{}); b.Loop(); key.Lo++ {
				if _, hit := table.Get(key); !hit {
					table.Put(key, Bounds{}, key.Lo%64)
				}
			}
		})
	}
}

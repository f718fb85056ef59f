package checkpoint

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/c4solve/c4solve/position"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// quietly returns options under which a warning fails the test.
func quietly(t *testing.T, dir string, size position.Size) Options {
	t.Helper()
	return Options{Dir: dir, Size: size, Warn: func(message string) { t.Error(message) }}
}

// within opens a checkpoint for some work, and expects no warning.
func within(t *testing.T, dir string, size position.Size, work func(*Checkpoint)) error {
	t.Helper()
	return Do(t.Context(), quietly(t, dir, size), func(_ context.Context, c *Checkpoint) error {
		work(c)
		return nil
	})
}

func question(n uint64, target position.Score) Question { return Question{Key{Lo: n}, target} }

func folderWith(t *testing.T, data []byte) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "0"+extension), data, 0o666))
	return dir
}

func TestAKeyNamesOnePositionAndItsMirror(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := range position.Sizes() {
		f := formatOf(size)
		for p := position.New(size); !p.Finished(); {
			want := record{reaches, Question{keyOfPosition(p), -size.WinScore(1)}}
			got, sound := f.parseRecord(f.appendRecord(nil, want))
			back, err := got.Key.position(size)
			if !sound || got != want || err != nil || back != p && back != p.Mirror() || keyOfPosition(p.Mirror()) != want.Key {
				t.Fatalf("%v\ncame back as\n%v\nwith error %v", p, back, err)
			}
			if next, err := p.Play(random.IntN(size.Width())); err == nil {
				p = next
			}
		}
	}
}

func TestAProofAnswersEveryQuestionThatItImplies(t *testing.T) {
	dir := t.TempDir()
	err := within(t, dir, position.Standard(), func(c *Checkpoint) {
		c.Prove(question(1, -2), true, firstThreshold)
		c.Prove(question(1, 3), false, firstThreshold)
		c.Prove(question(2, 0), true, firstThreshold-1)
	})
	must(t, err)
	err = within(t, dir, position.Standard(), func(c *Checkpoint) {
		for target := position.Score(-5); target <= 5; target++ {
			if got, want := c.Look(question(1, target)), (Standing{Reaches: target <= -2, Fails: target >= 3, FromOthers: true}); got != want {
				t.Errorf("target %d: got %+v, want %+v", target, got, want)
			}
		}
		if got := c.Look(question(2, 0)); got != (Standing{}) {
			t.Errorf("a cheap proof was saved: %+v", got)
		}
	})
	must(t, err)
}

func TestDamageIsSkippedWithAWarning(t *testing.T) {
	const records = 3
	f := formatOf(position.Standard())
	whole := f.header()
	for n := range uint64(records) {
		whole = f.appendRecord(whole, record{reaches, question(n, 1)})
	}
	check := func(name string, data []byte, wantProofs int, wantWarning bool) {
		var warnings int
		l := newLedger()
		reader := newFolder(folderWith(t, data), f, l, func(string) { warnings++ })
		must(t, errors.Join(reader.read(), reader.read()))
		if len(l.proofs) != wantProofs || (warnings == 1) != wantWarning {
			t.Errorf("%s: %d proofs and %d warnings, want %d proofs", name, len(l.proofs), warnings, wantProofs)
		}
		for key, known := range l.proofs {
			if key.Lo >= records || known.lower != 1 || known.fail(position.Standard().WinScore(1)) {
				t.Errorf("%s: trusted %v for %v", name, known, key)
			}
		}
	}
	for at := range whole {
		flipped, kept := slices.Clone(whole), records-1
		flipped[at] ^= 1 << (at % 8)
		if at < headerLength {
			kept = 0
		}
		check(fmt.Sprint("flipped at ", at), flipped, kept, true)
		body := at - headerLength
		check(fmt.Sprint("cut at ", at), whole[:at], max(body, 0)/f.recordLength(), at > 0 && (body < 0 || body%f.recordLength() != 0))
	}
	check("zeros after a power cut", append(whole, make([]byte, 5*f.recordLength())...), records, true)
	other, err := position.NewSize(6, 7)
	must(t, err)
	check("another size's records", formatOf(other).appendRecord(f.header(), record{fails, question(9, 1)}), 0, true)
}

func TestRefusals(t *testing.T) {
	f := formatOf(position.Standard())
	other, err := position.NewSize(6, 7)
	must(t, err)
	newer := f.header()[:headerLength-checksumLength]
	newer[len(magic)]++
	newer = binary.LittleEndian.AppendUint32(newer, checksum(0, newer))

	for want, data := range map[string][]byte{
		"for the 6x7 board, not for 7x6": formatOf(other).header(),
		"format version 2":               newer,
		"contradict":                     f.appendRecord(f.appendRecord(f.header(), record{reaches, question(1, 2)}), record{fails, question(1, 2)}),
	} {
		dir := folderWith(t, data)
		err := within(t, dir, f.size, func(*Checkpoint) { t.Errorf("%s: the work began", want) })
		if names, _ := listFiles(dir); err == nil || !strings.Contains(err.Error(), want) || len(names) != 1 {
			t.Errorf("got %v and the files %v, want %q", err, names, want)
		}
	}
}

func TestAClaimHoldsWhileItsRunLives(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, q := t.TempDir(), question(1, 1)
		senior, err := open(quietly(t, dir, position.Standard()))
		must(t, err)
		time.Sleep(time.Second)
		junior, err := open(quietly(t, dir, position.Standard()))
		must(t, err)
		expect := func(when string, want Standing) {
			must(t, errors.Join(senior.save(false), junior.folder.read()))
			if got := junior.Look(q); got != want {
				t.Errorf("%s: got %+v, want %+v", when, got, want)
			}
		}
		senior.Claim(q)
		expect("claimed", Standing{Others: 1, Seniors: 1})
		time.Sleep(silence)
		expect("silent", Standing{Abandoned: true})
		time.Sleep(silence) // The file of a silent run is opened less often.
		senior.Spend(1)
		expect("alive again", Standing{Others: 1, Seniors: 1})
		senior.Release(q)
		expect("released", Standing{Abandoned: true})
		senior.Prove(q, false, 1)
		expect("proven", Standing{Fails: true, FromOthers: true})
	})
}

func TestAFailureToSaveStopsTheWork(t *testing.T) {
	dir := t.TempDir()
	err := Do(t.Context(), Options{Dir: dir, Size: position.Standard()}, func(ctx context.Context, c *Checkpoint) error {
		must(t, os.Remove(filepath.Join(dir, c.own.name)))
		c.Prove(question(1, 1), true, firstThreshold)
		<-ctx.Done()
		return ctx.Err()
	})
	if !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), "cannot save") {
		t.Errorf("got %v", err)
	}
}

func TestTheThresholdRisesAndNoProofIsDropped(t *testing.T) {
	l := newLedger()
	for n := range uint64(proofsPerDoubling + 10) {
		l.Prove(question(n, 1), true, firstThreshold)
	}
	if l.Threshold() != 2*firstThreshold || l.Totals().Proofs != proofsPerDoubling || !l.Look(question(0, 1)).Reaches {
		t.Errorf("the threshold is %d with %d proofs", l.Threshold(), l.Totals().Proofs)
	}
}

func TestTheFoldersAreSyncedWithTheFile(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "new", "checkpoint")
	c, err := open(quietly(t, dir, position.Standard()))
	must(t, err)
	synced := map[string]int{}
	c.own.syncFolder = func(path string) { synced[path]++ }
	must(t, errors.Join(c.save(true), c.save(true)))
	for _, folder := range []string{dir, filepath.Dir(dir), top} {
		if synced[folder] != 1 {
			t.Errorf("%s was synced %d times", folder, synced[folder])
		}
	}
}

func TestContradictoryBoundsAreNotShownAsBounds(t *testing.T) {
	dir, start := t.TempDir(), position.New(position.Standard())
	next, err := start.Play(3)
	must(t, err)
	for _, score := range []position.Score{1, 0} {
		must(t, within(t, dir, start.Size(), func(c *Checkpoint) {
			c.Note(start, score, score, firstThreshold)
			c.Note(next, -1, -1, firstThreshold)
		}))
	}
	got, err := Describe(dir, nil)
	must(t, err)
	if !slices.Equal(got.Contradicted, []position.Position{start}) || !slices.Equal(got.Asked, []Asked{{next, -1, -1}}) {
		t.Errorf("got %+v", got)
	}
}

// The kept files are from a solve of the empty 7x6 board that was stopped part way,
// and from the one that finished it. They must never be written again.
func TestVersion1Opens(t *testing.T) {
	got, err := Describe("testdata/v1", func(message string) { t.Error(message) })
	must(t, err)
	want := Totals{Proofs: 84, Nodes: 6574337, Bytes: 2706}
	if got.Totals != want || got.Runs != 2 || !slices.Equal(got.Asked, []Asked{{position.New(position.Standard()), 1, 1}}) {
		t.Errorf("got %+v", got)
	}
}

package checkpoint

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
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

// numbered returns a question about a made-up key.
func numbered(n uint64, target position.Score) question { return question{key{Lo: n}, target} }

func proof(verdict kind, q question) record { return record{kind: verdict, question: q} }

// write has a run save a record.
func (l *ledger) write(r record) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.add(r)
}

func folderWith(t *testing.T, data []byte) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "0"+extension), data, 0o666))
	return dir
}

func TestAKeyNamesOnePositionAndItsMirror(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := range position.Sizes() {
		f := formatOf(version, size)
		for p := position.New(size); !p.Finished(); {
			k, mirrored := keyOf(p)
			mirrorKey, _ := keyOf(p.Mirror())
			want := record{reaches, question{k, -size.WinScore(1)}, random.Uint64()}
			got, sound := f.parseRecord(f.appendRecord(nil, want))
			back, err := got.key.position(size)
			if mirrored {
				back = back.Mirror()
			}
			if !sound || got != want || err != nil || back != p || mirrorKey != k {
				t.Fatalf("%v\ncame back as\n%v\nwith error %v", p, back, err)
			}
			if next, err := p.Play(random.IntN(size.Width())); err == nil {
				p = next
			}
		}
	}
}

func TestAnOrderOfMovesIsStoredWhole(t *testing.T) {
	for length := 1; length <= orderLength; length++ {
		want := rand.New(rand.NewPCG(1, uint64(length))).Perm(orderLength)[:length]
		if got := packOrder(want).columns(); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAProofAnswersEveryQuestionThatItImplies(t *testing.T) {
	dir := t.TempDir()
	must(t, within(t, dir, position.Standard(), func(c *Checkpoint) {
		c.write(proof(reaches, numbered(1, -1)))
		c.write(proof(fails, numbered(1, 2)))
	}))
	must(t, within(t, dir, position.Standard(), func(c *Checkpoint) {
		for target, want := range map[position.Score]kind{-2: reaches, -1: reaches, 0: open, 1: open, 2: fails, 3: fails} {
			if got := c.proofs.verdict(numbered(1, target)); got != want {
				t.Errorf("target %d: got verdict %d, want %d", target, got, want)
			}
		}
	}))
}

func TestAClaimHoldsWhileItsRunLives(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		writer, reader, _ := twoRuns(t)
		q := numbered(1, 1)
		expect := func(when string, want int) {
			must(t, reader.folder.read())
			if got := reader.claimsOn(q); got != want {
				t.Errorf("%s: %d claims, want %d", when, got, want)
			}
		}
		writer.claim(q)
		must(t, writer.save(false))
		expect("claimed", 1)
		for range 2 * silence / longestPause {
			time.Sleep(longestPause)
			must(t, writer.save(false))
			expect("during a long job", 1)
		}
		time.Sleep(silence)
		expect("silent", 0)
		time.Sleep(silence) // The file of a silent run is opened less often.
		must(t, writer.save(false))
		expect("alive again", 1)
		writer.release(q)
		must(t, writer.save(false))
		expect("released", 0)
	})
}

func TestTheThresholdRisesAndNoProofIsDropped(t *testing.T) {
	l := newLedger(position.Standard())
	for n := range uint64(proofsPerDoubling) {
		l.enter(proof(reaches, numbered(n, 1)))
	}
	if l.threshold() != 2*firstThreshold || l.Totals().Proofs != proofsPerDoubling {
		t.Errorf("the threshold is %d with %d proofs", l.threshold(), l.Totals().Proofs)
	}
}

func TestDamageIsSkippedWithAWarning(t *testing.T) {
	const records = 3
	f := formatOf(version, position.Standard())
	whole := f.header()
	for n := range uint64(records) {
		whole = f.appendRecord(whole, proof(reaches, numbered(n, 1)))
	}
	check := func(name string, data []byte, wantProofs int, wantWarning bool) {
		var warnings int
		l := newLedger(f.size)
		reader := newFolder(folderWith(t, data), l, func(string) { warnings++ })
		must(t, errors.Join(reader.read(), reader.read()))
		if len(l.proofs) != wantProofs || (warnings == 1) != wantWarning {
			t.Errorf("%s: %d proofs and %d warnings, want %d proofs", name, len(l.proofs), warnings, wantProofs)
		}
		for key, known := range l.proofs {
			if key.Lo >= records || known.lower != 1 || known.upper != math.MaxInt8 {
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
	check("another size's records", formatOf(version, other).appendRecord(f.header(), proof(fails, numbered(9, 1))), 0, true)
}

func TestRefusals(t *testing.T) {
	f := formatOf(version, position.Standard())
	other, err := position.NewSize(6, 7)
	must(t, err)
	empty, _ := keyOf(position.New(f.size))
	newer := f.header()[:headerLength-checksumLength]
	newer[len(magic)]++
	newer = binary.LittleEndian.AppendUint32(newer, checksum(0, newer))

	for want, data := range map[string][]byte{
		"for the 6x7 board, not for 7x6": formatOf(version, other).header(),
		"format version 3":               newer,
		"contradict":                     f.appendRecord(f.appendRecord(f.header(), proof(reaches, question{empty, 2})), proof(fails, question{empty, 2})),
	} {
		dir := folderWith(t, data)
		err := within(t, dir, f.size, func(*Checkpoint) { t.Errorf("%s: the work began", want) })
		if names, _ := listFiles(dir); err == nil || !strings.Contains(err.Error(), want) || len(names) != 1 {
			t.Errorf("got %v and the files %v, want %q", err, names, want)
		}
	}
}

func TestAFailureToSaveStopsTheWork(t *testing.T) {
	dir := t.TempDir()
	err := Do(t.Context(), Options{Dir: dir, Size: position.Standard()}, func(ctx context.Context, c *Checkpoint) error {
		must(t, os.Remove(filepath.Join(dir, c.own.name)))
		c.write(proof(reaches, numbered(1, 1)))
		<-ctx.Done()
		return ctx.Err()
	})
	if !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), "cannot save") {
		t.Errorf("got %v", err)
	}
}

func TestTheFoldersAreSyncedWithTheFile(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "new", "checkpoint")
	c, err := start(quietly(t, dir, position.Standard()))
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
	if !slices.Equal(got.Contradicted, []Bounds{{start, 1, 0}}) || !slices.Equal(got.Asked, []Bounds{{next, -1, -1}}) {
		t.Errorf("got %+v", got)
	}
}

// The kept files of each version are from a solve of the empty 7x6 board that was stopped part way,
// and from the one that finished it. They must never be written again.
func TestEveryVersionOpens(t *testing.T) {
	for version, want := range map[string]Totals{
		"v1": {Proofs: 84, Nodes: 6574337, Bytes: 2706},
		"v2": {Proofs: 199, Nodes: 4605240, Bytes: 7182, JobsDone: 126},
	} {
		got, err := Describe("testdata/"+version, func(message string) { t.Error(message) })
		must(t, err)
		if got.Totals != want || got.Runs != 2 || !slices.Equal(got.Asked, []Bounds{{position.New(position.Standard()), 1, 1}}) {
			t.Errorf("%s: got %+v", version, got)
		}
	}
}

package book

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/booktest"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
)

// The layout of the files, as docs/formats/book.md gives it.
const (
	versionAt, widthAt, heightAt, depthAt, horizonAt = 8, 10, 11, 12, 14
	shardsAt, bodyLengthAt, rootAt, checksumAt       = 20, 24, 32, 96
	recordLength                                     = 16
)

// The files in testdata were written by the first release of their version. Every
// later version must read them, so they are never made again.
const (
	bookFixture    = "testdata/v1.book"
	partFixture    = "testdata/v1.part"
	journalFixture = "testdata/v1.journal"

	leanBookFixture    = "testdata/v2.book"
	leanPartFixture    = "testdata/v2.part"
	leanJournalFixture = "testdata/v2.journal"
)

// resealed returns a file with both checksums made right for whatever it holds.
func resealed(data []byte) []byte {
	data = slices.Clone(data)
	if end := len(data) - bookfile.ChecksumLength; end >= bookfile.HeaderLength {
		binary.LittleEndian.PutUint64(data[checksumAt:], xxhash.Sum64(data[:checksumAt]))
		binary.LittleEndian.PutUint64(data[end:], xxhash.Sum64(data[:end]))
	}
	return data
}

func TestFirstVersionStillReads(t *testing.T) {
	b, err := Open(bookFixture)
	must(t, err)
	wantExact(t, b, smallPlan())

	path := tempPath(t)
	must(t, Builder{}.Merge(t.Context(), path, partFixture))
	b, err = Open(path)
	must(t, err)
	wantExact(t, b, Plan{Root: booktest.Play("5x4", "333321442"), Depth: 3})

	path = tempPath(t)
	must(t, os.WriteFile(journalPath(path), readBytes(t, journalFixture), 0o666))
	if resumed := buildAt(t, smallPlan(), path).Resumed; resumed != 20 {
		t.Errorf("resumed %d, want 20", resumed)
	}
	b, err = Open(path)
	must(t, err)
	wantExact(t, b, smallPlan())
}

func TestAFullBookIsStillWrittenAsTheFirstVersionWas(t *testing.T) {
	wantOnly(t, buildFile(t, smallPlan()), bookFixture)
}

func TestSecondVersionStillReads(t *testing.T) {
	wantSound := func(path string) {
		t.Helper()
		b, err := Open(path)
		must(t, err)
		wantLean(t, b, leanPlan())
		must(t, b.Verify(t.Context(), newSolver(t, b.Size(), 1), Sample{}, nil))
	}
	wantSound(leanBookFixture)

	path := tempPath(t)
	must(t, Builder{}.Merge(t.Context(), path, leanPartFixture))
	wantSound(path)

	path = tempPath(t)
	must(t, os.WriteFile(journalPath(path), readBytes(t, leanJournalFixture), 0o666))
	want := (len(readBytes(t, leanJournalFixture)) - bookfile.HeaderLength) / recordLength
	if resumed := buildAt(t, leanPlan(), path).Resumed; resumed != want {
		t.Errorf("resumed %d, want %d", resumed, want)
	}
	wantSound(path)
}

func TestABookOpensFromBytes(t *testing.T) {
	data := readBytes(t, bookFixture)
	b, err := fromBytes(data)
	must(t, err)
	wantExact(t, b, smallPlan())
	_, err = fromBytes(data[:len(data)-1])
	wantError(t, err, "cut short")
}

func TestEveryCutAndFlippedByteIsRefused(t *testing.T) {
	for path, kind := range map[string]bookfile.Kind{bookFixture: bookfile.Book, partFixture: bookfile.Part, leanPartFixture: bookfile.Part} {
		data := readBytes(t, path)
		for i := range data {
			if _, err := bookfile.Parse(data[:i], kind); !errors.Is(err, bookfile.ErrCut) {
				t.Errorf("%s cut to %d bytes: got %v", path, i, err)
			}
			flipped := slices.Clone(data)
			flipped[i] ^= 1 << (i % 8)
			if _, err := bookfile.Parse(flipped, kind); err == nil || i >= widthAt && !errors.Is(err, bookfile.ErrDamaged) {
				t.Errorf("%s with byte %d changed: got %v", path, i, err)
			}
		}
	}
}

func TestOpenNamesTheFileAndTheCause(t *testing.T) {
	good := readBytes(t, bookFixture)
	with := func(at int, values ...byte) []byte {
		data := slices.Clone(good)
		copy(data[at:], values)
		return resealed(data)
	}
	for _, test := range []struct {
		data []byte
		want string
	}{
		{nil, "cut short"},
		{[]byte("4453 -2\n"), "not a book"},
		{readBytes(t, partFixture), "one shard's part"},
		{readBytes(t, journalFixture), "the journal of an unfinished build"},
		{append(slices.Clone(good), 0), "goes on past"},
		{with(versionAt, 3), "needs a newer c4solve: its format is version 3"},
		{with(versionAt, 2), "impossible value"},
		{with(horizonAt, 5), "impossible value"},
		{with(versionAt, 3)[:versionAt+2], "needs a newer c4solve"},
		{with(versionAt, 0), "impossible value"},
		{with(widthAt, 3), "board 3x4 is not supported"},
		{with(heightAt, 5), "impossible value"},
		{with(depthAt, 13), "the depth is 13"},
		{with(widthAt, 4, 16, 60), "impossible value"},
		{with(shardsAt, 1), "impossible value"},
		{with(bodyLengthAt+7, 0xff), "impossible value"},
		{with(rootAt, 0), "impossible value"},
		{with(rootAt, 0b111), "impossible disc counts"},
	} {
		path := tempPath(t)
		must(t, os.WriteFile(path, test.data, 0o666))
		_, err := Open(path)
		wantError(t, err, path+": ", test.want)
	}
	if _, err := Open(tempPath(t)); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
}

// FuzzRead reseals its input, or it would seldom get past a checksum.
func FuzzRead(f *testing.F) {
	for _, path := range []string{bookFixture, partFixture, journalFixture, leanBookFixture, leanPartFixture, leanJournalFixture} {
		f.Add(readBytes(f, path))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = resealed(data)
		if file, err := bookfile.Parse(data, bookfile.Book); err == nil {
			if !bytes.HasPrefix(data, append(file.Encode(), file.Body...)) {
				t.Error("the book does not encode as it was read")
			}
			b := newBook(file)
			if slots.Count(file.Root, file.Reach()) <= 1<<16 {
				err := b.Verify(t.Context(), newSolver(t, b.Size(), 1), Sample{}, nil)
				if err != nil && !errors.As(err, new(*MismatchError)) {
					t.Error(err)
				}
			}
		}
		for _, kind := range []bookfile.Kind{bookfile.Part, bookfile.Journal} {
			h, err := bookfile.ReadHeader(bytes.NewReader(data), kind)
			if err != nil || slots.Count(h.Root, h.Reach()) > 1<<16 {
				continue
			}
			// Any error will do, but no panic.
			path := tempPath(t)
			writeBytes(t, path, data)
			_, _ = OpenWork(t.Context(), path, nil)
			_ = Builder{}.Merge(t.Context(), tempPath(t), path)
		}
	})
}

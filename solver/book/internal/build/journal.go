package build

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/c4solve/c4solve/internal/atomicfile"
	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/scores"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

const (
	// A record is an entry and its checksum.
	recordLength = slots.EntryLength + bookfile.ChecksumLength
	// A write outlives the process at once, but a power cut only after a sync.
	syncInterval = 10 * time.Second
)

// journal is the file that keeps each leaf's score from the moment it is solved.
// Its records name their slots, so they hold whatever the order of the work.
type journal struct {
	path     string
	file     *os.File
	warn     func(string) // may be nil
	header   []byte
	end      int64 // of the last whole record; the next one overwrites a torn one
	lastSync time.Time
}

func journalPath(output string) string { return output + ".journal" }

func journalHeader(plan spec.Plan) []byte {
	return bookfile.Header{Plan: plan, Kind: bookfile.Journal}.Encode()
}

// readJournal fills in the table from the journal at path, if there is one. It refuses any
// other file there, and changes nothing.
func readJournal(path string, table *scores.Table, warn func(string)) (*journal, error) {
	j := &journal{path: path, warn: warn, header: journalHeader(table.Plan)}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return j, nil
	}
	if kind, _ := bookfile.Peek(path); kind != bookfile.Journal {
		return nil, fmt.Errorf("the build keeps its scores in %s, which exists and is no journal: move that, or choose another output", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	err = j.replay(bufio.NewReader(file), table)
	// A cut header, as a full disk may have left it, has no scores after it.
	if err != nil && !errors.Is(err, bookfile.ErrCut) {
		return nil, fmt.Errorf("%s: %w; remove it to start afresh", path, err)
	}
	return j, nil
}

// isJournalOf reports whether path is the journal of that very plan.
func isJournalOf(plan spec.Plan, path string) bool {
	if kind, _ := bookfile.Peek(path); kind != bookfile.Journal {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // nothing was written
	h, err := bookfile.ReadHeader(file, bookfile.Journal)
	return err == nil && h.Plan == plan
}

// open makes the journal ready for [journal.add]. A new one appears with its whole
// header at once, so that no kill leaves a file which cannot be told from a user's.
func (j *journal) open() (err error) {
	if j.end == 0 {
		if err := atomicfile.WriteBytes(j.path, j.header); err != nil {
			return err
		}
		j.end = bookfile.HeaderLength
	}
	j.lastSync = time.Now()
	j.file, err = os.OpenFile(j.path, os.O_WRONLY, 0)
	return err
}

func (j *journal) replay(r io.Reader, table *scores.Table) error {
	h, err := bookfile.ReadHeader(r, bookfile.Journal)
	if err != nil {
		return err
	}
	if h.Plan != table.Plan {
		return fmt.Errorf("it holds an unfinished build of %v, not of %s", h.Plan, table.Plan.Unlike(h.Plan))
	}
	return j.replayRecords(r, table)
}

// replayRecords passes over any record that fails its checksum: that leaf is solved again.
func (j *journal) replayRecords(r io.Reader, table *scores.Table) error {
	record, skipped := make([]byte, recordLength), 0
	for j.end = bookfile.HeaderLength; ; j.end += recordLength {
		n, err := io.ReadFull(r, record)
		switch entry := record[:slots.EntryLength]; {
		case err == nil && bytes.Equal(record[slots.EntryLength:], bookfile.Checksum(j.header, entry)):
			err = table.Enter(entry)
		case n > 0:
			skipped++
		}
		if bookfile.IsEnd(err) {
			break
		} else if err != nil {
			return err
		}
	}
	if skipped > 0 {
		j.warnf("%s: skipped cut or damaged records: %d", j.path, skipped)
	}
	return nil
}

// add saves the code of a leaf.
func (j *journal) add(slot int, c slots.Code) error {
	entry := slots.AppendEntry(make([]byte, 0, recordLength), slot, c)
	if err := j.write(append(entry, bookfile.Checksum(j.header, entry)...)); err != nil {
		return err
	}
	if time.Since(j.lastSync) < syncInterval {
		return nil
	}
	j.lastSync = time.Now()
	return j.file.Sync()
}

func (j *journal) write(data []byte) error {
	if _, err := j.file.WriteAt(data, j.end); err != nil {
		return err
	}
	j.end += int64(len(data))
	return nil
}

func (j *journal) close() error { return errors.Join(j.file.Sync(), j.file.Close()) }

func (j *journal) warnf(format string, args ...any) {
	if j.warn != nil {
		j.warn(fmt.Sprintf(format, args...))
	}
}

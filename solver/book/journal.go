package book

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
)

const (
	// A record is an entry and its checksum.
	recordLength = entryLength + checksumLength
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

func journalHeader(plan Plan) []byte { return header{Plan: plan, kind: journalFile}.encode() }

// readJournal fills in the table from the journal at path, if there is one. It refuses any
// other file there, and changes nothing.
func readJournal(path string, s *sheet, warn func(string)) (*journal, error) {
	j := &journal{path: path, warn: warn, header: journalHeader(s.plan)}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return j, nil
	}
	if kind, _ := peek(path); kind != journalFile {
		return nil, fmt.Errorf("the build keeps its scores in %s, which exists and is no journal: move that, or choose another output", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	err = j.replay(bufio.NewReader(file), s)
	// A cut header, as a full disk may have left it, has no scores after it.
	if err != nil && !errors.Is(err, errCut) {
		return nil, fmt.Errorf("%s: %w; remove it to start afresh", path, err)
	}
	return j, nil
}

// isJournalOf reports whether path is the journal of that very plan.
func isJournalOf(plan Plan, path string) bool {
	if kind, _ := peek(path); kind != journalFile {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // nothing was written
	h, err := readHeader(file, journalFile)
	return err == nil && h.Plan == plan
}

// open makes the journal ready for [journal.add]. A new one appears with its whole
// header at once, so that no kill leaves a file which cannot be told from a user's.
func (j *journal) open() (err error) {
	if j.end == 0 {
		if err := atomicfile.WriteBytes(j.path, j.header); err != nil {
			return err
		}
		j.end = headerLength
	}
	j.lastSync = time.Now()
	j.file, err = os.OpenFile(j.path, os.O_WRONLY, 0)
	return err
}

func (j *journal) replay(r io.Reader, s *sheet) error {
	h, err := readHeader(r, journalFile)
	if err != nil {
		return err
	}
	if h.Plan != s.plan {
		return fmt.Errorf("it holds an unfinished build of %v, not of %s", h.Plan, s.plan.unlike(h.Plan))
	}
	return j.replayRecords(r, s)
}

// replayRecords passes over any record that fails its checksum: that leaf is solved again.
func (j *journal) replayRecords(r io.Reader, s *sheet) error {
	record, skipped := make([]byte, recordLength), 0
	for j.end = headerLength; ; j.end += recordLength {
		n, err := io.ReadFull(r, record)
		switch entry := record[:entryLength]; {
		case err == nil && bytes.Equal(record[entryLength:], checksum(j.header, entry)):
			err = s.enter(entry)
		case n > 0:
			skipped++
		}
		if isEnd(err) {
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
func (j *journal) add(slot int, c code) error {
	entry := appendEntry(make([]byte, 0, recordLength), slot, c)
	if err := j.write(append(entry, checksum(j.header, entry)...)); err != nil {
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

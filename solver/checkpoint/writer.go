package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/c4solve/c4solve/internal/atomicfile"
)

// A write outlives the process at once, but a power cut only after a sync.
const syncInterval = 10 * time.Second

// writer appends to this run's file. No run writes to an earlier one's, so a cut
// record is always the last of its file, and nothing needs a lock.
type writer struct {
	format
	dir, name string
	lastSync  time.Time
	// unsynced lists the folders that lead to the file, until its first sync. A power
	// cut can lose a synced file whose name is in a folder that was not synced.
	unsynced   []string
	syncFolder func(path string)
}

func newWriter(options Options) *writer {
	now := time.Now()
	name := fmt.Sprintf("%s-%016x%s", now.UTC().Format("20060102T150405Z"), rand.Uint64(), suffixOf(options.Owner))
	return &writer{
		format: formatOf(version, options.Size), dir: options.Dir, name: name, lastSync: now,
		unsynced: withParents(filepath.Clean(options.Dir)), syncFolder: atomicfile.SyncFolder,
	}
}

// withParents lists a folder and all those above it, any of which may be new.
func withParents(dir string) []string {
	folders := []string{dir}
	for ; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		folders = append(folders, filepath.Dir(dir))
	}
	return folders
}

func (w *writer) create() error { return w.write(os.O_CREATE|os.O_EXCL, w.header(), false) }

// append returns how many bytes it added. After an error it must not be called again.
func (w *writer) append(records []record, last bool) (int64, error) {
	if len(records) == 0 && !last {
		return 0, nil
	}
	var data []byte
	for _, r := range records {
		data = w.appendRecord(data, r)
	}
	return int64(len(data)), w.write(os.O_APPEND, data, last || time.Since(w.lastSync) >= syncInterval)
}

// write opens the file anew each time, since NFS shows other machines what was
// written only once the file is closed.
func (w *writer) write(flags int, data []byte, sync bool) error {
	file, err := os.OpenFile(filepath.Join(w.dir, w.name), os.O_WRONLY|flags, 0o666)
	if err != nil {
		return cannotSave(w.dir, err)
	}
	_, err = file.Write(data)
	if err == nil && sync {
		err, w.lastSync = file.Sync(), time.Now()
		for _, folder := range w.unsynced {
			w.syncFolder(folder)
		}
		w.unsynced = nil
	}
	return cannotSave(w.dir, cmp.Or(err, file.Close()))
}

func cannotSave(dir string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot save to the checkpoint %s: %w", dir, pathErr.Err)
	}
	return err
}

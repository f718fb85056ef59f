package atomicfile

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/gofrs/flock"
)

// draft is the hidden file that will replace its target. It comes into being at
// the first write, so a process that is killed before then leaves nothing, and
// it is locked from then on, so that one left later can be told from one in use.
type draft struct {
	target string
	old    fs.FileInfo // nil if there is no file to replace
	file   *os.File
	lock   *flock.Flock
}

func newDraft(target string, old fs.FileInfo) (*draft, error) {
	d := &draft{target: target, old: old}
	d.removeAbandoned()
	defer d.discard() // This first file only shows that the path can be written.
	return d, d.create()
}

// prefix starts the name of every draft of the target. A hash keeps it short.
func (d *draft) prefix() string {
	return fmt.Sprintf(".c4solve-%016x-", xxhash.Sum64String(filepath.Base(d.target)))
}

func lockOf(path string) *flock.Flock { return flock.New(path, flock.SetFlag(os.O_RDONLY)) }

// create does nothing if the draft exists.
func (d *draft) create() error {
	if d.file != nil {
		return nil
	}
	// Not os.CreateTemp, whose mode 0600 would ignore the user's umask.
	name := filepath.Join(filepath.Dir(d.target), fmt.Sprintf("%s%016x.tmp", d.prefix(), rand.Uint64()))
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	d.file, d.lock = file, lockOf(name)
	// On Windows a lock would bar our own writes, and an open file cannot be removed anyway.
	if runtime.GOOS != "windows" {
		_, _ = d.lock.TryRLock() // Where locks fail, so does that of removeAbandoned.
	}
	if d.old != nil {
		return file.Chmod(d.old.Mode().Perm())
	}
	return nil
}

func (d *draft) Write(data []byte) (int, error) {
	if err := d.create(); err != nil {
		return 0, err
	}
	return d.file.Write(data)
}

func (d *draft) finish() error {
	if err := d.create(); err != nil {
		return err
	}
	if err := d.file.Sync(); err != nil {
		return err
	}
	return d.file.Close()
}

func (d *draft) publish() error {
	if err := os.Rename(d.file.Name(), d.target); err != nil {
		return err
	}
	SyncFolder(filepath.Dir(d.target))
	return nil
}

// SyncFolder makes the names in a folder outlast a power cut, on systems that can.
// Windows and some network file systems cannot, which is no reason to fail.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// discard removes the draft, unless it was published, and lets it be created anew.
func (d *draft) discard() {
	if d.file != nil {
		_ = d.file.Close()
		_ = os.Remove(d.file.Name())
		_ = d.lock.Unlock()
		d.file = nil
	}
}

// removeAbandoned removes what it can of the drafts that killed processes left
// for this target. Those of other targets may belong to other machines, whose
// locks a shared file system need not show.
func (d *draft) removeAbandoned() {
	folder, prefix := filepath.Dir(d.target), d.prefix()
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		// An empty draft may be so new that it is not locked yet.
		if info, err := entry.Info(); err != nil || info.Size() == 0 {
			continue
		}
		lock := lockOf(filepath.Join(folder, entry.Name()))
		if unused, _ := lock.TryLock(); unused {
			_ = lock.Unlock()
			_ = os.Remove(lock.Path())
		}
	}
}

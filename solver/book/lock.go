package book

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// lockOutput makes this the only run that writes path, until unlock is called.
// The system drops the lock of a process that dies, so none is ever stale.
func lockOutput(path string) (unlock func(), err error) {
	if path == "" {
		return nil, errors.New("the output file has no name")
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot write %s: it is not a regular file", path)
	}
	for {
		// Opened for writing, which an exclusive lock needs on NFS.
		lock := flock.New(path+".lock", flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		locked, err := lock.TryLock()
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("cannot write %s: %w", path, err)
		case !locked:
			return nil, fmt.Errorf("another run is writing %s: wait for it or stop it", path)
		case !wasRemoved(lock):
			return func() { removeLock(lock) }, nil
		}
		_ = lock.Close() // Its last holder has just finished: lock a new file.
	}
}

// wasRemoved reports whether the locked file is no longer the one at its path.
func wasRemoved(lock *flock.Flock) bool {
	held, err := lock.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(lock.Path())
	return errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(held, named)
}

// removeLock ignores errors, since a lock file that stays does no harm.
func removeLock(lock *flock.Flock) {
	err := os.Remove(lock.Path())
	_ = lock.Close()
	if err != nil && runtime.GOOS == "windows" { // which removes no file that any process has open
		_ = os.Remove(lock.Path())
	}
}

package build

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
	lockPath := path + ".lock"
	for {
		isOurs := makeLockFile(lockPath)
		// Opened for writing, which an exclusive lock needs on NFS.
		lock := flock.New(lockPath, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		locked, err := lock.TryLock()
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("cannot write %s: %s: %w", path, lockPath, err)
		case !locked:
			return nil, fmt.Errorf("another run is writing %s: wait for it or stop it", path)
		case wasRemoved(lock):
			_ = lock.Close() // Its last holder has just finished: lock a new file.
		case isOurs:
			return func() { removeLock(lock) }, nil
		default: // Someone else's file serves as a lock too, and stays as it is.
			return func() { _ = lock.Close() }, nil
		}
	}
}

// lockText marks a lock file that c4solve made, so that a later run may remove it.
const lockText = "c4solve locks this file while it writes a book.\n"

// makeLockFile makes the file unless there is one, and reports whether c4solve made it.
// Any error that matters shows again when the file is locked.
func makeLockFile(path string) (isOurs bool) {
	if file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err == nil {
		_, _ = file.WriteString(lockText)
		_ = file.Close()
		return true
	}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(lockText)) {
		return false
	}
	text, _ := os.ReadFile(path)
	return string(text) == lockText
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

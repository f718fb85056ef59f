package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, error %v; want %q", path, got, err, want)
	}
}

func create(t *testing.T, path string) *File {
	t.Helper()
	file, err := Create(path)
	must(t, err)
	t.Cleanup(file.Discard)
	return file
}

func TestOldContentLastsUntilTheNewIsWhole(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "file")
	must(t, WriteBytes(path, []byte("old")))

	file := create(t, path)
	_, err := file.Write(make([]byte, 1<<16))
	must(t, err)
	expectContent(t, path, "old")
	file.Discard()
	expectContent(t, path, "old")

	must(t, WriteBytes(path, []byte("new")))
	expectContent(t, path, "new")
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestErrorNamesTheTarget(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "file")
	if err := WriteBytes(path, nil); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("got %v", err)
	}
}

func TestKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix permissions and links")
	}
	folder := t.TempDir()
	target, link := filepath.Join(folder, "target"), filepath.Join(folder, "link")
	must(t, os.WriteFile(target, []byte("old"), 0o600))
	must(t, os.Symlink("target", link))
	must(t, WriteBytes(link, []byte("new")))
	expectContent(t, target, "new")
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, error %v", info, err)
	}
}

func TestWritesToAPipeInPlace(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	from, to, err := os.Pipe()
	must(t, err)
	must(t, WriteBytes(fmt.Sprint("/proc/self/fd/", to.Fd()), []byte("new")))
	must(t, to.Close())
	if got, err := io.ReadAll(from); err != nil || string(got) != "new" {
		t.Errorf("read %q, error %v", got, err)
	}
	must(t, from.Close())
}

func TestAppendsToAFileThatTheShellOpened(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /dev/fd")
	}
	path := filepath.Join(t.TempDir(), "log")
	must(t, os.WriteFile(path, []byte("old "), 0o666))
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	must(t, WriteBytes(fmt.Sprint("/dev/fd/", log.Fd()), []byte("new")))
	must(t, log.Close())
	expectContent(t, path, "old new")
}

func TestOneFailureLeavesEveryOldFile(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /dev/full")
	}
	path := filepath.Join(t.TempDir(), "file")
	must(t, WriteBytes(path, []byte("old")))
	good, bad := create(t, path), create(t, "/dev/full")
	fmt.Fprint(io.MultiWriter(good, bad), "new")
	if err := CommitAll(good, bad); err == nil || !strings.Contains(err.Error(), "/dev/full") {
		t.Errorf("got %v", err)
	}
	expectContent(t, path, "old")
}

func countFiles(t *testing.T, folder string) int {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	return len(entries)
}

func TestLongWorkHasNoFileToLeaveBehind(t *testing.T) {
	folder := t.TempDir()
	file := create(t, filepath.Join(folder, "file"))
	if count := countFiles(t, folder); count != 0 {
		t.Errorf("%d files before the first byte", count)
	}
	must(t, file.Commit())
	expectContent(t, filepath.Join(folder, "file"), "")
}

// TestKilledWrite is also the process that it kills.
func TestKilledWrite(t *testing.T) {
	if path := os.Getenv("HALF_WRITE"); path != "" {
		_, err := create(t, path).Write(make([]byte, 1<<16))
		must(t, err)
		fmt.Println("written")
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	folder := t.TempDir()
	path := filepath.Join(folder, "file")
	writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=TestKilledWrite")
	writer.Env = append(os.Environ(), "HALF_WRITE="+path)
	_, err := writer.StdinPipe()
	must(t, err)
	said, err := writer.StdoutPipe()
	must(t, err)
	must(t, writer.Start())
	_, err = said.Read(make([]byte, 1))
	must(t, err)

	must(t, WriteBytes(path, []byte("meanwhile")))
	if count := countFiles(t, folder); count != 2 {
		t.Errorf("%d files, want the target and the draft in use", count)
	}
	must(t, writer.Process.Kill())
	_ = writer.Wait()
	expectContent(t, path, "meanwhile")
	must(t, WriteBytes(path, []byte("after")))
	if count := countFiles(t, folder); count != 1 {
		t.Errorf("%d files, want only the target", count)
	}
}

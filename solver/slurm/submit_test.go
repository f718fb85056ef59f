// Package slurm_test tests the script with a stand-in for c4solve. test.sh tries it on a real Slurm.
package slurm_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestATaskKeepsWhatTheCommandPrinted(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the script needs a Unix with bash")
	}
	const old = "start 1\n"
	for _, test := range []struct {
		printed string
		exit    int
		files   map[string]string
	}{
		{"4 -1\n", 0, map[string]string{"answer.txt": "4 -1\n"}},
		{"4 -1\n8 error\n", 2, map[string]string{"answer.txt": old, "partial-answer.txt": "4 -1\n8 error\n"}},
		{"4 -3..2\n", 3, map[string]string{"answer.txt": old, "partial-answer.txt": "4 -3..2\n"}},
		{"", 2, map[string]string{"answer.txt": old}},
	} {
		dir, program := t.TempDir(), filepath.Join(t.TempDir(), "c4solve")
		write(t, program, fmt.Sprintf("#!/bin/sh\nprintf '%s'\nexit %d\n", test.printed, test.exit))
		write(t, filepath.Join(dir, "answer.txt"), old)

		task := exec.CommandContext(t.Context(), "bash", "submit.sh", "--run-task", program, dir, "solve")
		task.Env = append(os.Environ(), "SLURM_JOB_ID=7")
		log, _ := task.Output()
		if exit := task.ProcessState.ExitCode(); exit != test.exit || string(log) != test.printed {
			t.Errorf("got exit %d and the log %q, want %d and %q", exit, log, test.exit, test.printed)
		}
		if diff := cmp.Diff(test.files, filesIn(t, dir)); diff != "" {
			t.Errorf("after exit %d: %s", test.exit, diff)
		}
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
}

func filesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		files[entry.Name()] = string(text)
	}
	return files
}

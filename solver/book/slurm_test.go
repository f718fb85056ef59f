package book

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// submit runs the Slurm script with stand-ins for sbatch and c4solve, and returns
// the arguments of each call to them.
func submit(t *testing.T, env []string, args ...string) []string {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the script needs a Unix with bash")
	}
	folder := t.TempDir()
	script, err := filepath.Abs("slurm/submit.sh")
	must(t, err)
	for _, name := range []string{"sbatch", "c4solve"} {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\necho \"$*\" >>calls\necho 77\n"), 0o777))
	}
	cmd := exec.CommandContext(t.Context(), "bash", append([]string{script}, args...)...)
	cmd.Dir, cmd.Env = folder, append([]string{"PATH=" + folder + ":" + os.Getenv("PATH")}, env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return strings.Split(string(readBytes(t, filepath.Join(folder, "calls"))), "\n")
}

func TestSlurmFlagsLeaveTheShardsAndTheWait(t *testing.T) {
	for _, array := range []string{"--array=0-1%2", "--array 0-1%2", "-a 0-1%2", "-a0-1%2"} {
		calls := submit(t, []string{"SBATCH_FLAGS=" + array + " --dependency=afterok:5"}, "4", "x.book", "--depth", "2")
		for i, want := range []string{"=append --dependency=afterok:5 --array=0-3%2 /", "=append --dependency=afterok:5 --dependency=afterok:77 /"} {
			if !strings.Contains(calls[i], want) {
				t.Errorf("with %s, got sbatch %s", array, calls[i])
			}
		}
	}
}

func TestASlurmTaskUsesItsCPUs(t *testing.T) {
	for env, want := range map[string]string{
		"SLURM_CPUS_ON_NODE=64":                       "--threads 64 ",
		"SLURM_CPUS_ON_NODE=64 SLURM_CPUS_PER_TASK=8": "--threads 8 ",
	} {
		calls := submit(t, strings.Fields(env+" SLURM_ARRAY_TASK_ID=1"), "--run-shard", "c4solve", "4", "x.book")
		if !strings.Contains(calls[0], want) {
			t.Errorf("with %s, got c4solve %s", env, calls[0])
		}
	}
}

func TestOnlyTheUsersForceReachesTheMerge(t *testing.T) {
	for flags, want := range map[string]string{"--depth 2": "--force=false", "--force --depth 2": "--force"} {
		calls := submit(t, nil, append([]string{"4", "x.book"}, strings.Fields(flags)...)...)
		_, job, _ := strings.Cut(calls[1], "--run-merge ")
		// The job is run as sbatch was given it, but with this call's stand-in for the program.
		merge := submit(t, nil, append([]string{"--run-merge", "c4solve"}, strings.Fields(job)[1:]...)...)
		if !strings.HasPrefix(merge[0], "book merge "+want+" -o ") {
			t.Errorf("with %s, got c4solve %s", flags, merge[0])
		}
	}
}

//go:build unix

package peer

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand runs a command line in a process group of its own, so that the
// end of ctx kills a whole pipeline and not only its shell.
func shellCommand(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

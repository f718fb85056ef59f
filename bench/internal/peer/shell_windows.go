package peer

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand runs a command line as typed: cmd.exe does not undo Go's quoting.
func shellCommand(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /S /C "` + command + `"`}
	return cmd
}

package child

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
)

// What is known of the Windows shell stands here, where every system can test it.

// cmdExeBuiltins are the words of cmd.exe itself with which a command is likely to begin.
var cmdExeBuiltins = []string{"call", "cd", "chdir", "echo", "exit", "for", "if", "path", "pushd", "set", "setlocal", "start", "type"}

// cmdExeLine returns the line that runs a command. /D skips the AutoRun commands in the
// registry, whose output would be taken for the program's.
func cmdExeLine(command string) string { return `cmd.exe /D /S /C "` + command + `"` }

// cmdExeNeverRan reports whether an exit code means that the command was not found.
//
// A batch file exits with 9009 then. But cmd /C itself exits with 1, as many programs do
// on an error, and its message depends on the language. So the program is looked up here.
func cmdExeNeverRan(command string, exitCode int) bool {
	if exitCode != 1 {
		return exitCode == 9009
	}
	program := firstWord(command)
	_, err := exec.LookPath(program)
	found := err == nil || errors.Is(err, exec.ErrDot) // cmd.exe does look in the current folder.
	isVariable := strings.Contains(program, "%")
	return !found && !isVariable && !slices.Contains(cmdExeBuiltins, strings.ToLower(program))
}

func firstWord(command string) string {
	command = strings.TrimLeft(command, " \t@(")
	if quoted, isQuoted := strings.CutPrefix(command, `"`); isQuoted {
		word, _, _ := strings.Cut(quoted, `"`)
		return word
	}
	return command[:strings.IndexAny(command+" ", " \t&|<>")]
}

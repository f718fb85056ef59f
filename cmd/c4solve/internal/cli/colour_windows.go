package cli

import (
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// enableColour asks a console to obey ANSI sequences, and reports whether it will.
func enableColour(terminal io.Writer) bool {
	file, ok := terminal.(*os.File)
	if !ok {
		return false
	}
	console := windows.Handle(file.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

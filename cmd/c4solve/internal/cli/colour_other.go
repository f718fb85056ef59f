//go:build !windows

package cli

import "io"

// enableColour has nothing to do: only Windows must be asked for colour.
func enableColour(io.Writer) bool { return true }

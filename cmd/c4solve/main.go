// Command c4solve solves Connect Four positions exactly.
package main

import (
	"os"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/cli"
)

func main() { os.Exit(cli.Main()) }

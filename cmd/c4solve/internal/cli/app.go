package cli

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/cli/progress"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// defaultWidth is the width of output that goes to no terminal.
const defaultWidth = 80

// Streams are the standard streams of one run.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// app is a command's link to the world outside.
type app struct {
	// in fails with the context's error on an interrupt, even while it waits.
	in *interruptibleReader
	// inFile and outFile are the files behind in and out, or nil.
	inFile, outFile fs.FileInfo
	// out takes results. It keeps its first error, which is reported when the
	// command returns, so only a loop needs to check its writes.
	out *output
	// err takes everything else, and keeps in order with out.
	err io.Writer

	inIsTerminal, outIsTerminal bool
	// width and style suit out.
	width int
	style render.Style
	// progress draws on err, if that is a terminal.
	progress *progress.Display
	// stopsOnSignal is set by a command for which a signal is the usual end, and no interruption.
	stopsOnSignal bool

	mu   sync.Mutex
	exit exitCode
}

func newApp(ctx context.Context, streams Streams) *app {
	a := &app{
		in:            interruptible(ctx, streams.In),
		inFile:        fileBehind(streams.In),
		outFile:       fileBehind(streams.Out),
		inIsTerminal:  isTerminal(streams.In),
		outIsTerminal: isTerminal(streams.Out),
		width:         terminalWidth(streams.Out),
		progress:      progress.NewDisplay(nil, 0),
	}
	capable := os.Getenv("TERM") != "dumb"
	a.style.Colour = a.outIsTerminal && capable && os.Getenv("NO_COLOR") == "" && enableColour(streams.Out)
	if capable && isTerminal(streams.Err) {
		a.progress = progress.NewDisplay(streams.Err, terminalWidth(streams.Err))
		streams.Err = a.progress.Guard(streams.Err)
		if a.outIsTerminal {
			streams.Out = a.progress.Guard(streams.Out)
		}
	}
	a.out = newOutput(streams.Out)
	a.err = afterOutput{a.out, streams.Err}
	return a
}

// notef prints a message on standard error. Text from the input is safe in it.
func (a *app) notef(format string, args ...any) {
	lines := strings.Split(strings.TrimSpace(fmt.Sprintf(format, args...)), "\n")
	for i, line := range lines {
		lines[i] = render.Escape(strings.TrimSpace(line))
	}
	fmt.Fprintln(a.err, "c4solve:", strings.Join(lines, " "))
}

// warnf prints a warning, which leaves the exit code alone.
func (a *app) warnf(format string, args ...any) { a.notef("warning: "+format, args...) }

// warn is [app.warnf] for a library's Warn option.
func (a *app) warn(message string) { a.warnf("%s", message) }

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func terminalWidth(stream any) int {
	if file, ok := stream.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return defaultWidth
}

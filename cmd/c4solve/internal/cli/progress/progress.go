// Package progress shows how long work is going, on one line of a terminal.
// The work only publishes its state; a goroutine draws it a few times a second.
package progress

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rivo/uniseg"
	"github.com/schollz/progressbar/v3"
)

const (
	// quietTime is how long work must last to get a bar.
	quietTime   = 400 * time.Millisecond
	redrawEvery = 100 * time.Millisecond
	barWidth    = 12
	barSteps    = 1000
	// reservedWidth is what a line needs besides its text.
	reservedWidth = len(" 100% ||  ") + barWidth + 2
	// unknown stands for the share done of work that has no total.
	unknown = -1.0
)

// Display is the line that bars are drawn on. It shows one task at a time.
type Display struct {
	terminal     io.Writer
	width        int
	bar, spinner func() *progressbar.ProgressBar

	mu    sync.Mutex
	drawn *progressbar.ProgressBar // nil while the line is blank
	// midLine is set while other output has left the cursor after some text.
	midLine bool
}

// NewDisplay returns a display on a terminal of that width. With a nil
// terminal, tasks work as usual and nothing is drawn.
func NewDisplay(terminal io.Writer, width int) *Display {
	lazyBar := func(steps int) func() *progressbar.ProgressBar {
		return sync.OnceValue(func() *progressbar.ProgressBar {
			return progressbar.NewOptions(steps,
				progressbar.OptionSetWriter(terminal),
				progressbar.OptionSetWidth(barWidth),
				progressbar.OptionShowDescriptionAtLineEnd(),
				progressbar.OptionSetPredictTime(false),
				progressbar.OptionSetElapsedTime(false),
				progressbar.OptionSetSpinnerChangeInterval(0), // or it starts a goroutine that never ends
			)
		})
	}
	return &Display{terminal: terminal, width: width, bar: lazyBar(barSteps), spinner: lazyBar(-1)}
}

// Guard returns a writer to the same terminal that takes the bar off the line
// before it writes.
func (d *Display) Guard(w io.Writer) io.Writer { return guard{d, w} }

type guard struct {
	display *Display
	to      io.Writer
}

func (g guard) Write(text []byte) (int, error) {
	g.display.mu.Lock()
	defer g.display.mu.Unlock()
	g.display.erase()
	if len(text) > 0 {
		g.display.midLine = text[len(text)-1] != '\n'
	}
	return g.to.Write(text)
}

func (d *Display) erase() {
	if d.drawn != nil {
		// The whole line, since the terminal may have echoed a ^C after the bar.
		fmt.Fprintf(d.terminal, "\r%*s\r", d.width-1, "")
		d.drawn = nil
	}
}

// Task is one piece of work. Its methods are cheap and safe for concurrent use.
type Task struct {
	display     *Display
	done, total atomic.Int64
	describe    atomic.Pointer[func() string]
	noEstimate  atomic.Bool
	stop        func()
}

// Start begins a task of that many steps, or 0 if the number is unknown. A bar,
// or a spinner, appears once the task has lasted a moment. Call [Task.Stop].
func (d *Display) Start(text string, total int64) *Task {
	t := &Task{display: d, stop: func() {}}
	t.Describe(text)
	t.total.Store(total)
	if d.terminal != nil {
		stopping, stopped := make(chan struct{}), make(chan struct{})
		t.stop = sync.OnceFunc(func() {
			close(stopping)
			<-stopped
		})
		go func() {
			defer close(stopped)
			t.drawUntil(stopping)
		}()
	}
	return t
}

// Add counts more steps as done.
func (t *Task) Add(steps int64) { t.done.Add(steps) }

// Set gives the steps done and their total, or 0 for a total that is unknown.
func (t *Task) Set(done, total int64) {
	t.total.Store(total)
	t.done.Store(done)
	t.noEstimate.Store(false)
}

// SetUneven is [Task.Set] for steps so unequal that they say nothing of the time to go.
func (t *Task) SetUneven(done, total int64) {
	t.Set(done, total)
	t.noEstimate.Store(true)
}

// Describe sets the text beside the bar.
func (t *Task) Describe(text string) { t.DescribeWith(func() string { return text }) }

// DescribeWith sets a function that gives the text at each redraw, on another
// goroutine. While it gives "" the task is idle, and the line stays blank.
func (t *Task) DescribeWith(text func() string) { t.describe.Store(&text) }

// Stop ends the task and blanks its line. It may be called more than once.
func (t *Task) Stop() { t.stop() }

func (t *Task) drawUntil(stopping <-chan struct{}) {
	defer t.display.show("", "", unknown)
	watch := stopwatch{started: time.Now()}
	for wait := quietTime; ; wait = redrawEvery {
		select {
		case <-stopping:
			return
		case <-time.After(wait):
		}
		text, share := (*t.describe.Load())(), unknown
		if total := t.total.Load(); total > 0 {
			share = min(max(float64(t.done.Load())/float64(total), 0), 1)
		}
		if text == "" {
			watch = stopwatch{started: time.Now()}
		}
		paced := share
		if t.noEstimate.Load() {
			paced = unknown
		}
		t.display.show(text, watch.read(time.Now(), paced), share)
	}
}

// show draws a share of the bar, or a spinner if that is unknown. With no text
// it blanks the line.
func (d *Display) show(text, times string, share float64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	bar := d.spinner()
	if share != unknown {
		bar = d.bar()
	}
	if text == "" || d.midLine {
		bar = nil
	}
	if bar != d.drawn {
		d.erase()
	}
	d.drawn = bar
	if bar == nil {
		return
	}
	// A line that wraps cannot be erased.
	room := max(d.width-reservedWidth, 1)
	bar.Describe(cut(cut(text, max(room-len(times)-1, 1))+" "+times, room))
	if share != unknown {
		// The library never again draws a bar that has been full.
		_ = bar.Set(min(int(share*barSteps), barSteps-1)) // A broken display must not stop the work.
	}
}

// cut shortens text to that many terminal cells.
func cut(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	var kept string
	for characters := uniseg.NewGraphemes(text); characters.Next() && uniseg.StringWidth(kept)+characters.Width() < width; {
		kept += characters.Str()
	}
	return kept + "…"
}

package cli

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book"
)

const (
	autoKernel = "auto"
	maxThreads = 1024
)

// solverFlag is a set of the flags that configure a search.
type solverFlag uint

const (
	withMemory solverFlag = 1 << iota
	withThreads
	withKernel
	withEncoding
	// withBook is --book and --no-book. Without it no book is used.
	withBook
	withWeak
	withTimeout

	// withEngine is --memory, --threads and --kernel, which every command that searches takes.
	withEngine = withMemory | withThreads | withKernel
)

// solverFlags configure a search. Threads and timeout keep as their defaults what
// they hold before [solverFlags.add], as in solverFlags{threads: 1}.
type solverFlags struct {
	memory   int64
	threads  int
	kernel   string
	encoding *encoding.Encoding
	book     string
	noBook   bool
	weak     bool
	timeout  time.Duration
}

// add adds the chosen flags.
func (f *solverFlags) add(cmd *cobra.Command, chosen solverFlag) {
	flags := cmd.Flags()
	if chosen&withMemory != 0 {
		usage := fmt.Sprintf("memory for all tables (default %s, or less to fit)", render.Bytes(solver.DefaultMemory))
		flags.Var(&parsedFlag[int64]{&f.memory, "SIZE", "", parseMemory}, "memory", usage)
		complete(cmd, "memory", "1MiB", "64MiB", "256MiB", "1GiB", "4GiB")
	}
	if chosen&withThreads != 0 {
		usage := "threads that search (default one for each core)"
		if f.threads != 0 {
			usage = fmt.Sprintf("threads that search (default %d)", f.threads)
		}
		flags.Var(&parsedFlag[int]{&f.threads, "N", "", parseThreads}, "threads", usage)
		complete(cmd, "threads")
	}
	if chosen&withKernel != 0 {
		flags.Var(&parsedFlag[string]{&f.kernel, "NAME", autoKernel, parseKernel}, "kernel", "search kernel: "+render.Choices(kernelNames()))
		complete(cmd, "kernel", kernelNames()...)
	}
	if chosen&withEncoding != 0 {
		addEncoding(cmd, &f.encoding, "encoding that keys the table", (*encoding.Encoding).KeysTable)
	}
	if chosen&withBook != 0 {
		flags.StringVar(&f.book, "book", "", "use the opening book in `FILE`, not the built-in one")
		flags.BoolVar(&f.noBook, "no-book", false, "use no opening book")
	} else {
		f.noBook = true
	}
	if chosen&withWeak != 0 {
		flags.BoolVar(&f.weak, "weak", false, "find only win (1), draw (0) or loss (-1)")
	}
	if chosen&withTimeout != 0 {
		usage := "time limit for each position, such as 2s"
		if f.timeout != 0 {
			usage = fmt.Sprintf("time limit for each position (default %v)", f.timeout)
		}
		flags.Var(&parsedFlag[time.Duration]{&f.timeout, "TIME", "", parseTimeout}, "timeout", usage)
		complete(cmd, "timeout", "100ms", "1s", "10s", "1m")
	}
}

// addEncoding adds -e, and has the shell offer the encodings that suit.
func addEncoding(cmd *cobra.Command, target **encoding.Encoding, usage string, suits func(*encoding.Encoding) bool) {
	*target = encoding.Default()
	cmd.Flags().VarP(&parsedFlag[*encoding.Encoding]{target, "NAME", encoding.Default().Name(), encoding.Lookup}, "encoding", "e", usage)
	var names []string
	for _, e := range encoding.All() {
		if suits(e) {
			names = append(names, cobra.CompletionWithDesc(e.Name(), e.Summary()))
		}
	}
	complete(cmd, "encoding", names...)
}

// thousands matches a size whose commas can only group digits. The parser drops them all.
var thousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?[^\d,]*$`)

func parseMemory(text string) (int64, error) {
	bytes, err := humanize.ParseBytes(text)
	switch {
	case err != nil || bytes > math.MaxInt64:
		return 0, errors.New("write a size such as 256MiB or 4GiB")
	case strings.Contains(text, ",") && !thousands.MatchString(text):
		return 0, errors.New("write a fraction with a point, such as 1.5GiB")
	case bytes < solver.TinyMemory:
		return 0, fmt.Errorf("that is %s, and the least is 4KiB", render.Count(bytes, "byte"))
	}
	return int64(bytes), nil
}

func kernelNames() []string { return append([]string{autoKernel}, solver.Kernels()...) }

func parseKernel(text string) (string, error) {
	name := strings.ToLower(text)
	if !slices.Contains(kernelNames(), name) {
		return "", fmt.Errorf("on this machine choose %s", render.Choices(kernelNames()))
	}
	return name, nil
}

func parseThreads(text string) (int, error) {
	threads, err := strconv.Atoi(text)
	if err != nil || threads < 1 || threads > maxThreads {
		return 0, fmt.Errorf("write a number from 1 to %d", maxThreads)
	}
	return threads, nil
}

func parseTimeout(text string) (time.Duration, error) {
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout < 0 {
		return 0, errors.New("write a time with its unit, such as 500ms, 2s or 1m, or 0 for no limit")
	}
	return timeout, nil
}

// newSolver returns the solver that the flags ask for. The caller closes it.
func (f *solverFlags) newSolver(a *app, size position.Size) (*solver.Solver, error) {
	options, err := f.options(a, size)
	if err != nil {
		return nil, err
	}
	return solver.New(options)
}

// options checks the flags against the board and the machine. Memory and
// Threads come back resolved, never 0.
func (f *solverFlags) options(a *app, size position.Size) (options solver.Options, err error) {
	options = solver.Options{Size: size, Threads: f.threads, Kernel: f.kernel}
	if f.threads == 0 {
		options.Threads = min(runtime.GOMAXPROCS(0), maxThreads)
	}
	if options.Memory, err = f.memoryWithin(sysmem.Limit()); err != nil {
		return options, err
	}
	if options.Book, err = f.openBook(size); err != nil {
		return options, err
	}
	options.Keyer, err = f.keyer(a, size)
	return options, err
}

// memoryWithin returns the table memory to use where limit is all there is.
func (f *solverFlags) memoryWithin(limit int64) (int64, error) {
	switch {
	case f.memory == 0: // Half leaves room for this program and its neighbours.
		return max(min(solver.DefaultMemory, limit/2), solver.MinMemory), nil
	case f.memory > limit:
		asked, there := sysmem.Contrast(f.memory, limit)
		return 0, fmt.Errorf("--memory %s is more than the %s that this machine or container has", asked, there)
	}
	return f.memory, nil
}

// openBook returns nil if there is no book to use.
func (f *solverFlags) openBook(size position.Size) (solver.Book, error) {
	switch {
	case f.noBook && f.book != "":
		return nil, errors.New("--book and --no-book contradict each other")
	case f.noBook:
		return nil, nil
	case f.book == "":
		builtin, err := book.Builtin(size)
		if errors.Is(err, book.ErrNoBuiltin) {
			return nil, nil
		}
		return builtin, err
	}
	opened, err := book.Open(f.book)
	if err == nil && opened.Size() != size {
		return nil, fmt.Errorf("%s is a book for the %v board, not for %v: see --size", f.book, opened.Size(), size)
	}
	return opened, err
}

// keyer returns nil for the default encoding, which the search computes itself.
func (f *solverFlags) keyer(a *app, size position.Size) (encoding.TableKeyer, error) {
	if f.encoding == nil || f.encoding == encoding.Default() {
		return nil, nil
	}
	codec, err := f.encoding.Bind(size)
	if err != nil {
		return nil, err
	}
	if !f.encoding.Exact() {
		a.warnf("two positions can share a %s key, so its answers are not proven", f.encoding.Name())
	}
	return codec.TableKeyer()
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/position/notation"
)

// inputFlags say where positions come from and how to read them.
type inputFlags struct {
	boardFlags
	file                  string
	form                  notation.Form
	first                 string
	bottomFirst, topFirst bool
	// chosen is no flag: a command sets it to get [notation.Record.Chosen].
	chosen bool
	// readsToEnd is no flag either. It makes the reader wait for every line of a pipe, where
	// it would otherwise return a record that a later line may change. Commands set it if
	// they answer only after the last position.
	readsToEnd bool
}

// add adds --input, and all that [inputFlags.addReading] does.
func (f *inputFlags) add(cmd *cobra.Command) {
	f.addReading(cmd)
	cmd.Flags().StringVarP(&f.file, "input", "i", "", "read positions from `FILE`, or - for standard input")
}

// addReading adds --size, --zero-based and the flags that say how to read a position.
func (f *inputFlags) addReading(cmd *cobra.Command) {
	f.boardFlags.add(cmd)
	addChoice(cmd, &f.form, "from", "input form", notation.Moves, notation.Grid, notation.JSON, notation.UCI, notation.Table)
	cmd.Flags().StringVar(&f.first, "first", "", "`SYMBOL` or colour that began, if a grid leaves it open")
	complete(cmd, "first", "x", "o", "1", "2", "red", "yellow")
	cmd.Flags().BoolVar(&f.bottomFirst, "bottom-first", false, "boards are written with their bottom row first")
	cmd.Flags().BoolVar(&f.topFirst, "top-first", false, "boards are written with their top row first")
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"start"}, cobra.ShellCompDirectiveNoFileComp)
	}
}

// options returns the options that read positions.
func (f *inputFlags) options(a *app) notation.Options {
	options := f.notation()
	options.Form, options.First, options.Chosen = f.form, f.first, f.chosen
	options.BottomFirst, options.TopFirst = f.bottomFirst, f.topFirst
	options.Warn, options.NameOption = a.warn, asFlag
	return options
}

// errorMessage returns an error's message, with any option of the reader as its flag.
func errorMessage(err error) string { return notation.Explain(err, asFlag) }

func asFlag(option, value string) string { return strings.TrimSpace("--" + option + " " + value) }

// entry is one position of the input, good or bad.
type entry struct {
	notation.Record
	// err is why it has no answer. Only the Record's Line and Text are then sure to be set.
	err error
}

// where names the entry in a message.
func (e entry) where() string {
	if e.Line > 0 {
		return fmt.Sprintf("line %d", e.Line)
	}
	return e.Text
}

// source is the positions of one run.
type source struct {
	// entries yields them once. After it has returned, err is what cut it short.
	entries func(yield func(entry) bool)
	err     error
	close   func()
	// bytes is the length of the input if that is known, and consumed how much is read.
	bytes    int64
	consumed atomic.Int64
}

// open returns the positions in the arguments, or else in --input, or else on
// standard input. The caller closes the source.
func (f *inputFlags) open(ctx context.Context, a *app, args []string) (*source, error) {
	options := f.options(a)
	if err := options.Validate(); err != nil {
		return nil, err
	}
	switch {
	case len(args) > 0 && f.file != "":
		return nil, errors.New("give positions as arguments or with --input, not both")
	case len(args) > 0:
		return argumentSource(args, options), nil
	case f.file == "" || f.file == "-":
		if a.inIsTerminal {
			a.notef("reading positions from the terminal: type one a line, such as 44352 or start, and Ctrl-D to end")
		}
		return f.streamSource(a.in, options), nil
	}
	file, err := os.Open(f.file)
	if err != nil {
		return nil, err
	}
	s := f.streamSource(interruptible(ctx, file), options)
	s.close = func() { _ = file.Close() } // It was only read.
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		s.bytes = info.Size()
	}
	return s, nil
}

func argumentSource(args []string, options notation.Options) *source {
	return &source{close: func() {}, entries: func(yield func(entry) bool) {
		for i, arg := range args {
			record, err := notation.Parse(arg, options)
			if err != nil {
				if info, statErr := os.Stat(arg); statErr == nil && !info.IsDir() {
					err = fmt.Errorf("%w (to read the file %s, use --input)", err, arg)
				}
				if len(args) > 1 {
					err = fmt.Errorf("argument %d: %w", i+1, err)
				}
			}
			if !yield(entry{record, err}) {
				return
			}
		}
	}}
}

func (f *inputFlags) streamSource(stream *interruptibleReader, options notation.Options) *source {
	options.Ready = func() bool { return f.readsToEnd || stream.ready() }
	s := &source{close: func() {}}
	s.entries = func(yield func(entry) bool) {
		reader := notation.NewReader(countingReader{stream, &s.consumed}, options)
		for {
			record, err := reader.Read()
			if _, badRecord := errors.AsType[*notation.ParseError](err); err != nil && !badRecord {
				if !errors.Is(err, io.EOF) {
					s.err = err
				}
				return
			}
			if !yield(entry{record, err}) {
				return
			}
		}
	}
	return s
}

type countingReader struct {
	from  io.Reader
	count *atomic.Int64
}

func (r countingReader) Read(into []byte) (int, error) {
	n, err := r.from.Read(into)
	r.count.Add(int64(n))
	return n, err
}

// readAll returns every position, for a command that needs them all before it
// can start. The first bad one is an error.
func (f *inputFlags) readAll(ctx context.Context, a *app, args []string) ([]notation.Record, error) {
	f.readsToEnd = true
	source, err := f.open(ctx, a, args)
	if err != nil {
		return nil, err
	}
	defer source.close()
	var records []notation.Record
	for e := range source.entries {
		if e.err != nil {
			return nil, e.err
		}
		records = append(records, e.Record)
	}
	return records, source.err
}

package notation

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// ErrNoPosition ends an input that held no record at all, good or bad.
var ErrNoPosition = errors.New(`the input holds no position: write "start" for the empty board`)

// ErrNamedSize matches the refusal of an input that names another board than [Options.Size].
var ErrNamedSize = errors.New("the input names another size")

// ParseError is a record that could not be read. Reading may go on after it.
type ParseError struct {
	// Line and Text are as in [Record].
	Line int
	Text string
	// Err is the reason.
	Err error
}

func (e *ParseError) Error() string {
	if e.Line == 0 {
		return e.Err.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Err)
}

// Unwrap returns the reason.
func (e *ParseError) Unwrap() error { return e.Err }

// Explain returns the message of any error, with each option that it names as the
// caller's users know it: as a flag, say, or a field of a request. The option is "size",
// "first", "from", "zero-based", "bottom-first" or "top-first", and its value may be empty.
func Explain(err error, name func(option, value string) string) string {
	if named, ok := errors.AsType[*advice](err); ok && name != nil {
		return strings.Replace(err.Error(), named.Error(), named.words(name), 1)
	}
	return err.Error()
}

// setting is an option, and perhaps its value, as an argument of [advise].
type setting struct{ option, value string }

var (
	zeroBasedSetting   = setting{option: "zero-based"}
	bottomFirstSetting = setting{option: "bottom-first"}
	topFirstSetting    = setting{option: "top-first"}
)

// advice is a message that names options. It is put into words only when it is
// known what the user calls them.
type advice struct {
	format string
	args   []any
}

// advise is fmt.Errorf for a message with a [setting] in it. It wraps the first error among args.
func advise(format string, args ...any) error { return &advice{format, args} }

func (a *advice) Error() string {
	return a.words(func(option, value string) string { return strings.TrimSuffix(option+"="+value, "=") })
}

func (a *advice) Unwrap() error {
	for _, arg := range a.args {
		if err, ok := arg.(error); ok {
			return err
		}
	}
	return nil
}

func (a *advice) words(name func(option, value string) string) string {
	args := slices.Clone(a.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case setting:
			args[i] = name(arg.option, arg.value)
		case error:
			args[i] = Explain(arg, name)
		}
	}
	return fmt.Sprintf(a.format, args...)
}

// markedError has one error's message, and matches another too.
type markedError struct {
	error
	mark error
}

func (e markedError) Unwrap() []error { return []error{e.error, e.mark} }

// mark returns err, which errors.Is now also matches with kind.
func mark(err, kind error) error { return markedError{err, kind} }

// knownForms ends the message for text that is in no form.
const knownForms = "write moves such as 44352, or a grid with rows such as ..xo..."

// notRecognised is the error for such text.
type notRecognised string

func (text notRecognised) Error() string {
	return fmt.Sprintf("the form of %s was not recognised: %s", quote(string(text)), knownForms)
}

const (
	maxTextBytes  = 400 // of [Record.Text]: the longest game, with commas, fits
	maxQuoteBytes = 24  // of input inside a message
)

// clip cuts text to about that many bytes.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}

// quote makes input safe and short enough for a message.
func quote(text string) string { return strconv.Quote(clip(text, maxQuoteBytes)) }

// oneLine returns text as [Record.Text] has it.
func oneLine(text string) string {
	return clip(strings.Join(strings.Fields(clip(text, 8*maxTextBytes)), " "), maxTextBytes)
}

// compileLater keeps a pattern out of every program's start-up.
func compileLater(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

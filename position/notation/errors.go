package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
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

// OptionError is a fault that an option causes or may cure. See [Explain].
type OptionError struct {
	// Option is "size", "first", "from" or "zero-based".
	Option string
	// Values are the values in question, if it names any.
	Values []string
	err    error // has setting in its message
}

// setting stands for the option in a message. No input has this character.
const setting = "\x00"

func advise(err error, option string, values ...string) error {
	return &OptionError{option, values, err}
}

func (e *OptionError) Error() string {
	return e.words(func(option, value string) string { return strings.TrimSuffix(option+"="+value, "=") })
}

// Unwrap returns the fault, if there is one besides the option.
func (e *OptionError) Unwrap() error { return errors.Unwrap(e.err) }

func (e *OptionError) words(name func(option, value string) string) string {
	var settings []string
	for _, value := range e.Values {
		settings = append(settings, name(e.Option, value))
	}
	if settings == nil {
		settings = []string{name(e.Option, "")}
	}
	return strings.Replace(e.err.Error(), setting, strings.Join(settings, " or "), 1)
}

// Explain returns the message of any error, with the option of an [OptionError]
// as the caller's users know it: as a flag, say, or a field of a request.
func Explain(err error, name func(option, value string) string) string {
	if advice, ok := errors.AsType[*OptionError](err); ok {
		return strings.Replace(err.Error(), advice.Error(), advice.words(name), 1)
	}
	return err.Error()
}

// reword gives an error a better message, which errors.Is still matches.
func reword(err error, message string) error { return fmt.Errorf("%s%.0w", message, err) }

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

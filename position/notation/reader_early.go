package notation

import (
	"errors"
	"fmt"
	"slices"
)

// VoidError takes back records. It is the reason of a [ParseError], and only a pipe
// causes it: a record was returned at once, in case the writer was waiting for an
// answer, and the lines that came later belong to it. What follows the error is
// what a file of the same bytes gives.
type VoidError struct {
	// Records is how many are void: the last ones that came without an error.
	Records int
	// Err is why the whole record is refused, or nil if it is the next to be returned.
	Err error
}

func (e *VoidError) Error() string {
	void := "the answer already given for this line is void: it came before the lines that change it"
	if e.Records > 1 {
		void = fmt.Sprintf("the %d answers already given from this line on are void: they came before the lines that change them", e.Records)
	}
	if e.Err == nil {
		return void
	}
	return fmt.Sprintf("%v; %s", e.Err, void)
}

// Unwrap returns Err.
func (e *VoidError) Unwrap() error { return e.Err }

// reconsider reads everything since the settled place again, now that more has
// arrived, and goes one step further than before.
func (r *Reader) reconsider() bool {
	if r.current.layout.listedGames == "" {
		r.source.At(r.current.layout.place) // It waits for the next line.
	}
	again, allSettled := r.settled, true
	settledResults, settledWarnings := 0, 0
	for !again.layout.isAfter(&r.current.layout) {
		ok, isEarly := r.step(&again, &r.found)
		if !ok {
			break
		}
		allSettled = allSettled && !isEarly
		if allSettled {
			r.settle(&again)
			settledResults, settledWarnings = len(r.found.results), len(r.found.warnings)
		}
	}
	news := r.found.after(r.early)
	r.current, r.early = again, r.found.copyFrom(settledResults, settledWarnings)
	r.warn(news.warnings)
	r.unread = news.results
	return true
}

// after returns what must be added to the output that was given, for it to amount to o.
func (o output) after(given output) (news output) {
	for _, w := range o.warnings {
		if !slices.ContainsFunc(given.warnings, w.equals) {
			news.warnings = append(news.warnings, w)
		}
	}
	same := 0
	for same < len(given.results) && same < len(o.results) && given.results[same].equals(o.results[same]) {
		same++
	}
	news.results = o.results[same:]
	wrong := given.results[same:]
	answers := slices.DeleteFunc(slices.Clone(wrong), func(r result) bool { return r.err != nil })
	if len(answers) == 0 {
		if len(wrong) > 0 {
			void := errors.New("the error already given for this line is void: it came before the lines that change it")
			news.warnings = append(news.warnings, warning{wrong[0].Line, void})
		}
		return news
	}

	void := &VoidError{Records: len(answers)}
	if len(news.results) > 0 && news.results[0].err != nil && news.results[0].Line == answers[0].Line {
		void.Err, news.results = news.results[0].err, news.results[1:]
	}
	news.results = slices.Concat([]result{{answers[0].Record, void}}, news.results)
	return news
}

func (w warning) equals(other warning) bool {
	return w.line == other.line && w.message.Error() == other.message.Error()
}

func (r result) equals(other result) bool {
	if r.Line != other.Line || (r.err == nil) != (other.err == nil) {
		return false
	}
	if r.err != nil {
		return r.Text == other.Text && r.err.Error() == other.err.Error()
	}
	return r.Position == other.Position && slices.Equal(r.Moves, other.Moves)
}

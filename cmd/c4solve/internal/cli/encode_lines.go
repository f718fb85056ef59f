package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/keyreport"
	"github.com/c4solve/c4solve/internal/plaintext"
	"github.com/c4solve/c4solve/position/notation"
)

// longestEcho is how much of a bad line is repeated: more than any key.
const longestEcho = 200

// lineInput is an input that holds no Connect Four positions, but one key or
// one tic-tac-toe game to each argument or line.
type lineInput struct {
	file, noun string
	// keepBlank answers blank lines too.
	keepBlank bool
}

// answer prints what find makes of each argument, or else of each line. It
// reports a bad one and carries on.
func (in lineInput) answer(ctx context.Context, a *app, args []string, printer *keyreport.Printer, find func(string) (keyreport.Keyed, error)) error {
	answerOne := func(line int, text string) error {
		found, err := find(text)
		e := entry{Record: notation.Record{Line: line, Text: text[:min(len(text), longestEcho)]}}
		if err != nil {
			e.err = &notation.ParseError{Line: line, Text: e.Text, Err: err}
			a.reportError(e.err)
		}
		return printKeyed(printer, e, found)
	}

	switch {
	case len(args) > 0 && in.file != "":
		return fmt.Errorf("give %ss as arguments or with --input, not both", in.noun)
	case len(args) > 0:
		for _, arg := range args {
			if err := answerOne(0, arg); err != nil {
				return err
			}
		}
		return nil
	case in.file == "" || in.file == "-":
		if a.inIsTerminal {
			a.notef("reading %ss from the terminal: type one a line, and Ctrl-D to end", in.noun)
		}
		return in.eachLine(a.in, answerOne)
	}
	file, err := os.Open(in.file)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // It was only read.
	return in.eachLine(interruptible(ctx, file), answerOne)
}

// eachLine skips comments.
func (in lineInput) eachLine(stream io.Reader, use func(line int, text string) error) error {
	lines, used := plaintext.NewLines(stream, nil), false
	for l, ok := lines.Next(); ok; l, ok = lines.Next() {
		if lines.Check(l) != nil {
			return fmt.Errorf("line %d is too long to be a %s", l.Number, in.noun)
		}
		text := plaintext.Trim(l.Text)
		if l.IsComment() || text == "" && !in.keepBlank {
			continue
		}
		if err := use(l.Number, text); err != nil {
			return err
		}
		used = true
	}
	switch err := lines.Err(); {
	case !errors.Is(err, io.EOF):
		return err
	case !used:
		return fmt.Errorf("the input holds no %s", in.noun)
	}
	return nil
}

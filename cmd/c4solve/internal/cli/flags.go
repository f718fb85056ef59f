package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

// parsedFlag is a flag value that is checked as it is set.
type parsedFlag[T any] struct {
	target *T
	// kind names the value in help, and text is the value as it was written.
	kind, text string
	parse      func(string) (T, error)
}

func (f *parsedFlag[T]) Type() string   { return f.kind }
func (f *parsedFlag[T]) String() string { return f.text }

func (f *parsedFlag[T]) Set(text string) error {
	value, err := f.parse(text)
	if err == nil {
		*f.target, f.text = value, text
	}
	return err
}

// addChoice adds a flag that takes one of a few words, in either letter case.
// What target holds is the default.
func addChoice[T ~string](cmd *cobra.Command, target *T, name, usage string, choices ...T) {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	parse := func(text string) (T, error) {
		if word := strings.ToLower(text); slices.Contains(words, word) {
			return T(word), nil
		}
		return "", fmt.Errorf("choose %s", render.Choices(words))
	}
	cmd.Flags().Var(&parsedFlag[T]{target, "NAME", string(*target), parse}, name, usage+": "+render.Choices(words))
	complete(cmd, name, words...)
}

// complete has the shell offer those words, and no files, for a flag's value.
func complete(cmd *cobra.Command, flag string, words ...string) {
	if err := cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)); err != nil {
		panic(err) // The flag is missing or has completions already: a bug.
	}
}

// formFlagNames are the flags that say how to read a position.
var formFlagNames = []string{"from", "first", "bottom-first", "top-first"}

// boardFlags say what the board is and how its columns are numbered.
type boardFlags struct {
	size      position.Size
	zeroBased bool
}

// add adds --size and --zero-based.
func (f *boardFlags) add(cmd *cobra.Command) {
	f.addSize(cmd)
	f.addZeroBased(cmd)
}

func (f *boardFlags) addSize(cmd *cobra.Command) {
	cmd.Flags().Var(&parsedFlag[position.Size]{&f.size, "WxH", f.size.String(), position.ParseSize}, "size", "columns and rows of the board")
	complete(cmd, "size", "4x4", "5x4", "6x5", "7x6", "8x7", "8x8", "9x6", "9x7")
}

func (f *boardFlags) addZeroBased(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.zeroBased, "zero-based", false, "count columns from 0")
}

// notation returns the options that write moves and column numbers.
func (f *boardFlags) notation() notation.Options {
	return notation.Options{Size: f.size, ZeroBased: f.zeroBased}
}

// view returns what draws boards and words results. Symbols are those of a
// [notation.Record], or zero for Yellow and Red.
func (a *app) view(board boardFlags, symbols [2]notation.Symbol) render.View {
	return render.View{Style: a.style, Notation: board.notation(), Symbols: symbols}
}

// outputFlags choose the format of the results.
type outputFlags struct{ chosen report.Format }

// add adds --format, with the usual four formats and any extra ones.
func (f *outputFlags) add(cmd *cobra.Command, extra ...report.Format) {
	formats := append([]report.Format{report.Text, report.Plain, report.JSON, report.CSV}, extra...)
	addChoice(cmd, &f.chosen, "format", "output", formats...)
	cmd.Flags().Lookup("format").Usage += " (default text on a terminal, else plain)"
}

// open returns where results go, in the chosen format.
func (f *outputFlags) open(a *app) report.Output {
	usual := report.Plain
	if a.outIsTerminal {
		usual = report.Text
	}
	return report.Output{Writer: a.out, Format: cmp.Or(f.chosen, usual), Style: a.style, Width: a.width}
}

// shard is part number index, from 0, of count parts. The zero value is the whole.
type shard struct{ index, count int }

// add adds --shard.
func (s *shard) add(cmd *cobra.Command, usage string) {
	cmd.Flags().Var(&parsedFlag[shard]{s, "I/N", "", parseShard}, "shard", usage)
	complete(cmd, "shard")
}

func parseShard(text string) (shard, error) {
	indexText, countText, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(indexText)
	count, countErr := strconv.Atoi(countText)
	switch {
	case indexErr != nil || countErr != nil || count < 1:
		return shard{}, errors.New("write I/N, such as 0/4 for the first of four shards")
	case index < 0 || index >= count:
		return shard{}, fmt.Errorf("shards count from 0, so I runs from 0 to %d", count-1)
	}
	return shard{index, count}, nil
}

// holds reports whether the shard takes the item with that index.
func (s shard) holds(index int64) bool {
	return s.count == 0 || index%int64(s.count) == int64(s.index)
}

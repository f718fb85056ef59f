// Package encoding turns Connect Four positions into short keys, and back.
//
// An [Encoding] is a named scheme, from the registry or from [Define]. Bound to a
// board size it is a [Codec], which makes and reads each [Key] and can key the
// solver's table.
//
// Cell i is width x row + column, counted from the bottom left. A key lists
// cells in that order, and writes numbers most significant bit first.
package encoding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// registry lists the encodings in the order of the documentation.
var registry = []*Encoding{
	&twoBit, &rows, &prefix,
	&ternaryCell, &ternaryPair, &ternaryRow, &ternaryTwoRows, &ternaryBoard,
	&planes, &moveList, &zobrist, &column, &rank, &folded,
}

// Encoding is one way to write a position as bits.
type Encoding struct {
	name, summary string
	traits        traits
	// maxBits returns the length of the longest key, even where it passes 128.
	maxBits func(position.Size) int
	// length returns the length of one key. It is nil if all are equally long.
	length func(position.Position) int
	// bind builds the tables for a size on which the keys fit.
	bind func(position.Size) scheme
}

// traits are the ways in which an encoding differs from a plain, built-in one.
type traits uint8

const (
	hashes      traits = 1 << iota // two boards may share a key
	undecodable                    // there is no way back from a key to its board
	unproven                       // nothing says whether two boards may share a key
	storesGame                     // the key is of moves, so there is no scheme
	needsCounts                    // the disc counts must be those of a game
	folds                          // mirror images share a key, and finished games have none
	defined                        // it comes from a [Definition], so its keys are checked
)

// scheme is an encoding on one board size. Its keys are numbers of the full
// width: one of variable length is padded on the right.
type scheme interface {
	key(position.Board) uint128.Uint128
	// board inverts key, and refuses a number that no board has.
	board(key uint128.Uint128) (position.Board, error)
	// layout divides the key of a board for display.
	layout(position.Board) []span
}

// All returns every built-in encoding.
func All() []*Encoding { return slices.Clone(registry) }

// Default returns the encoding that keys the solver's table unless told otherwise.
func Default() *Encoding { return &column }

// Lookup returns the encoding with that name, in either letter case.
func Lookup(name string) (*Encoding, error) {
	names := make([]string, len(registry))
	for i, e := range registry {
		if strings.EqualFold(e.name, name) {
			return e, nil
		}
		names[i] = e.name
	}
	return nil, fmt.Errorf("unknown encoding %q: choose from %s", name, strings.Join(names, ", "))
}

// Name returns the name that [Lookup] takes.
func (e *Encoding) Name() string { return e.name }

// Summary describes the scheme in one line.
func (e *Encoding) Summary() string { return e.summary }

// Exact reports whether equal keys prove equal positions, up to mirroring if
// the encoding folds.
func (e *Encoding) Exact() bool { return !e.has(hashes | unproven) }

// Hashes reports whether two positions are known to be able to share a key. A
// [Definition] that has no Decode and does not claim Exact is neither this nor exact.
func (e *Encoding) Hashes() bool { return e.has(hashes) }

// Decodable reports whether a key can be turned back into its position.
func (e *Encoding) Decodable() bool { return !e.has(undecodable) }

// FixedLength reports whether all keys on one board size are equally long.
func (e *Encoding) FixedLength() bool { return e.length == nil && !e.has(storesGame) }

// Folds reports whether mirror images share a key. Such an encoding has no key
// for a finished game.
func (e *Encoding) Folds() bool { return e.has(folds) }

// KeysTable reports whether the encoding can key the solver's table.
func (e *Encoding) KeysTable() bool { return !e.has(storesGame) }

// Bind returns the encoding on one board size, and an error if its longest key
// there passes [MaxKeyBits]. It builds tables, so keep the result.
func (e *Encoding) Bind(size position.Size) (*Codec, error) {
	codec := &Codec{encoding: e, size: size, maxBits: e.maxBits(size)}
	if codec.maxBits > MaxKeyBits {
		return nil, fmt.Errorf("encoding %s does not fit the %v board: its longest key takes %d bits and the limit is %d",
			e.name, size, codec.maxBits, MaxKeyBits)
	}
	if codec.maxBits < 1 {
		return nil, fmt.Errorf("encoding %s does not fit the %v board: it has a MaxBits of %d", e.name, size, codec.maxBits)
	}
	if !e.has(storesGame) {
		codec.scheme = e.bind(size)
	}
	return codec, nil
}

func (e *Encoding) has(t traits) bool { return e.traits&t != 0 }

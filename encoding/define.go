package encoding

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// Definition describes an encoding to [Define]. Its functions must be safe for
// concurrent use, and Encode runs at every node of a search.
type Definition struct {
	// Name is letters, digits, hyphens and underscores, and not that of a built-in
	// encoding. Summary describes the scheme in one line.
	Name, Summary string
	// MaxBits returns the length of the longest key on a board.
	MaxBits func(position.Size) int
	// Encode returns the key of a board, below 2^MaxBits. The board obeys gravity.
	Encode func(position.Size, position.Board) TableKey
	// Decode inverts Encode. It may be nil.
	Decode func(position.Size, TableKey) position.Board
	// Exact says that no two boards share a key. Decode implies it.
	Exact bool
	// Length, if keys vary in length, returns that of one. Encode and Decode then
	// pad the key to MaxBits with zeros on the right.
	Length func(position.Position) int
	// NeedsCounts says that the key relies on the disc counts being those of a game.
	// Otherwise the solver also keys boards in which it has recoloured some discs.
	NeedsCounts bool
	// Folds says that mirror images share a key. Finished games then get none, and
	// NeedsCounts is implied.
	Folds bool
}

var validName = regexp.MustCompile(`^\w[\w-]*$`)

// Define returns an encoding of your own, to bind, to key a table with or to
// compare. It does not join the registry, so no stored file can name it.
func Define(d Definition) (*Encoding, error) {
	switch _, unknown := Lookup(d.Name); {
	case !validName.MatchString(d.Name):
		return nil, fmt.Errorf("the name of an encoding is letters, digits, hyphens and underscores, not %q", d.Name)
	case unknown == nil:
		return nil, fmt.Errorf("encoding %s is built in: choose another name", d.Name)
	case d.MaxBits == nil || d.Encode == nil:
		return nil, fmt.Errorf("encoding %s needs MaxBits and Encode", d.Name)
	}
	e := &Encoding{
		name: d.Name, summary: d.Summary, traits: defined, maxBits: d.MaxBits, length: d.Length,
		bind: func(size position.Size) scheme { return &definedScheme{d, size} },
	}
	if d.Decode == nil {
		e.traits |= undecodable
	}
	if d.Decode == nil && !d.Exact {
		e.traits |= unproven
	}
	if d.NeedsCounts {
		e.traits |= needsCounts
	}
	if d.Folds {
		e.traits |= folds | needsCounts
	}
	return e, nil
}

type definedScheme struct {
	Definition
	size position.Size
}

func (s *definedScheme) key(b position.Board) uint128.Uint128 {
	return uint128.Uint128(s.Encode(s.size, b))
}

func (s *definedScheme) board(key uint128.Uint128) (position.Board, error) {
	return s.Decode(s.size, TableKey(key)), nil
}

func (s *definedScheme) layout(position.Board) []span { return numberLayout("key", s.MaxBits(s.size)) }

// checkPadded refuses a padded key that breaks its definition, and would lose bits.
func checkPadded(padded uint128.Uint128, length, maxBits int) error {
	switch {
	case padded.Len() > maxBits:
		return fmt.Errorf("the key takes %d bits, but MaxBits is %d", padded.Len(), maxBits)
	case length < 0 || length > maxBits:
		return fmt.Errorf("the key's Length is %d, but MaxBits is %d", length, maxBits)
	case !padded.And(uint128.Ones(maxBits - length)).IsZero():
		return errors.New("the key has bits past its Length, where it must be padded with zeros")
	}
	return nil
}

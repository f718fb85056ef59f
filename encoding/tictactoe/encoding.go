package tictactoe

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/encoding"
)

// Encoding is one way to write a position as bits. All its keys are equally long.
type Encoding struct {
	name, summary string
	layout        []group
	folds         bool
	encode        func(Position) uint32
	// encodeGame is nil unless the key depends on the order of the moves.
	encodeGame func(moves []int) uint32
	// decode returns the marks of a key, which the caller checks, and the moves
	// if the key holds them.
	decode func(key uint32) (Position, []int, error)
	hasWon func(key uint32, player Player) bool
}

// group is an [encoding.Group] before the bits are filled in.
type group struct {
	label         string
	fields, width int
}

// All returns every encoding.
func All() []*Encoding { return slices.Clone(registry) }

// Default returns the encoding to use unless told otherwise.
func Default() *Encoding { return &record }

// Lookup returns the encoding with that name, in either letter case.
func Lookup(name string) (*Encoding, error) {
	var names []string
	for _, e := range registry {
		if strings.EqualFold(e.name, name) {
			return e, nil
		}
		names = append(names, e.name)
	}
	return nil, fmt.Errorf("unknown tic-tac-toe encoding %q: choose from %s", name, strings.Join(names, ", "))
}

// Name returns the name that [Lookup] takes.
func (e *Encoding) Name() string { return e.name }

// Summary describes the scheme in one line.
func (e *Encoding) Summary() string { return e.summary }

// Folds reports whether the 8 symmetries of a position share a key.
func (e *Encoding) Folds() bool { return e.folds }

// Bits returns the length of every key.
func (e *Encoding) Bits() (bits int) {
	for _, g := range e.layout {
		bits += g.fields * g.width
	}
	return bits
}

// Encode returns the key of a position.
func (e *Encoding) Encode(p Position) encoding.Key { return e.key(e.encode(p)) }

// EncodeGame returns the key after playing the cells in order. Only the moves
// encoding tells apart two games that reach one position.
func (e *Encoding) EncodeGame(moves []int) (encoding.Key, error) {
	p, err := FromMoves(moves...)
	if err != nil {
		return encoding.Key{}, err
	}
	if e.encodeGame != nil {
		return e.key(e.encodeGame(moves)), nil
	}
	return e.Encode(p), nil
}

// Decode returns the position that has a key, or one of its symmetries if the
// encoding folds. It refuses any key that is not of a legal position.
func (e *Encoding) Decode(key encoding.Key) (Position, error) {
	p, _, err := e.read(key)
	return p, err
}

// DecodeGame is [Encoding.Decode], and also returns cells that reach the position.
func (e *Encoding) DecodeGame(key encoding.Key) (Position, []int, error) {
	p, moves, err := e.read(key)
	if moves == nil {
		moves = p.MoveOrder()
	}
	return p, moves, err
}

// HasWon reports, from the key alone, whether a player has three in a row. It
// trusts the key: the answer means nothing for one that Decode refuses.
func (e *Encoding) HasWon(key encoding.Key, player Player) bool {
	_, number := key.Number()
	return (player == X || player == O) && e.hasWon(uint32(number), player)
}

// Groups divides a key so that the scheme can be seen. It refuses a key that
// Decode does.
func (e *Encoding) Groups(key encoding.Key) ([]encoding.Group, error) {
	if _, err := e.Decode(key); err != nil {
		return nil, err
	}
	groups, rest := make([]encoding.Group, len(e.layout)), key.String()
	for i, g := range e.layout {
		groups[i] = encoding.Group{Label: g.label, Row: encoding.NoRow}
		for range g.fields {
			groups[i].Fields, rest = append(groups[i].Fields, rest[:g.width]), rest[g.width:]
		}
	}
	return groups, nil
}

func (e *Encoding) key(number uint32) encoding.Key {
	key, _ := encoding.NewKey(0, uint64(number), e.Bits()) // every number fits its layout
	return key
}

func (e *Encoding) read(key encoding.Key) (Position, []int, error) {
	refuse := func(reason error) (Position, []int, error) {
		return Position{}, nil, fmt.Errorf("not a valid tic-tac-toe %s key: %w", e.name, reason)
	}
	if key.Len() != e.Bits() {
		return refuse(fmt.Errorf("its length is %d instead of %d bits", key.Len(), e.Bits()))
	}
	_, number := key.Number()
	p, moves, err := e.decode(uint32(number))
	if err == nil {
		err = p.check()
	}
	if err != nil {
		return refuse(err)
	}
	if e.encodeGame == nil && e.encode(p) != uint32(number) {
		return refuse(errors.New("its turn or status does not match its board"))
	}
	return p, moves, nil
}

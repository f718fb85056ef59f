package encoding

import (
	"errors"
	"fmt"

	"github.com/c4solve/c4solve/position"
)

// ErrFinished is why an encoding that folds refuses a position.
var ErrFinished = errors.New("the game has ended")

// Codec is an encoding on one board size. It is safe for concurrent use.
type Codec struct {
	encoding *Encoding
	size     position.Size
	maxBits  int
	scheme   scheme
}

// Encoding returns the encoding that was bound.
func (c *Codec) Encoding() *Encoding { return c.encoding }

// Size returns the board that it encodes.
func (c *Codec) Size() position.Size { return c.size }

// MaxBits returns the length that no key passes.
func (c *Codec) MaxBits() int { return c.maxBits }

// Encode returns the key of a position, without allocating. The exception is
// the moves encoding, which must first search for a game that reaches p: give
// [Codec.EncodeGame] the moves if they are known.
func (c *Codec) Encode(p position.Position) (Key, error) {
	switch {
	case p.Size() != c.size:
		return Key{}, fmt.Errorf("the position is on a %v board and the encoding on %v", p.Size(), c.size)
	case c.encoding.has(folds) && p.Finished():
		return Key{}, fmt.Errorf("%w, and encoding %s holds only unfinished positions", ErrFinished, c.encoding.name)
	case c.encoding.has(storesGame):
		moves, err := p.MoveOrder()
		if err != nil {
			return Key{}, err
		}
		return encodeMoves(c.size, moves)
	}
	length := c.maxBits
	if c.encoding.length != nil {
		length = c.encoding.length(p)
	}
	padded := c.scheme.key(p.Board())
	if c.encoding.has(defined) {
		if err := checkPadded(padded, length, c.maxBits); err != nil {
			return Key{}, err
		}
	}
	return Key{padded.Shr(c.maxBits - length), uint8(length)}, nil
}

// EncodeGame returns the key after playing the columns in order. Only the moves
// encoding tells apart two games that reach one position.
func (c *Codec) EncodeGame(moves []int) (Key, error) {
	p, err := position.FromMoves(c.size, moves...)
	if err != nil {
		return Key{}, err
	}
	if c.encoding.has(storesGame) {
		return encodeMoves(c.size, moves)
	}
	return c.Encode(p)
}

// Decode returns the position that has a key, or one of the two mirror images
// if the encoding folds. It refuses any key that is not of a position that a
// game can reach.
func (c *Codec) Decode(key Key) (position.Position, error) {
	p, _, err := c.DecodeGame(key)
	return p, err
}

// DecodeGame is [Codec.Decode], and also returns columns that reach the position.
func (c *Codec) DecodeGame(key Key) (position.Position, []int, error) {
	if c.encoding.has(storesGame) {
		p, moves, err := decodeMoves(c.size, key)
		return p, moves, c.refusal(err)
	}
	board, err := c.DecodeBoard(key)
	if err != nil {
		return position.Position{}, nil, err
	}
	p, err := position.FromBoard(c.size, board)
	if err != nil {
		return position.Position{}, nil, c.refusal(err)
	}
	own, err := c.Encode(p)
	if err != nil {
		return position.Position{}, nil, c.refusal(err)
	}
	if own != key {
		return position.Position{}, nil, c.refusal(fmt.Errorf("its length is %d, but that of its board's key is %d", key.Len(), own.Len()))
	}
	moves, err := p.MoveOrder()
	if errors.Is(err, position.ErrMoveOrderLimit) {
		return position.Position{}, nil, fmt.Errorf("cannot tell whether the key is of a legal position: %w", err)
	}
	if err != nil {
		return position.Position{}, nil, c.refusal(err)
	}
	return p, moves, nil
}

// DecodeBoard returns the discs that a key describes, without asking whether
// they obey the rules. That makes it far quicker than [Codec.Decode], and right
// for keys that are known to be good.
func (c *Codec) DecodeBoard(key Key) (position.Board, error) {
	switch {
	case c.encoding.has(hashes):
		return position.Board{}, fmt.Errorf("encoding %s is a hash and cannot be decoded", c.encoding.name)
	case c.encoding.has(undecodable):
		return position.Board{}, fmt.Errorf("encoding %s has no decoder", c.encoding.name)
	case c.encoding.has(storesGame):
		p, _, err := decodeMoves(c.size, key)
		return p.Board(), c.refusal(err)
	case c.encoding.FixedLength() && key.Len() != c.maxBits:
		return position.Board{}, c.refusal(fmt.Errorf("its length is %d instead of %d bits", key.Len(), c.maxBits))
	case key.Len() > c.maxBits:
		return position.Board{}, c.refusal(fmt.Errorf("its length is %d, and the longest has %d bits", key.Len(), c.maxBits))
	}
	board, err := c.scheme.board(key.number.Shl(c.maxBits - key.Len()))
	return board, c.refusal(err)
}

// refusal words the reason for which a key is bad, and passes nil through.
func (c *Codec) refusal(reason error) error {
	if reason == nil {
		return nil
	}
	return fmt.Errorf("not a valid %s key on %v: %w", c.encoding.name, c.size, reason)
}

// TableKeyer returns the codec as the solver takes it, and an error unless
// [Encoding.KeysTable] holds.
func (c *Codec) TableKeyer() (TableKeyer, error) {
	if !c.encoding.KeysTable() {
		return nil, fmt.Errorf("encoding %s stores a game rather than a position, so it cannot key the table", c.encoding.name)
	}
	return tableKeyer{c}, nil
}

type tableKeyer struct{ *Codec }

func (t tableKeyer) AnyColouring() bool { return !t.encoding.has(needsCounts) }

func (t tableKeyer) TableKeys(keys []TableKey, boards []position.Board) {
	scheme, keys := t.scheme, keys[:len(boards)]
	for i := range boards {
		keys[i] = TableKey(scheme.key(boards[i]))
	}
}

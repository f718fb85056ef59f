package encoding

import "github.com/c4solve/c4solve/position"

// TableKey is a key as a transposition table takes it: one unsigned number, Lo
// holding bits 0 to 63. A key of variable length is padded on the right.
type TableKey struct{ Lo, Hi uint64 }

// TableKeyer is an encoding, on one board size, that can key the solver's
// transposition table. It is safe for concurrent use.
type TableKeyer interface {
	// Size returns the board that it encodes.
	Size() position.Size
	// MaxBits returns the length of the longest key, at most 128.
	MaxBits() int
	// AnyColouring reports whether it tells apart all boards that obey gravity,
	// whatever their disc counts and lines of four. Only then may the solver
	// merge positions by recolouring their dead discs.
	AnyColouring() bool
	// TableKeys sets keys[i] to the key of boards[i], below 2^MaxBits, without
	// allocating. Unless AnyColouring holds, the boards are unfinished positions.
	TableKeys(keys []TableKey, boards []position.Board)
}

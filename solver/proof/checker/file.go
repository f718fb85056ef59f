package checker

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
)

// A file begins with Magic and then Version.
const (
	Magic   = "c4proof"
	Version = 1
)

// MaxBytes is the longest file that [Verify] reads.
const MaxBytes = 256 << 20

// read returns what a file says, none of it checked yet, and its coded moves.
func read(r io.Reader) (Summary, []byte, error) {
	start, err := io.ReadAll(io.LimitReader(r, int64(len(Magic)+1)))
	switch {
	case err != nil:
		return Summary{}, nil, err
	case len(start) <= len(Magic) || string(start[:len(Magic)]) != Magic:
		return Summary{}, nil, errors.New("it is not a proof file")
	case start[len(Magic)] != Version:
		return Summary{}, nil, fmt.Errorf("it has version %d of the format, and this checker reads version %d", start[len(Magic)], Version)
	}
	rest, err := io.ReadAll(io.LimitReader(r, MaxBytes))
	if err != nil {
		return Summary{}, nil, err
	}
	file := slices.Concat(start, rest)
	if len(file) > MaxBytes {
		return Summary{}, nil, fmt.Errorf("it is longer than the limit of %d MiB", MaxBytes>>20)
	}

	const movesAt = 21
	end := len(file) - crc32.Size
	if end < movesAt || crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]) {
		return Summary{}, nil, errors.New("it is damaged or cut short: its checksum does not match")
	}
	codeAt := movesAt + int(file[20])
	if file[10] > 1 || codeAt > end {
		return Summary{}, nil, errors.New("its header is malformed")
	}
	claim := Claim{Width: int(file[8]), Height: int(file[9]), Weak: file[10] == 1, Score: int(int8(file[11]))}
	for _, column := range file[movesAt:codeAt] {
		claim.Moves = append(claim.Moves, int(column))
	}
	return Summary{claim, binary.LittleEndian.Uint64(file[12:]), len(file)}, file[codeAt:end], nil
}

// decoder is a range decoder. The code is one long number, which lies offset into an
// interval of length span. Each choice narrows the interval to its own share.
type decoder struct {
	code         []byte // what is still unread
	offset, span uint64
}

// decode returns the index of a weight, or false if the code names none.
func (d *decoder) decode(weights []uint64, total uint64) (int, bool) {
	for d.span < 1<<32 {
		if len(d.code) == 0 {
			return 0, false
		}
		d.offset, d.span, d.code = d.offset<<8|uint64(d.code[0]), d.span<<8, d.code[1:]
	}
	unit := d.span / total
	for i, weight := range weights {
		if d.offset < weight*unit {
			d.span = weight * unit
			return i, true
		}
		d.offset -= weight * unit
	}
	return 0, false
}

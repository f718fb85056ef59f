package checkpoint

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/c4solve/c4solve/position"
)

const (
	extension      = ".proofs"
	magic          = "C4S-PROF"
	version        = 1
	checksumLength = 4
	headerLength   = len(magic) + 4 + checksumLength
)

// kind is what a record says of its question.
type kind byte

const (
	reaches  kind = iota + 1 // proven
	fails                    // proven
	claims                   // the run is searching it
	releases                 // and no longer is
	// A position that a run was asked to solve reaches, or fails, the target. That
	// may come from a book, so it is only shown, and no search relies on it.
	askedReaches
	askedFails
	// The run has searched as many more nodes as the key says.
	tally
)

type record struct {
	kind kind
	Question
}

var errDamaged = errors.New("its header is damaged")

// checksum continues a CRC-32C. The table is made at first use, and not at the start of every command.
func checksum(seed uint32, data []byte) uint32 {
	return crc32.Update(seed, crc32.MakeTable(crc32.Castagnoli), data)
}

// format is the layout of the files for one board size.
type format struct {
	size      position.Size
	keyLength int
	// seed ties each record's checksum to the header, and so to the size.
	seed uint32
}

func formatOf(size position.Size) format {
	f := format{size: size, keyLength: max((size.Width()*(size.Height()+1)+7)/8, 8)}
	f.seed = binary.LittleEndian.Uint32(f.header()[headerLength-checksumLength:])
	return f
}

func (f format) header() []byte {
	header := binary.LittleEndian.AppendUint16([]byte(magic), version)
	header = append(header, byte(f.size.Width()), byte(f.size.Height()))
	return binary.LittleEndian.AppendUint32(header, checksum(0, header))
}

// readSize reads a header, and returns the size that its file is for. Every version
// has this header, so that damage is never taken for a newer format.
func readSize(r io.Reader) (position.Size, error) {
	header := make([]byte, headerLength)
	if _, err := io.ReadFull(r, header); err != nil {
		return position.Size{}, err
	}
	if string(header[:len(magic)]) != magic || !isSound(0, header) {
		return position.Size{}, errDamaged
	}
	fields := header[len(magic):]
	if found := binary.LittleEndian.Uint16(fields); found != version {
		return position.Size{}, fmt.Errorf("it is of format version %d, and this c4solve reads version %d: use a newer one", found, version)
	}
	return position.NewSize(int(fields[2]), int(fields[3]))
}

// isSound reports whether data ends with the checksum of the rest.
func isSound(seed uint32, data []byte) bool {
	end := len(data) - checksumLength
	return checksum(seed, data[:end]) == binary.LittleEndian.Uint32(data[end:])
}

func (f format) recordLength() int { return 2 + f.keyLength + checksumLength }

func (f format) appendRecord(data []byte, r record) []byte {
	start := len(data)
	data = append(data, byte(r.kind), byte(r.Target))
	data = binary.LittleEndian.AppendUint64(data, r.Key.Lo)
	data = binary.LittleEndian.AppendUint64(data, r.Key.Hi)[:start+2+f.keyLength]
	return binary.LittleEndian.AppendUint32(data, checksum(f.seed, data[start:]))
}

// parseRecord returns false if the record is damaged.
func (f format) parseRecord(data []byte) (record, bool) {
	var key [16]byte
	copy(key[:], data[2:2+f.keyLength])
	r := record{kind(data[0]), Question{
		Key{Lo: binary.LittleEndian.Uint64(key[:]), Hi: binary.LittleEndian.Uint64(key[8:])},
		position.Score(int8(data[1])),
	}}
	return r, isSound(f.seed, data) && r.kind >= reaches && r.kind <= tally
}

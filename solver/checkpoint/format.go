package checkpoint

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/c4solve/c4solve/position"
)

const (
	extension      = ".proofs"
	magic          = "C4S-PROF"
	version        = 2
	checksumLength = 4
	headerLength   = len(magic) + 4 + checksumLength
)

// kind is what a record says of its question.
type kind byte

const (
	open     kind = iota // is in no record: the verdict on a question that is not proven
	reaches              // proven
	fails                // proven
	claims               // the run is searching it
	releases             // and no longer is
	// A position that a run was asked to solve reaches, or fails, the target. That
	// may come from a book, so it is only shown, and no search relies on it.
	askedReaches
	askedFails
	// The run has searched as many more nodes as the key says, and done as many more
	// jobs as the value says.
	tally
	// The question is split into one for each move. The value is a [moveOrder].
	splits
	// The question is split, and is the root of a top. The value is the nodes of all runs until then.
	begins
)

type record struct {
	kind kind
	question
	value uint64 // 0 in version 1
}

var errDamaged = errors.New("its header is damaged")

// checksum continues a CRC-32C. The table is made at first use, and not at the start of every command.
func checksum(seed uint32, data []byte) uint32 {
	return crc32.Update(seed, crc32.MakeTable(crc32.Castagnoli), data)
}

// format is the layout of the files for one board size.
type format struct {
	version   uint16
	size      position.Size
	keyLength int
	// seed ties each record's checksum to the header, and so to the size.
	seed uint32
}

func formatOf(version uint16, size position.Size) format {
	f := format{version: version, size: size, keyLength: max((size.Width()*(size.Height()+1)+7)/8, 8)}
	f.seed = binary.LittleEndian.Uint32(f.header()[headerLength-checksumLength:])
	return f
}

func (f format) header() []byte {
	header := binary.LittleEndian.AppendUint16([]byte(magic), f.version)
	header = append(header, byte(f.size.Width()), byte(f.size.Height()))
	return binary.LittleEndian.AppendUint32(header, checksum(0, header))
}

// readFormat reads a header. Every version has the same one, so that damage is never
// taken for a newer format.
func readFormat(r io.Reader) (format, error) {
	header := make([]byte, headerLength)
	if _, err := io.ReadFull(r, header); err != nil {
		return format{}, err
	}
	if string(header[:len(magic)]) != magic || !isSound(0, header) {
		return format{}, errDamaged
	}
	fields := header[len(magic):]
	found := binary.LittleEndian.Uint16(fields)
	if found < 1 || found > version {
		return format{}, fmt.Errorf("it is of format version %d, and this c4solve reads versions 1 to %d: use a newer one", found, version)
	}
	size, err := position.NewSize(int(fields[2]), int(fields[3]))
	return formatOf(found, size), err
}

// isSound reports whether data ends with the checksum of the rest.
func isSound(seed uint32, data []byte) bool {
	end := len(data) - checksumLength
	return checksum(seed, data[:end]) == binary.LittleEndian.Uint32(data[end:])
}

func (f format) valueLength() int {
	if f.version == 1 {
		return 0
	}
	return 8
}

func (f format) recordLength() int { return 2 + f.keyLength + f.valueLength() + checksumLength }

func (f format) appendRecord(data []byte, r record) []byte {
	start := len(data)
	data = append(data, byte(r.kind), byte(r.target))
	data = binary.LittleEndian.AppendUint64(data, r.key.Lo)
	data = binary.LittleEndian.AppendUint64(data, r.key.Hi)[:start+2+f.keyLength]
	data = binary.LittleEndian.AppendUint64(data, r.value)[:len(data)+f.valueLength()]
	return binary.LittleEndian.AppendUint32(data, checksum(f.seed, data[start:]))
}

// parseRecord returns false if the record is damaged.
func (f format) parseRecord(data []byte) (record, bool) {
	var keyBytes [16]byte
	var valueBytes [8]byte
	copy(keyBytes[:], data[2:2+f.keyLength])
	copy(valueBytes[:], data[2+f.keyLength:len(data)-checksumLength])
	r := record{kind: kind(data[0]), value: binary.LittleEndian.Uint64(valueBytes[:])}
	r.key = key{Lo: binary.LittleEndian.Uint64(keyBytes[:]), Hi: binary.LittleEndian.Uint64(keyBytes[8:])}
	r.target = position.Score(int8(data[1]))
	return r, isSound(f.seed, data) && r.kind >= reaches && r.kind <= begins
}

// moveOrder is a list of columns, four bits each from the lowest up. Its last column is
// repeated to the end. It is only a prediction, so no value can make a score wrong.
type moveOrder uint64

const orderLength = 16

func packOrder(columns []int) (order moveOrder) {
	column := 0
	for i := range orderLength {
		if i < len(columns) {
			column = columns[i]
		}
		order |= moveOrder(column) << (4 * i)
	}
	return order
}

func (o moveOrder) columns() []int {
	columns := make([]int, orderLength)
	for i := range columns {
		columns[i] = int(o >> (4 * i) & 0xf)
	}
	return slices.Compact(columns)
}

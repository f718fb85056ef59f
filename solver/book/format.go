package book

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/bits"

	"github.com/cespare/xxhash/v2"

	"github.com/c4solve/c4solve/position"
)

// Books, parts and journals open with one header. Numbers are little-endian.
const (
	formatVersion = 1

	versionAt    = 8                   // after the magic; 2 bytes
	widthAt      = 10                  // 1 byte
	heightAt     = 11                  // 1 byte
	depthAt      = 12                  // 4 bytes
	shardAt      = 16                  // 4 bytes
	shardsAt     = 20                  // 4 bytes
	bodyLengthAt = 24                  // 8 bytes
	rootAt       = 32                  // 4 bytes a column
	checksumAt   = rootAt + 4*maxWidth // of all before it

	checksumLength = 8
	headerLength   = checksumAt + checksumLength
)

// fileKind is the magic with which a file starts.
type fileKind string

const (
	bookFile    fileKind = "C4S-BOOK"
	partFile    fileKind = "C4S-PART"
	journalFile fileKind = "C4S-JRNL"
)

// name returns "" for bytes that are no magic.
func (k fileKind) name() string {
	switch k {
	case bookFile:
		return "a book"
	case partFile:
		return "one shard's part of a book"
	case journalFile:
		return "the journal of an unfinished build"
	default:
		return ""
	}
}

var (
	errCut     = errors.New("the file is cut short")
	errDamaged = errors.New("the file is damaged")
	errNewer   = errors.New("the file needs a newer c4solve")
)

type header struct {
	Plan
	kind       fileKind
	bodyLength int // 0 in a journal, which grows
}

func (h header) encode() []byte {
	data := make([]byte, checksumAt, headerLength)
	copy(data, h.kind)
	size, root := h.Root.Size(), stacksOf(h.Root)
	binary.LittleEndian.PutUint16(data[versionAt:], formatVersion)
	data[widthAt], data[heightAt] = byte(size.Width()), byte(size.Height())
	binary.LittleEndian.PutUint32(data[depthAt:], uint32(h.Depth))
	binary.LittleEndian.PutUint32(data[shardAt:], uint32(h.Shard))
	binary.LittleEndian.PutUint32(data[shardsAt:], uint32(h.Shards))
	binary.LittleEndian.PutUint64(data[bodyLengthAt:], uint64(h.bodyLength))
	for column, s := range root[:size.Width()] {
		binary.LittleEndian.PutUint32(data[rootAt+4*column:], 1<<s.height|s.yellow)
	}
	return binary.LittleEndian.AppendUint64(data, xxhash.Sum64(data))
}

// readHeader reads the header of a file that should be of that kind.
func readHeader(r io.Reader, kind fileKind) (header, error) {
	data := make([]byte, headerLength)
	n, err := io.ReadFull(r, data)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return header{}, err
	}
	// The version comes before the checksum, which a later format may move.
	magic, version := fileKind(data[:min(n, len(kind))]), binary.LittleEndian.Uint16(data[versionAt:])
	switch {
	case magic != kind && magic.name() != "":
		return header{}, fmt.Errorf("the file is %s, not %s", magic.name(), kind.name())
	case magic != kind[:len(magic)]:
		return header{}, fmt.Errorf("the file is not %s", kind.name())
	case version > formatVersion:
		return header{}, fmt.Errorf("%w: its format is version %d, and this one reads version %d", errNewer, version, formatVersion)
	case n < headerLength:
		return header{}, fmt.Errorf("%w: it has only %d bytes", errCut, n)
	case binary.LittleEndian.Uint64(data[checksumAt:]) != xxhash.Sum64(data[:checksumAt]):
		return header{}, fmt.Errorf("%w: its header fails the checksum", errDamaged)
	}
	h, err := decodeHeader(data)
	if err != nil {
		return header{}, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return h, nil
}

func decodeHeader(data []byte) (header, error) {
	size, err := position.NewSize(int(data[widthAt]), int(data[heightAt]))
	if err != nil {
		return header{}, err
	}
	root, err := decodeRoot(size, data[rootAt:])
	if err != nil {
		return header{}, err
	}
	number := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	h := header{
		Plan:       Plan{Root: root, Depth: number(depthAt), Shard: number(shardAt), Shards: number(shardsAt)},
		kind:       fileKind(data[:versionAt]),
		bodyLength: int(min(binary.LittleEndian.Uint64(data[bodyLengthAt:]), 8*maxSlots)),
	}
	if err := h.check(); err != nil {
		return header{}, err
	}
	// Encoding again exposes whatever the decoding passed over.
	if !bytes.Equal(h.encode(), data) || countSlots(h.Root, h.Depth) > maxSlots ||
		h.kind == bookFile && h.Shards != 0 || h.kind == partFile && h.Shards == 0 {
		return header{}, errors.New("its header holds an impossible value")
	}
	return h, nil
}

// decodeRoot reads columns written as their colours under a marker bit.
func decodeRoot(size position.Size, data []byte) (position.Position, error) {
	var board position.Board
	for column := range size.Width() {
		marked := binary.LittleEndian.Uint32(data[4*column:])
		for row := range min(bits.Len32(marked)-1, size.Height()) {
			player := position.Red
			if marked>>row&1 != 0 {
				player = position.Yellow
			}
			board = board.With(size, column, row, player)
		}
	}
	return position.FromBoard(size, board)
}

// readBody reads and checks the rest of a book or a part.
func readBody(file fs.File, h header) ([]byte, error) {
	want := h.bodyLength + checksumLength
	// Memory is taken for what the file has, not for what its header claims.
	var rest bytes.Buffer
	if info, err := file.Stat(); err == nil {
		rest.Grow(min(int(info.Size()), want) + bytes.MinRead)
	}
	if _, err := rest.ReadFrom(io.LimitReader(file, int64(want)+1)); err != nil {
		return nil, err
	}
	switch {
	case rest.Len() < want:
		return nil, fmt.Errorf("%w: it has %d of its %d bytes", errCut, headerLength+rest.Len(), headerLength+want)
	case rest.Len() > want:
		return nil, fmt.Errorf("%w: it goes on past its %d bytes", errDamaged, headerLength+want)
	}
	body := rest.Next(h.bodyLength)
	if !bytes.Equal(rest.Bytes(), checksum(h.encode(), body)) {
		return nil, fmt.Errorf("%w: its scores fail the checksum", errDamaged)
	}
	return body, nil
}

// checksum covers the header too, so that no body passes under another's.
func checksum(encodedHeader, body []byte) []byte {
	digest := xxhash.New()
	_, _ = digest.Write(encodedHeader) // a hash never fails
	_, _ = digest.Write(body)
	return binary.LittleEndian.AppendUint64(nil, digest.Sum64())
}

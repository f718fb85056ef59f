package bookfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/cespare/xxhash/v2"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/lean"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

// Books, parts and journals open with one header. Numbers are little-endian.
const (
	// A file is of the lowest version that can hold it, so that the most programs read it.
	fullVersion   = 1
	leanVersion   = 2
	newestVersion = leanVersion

	versionAt    = 8                         // after the magic; 2 bytes
	widthAt      = 10                        // 1 byte
	heightAt     = 11                        // 1 byte
	depthAt      = 12                        // 1 byte
	fullDepthAt  = 13                        // 1 byte, and 0 unless lean, as are the next two
	horizonAt    = 14                        // 1 byte
	followAt     = 15                        // 1 byte
	shardAt      = 16                        // 4 bytes
	shardsAt     = 20                        // 4 bytes
	bodyLengthAt = 24                        // 8 bytes
	rootAt       = 32                        // 4 bytes a column
	checksumAt   = rootAt + 4*slots.MaxWidth // of all before it

	ChecksumLength = 8
	HeaderLength   = checksumAt + ChecksumLength
)

// Kind is the magic with which a file starts.
type Kind string

// The kinds of file.
const (
	Book    Kind = "C4S-BOOK"
	Part    Kind = "C4S-PART"
	Journal Kind = "C4S-JRNL"
)

// Name returns "" for bytes that are no magic.
func (k Kind) Name() string {
	switch k {
	case Book:
		return "a book"
	case Part:
		return "one shard's part of a book"
	case Journal:
		return "the journal of an unfinished build"
	default:
		return ""
	}
}

// outputKind returns what building a plan makes.
func outputKind(p spec.Plan) Kind {
	if p.Shards > 0 {
		return Part
	}
	return Book
}

// The reasons for which a file is refused.
var (
	ErrCut     = errors.New("the file is cut short")
	ErrDamaged = errors.New("the file is damaged")
	errNewer   = errors.New("the file needs a newer c4solve")
)

// Header is what a file says of itself.
type Header struct {
	spec.Plan
	Kind       Kind
	bodyLength int // 0 in a journal, which grows
}

// Encode returns the bytes of the header, with their checksum.
func (h Header) Encode() []byte {
	data := make([]byte, checksumAt, HeaderLength)
	copy(data, h.Kind)
	size, root := h.Root.Size(), slots.StacksOf(h.Root)
	data[versionAt] = fullVersion
	if h.IsLean() {
		data[versionAt] = leanVersion
	}
	data[widthAt], data[heightAt] = byte(size.Width()), byte(size.Height())
	data[depthAt], data[fullDepthAt] = byte(h.Depth), byte(h.Lean.FullDepth)
	data[horizonAt], data[followAt] = byte(h.Lean.Horizon), byte(h.Lean.Follow)
	binary.LittleEndian.PutUint32(data[shardAt:], uint32(h.Shard))
	binary.LittleEndian.PutUint32(data[shardsAt:], uint32(h.Shards))
	binary.LittleEndian.PutUint64(data[bodyLengthAt:], uint64(h.bodyLength))
	for column, s := range root[:size.Width()] {
		binary.LittleEndian.PutUint32(data[rootAt+4*column:], 1<<s.Height|s.Yellow)
	}
	return binary.LittleEndian.AppendUint64(data, xxhash.Sum64(data))
}

// ReadHeader reads the header of a file that should be of that kind.
func ReadHeader(r io.Reader, kind Kind) (Header, error) {
	data := make([]byte, HeaderLength)
	n, err := io.ReadFull(r, data)
	if err != nil && !IsEnd(err) {
		return Header{}, err
	}
	// The version comes before the checksum, which a later format may move.
	magic, version := Kind(data[:min(n, len(kind))]), binary.LittleEndian.Uint16(data[versionAt:])
	switch {
	case magic != kind && magic.Name() != "":
		return Header{}, fmt.Errorf("the file is %s, not %s", magic.Name(), kind.Name())
	case magic != kind[:len(magic)]:
		return Header{}, fmt.Errorf("the file is not %s", kind.Name())
	case version > newestVersion:
		return Header{}, fmt.Errorf("%w: its format is version %d, and this one reads up to version %d", errNewer, version, newestVersion)
	case n < HeaderLength:
		return Header{}, fmt.Errorf("%w: it has only %d bytes", ErrCut, n)
	case binary.LittleEndian.Uint64(data[checksumAt:]) != xxhash.Sum64(data[:checksumAt]):
		return Header{}, fmt.Errorf("%w: its header fails the checksum", ErrDamaged)
	}
	h, err := decodeHeader(data)
	if err != nil {
		return Header{}, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return h, nil
}

// IsEnd reports whether [io.ReadFull] stopped only because the file did.
func IsEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func decodeHeader(data []byte) (Header, error) {
	size, err := position.NewSize(int(data[widthAt]), int(data[heightAt]))
	if err != nil {
		return Header{}, err
	}
	root, err := decodeRoot(size, data[rootAt:])
	if err != nil {
		return Header{}, err
	}
	number := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	settings := spec.Lean{FullDepth: int(data[fullDepthAt]), Horizon: int(data[horizonAt]), Follow: int(data[followAt])}
	h := Header{
		Plan:       spec.Plan{Root: root, Depth: int(data[depthAt]), Shard: number(shardAt), Shards: number(shardsAt), Lean: settings},
		Kind:       Kind(data[:versionAt]),
		bodyLength: int(min(binary.LittleEndian.Uint64(data[bodyLengthAt:]), 8*slots.MaxCount)),
	}
	if err := h.Check(); err != nil {
		return Header{}, err
	}
	// Encoding again exposes whatever the decoding passed over.
	if !bytes.Equal(h.Encode(), data) || slots.Count(h.Root, h.Reach()) > slots.MaxCount || !h.suitsKind() {
		return Header{}, errors.New("its header holds an impossible value")
	}
	return h, nil
}

// suitsKind reports whether the shards and the length are those of its kind of file.
func (h Header) suitsKind() bool {
	switch h.Kind {
	case Book:
		rest := h.bodyLength - slots.PackedLength(slots.NewIndex(h.Root, h.FullDepth()))
		if h.IsLean() {
			return h.Shards == 0 && rest >= lean.SectionsLength(h.Plan)
		}
		return h.Shards == 0 && rest == 0
	case Part:
		return h.Shards > 0 && h.bodyLength%slots.EntryLength == 0
	default:
		return h.bodyLength == 0
	}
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

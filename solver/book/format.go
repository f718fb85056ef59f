package book

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/bits"
	"os"

	"github.com/cespare/xxhash/v2"
	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/internal/atomicfile"
	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/position"
)

// Books, parts and journals open with one header. Numbers are little-endian.
const (
	// A file is of the lowest version that can hold it, so that the most programs read it.
	fullVersion   = 1
	leanVersion   = 2
	newestVersion = leanVersion

	versionAt    = 8                   // after the magic; 2 bytes
	widthAt      = 10                  // 1 byte
	heightAt     = 11                  // 1 byte
	depthAt      = 12                  // 1 byte
	fullDepthAt  = 13                  // 1 byte, and 0 unless lean, as are the next two
	horizonAt    = 14                  // 1 byte
	followAt     = 15                  // 1 byte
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

// outputKind returns what building the plan makes.
func (p Plan) outputKind() fileKind {
	if p.Shards > 0 {
		return partFile
	}
	return bookFile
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
	data[versionAt] = fullVersion
	if h.isLean() {
		data[versionAt] = leanVersion
	}
	data[widthAt], data[heightAt] = byte(size.Width()), byte(size.Height())
	data[depthAt], data[fullDepthAt] = byte(h.Depth), byte(h.Lean.FullDepth)
	data[horizonAt], data[followAt] = byte(h.Lean.Horizon), byte(h.Lean.Follow)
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
	if err != nil && !isEnd(err) {
		return header{}, err
	}
	// The version comes before the checksum, which a later format may move.
	magic, version := fileKind(data[:min(n, len(kind))]), binary.LittleEndian.Uint16(data[versionAt:])
	switch {
	case magic != kind && magic.name() != "":
		return header{}, fmt.Errorf("the file is %s, not %s", magic.name(), kind.name())
	case magic != kind[:len(magic)]:
		return header{}, fmt.Errorf("the file is not %s", kind.name())
	case version > newestVersion:
		return header{}, fmt.Errorf("%w: its format is version %d, and this one reads up to version %d", errNewer, version, newestVersion)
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

// isEnd reports whether [io.ReadFull] stopped only because the file did.
func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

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
	lean := Lean{FullDepth: int(data[fullDepthAt]), Horizon: int(data[horizonAt]), Follow: int(data[followAt])}
	h := header{
		Plan:       Plan{Root: root, Depth: int(data[depthAt]), Shard: number(shardAt), Shards: number(shardsAt), Lean: lean},
		kind:       fileKind(data[:versionAt]),
		bodyLength: int(min(binary.LittleEndian.Uint64(data[bodyLengthAt:]), 8*maxSlots)),
	}
	if err := h.check(); err != nil {
		return header{}, err
	}
	// Encoding again exposes whatever the decoding passed over.
	if !bytes.Equal(h.encode(), data) || countSlots(h.Root, h.reach()) > maxSlots || !h.suitsKind() {
		return header{}, errors.New("its header holds an impossible value")
	}
	return h, nil
}

// suitsKind reports whether the shards and the length are those of its kind of file.
func (h header) suitsKind() bool {
	switch h.kind {
	case bookFile:
		rest := h.bodyLength - packedLength(newIndex(h.Root, h.fullDepth()))
		if h.isLean() {
			return h.Shards == 0 && rest >= sectionsLength(h.Plan)
		}
		return h.Shards == 0 && rest == 0
	case partFile:
		return h.Shards > 0 && h.bodyLength%entryLength == 0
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

// contents is a whole book or part that has passed its checksums.
type contents struct {
	header
	body []byte
}

func readContents(file fs.File, kind fileKind) (contents, error) {
	h, err := readHeader(file, kind)
	if err != nil {
		return contents{}, err
	}
	body, err := readBody(file, h)
	return contents{h, body}, err
}

// parseContents is readContents with no copy of the body.
func parseContents(data []byte, kind fileKind) (contents, error) {
	h, err := readHeader(bytes.NewReader(data), kind)
	if err != nil {
		return contents{}, err
	}
	body, err := h.checkBody(data[headerLength:])
	return contents{h, body}, err
}

// loadFile reads a book or a part, and puts the file's name on any error.
func loadFile(path string, kind fileKind) (contents, error) {
	file, err := os.Open(path)
	if err != nil {
		return contents{}, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	c, err := readContents(file, kind)
	if _, named := errors.AsType[*fs.PathError](err); err != nil && !named {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return c, err
}

func readBody(file fs.File, h header) ([]byte, error) {
	const alwaysFits = 16 << 20 // Asking for the memory limit would slow the start of every run.
	want := h.bodyLength + checksumLength
	// Memory is taken for what the file has, not for what its header claims.
	var rest bytes.Buffer
	if info, err := file.Stat(); err == nil {
		length := min(info.Size(), int64(want))
		if length > alwaysFits && length > sysmem.Limit() {
			return nil, fmt.Errorf("its %s do not fit in this machine's memory", humanize.IBytes(uint64(length)))
		}
		rest.Grow(int(length) + bytes.MinRead)
	}
	if _, err := rest.ReadFrom(io.LimitReader(file, int64(want)+1)); err != nil {
		return nil, err
	}
	return h.checkBody(rest.Bytes())
}

// checkBody takes all that follows the header in a file, and returns the body.
func (h header) checkBody(rest []byte) ([]byte, error) {
	switch want := h.bodyLength + checksumLength; {
	case len(rest) < want:
		return nil, fmt.Errorf("%w: it has %d of its %d bytes", errCut, headerLength+len(rest), headerLength+want)
	case len(rest) > want:
		return nil, fmt.Errorf("%w: it goes on past its %d bytes", errDamaged, headerLength+want)
	}
	body := rest[:h.bodyLength]
	if !bytes.Equal(rest[h.bodyLength:], checksum(h.encode(), body)) {
		return nil, fmt.Errorf("%w: its scores fail the checksum", errDamaged)
	}
	return body, nil
}

// writeFile writes a book or, for a shard, a part.
func writeFile(path string, plan Plan, body []byte) error {
	encoded := header{plan, plan.outputKind(), len(body)}.encode()
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	for _, piece := range [][]byte{encoded, body, checksum(encoded, body)} {
		_, _ = file.Write(piece) // Commit reports the error.
	}
	return file.Commit()
}

// checksum covers the header too, so that no body passes under another's.
func checksum(encodedHeader, body []byte) []byte {
	digest := xxhash.New()
	_, _ = digest.Write(encodedHeader) // a hash never fails
	_, _ = digest.Write(body)
	return binary.LittleEndian.AppendUint64(nil, digest.Sum64())
}

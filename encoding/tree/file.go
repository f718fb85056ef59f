package tree

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/cespare/xxhash/v2"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/position"
)

// A file is a header, the positions in each ply as 8 bytes, the records and a
// checksum. docs/formats/tree.md describes it.
const (
	magic         = "C4TREE\r\n"
	version       = 1
	checksumBytes = 8
)

type header struct {
	Magic                        [len(magic)]byte
	Version                      uint16
	FileBytes                    uint64
	Width, Height, Depth, Scored uint8
	Encoding                     [32]byte // padded with zeros
}

// Where the fields that frame a file start, and where the header ends.
const (
	versionAt   = len(magic)
	fileBytesAt = versionAt + 2
	headerBytes = fileBytesAt + 8 + 4 + 32
)

// The reasons for which a file is refused.
var (
	ErrNotTree   = errors.New("not a c4solve tree file")
	ErrNewer     = errors.New("the tree file is from a newer c4solve")
	ErrCut       = errors.New("the tree file is cut short")
	ErrCorrupted = errors.New("the tree file is corrupted")
)

// Open reads a whole file. Its errors name the file.
func Open(path string) (*Tree, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.

	// Look at the start first: the wrong file may be huge, or endless.
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, int64(len(magic)))); err != nil {
		return nil, err
	}
	if data.String() == magic {
		if info, err := file.Stat(); err == nil {
			if limit := sysmem.Limit(); info.Size() > limit {
				takes, there := sysmem.Contrast(info.Size(), limit)
				return nil, fmt.Errorf("%s takes %s, and this machine or container has %s of memory", path, takes, there)
			}
			data.Grow(int(info.Size()) + bytes.MinRead)
		}
		if _, err := data.ReadFrom(file); err != nil {
			return nil, err
		}
	}
	t, err := Parse(data.Bytes())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// Parse reads the bytes of a file, and keeps them. Its errors match one of
// [ErrNotTree], [ErrNewer], [ErrCut] and [ErrCorrupted].
func Parse(data []byte) (*Tree, error) {
	if err := checkFrame(data); err != nil {
		return nil, err
	}
	t := &Tree{data: data}
	var h header
	if _, err := binary.Decode(data, binary.BigEndian, &h); err != nil {
		return nil, corrupted(err)
	}
	e, err := encoding.Lookup(string(bytes.TrimRight(h.Encoding[:], "\x00")))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNewer, err)
	}
	if t.layout, err = h.layout(e); err != nil {
		return nil, corrupted(err)
	}
	if err := t.scan(); err != nil {
		return nil, corrupted(err)
	}
	return t, nil
}

// WriteTo writes the file.
func (t *Tree) WriteTo(w io.Writer) (int64, error) { return bytes.NewReader(t.data).WriteTo(w) }

func corrupted(reason error) error { return fmt.Errorf("%w: %w", ErrCorrupted, reason) }

// checkFrame checks that data is all of a file, as it was written.
func checkFrame(data []byte) error {
	if start := min(len(data), len(magic)); string(data[:start]) != magic[:start] {
		return ErrNotTree
	}
	if len(data) >= fileBytesAt {
		if found := binary.BigEndian.Uint16(data[versionAt:]); found > version {
			return fmt.Errorf("%w: it has format version %d, and this program reads %d", ErrNewer, found, version)
		}
	}
	if len(data) < headerBytes+checksumBytes {
		return fmt.Errorf("%w: it has only %d bytes", ErrCut, len(data))
	}
	length, content := binary.BigEndian.Uint64(data[fileBytesAt:]), data[:len(data)-checksumBytes]
	switch {
	case uint64(len(data)) < length:
		return fmt.Errorf("%w: it has %d bytes of %d", ErrCut, len(data), length)
	case uint64(len(data)) > length:
		return corrupted(fmt.Errorf("it has %d bytes instead of %d", len(data), length))
	case xxhash.Sum64(content) != binary.BigEndian.Uint64(data[len(content):]):
		return corrupted(errors.New("its checksum does not match"))
	default:
		return nil
	}
}

// seal completes a file that has its header and records.
func seal(content []byte) []byte {
	binary.BigEndian.PutUint64(content[fileBytesAt:], uint64(len(content)+checksumBytes))
	return binary.BigEndian.AppendUint64(content, xxhash.Sum64(content))
}

func (l layout) header() header {
	size := l.codec.Size()
	h := header{Version: version, Width: uint8(size.Width()), Height: uint8(size.Height()), Depth: uint8(l.depth)}
	copy(h.Magic[:], magic)
	copy(h.Encoding[:], l.codec.Encoding().Name())
	if l.scored {
		h.Scored = 1
	}
	return h
}

func (h header) layout(e *encoding.Encoding) (layout, error) {
	size, err := position.NewSize(int(h.Width), int(h.Height))
	if err != nil {
		return layout{}, err
	}
	if h.Version != version || h.Scored > 1 || int(h.Depth) > size.Cells() {
		return layout{}, errors.New("its header is impossible")
	}
	if err := checkEncoding(e); err != nil {
		return layout{}, err
	}
	codec, err := e.Bind(size)
	return layout{codec, int(h.Depth), h.Scored == 1}, err
}

// scan reads every record once, to check their order, sum them up and index them.
func (t *Tree) scan() error {
	from := bitReader{t.data[headerBytes : len(t.data)-checksumBytes], 0}
	t.plies = make([]plyIndex, t.layout.depth+1)
	for discs := range t.plies {
		t.plies[discs].records = int64(from.read(64))
		if t.plies[discs].records < 1 {
			return fmt.Errorf("ply %d has no positions", discs)
		}
	}
	var r record
	var keyBits int64
	for discs := range t.plies {
		ply := &t.plies[discs]
		for i := range ply.records {
			start, previous := from.at, r.key
			if err := t.layout.read(&from, &r, discs); err != nil {
				return err
			}
			if i > 0 && compareKeys(previous, r.key) >= 0 {
				return fmt.Errorf("the keys of ply %d are out of order", discs)
			}
			if i%markEvery == 0 {
				ply.marks = append(ply.marks, mark{r.key, start})
			}
			t.summary.Edges += int64(len(r.children))
			keyBits += int64(t.layout.lengthBits() + r.key.Len())
		}
		t.summary.Positions += ply.records
	}
	if (from.at+7)/8 != int64(len(from.data)) {
		return errors.New("there is data after its last node")
	}
	t.body = from.data
	t.summary.Bytes, t.summary.KeyBytes = int64(len(t.data)), (keyBits+7)/8
	return nil
}

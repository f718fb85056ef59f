// Package bookfile reads and writes the header and the checksums of books, parts and
// journals. docs/formats/book.md specifies them.
package bookfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/cespare/xxhash/v2"
	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/internal/atomicfile"
	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

// Contents is a whole book or part that has passed its checksums.
type Contents struct {
	Header
	Body []byte
}

func readContents(file fs.File, kind Kind) (Contents, error) {
	h, err := ReadHeader(file, kind)
	if err != nil {
		return Contents{}, err
	}
	body, err := ReadBody(file, h)
	return Contents{h, body}, err
}

// Parse is [Load] with no copy of the body.
func Parse(data []byte, kind Kind) (Contents, error) {
	h, err := ReadHeader(bytes.NewReader(data), kind)
	if err != nil {
		return Contents{}, err
	}
	body, err := h.checkBody(data[HeaderLength:])
	return Contents{h, body}, err
}

// Load reads a book or a part, and puts the file's name on any error.
func Load(path string, kind Kind) (Contents, error) {
	file, err := os.Open(path)
	if err != nil {
		return Contents{}, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	c, err := readContents(file, kind)
	if _, named := errors.AsType[*fs.PathError](err); err != nil && !named {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return c, err
}

// ReadBody reads and checks all that follows the header of a book or a part.
func ReadBody(file fs.File, h Header) ([]byte, error) {
	const alwaysFits = 16 << 20 // Asking for the memory limit would slow the start of every run.
	want := h.bodyLength + ChecksumLength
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
func (h Header) checkBody(rest []byte) ([]byte, error) {
	switch want := h.bodyLength + ChecksumLength; {
	case len(rest) < want:
		return nil, fmt.Errorf("%w: it has %d of its %d bytes", ErrCut, HeaderLength+len(rest), HeaderLength+want)
	case len(rest) > want:
		return nil, fmt.Errorf("%w: it goes on past its %d bytes", ErrDamaged, HeaderLength+want)
	}
	body := rest[:h.bodyLength]
	if !bytes.Equal(rest[h.bodyLength:], Checksum(h.Encode(), body)) {
		return nil, fmt.Errorf("%w: its scores fail the checksum", ErrDamaged)
	}
	return body, nil
}

// Write writes a book or, for a shard, a part.
func Write(path string, plan spec.Plan, body []byte) error {
	encoded := Header{Plan: plan, Kind: outputKind(plan), bodyLength: len(body)}.Encode()
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	for _, piece := range [][]byte{encoded, body, Checksum(encoded, body)} {
		_, _ = file.Write(piece) // Commit reports the error.
	}
	return file.Commit()
}

// Checksum covers the header too, so that no body passes under another's.
func Checksum(encodedHeader, body []byte) []byte {
	digest := xxhash.New()
	_, _ = digest.Write(encodedHeader) // a hash never fails
	_, _ = digest.Write(body)
	return binary.LittleEndian.AppendUint64(nil, digest.Sum64())
}

// Peek returns the magic and the length of a regular file. It leaves a pipe unread.
func Peek(path string) (Kind, int) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", 0
	}
	file, err := os.Open(path)
	if err != nil {
		return "", 0
	}
	defer file.Close() //nolint:errcheck // nothing was written
	magic := make([]byte, len(Book))
	n, _ := io.ReadFull(file, magic)
	return Kind(magic[:n]), int(info.Size())
}

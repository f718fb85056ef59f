package proof

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/c4solve/c4solve/solver/proof/checker"
)

// writer collects a proof. Its code is a range encoder's: the start of an interval of
// length span, as one long number with the high byte first.
type writer struct {
	positions uint64
	code      []byte
	span      uint64
}

func newWriter() *writer { return &writer{span: 1} }

// encode narrows the interval to the share of the chosen weight.
func (w *writer) encode(weights []uint64, total uint64, chosen int) {
	for w.span < 1<<32 {
		w.code, w.span = append(w.code, 0), w.span<<8
	}
	unit, carry := w.span/total, uint64(0)
	for _, weight := range weights[:chosen] {
		carry += weight * unit
	}
	for i := len(w.code) - 1; carry > 0; i-- {
		carry += uint64(w.code[i])
		w.code[i], carry = byte(carry), carry>>8
	}
	w.span = weights[chosen] * unit
}

// file lays the proof out as docs/formats/proof.md says.
func (w *writer) file(claim checker.Claim) []byte {
	var weak byte
	if claim.Weak {
		weak = 1
	}
	file := append([]byte(checker.Magic), checker.Version, byte(claim.Width), byte(claim.Height), weak, byte(claim.Score))
	file = binary.LittleEndian.AppendUint64(file, w.positions)
	file = append(file, byte(len(claim.Moves)))
	for _, column := range claim.Moves {
		file = append(file, byte(column))
	}
	file = append(file, w.code...)
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

package book

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
)

// entryLength is the size of a leaf's score in a part or a journal: the code in
// the first byte, and the slot in the other seven.
const entryLength = 8

func appendEntry(data []byte, slot int, c code) []byte {
	return binary.LittleEndian.AppendUint64(data, uint64(slot)<<8|uint64(c))
}

var errConflict = errors.New("two scores for one position")

// sheet is a book in the making: a byte for each slot, filled in as leaves are solved.
type sheet struct {
	*index
	codes []code
}

func newSheet(plan Plan) *sheet {
	x := newIndex(plan.Root, plan.Depth)
	return &sheet{x, make([]code, x.slots())}
}

// enter fills in an entry from a file. It returns errConflict if the slot has another score.
func (s *sheet) enter(entry []byte) error {
	word := binary.LittleEndian.Uint64(entry)
	slot, c := int(word>>8), code(word)
	if _, ok := s.scale.score(c); !ok || slot < s.start[s.depth] || slot >= s.slots() {
		return fmt.Errorf("%w: it holds an impossible entry", errDamaged)
	}
	if s.codes[slot] != absent && s.codes[slot] != c {
		return errConflict
	}
	s.codes[slot] = c
	return nil
}

// entries returns the body of a part: the filled slots, in order.
func (s *sheet) entries(count int) []byte {
	body := make([]byte, 0, count*entryLength)
	for slot, c := range s.codes {
		if c != absent {
			body = appendEntry(body, slot, c)
		}
	}
	return body
}

// finish derives all other scores from those of the leaves, and returns the body of the book.
func (s *sheet) finish(ctx context.Context) ([]byte, error) {
	packed, missing := make([]byte, packedLength(s.index)), 0
	err := s.walk(ctx, func(n node) error {
		if s.isLeaf(n.Position) {
			if s.codes[n.slot] == absent {
				missing++
			}
		} else if score, ok := s.derive(n.Position, func(slot int) code { return s.codes[slot] }); ok {
			s.codes[n.slot] = s.scale.code(score)
		}
		pack(packed, s.scale, n.slot, s.codes[n.slot])
		return nil
	})
	if err == nil && missing > 0 {
		err = fmt.Errorf("%d positions have no score: build every shard with one version of c4solve", missing)
	}
	return packed, err
}

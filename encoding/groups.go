package encoding

import (
	"fmt"
	"slices"

	"github.com/c4solve/c4solve/position"
)

// NoRow is the [Group.Row] of bits that do not describe exactly one row.
const NoRow = -1

// Group is a stretch of a key that describes one part of the board.
type Group struct {
	// Label names the part, such as "row 1".
	Label string
	// Row is the row that the bits describe, from 0, or [NoRow].
	Row int
	// Fields are the bits as 0s and 1s, divided where the scheme divides them.
	Fields []string
}

// Groups divides a key so that the scheme can be seen. In order, the fields of
// the groups spell the key. It refuses a key that [Codec.DecodeBoard] finds
// malformed.
func (c *Codec) Groups(key Key) ([]Group, error) {
	spans := numberLayout("game", key.Len())
	if !c.encoding.has(storesGame) {
		var board position.Board
		if c.encoding.Decodable() {
			var err error
			if board, err = c.DecodeBoard(key); err != nil {
				return nil, err
			}
		}
		spans = c.scheme.layout(board)
	}

	var groups []Group
	rest := key.String()
	for _, s := range spans {
		group := Group{Label: s.label, Row: s.row}
		for _, width := range s.widths {
			// A key of variable length stops short of its layout.
			width = min(width, len(rest))
			if width > 0 {
				group.Fields, rest = append(group.Fields, rest[:width]), rest[width:]
			}
		}
		if len(group.Fields) > 0 {
			groups = append(groups, group)
		}
	}
	return groups, nil
}

// span is a [Group] before the bits are filled in.
type span struct {
	label  string
	row    int
	widths []int
}

func rowSpan(row int, widths []int) span { return span{fmt.Sprintf("row %d", row+1), row, widths} }

// numberLayout shows a key that is one number, in bytes counted from its end.
func numberLayout(label string, bits int) []span {
	return []span{{label, NoRow, append([]int{bits % 8}, repeat(8, bits/8)...)}}
}

func repeat(width, count int) []int { return slices.Repeat([]int{width}, count) }

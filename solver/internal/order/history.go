package order

import (
	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// cells is the most bits that a board has.
const cells = 128

// history holds running averages of how moves have lately fared, to add to their order.
// What refuted one position tends to refute its neighbours in the tree, and playing
// it again leads into positions that the table already holds.
type history struct {
	averages [2 * slotsPerPlayer]int16
	// lastWinner is the player who last won a node that was credited.
	lastWinner int64
}

// A move to a cell has an average in each of four contexts. Each context has a range
// of a player's slots. The last two are hashed, and a collision only spoils an order.
const (
	// inReplySlots has a row for each move that came before.
	inReplySlots = 0
	// anywhereSlots is for the cell alone. It takes the last of those rows, which is free
	// because the last bit of a bitboard is on no board.
	anywhereSlots = (cells - 1) * cells
	// byDiscsSlots is for the player's discs that are in line with the cell.
	byDiscsSlots = cells * cells
	// byThreatsSlots is for both players' threats after the move.
	byThreatsSlots = byDiscsSlots + 1<<hashBits
	slotsPerPlayer = byThreatsSlots + 1<<hashBits

	hashBits = 13
)

// What the averages tend to for a move that won its node, for one that was not
// needed, and for one that failed where another won. Tuned on total nodes.
const (
	wonPoints     int16 = 200
	untriedPoints int16 = -70
	failedPoints  int16 = -330
)

// An outcome takes the place of one part in 2^forgetting of an average.
const forgetting = 2

// playerOf tells the two players apart.
func playerOf(nodes *frame.Nodes, node uint) int64 { return nodes.Empties[node%frame.Lanes] & 1 }

// stars has, for each cell, the bits up to three steps away along its row, column and diagonals.
type stars [cells]uint128.Uint128

func newStars(size position.Size) (s stars) {
	distance := func(a, b int) int { return max(a-b, b-a) }
	width, stride := size.Width(), size.Stride()
	for cell := range width * stride {
		for other := range width * stride {
			across, up := distance(cell/stride, other/stride), distance(cell%stride, other%stride)
			if max(across, up) < 4 && (across == 0 || up == 0 || across == up) {
				s[cell] = s[cell].Or(uint128.Bit(other))
			}
		}
	}
	return s
}

// Odd multipliers, for the hashes.
const mix0, mix1 = 0x9e3779b97f4a7c15, 0xd1342543de82ef95

// hash picks a slot for a move to a cell in some context.
func hash(context, cell uint64) uint64 { return (context + cell<<57) * mix0 >> (64 - hashBits) }

// rate sets the children's Slots and adds their averages to the order. It returns the most promising.
func (h *history) rate(s *stars, parent *frame.Nodes, node uint, children *frame.Nodes, open uint32) uint {
	player := uint64(playerOf(parent, node)) * slotsPerPlayer
	before, discs := parent.Cell[node%frame.Lanes]%cells, parent.Mover.At(node)
	opposing := oneWord(parent.WaiterThreats.At(node)) * mix1

	var best int64
	for ; open != 0; open &= open - 1 {
		lane := frame.Lowest(open)
		cell := children.Cell[lane] % cells
		anywhere := uint16(player + anywhereSlots + cell)
		inReply := uint16(player + inReplySlots + before*cells + cell)
		byDiscs := uint16(player + byDiscsSlots + hash(oneWord(discs.And(s[cell])), cell))
		byThreats := uint16(player + byThreatsSlots + hash(opposing+oneWord(children.FirstThreats.At(lane)), cell))
		children.Slots[lane] = [4]uint16{anywhere, inReply, byDiscs, byThreats}

		points := h.averages[anywhere] + h.averages[inReply] + h.averages[byDiscs] + h.averages[byThreats]
		children.Order[lane] += int64(points) * frame.Lanes
		best = max(best, children.Order[lane])
	}
	return uint(best) % frame.Lanes
}

// oneWord makes one word of a board, for a hash.
func oneWord(board uint128.Uint128) uint64 { return board.Lo + board.Hi }

// credit notes the outcome for children that were rated.
func (h *history) credit(children *frame.Nodes, rated, untried uint32, winner uint) {
	for ; rated != 0; rated &= rated - 1 {
		lane, points := frame.Lowest(rated), failedPoints
		if untried>>lane&1 != 0 {
			points = untriedPoints
		}
		if lane == winner {
			points = wonPoints
		}
		// These are written out because Go does not unroll loops, and this is a hot path.
		slots := &children.Slots[lane]
		h.note(slots[0], points)
		h.note(slots[1], points)
		h.note(slots[2], points)
		h.note(slots[3], points)
	}
}

func (h *history) note(slot uint16, points int16) {
	h.averages[slot] += (points - h.averages[slot]) >> forgetting
}

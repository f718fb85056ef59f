package tictactoe

import (
	"errors"
	"fmt"
	"slices"
)

// registry lists the encodings in the order of the documentation.
var registry = []*Encoding{&record, &planes, &ternaryRecord, &ternaryTurn, &ternaryBoard, &rank, &folded, &moveList}

// A record ends in the turn, 0 for X, and then a status of two bits: 0 while
// the game goes on, else the winner's number as a [Player], or drawn.
const (
	statusBits  = 2
	statusMask  = 1<<statusBits - 1
	drawn       = 3
	trailerBits = 1 + statusBits
)

func (p Position) turn() uint32 { return uint32(p.ToMove() - X) }

func (p Position) trailer() uint32 {
	status := uint32(p.Winner())
	if status == 0 && p.Marks() == cells {
		status = drawn
	}
	return p.turn()<<statusBits | status
}

func statusSaysWon(key uint32, player Player) bool { return key&statusMask == uint32(player) }

var record = Encoding{
	name:    "record",
	summary: "two bits a cell (00 empty, 10 X, 11 O), turn and status",
	layout:  []group{{"cells 1-3", side, 2}, {"cells 4-6", side, 2}, {"cells 7-9", side, 2}, {"turn", 1, 1}, {"status", 1, statusBits}},
	encode: func(p Position) uint32 {
		return ((p.x|p.o).spread()<<1|p.o.spread())<<trailerBits | p.trailer()
	},
	decode: func(key uint32) (p Position, _ []int, _ error) {
		for cell := range cells {
			code := key >> (trailerBits + 2*(cells-1-cell)) & 3
			if code == 0b01 {
				return Position{}, nil, fmt.Errorf("cell %d has the unused code 01", cell+1)
			}
			p = p.with(cell, Player(max(code, 1)-1))
		}
		return p, nil, nil
	},
	hasWon: statusSaysWon,
}

// spread moves bit i to bit 2i.
func (p plane) spread() uint32 {
	bits := uint32(p)
	bits = (bits | bits<<8) & 0x00FF00FF
	bits = (bits | bits<<4) & 0x0F0F0F0F
	bits = (bits | bits<<2) & 0x33333333
	return (bits | bits<<1) & 0x55555555
}

var planes = Encoding{
	name:    "planes",
	summary: "one bit a cell for X's marks, then one for O's",
	layout:  []group{{"X", side, side}, {"O", side, side}},
	encode:  func(p Position) uint32 { return uint32(p.x)<<cells | uint32(p.o) },
	decode: func(key uint32) (Position, []int, error) {
		return Position{plane(key >> cells), plane(key) & fullPlane}, nil, nil
	},
	hasWon: func(key uint32, player Player) bool { return plane(key >> (cells * (O - player))).hasLine() },
}

const ternaryBits = 15

var ternaryRecord = Encoding{
	name:    "ternary-record",
	summary: "the board in base 3, the turn and a status",
	layout:  []group{{"board", 1, ternaryBits}, {"turn", 1, 1}, {"status", 1, statusBits}},
	encode:  func(p Position) uint32 { return p.ternary()<<trailerBits | p.trailer() },
	decode:  func(key uint32) (Position, []int, error) { return decodeTernary(key >> trailerBits) },
	hasWon:  statusSaysWon,
}

var ternaryTurn = Encoding{
	name:    "ternary-turn",
	summary: "the board in base 3, times 2, plus the turn",
	layout:  []group{{"board", 1, ternaryBits}, {"turn", 1, 1}},
	encode:  func(p Position) uint32 { return p.ternary()<<1 | p.turn() },
	decode:  func(key uint32) (Position, []int, error) { return decodeTernary(key >> 1) },
	hasWon:  func(key uint32, player Player) bool { return ternaryHasWon(key>>1, player) },
}

var ternaryBoard = Encoding{
	name:    "ternary-board",
	summary: "the board as one number in base 3",
	layout:  []group{{"board", 1, ternaryBits}},
	encode:  Position.ternary,
	decode:  decodeTernary,
	hasWon:  ternaryHasWon,
}

func decodeTernary(board uint32) (Position, []int, error) {
	if board >= ternaryBoards {
		return Position{}, nil, errors.New("its board is not below 3^9")
	}
	return fromTernary(board), nil, nil
}

// ternaryHasWon goes through the dense index, since base-3 digits take no mask.
func ternaryHasWon(board uint32, player Player) bool {
	all := allPositions()
	return board < ternaryBoards && all.hasWon(uint32(all.index.Slot(int(board))), player)
}

var rank = Encoding{
	name:    "rank",
	summary: "the index among the 5,478 legal positions",
	layout:  []group{{"index", 1, 13}},
	encode:  func(p Position) uint32 { return uint32(allPositions().index.Slot(int(p.ternary()))) },
	decode:  func(key uint32) (Position, []int, error) { return allPositions().decode(key) },
	hasWon:  func(key uint32, player Player) bool { return allPositions().hasWon(key, player) },
}

var folded = Encoding{
	name:    "folded",
	summary: "the index among the 765 positions up to symmetry",
	layout:  []group{{"index", 1, 10}},
	folds:   true,
	encode:  func(p Position) uint32 { return uint32(leastImages().index.Slot(int(p.leastImage()))) },
	decode:  func(key uint32) (Position, []int, error) { return leastImages().decode(key) },
	hasWon:  func(key uint32, player Player) bool { return leastImages().hasWon(key, player) },
}

func (r *ranking) decode(key uint32) (Position, []int, error) {
	if int(key) >= len(r.positions) {
		return Position{}, nil, fmt.Errorf("its number is not below %d", len(r.positions))
	}
	return r.positions[key], nil, nil
}

func (r *ranking) hasWon(key uint32, player Player) bool {
	return key < uint32(len(r.winners)) && r.winners[key] == player
}

// A move is a digit from 1 to the number of empty cells, which is its radix, and
// the first move is the least digit. As no digit is 0 the number also tells how
// many moves there are, which saves the bits of a separate length.
var moveList = Encoding{
	name:       "moves",
	summary:    "the moves of a game, and so its length, in factorial base",
	layout:     []group{{"game", 1, 20}},
	encode:     func(p Position) uint32 { return encodeMoves(p.MoveOrder()) },
	encodeGame: encodeMoves,
	decode:     decodeMoves,
	hasWon: func(key uint32, player Player) bool {
		p, _, _ := decodeMoves(key)
		return p.Winner() == player
	},
}

func encodeMoves(moves []int) (key uint32) {
	empty, place := fullPlane, uint32(1)
	for _, cell := range moves {
		key += place * uint32((empty &^ (cellBit(cell) - 1)).count())
		place *= uint32(empty.count())
		empty &^= cellBit(cell)
	}
	return key
}

func decodeMoves(key uint32) (p Position, moves []int, _ error) {
	empty, moves := []int{0, 1, 2, 3, 4, 5, 6, 7, 8}, make([]int, 0, cells)
	for key > 0 {
		if p.Finished() {
			return Position{}, nil, fmt.Errorf("it goes on after the game ended on move %d", len(moves))
		}
		choice := int(key-1) % len(empty)
		key = (key - 1) / uint32(len(empty))
		p, moves = p.with(empty[choice], p.ToMove()), append(moves, empty[choice])
		empty = slices.Delete(empty, choice, choice+1)
	}
	return p, moves, nil
}

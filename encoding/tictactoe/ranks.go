package tictactoe

import (
	"slices"
	"sync"

	"github.com/c4solve/c4solve/encoding/dense"
)

// ternaryBoards is 3^9: every way to fill the cells.
const ternaryBoards = 19683

// ternaryOnes holds, for each plane, the base-3 number with a 1 for each cell.
var ternaryOnes = sync.OnceValue(func() *[fullPlane + 1]uint16 {
	var ones [fullPlane + 1]uint16
	for marks := range fullPlane + 1 {
		for cell := cells - 1; cell >= 0; cell-- {
			ones[marks] = 3*ones[marks] + uint16((marks & cellBit(cell)).count())
		}
	}
	return &ones
})

// ternary returns the board in base 3, the first cell being the least digit.
func (p Position) ternary() uint32 {
	ones := ternaryOnes()
	return uint32(ones[p.x]) + 2*uint32(ones[p.o])
}

// fromTernary reads nine base-3 digits, whether or not they obey the rules.
func fromTernary(number uint32) (p Position) {
	for cell := range cells {
		p, number = p.with(cell, Player(number%3)), number/3
	}
	return p
}

// ranking numbers some of the positions in the order of their base-3 numbers.
type ranking struct {
	index     *dense.Index[uint16]
	positions []Position
	winners   []Player
}

func newRanking(include func(Position) bool) *ranking {
	var r ranking
	var members []int
	for number := range uint32(ternaryBoards) {
		if p := fromTernary(number); p.check() == nil && include(p) {
			members, r.positions, r.winners = append(members, int(number)), append(r.positions, p), append(r.winners, p.Winner())
		}
	}
	r.index, _ = dense.New[uint16](ternaryBoards, members) // they are distinct and in the span
	return &r
}

var (
	allPositions = sync.OnceValue(func() *ranking { return newRanking(func(Position) bool { return true }) })
	leastImages  = sync.OnceValue(func() *ranking {
		return newRanking(func(p Position) bool { return p.leastImage() == p.ternary() })
	})
)

// Positions returns all 5,478 positions, in the order of their rank.
func Positions() []Position { return slices.Clone(allPositions().positions) }

// leastImage returns the least base-3 number among the position's 8 symmetries.
func (p Position) leastImage() uint32 {
	ones, least := ternaryOnes(), uint16(ternaryBoards)
	// Mirroring and transposing in turn passes through all of them.
	for range 4 {
		p = Position{p.x.mirror(), p.o.mirror()}
		least = min(least, ones[p.x]+2*ones[p.o])
		p = Position{p.x.transpose(), p.o.transpose()}
		least = min(least, ones[p.x]+2*ones[p.o])
	}
	return uint32(least)
}

func (p plane) mirror() plane { return p&0o222 | p&0o444>>2 | p&0o111<<2 }

func (p plane) transpose() plane {
	return p&0o421 | p&0o210>>2 | p&0o042<<2 | p&0o100>>4 | p&0o004<<4
}

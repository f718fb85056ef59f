package checker

import "slices"

// Model predicts the prover's moves from those that came before, so that the likely ones
// take a fraction of a bit. It is part of the format, but needs no trust: whichever move
// comes out is a legal one, and is checked.
type Model struct {
	walk   *Walk
	values *[1 << slotBits]int64 // nil until it is needed, as in most small proofs it is not
	// latest is the move last chosen with each number of empty cells.
	latest  [128]cells
	slots   [maxSide][7]uint32
	weights [maxSide]uint64
}

const (
	slotBits = 18
	halving  = 4096 // a move that is rated this much lower gets half the weight
	rate     = 1200
)

// NewModel returns a model that has learned nothing yet.
func NewModel(w *Walk) *Model { return &Model{walk: w} }

// Predict returns a weight for each choice, in proportion to its chance, and their total.
func (m *Model) Predict(choices []Choice) (weights []uint64, total uint64) {
	if m.values == nil {
		m.values = new([1 << slotBits]int64)
	}
	var ratings [maxSide]int64
	for i := range choices {
		m.slots[i] = m.slotsOf(&choices[i], len(choices))
		for _, slot := range m.slots[i] {
			ratings[i] += m.values[slot]
		}
	}
	best := slices.Max(ratings[:len(choices)])
	for i := range choices {
		gap := uint64(best - ratings[i])
		m.weights[i] = 8*(2*halving-gap%halving)>>(gap/halving) + 1
		total += m.weights[i]
	}
	return m.weights[:len(choices)], total
}

// Learn takes the outcome of the last prediction.
func (m *Model) Learn(choices []Choice, chosen int, total uint64) {
	for i := range choices {
		change := -int64(rate * m.weights[i] / total)
		if i == chosen {
			change += rate
		}
		for _, slot := range m.slots[i] {
			m.values[slot] += change
		}
	}
	m.latest[choices[chosen].before.empty.count()] = choices[chosen].move
}

// slotsOf hashes each feature of a move to a place in the values.
func (m *Model) slotsOf(c *Choice, choices int) [7]uint32 {
	w, before, after := m.walk, c.before, &c.after
	near := c.move.or(c.move.up(1)).or(c.move.down(1))
	near = near.or(near.up(w.height + 1)).or(near.down(w.height + 1))
	fresh := after.waiterThreats.without(before.moverThreats)
	lastColumn := w.width
	if len(w.Line) > 0 {
		lastColumn = w.Line[len(w.Line)-1]
	}
	number := func(set cells) uint64 { return set.low ^ set.high }
	count := func(set cells) uint64 { return uint64(set.count()) }
	move := number(c.move)
	return [...]uint32{
		slot(1, move, number(after.waiterThreats), 0),
		slot(2, move, number(after.moverThreats), 0),
		slot(3, move, number(before.mover.and(near)), number(before.waiter.and(near))),
		slot(4, move, number(m.latest[before.empty.count()]), 0),
		slot(5, move, uint64(lastColumn), 0),
		slot(6, count(fresh.and(w.topParity)), count(fresh.without(w.topParity)), count(fresh.and(after.playable))),
		slot(7, count(after.safeMoves()), uint64(choices), 0),
	}
}

func slot(feature, a, b, c uint64) uint32 {
	const g = 0x9e3779b97f4a7c15
	return uint32((((feature*g+a)*g+b)*g + c) * g >> (64 - slotBits))
}

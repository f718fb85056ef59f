package main

import "slices"

// schedule orders the operations of a step so that independent chains are
// interleaved. A kernel is bound by latency, and the processor looks only so
// far ahead. Taking work from at most lookahead places further on keeps the
// live values within the registers.
func schedule(roots []*word, lookahead int) []*word {
	pending := slices.DeleteFunc(inOrder(roots...), (*word).isLeaf)
	var order []*word
	finish := map[*word]int{} // the depth at which a scheduled word is ready
	start := func(w *word) (depth int, ready bool) {
		for _, arg := range w.operands() {
			done, scheduled := finish[arg]
			if !scheduled && !arg.isLeaf() {
				return 0, false
			}
			depth = max(depth, done)
		}
		return depth, true
	}

	for len(pending) > 0 {
		best := 0
		earliest, _ := start(pending[0])
		for i, w := range pending[:min(lookahead, len(pending))] {
			if depth, ready := start(w); ready && depth < earliest {
				best, earliest = i, depth
			}
		}
		finish[pending[best]] = earliest + 1
		order = append(order, pending[best])
		pending = slices.Delete(pending, best, best+1)
	}
	return order
}

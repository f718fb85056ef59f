package main

import "slices"

// fuseTernaries rewrites each tree of bitwise operations over at most three
// inputs as one ternary operation.
func fuseTernaries(roots []*word) []*word {
	order := inOrder(roots...)
	readers := map[*word]int{}
	for _, w := range order {
		for _, arg := range slices.Compact(slices.Clone(w.operands())) {
			readers[arg]++
		}
	}
	for _, root := range roots {
		readers[root]++
	}

	inputs := map[*word][]*word{} // of the tree that ends in a bitwise word
	fused := map[*word]*word{}
	for _, w := range order {
		replacement := *w
		for i, arg := range w.operands() {
			replacement.args[i] = fused[arg]
		}
		if w.isBitwise() && !w.isCondition() {
			tree := absorb(w, inputs, readers)
			inputs[w] = tree
			if !slices.Equal(tree, w.operands()) {
				// The instruction overwrites its first input: let that be one that dies here.
				slices.SortStableFunc(tree, func(a, b *word) int { return readers[a] - readers[b] })
				replacement = word{op: opTernary, imm: int64(truthTable(w, tree))}
				for i := range replacement.args {
					replacement.args[i] = fused[tree[min(i, len(tree)-1)]]
				}
			}
		}
		fused[w] = w.m.intern(replacement)
	}

	result := make([]*word, len(roots))
	for i, root := range roots {
		result[i] = fused[root]
	}
	return result
}

// absorb returns the inputs of w once it has taken in the trees of those
// arguments that nothing else reads, as far as three inputs allow.
func absorb(w *word, inputs map[*word][]*word, readers map[*word]int) []*word {
	for _, take := range [][2]bool{{true, true}, {true, false}, {false, true}} {
		var tree []*word
		for i, arg := range w.operands() {
			parts := []*word{arg}
			if take[i] && readers[arg] == 1 && inputs[arg] != nil {
				parts = inputs[arg]
			}
			for _, part := range parts {
				if !slices.Contains(tree, part) {
					tree = append(tree, part)
				}
			}
		}
		if len(tree) <= 3 {
			return tree
		}
	}
	return slices.Clone(w.operands())
}

// truthTable evaluates w for all eight values of its inputs at once.
func truthTable(w *word, inputs []*word) uint8 {
	if i := slices.Index(inputs, w); i >= 0 {
		return [...]uint8{0xf0, 0xcc, 0xaa}[i]
	}
	a, b := truthTable(w.args[0], inputs), truthTable(w.args[1], inputs)
	return map[operation]uint8{opAnd: a & b, opOr: a | b, opXor: a ^ b, opAndNot: a &^ b}[w.op]
}

package order

import (
	_ "embed" // for the weights
	"encoding/binary"
	"sync"

	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/solver/internal/guide"
)

// Role is a kind of node that has a network of its own. What makes a move good
// turns on who needs a win, on who would get the last cell, and on how far off the
// deadline is.
type Role int

// Roles is how many there are.
const Roles Role = 8

// farHorizon parts the roles with a near deadline from those with a far one.
const farHorizon = 14

// RoleOf returns the role that rates a node's moves.
func RoleOf(nodes *frame.Nodes, node uint) Role {
	role := Role(playerOf(nodes, node))
	if nodes.Target[node%frame.Lanes] > 0 {
		role += 2
	}
	if nodes.Horizon(node) > farHorizon {
		role += 4
	}
	return role
}

// Weights is what the trainer makes. Its file is these fields, little-endian.
type Weights [Roles]frame.Weights

// Model is weights made ready for use. Threads may share one.
type Model struct {
	networks [Roles]frame.Network
	// guide is nil in a model that has none. Easy positions never need it, and so never wait for it to load.
	guide func() *guide.Network
}

// NewModel prepares weights that all [frame.Weights.Fit]. The model has no guide.
func NewModel(weights *Weights) *Model {
	model := new(Model)
	for role := range weights {
		model.networks[role].Load(&weights[role])
	}
	return model
}

//go:embed weights.bin
var weightsFile []byte

// Learned returns the model that the solver uses.
var Learned = sync.OnceValue(func() *Model {
	model := NewModel(LearnedWeights())
	model.guide = guide.Learned
	return model
})

// LearnedWeights returns the weights of [Learned], but for the guide's.
func LearnedWeights() *Weights {
	weights := new(Weights)
	if _, err := binary.Decode(weightsFile, binary.LittleEndian, weights); err != nil {
		panic("order: weights.bin does not match its type: " + err.Error())
	}
	return weights
}

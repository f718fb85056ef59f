package main

import (
	"math"
	"math/rand/v2"

	"github.com/c4solve/c4solve/solver/internal/guide"
)

const (
	guideRate  = 0.008
	guideDecay = 0.05
	// roleRate is how fast a role's own weights learn, beside those that all share.
	roleRate = 0.25
	// faintSlope is the size of gradient below which a weight learns more slowly. Many
	// rows are for rare lines, and would otherwise follow noise.
	faintSlope = 0.1
)

// guideFit is the guide in training. A role's weights are the sum of its own and of some
// that all roles share, so that each learns from the lessons of the others too.
type guideFit struct {
	shared  adamRows
	own     [guide.Roles]adamRows
	weights [guide.Roles]guideRows
}

// adamRows is weights, with the running averages of their gradient and of its square.
type adamRows struct{ weights, mean, square guideRows }

func (a *adamRows) descend(gradient *guideRows, rate float32) {
	for row := range gradient {
		for i, slope := range gradient[row] {
			weight, mean, square := &a.weights[row][i], &a.mean[row][i], &a.square[row][i]
			// The constant keeps the averages of an unused row out of the slow, subnormal range.
			*mean, *square = 0.9**mean+0.1*slope+1e-20, 0.99**square+0.01*slope*slope+1e-20
			*weight -= rate * (*mean/(float32(math.Sqrt(float64(*square)))+faintSlope) + guideDecay**weight)
		}
	}
}

// largestWeight is the most that fits a byte.
const largestWeight = float32(math.MaxInt8) / guide.WeightOne

func (f *guideFit) step(gradients *[guide.Roles]guideRows, rate float32) {
	sum := new(guideRows)
	for role := range gradients {
		f.own[role].descend(&gradients[role], rate*roleRate)
		for row := range sum {
			sum[row].add(&gradients[role][row], 1)
		}
	}
	f.shared.descend(sum, rate)
	for role := range f.weights {
		for row := range f.weights[role] {
			for i, shared := range f.shared.weights[row] {
				f.weights[role][row][i] = min(max(shared+f.own[role].weights[row][i], -largestWeight), largestWeight)
			}
		}
	}
}

// fitGuide trains a new guide with AdamW. It shuffles the lessons.
func fitGuide(rng *rand.Rand, lessons []lesson, epochs int) *guideFit {
	f, gradients, pass := new(guideFit), new([guide.Roles]guideRows), new(guidePass)
	for row := range f.shared.weights {
		spread := float32(0.1)
		if row >= guide.ColumnBiasRow {
			spread = 0.5
		}
		for i := range guide.Channels {
			f.shared.weights[row][i] = spread * (rng.Float32() - 0.5)
		}
	}
	f.step(gradients, 0)

	step, steps := 0, epochs*(len(lessons)/batchSize)
	for range epochs {
		rng.Shuffle(len(lessons), func(a, b int) { lessons[a], lessons[b] = lessons[b], lessons[a] })
		for rest := lessons; len(rest) >= batchSize; rest = rest[batchSize:] {
			clear(gradients[:])
			for i := range batchSize {
				l := &rest[i]
				pass.forward(&f.weights[l.role], l)
				_, slopes := pass.loss(l)
				pass.backward(&f.weights[l.role], &gradients[l.role], l, &slopes)
			}
			step++
			f.step(gradients, guideRate*min(float32(step)/warmUpSteps, 1-float32(step)/float32(steps)))
		}
	}
	return f
}

func (f *guideFit) meanLoss(lessons []lesson) (mean float64) {
	pass := new(guidePass)
	for i := range lessons {
		pass.forward(&f.weights[lessons[i].role], &lessons[i])
		loss, _ := pass.loss(&lessons[i])
		mean += loss / float64(len(lessons))
	}
	return mean
}

func (f *guideFit) quantise() *guide.Weights {
	w := new(guide.Weights)
	for role := range w {
		for row := range w[role] {
			for i, weight := range f.weights[role][row] {
				w[role][row][i] = int8(math.Round(float64(weight) * guide.WeightOne))
			}
		}
	}
	return w
}

package main

import (
	"math"
	"slices"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/solver/internal/guide"
)

// channels is a layer of the guide, or a row of its weights, in floating point.
type channels [guide.Channels]float32

// guideRows is the weights of one role.
type guideRows [guide.Rows]channels

// lesson is a label made ready for fitting.
type lesson struct {
	role    guide.Role
	columns []guide.Column
	terms   []guide.Term
	moves   []lessonMove
	// weight is how much the lesson counts.
	weight float32
}

type lessonMove struct {
	column   int
	features *[frame.FeatureCount]uint8
	// share is the probability that the guide should give the move.
	share float32
}

// typicalNodes is the cost of a win whose lesson has a weight of 1.
const typicalNodes = 200

// lessonsOf favours each winning move by the inverse square of its nodes. A costly
// node counts somewhat more, since a good choice saves more there.
func lessonsOf(labels []label) []lesson {
	lessons, view := make([]lesson, len(labels)), new(guide.View)
	geometries := map[position.Size]*frame.Geometry{}
	for i := range labels {
		l := &labels[i]
		size, _ := position.NewSize(l.Width, l.Height)
		if geometries[size] == nil {
			geometries[size] = frame.NewGeometry(size, true)
		}
		view.Look(geometries[size], &l.Node)
		moves, total, cheapest := make([]lessonMove, len(l.Moves)), float32(0), math.Inf(1)
		for j := range l.Moves {
			m := &l.Moves[j]
			moves[j] = lessonMove{column: int(m.Cell) / size.Stride(), features: &m.Features}
			if m.Nodes > 0 {
				moves[j].share = 1 / (float32(m.Nodes) * float32(m.Nodes))
				cheapest = min(cheapest, float64(m.Nodes))
			}
			total += moves[j].share
		}
		for j := range moves {
			moves[j].share /= total
		}
		lessons[i] = lesson{view.Role, slices.Clone(view.Columns), slices.Clone(view.Terms), moves, float32(math.Sqrt(math.Sqrt(cheapest / typicalNodes)))}
	}
	return lessons
}

// guidePass is what the guide computed of one lesson. It follows [guide.Guide] step by step.
type guidePass struct {
	cells   [128]channels
	rises   [frame.Lanes][guide.Rises]channels
	columns [frame.Lanes + 2]channels // with an empty one on either side
	board   channels
	moves   [frame.Lanes]struct{ beside, hidden channels }
	logits  [frame.Lanes]float32
}

func (p *guidePass) forward(w *guideRows, l *lesson) {
	for _, column := range l.columns {
		clear(p.cells[column.First:][:column.Count])
	}
	for _, term := range l.terms {
		p.cells[term.Cell].add(&w[term.Row], 1)
	}

	p.board, p.columns[len(l.columns)+1] = channels{}, channels{}
	for i, column := range l.columns {
		p.rises[i] = [guide.Rises]channels{}
		for rise := range column.Count {
			p.rises[i][min(rise, guide.Rises-1)].add(p.cells[column.First+rise].rectify(), 1)
		}
		sum := &p.columns[i+1]
		*sum = w[guide.ColumnBiasRow]
		for rise := range p.rises[i] {
			sum.addProduct(&p.rises[i][rise], w[guide.CellRows+rise*guide.Channels:])
		}
		p.board.add(sum.rectify(), 1.0/guide.BoardDivisor)
	}

	common := w[guide.MoveBiasRow]
	common.addProduct(&p.board, w[guide.BoardRows:])
	for i, m := range l.moves {
		move := &p.moves[i]
		move.beside, move.hidden = p.columns[m.column], common
		move.beside.add(&p.columns[m.column+2], 1)
		move.hidden.addProduct(&p.columns[m.column+1], w[guide.OwnRows:])
		move.hidden.addProduct(&move.beside, w[guide.BesideRows:])
		for j, feature := range m.features {
			if feature != 0 {
				move.hidden.add(&w[guide.FeatureRows+j], float32(feature)/guide.FeatureDivisor)
			}
		}
		p.logits[i] = move.hidden.rectify().dot(&w[guide.LogitRow])
	}
}

// loss returns the cross-entropy between a softmax of the logits and the lesson's shares,
// and its slope in each logit.
func (p *guidePass) loss(l *lesson) (loss float64, slopes [frame.Lanes]float32) {
	var odds float32
	for i := range l.moves {
		slopes[i] = float32(math.Exp(float64(p.logits[i])))
		odds += slopes[i]
	}
	for i, m := range l.moves {
		loss += float64(m.share) * (math.Log(float64(odds)) - float64(p.logits[i]))
		slopes[i] = l.weight * (slopes[i]/odds - m.share)
	}
	return loss, slopes
}

// backward adds to a gradient, given the slope of the loss in each logit.
func (p *guidePass) backward(w, gradient *guideRows, l *lesson, logitSlopes *[frame.Lanes]float32) {
	var columns [frame.Lanes + 2]channels
	var common channels
	for i, m := range l.moves {
		move := &p.moves[i]
		gradient[guide.LogitRow].add(&move.hidden, logitSlopes[i])
		var slope channels
		slope.add(&w[guide.LogitRow], logitSlopes[i])
		common.add(slope.keepActive(&move.hidden), 1)
		for j, feature := range m.features {
			if feature != 0 {
				gradient[guide.FeatureRows+j].add(&slope, float32(feature)/guide.FeatureDivisor)
			}
		}
		own := slope.throughProduct(&p.columns[m.column+1], w, gradient, guide.OwnRows)
		beside := slope.throughProduct(&move.beside, w, gradient, guide.BesideRows)
		columns[m.column].add(&beside, 1)
		columns[m.column+1].add(&own, 1)
		columns[m.column+2].add(&beside, 1)
	}
	gradient[guide.MoveBiasRow].add(&common, 1)
	board := common.throughProduct(&p.board, w, gradient, guide.BoardRows)

	// From here on, each cell holds its slope in place of its value.
	for i, column := range l.columns {
		slope := &columns[i+1]
		slope.add(&board, 1.0/guide.BoardDivisor)
		gradient[guide.ColumnBiasRow].add(slope.keepActive(&p.columns[i+1]), 1)
		var rises [guide.Rises]channels
		for rise := range rises {
			rises[rise] = slope.throughProduct(&p.rises[i][rise], w, gradient, guide.CellRows+rise*guide.Channels)
		}
		for rise := range column.Count {
			cell, cellSlope := &p.cells[column.First+rise], rises[min(rise, guide.Rises-1)]
			*cell = *cellSlope.keepActive(cell)
		}
	}
	for _, term := range l.terms {
		gradient[term.Row].add(&p.cells[term.Cell], 1)
	}
}

// add is where fitting spends its time, so it is unrolled.
func (c *channels) add(row *channels, by float32) {
	addScaled((*units)(c[:8]), (*units)(row[:8]), by)
	addScaled((*units)(c[8:]), (*units)(row[8:]), by)
}

func (c *channels) dot(other *channels) float32 {
	var even, odd float32
	for i := 0; i < len(c); i += 2 {
		even, odd = even+c[i]*other[i], odd+c[i+1]*other[i+1]
	}
	return even + odd
}

func (c *channels) rectify() *channels {
	for i, value := range c {
		c[i] = max(value, 0)
	}
	return c
}

// keepActive takes slopes back through the rectifier that gave those values.
func (c *channels) keepActive(values *channels) *channels {
	for i, value := range values {
		if value == 0 {
			c[i] = 0
		}
	}
	return c
}

// addProduct adds the first rows, each times one of the inputs.
func (c *channels) addProduct(inputs *channels, rows []channels) {
	for i, input := range inputs {
		if input != 0 {
			c.add(&rows[i], input)
		}
	}
}

// throughProduct takes slopes back through addProduct: it adds to the gradient of its
// rows, and returns the slopes in the inputs. An input of 0 was rectified, and needs none.
func (c *channels) throughProduct(inputs *channels, w, gradient *guideRows, firstRow int) (slopes channels) {
	for i, input := range inputs {
		if input != 0 {
			gradient[firstRow+i].add(c, input)
			slopes[i] = c.dot(&w[firstRow+i])
		}
	}
	return slopes
}

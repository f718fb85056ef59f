package main

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/solver/internal/guide"
	"github.com/c4solve/c4solve/solver/internal/order"
)

var fewLabels = []labelKind{{name: "test", batches: 2, perBatch: 600, rootBudget: 20_000, most: 300, moveBudget: 1000}}

func makeLabels(t *testing.T, folder string) []label {
	t.Helper()
	labels, err := labelStore{folder, 5, order.NewModel(order.LearnedWeights())}.labels(fewLabels)
	if err != nil {
		t.Fatal(err)
	}
	return labels
}

func TestLabelsRepeatWhetherSavedOrMadeAgain(t *testing.T) {
	folder := t.TempDir()
	first := makeLabels(t, folder)
	if !reflect.DeepEqual(first, makeLabels(t, folder)) || !reflect.DeepEqual(first, makeLabels(t, "")) {
		t.Error("the same seed gave other labels")
	}
}

func TestTheGuideLearnsAndItsIntegersRateAsTheFloatsDo(t *testing.T) {
	labels := makeLabels(t, "")
	lessons := lessonsOf(labels)
	held := lessons[:200]
	fit := fitGuide(rand.New(rand.NewPCG(1, 0)), lessons[len(held):], 20)
	if loss, guessing := fit.meanLoss(lessons[len(held):]), new(guideFit).meanLoss(lessons[len(held):]); loss > 0.8*guessing {
		t.Errorf("the loss is %.2f, and %.2f by guessing", loss, guessing)
	}

	network, integers, floats := guide.NewNetwork(fit.quantise()), new(guide.Guide), new(guidePass)
	var difference, spread float64
	for i, l := range held {
		size, _ := position.NewSize(labels[i].Width, labels[i].Height)
		integers.Look(network, frame.NewGeometry(size, true), &labels[i].Node)
		floats.forward(&fit.weights[l.role], &l)
		errorOf := func(move int) float64 {
			features := new(frame.Features)
			for j, feature := range l.moves[move].features {
				features.Words[j/8][0] |= uint64(feature) << (j % 8 * 8)
			}
			return float64(integers.Logit(l.moves[move].column, features, 0))/guide.LogitOne - float64(floats.logits[move])
		}
		difference += math.Abs(errorOf(0) - errorOf(1))
		spread += math.Abs(float64(floats.logits[0] - floats.logits[1]))
	}
	if difference > spread/6 {
		t.Errorf("the integers are off by %.1f in all, where moves differ by %.1f", difference, spread)
	}
}

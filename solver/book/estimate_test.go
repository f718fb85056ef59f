package book

import "testing"

func TestAnEstimateOfEveryPositionIsTheBuild(t *testing.T) {
	for _, shards := range []int{0, 3} {
		plan, path := smallPlan(), tempPath(t)
		plan.Shards = shards
		var last Progress
		building := newSolver(t, plan.Root.Size(), 1)
		_, err := Build(t.Context(), building, plan, path, func(p Progress) { last = p })
		must(t, err)
		nodes := float64(building.Stats().Nodes)

		for _, sample := range []int{last.Total + 1, last.Total - 1, last.Total / 2} {
			got, err := Builder{Solver: newSolver(t, plan.Root.Size(), 1)}.Estimate(t.Context(), plan, sample)
			must(t, err)
			if got.Positions != last.Total || got.Sampled != min(sample, last.Total) || got.Bytes != int64(len(readBytes(t, path))) {
				t.Errorf("got %+v for %d of %d positions, and a file of %d bytes", got, sample, last.Total, len(readBytes(t, path)))
			}
			if sample > last.Total && got.Nodes != nodes || got.Nodes < nodes/3 || got.Nodes > nodes*3 {
				t.Errorf("%d of %d positions give %.0f nodes, and the build %.0f", sample, last.Total, got.Nodes, nodes)
			}
		}
	}
}

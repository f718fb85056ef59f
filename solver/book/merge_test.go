package book

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/booktest"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
)

func buildParts(t *testing.T, plan Plan, shards int) []string {
	t.Helper()
	parts := make([]string, shards)
	for shard := range parts {
		parts[shard] = buildFile(t, shardOf(plan, shard, shards))
	}
	return parts
}

// edited returns a copy of a part with another body and sound checksums.
func edited(t *testing.T, path string, edit func(body []byte) []byte) string {
	t.Helper()
	part, err := bookfile.Load(path, bookfile.Part)
	must(t, err)
	path = tempPath(t)
	must(t, bookfile.Write(path, part.Plan, edit(part.Body)))
	return path
}

func TestMergedBookIsIdentical(t *testing.T) {
	for plan, shards := range map[Plan]int{
		smallPlan(): 3,
		{Root: booktest.Play("4x4", "2231"), Depth: 4}:   1,
		{Root: booktest.Play("4x4", "2233"), Depth: 1}:   5, // more shards than leaves
		{Root: booktest.Play("4x4", "22331"), Depth: 99}: 2, // no leaves
	} {
		parts, path := buildParts(t, plan, shards), tempPath(t)
		slices.Reverse(parts)
		must(t, Builder{}.Merge(t.Context(), path, append(parts, parts[0])...))
		wantOnly(t, path, buildFile(t, plan))
	}
}

func TestShardsShareTheLeavesEvenly(t *testing.T) {
	for _, test := range []struct{ leaves, shards int }{{91_295, 7}, {91_295, 64}, {1000, 30}, {100, 30}, {3, 5}} {
		shares := make([]int, test.shards)
		for leaf := range test.leaves {
			owners := 0
			for shard := range shares {
				if shardOf(Plan{}, shard, test.shards).Owns(leaf, test.leaves) {
					owners++
					shares[shard]++
				}
			}
			if owners != 1 {
				t.Fatalf("%+v: leaf %d has %d owners", test, leaf, owners)
			}
		}
		if least, most := slices.Min(shares), slices.Max(shares); most > least+least/10+1 {
			t.Errorf("%+v: shards have from %d to %d leaves", test, least, most)
		}
	}
}

func TestMergeRefuses(t *testing.T) {
	plan := smallPlan()
	parts := buildParts(t, plan, 3)
	plus := func(extra string) []string { return append(slices.Clone(parts), extra) }
	conflicting := edited(t, parts[1], func(body []byte) []byte { body[0] = body[0]%2 + 1; return body })
	incomplete := edited(t, parts[2], func(body []byte) []byte { return body[2*slots.EntryLength:] })
	impossible := edited(t, parts[2], func(body []byte) []byte { return slots.AppendEntry(body, 1<<40, 1) })

	for want, parts := range map[string][]string{
		"no parts":                                  nil,
		"1 of the 3 parts missing: shard 1":         {parts[0], parts[2], parts[2]},
		"19, 20, and 79 more":                       {buildFile(t, shardOf(plan, 0, 100))},
		"shard 1/2 of":                              plus(buildFile(t, shardOf(plan, 1, 2))),
		"of depth 4":                                plus(buildFile(t, shardOf(Plan{Root: plan.Root, Depth: 4}, 1, 3))),
		"different roots":                           plus(buildFile(t, shardOf(Plan{Root: booktest.Play("4x4", "1144"), Depth: 5}, 1, 3))),
		"the file is a book, not":                   plus(buildFile(t, plan)),
		conflicting + " conflicts with " + parts[1]: plus(conflicting),
		"2 positions have no score":                 {parts[0], parts[1], incomplete},
		impossible + ": the file is damaged":        plus(impossible),
	} {
		path := tempPath(t)
		wantError(t, Builder{}.Merge(t.Context(), path, parts...), want)
		if files, _ := os.ReadDir(filepath.Dir(path)); len(files) > 0 {
			t.Errorf("%q left %v", want, files)
		}
	}
	wantError(t, Builder{}.Merge(t.Context(), parts[0], parts...), "exists already, and holds shard 0/3")
}

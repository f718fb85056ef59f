package checkpointreport

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/audit"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

type verified struct {
	Folder string `json:"folder"`
	// Result is "ok" if every leaf was checked, and otherwise "sampled".
	Result  string `json:"result"`
	Deduced int    `json:"deduced"`
	Leaves  int    `json:"leaves"`
	Needed  int    `json:"needed"`
	Checked int    `json:"checked"`
}

// Verified returns the forms of a checkpoint that passed its audit, with that many leaves solved again.
func Verified(folder string, top audit.Top, checked int, byPeer bool) report.Forms {
	record := verified{folder, "ok", top.Deduced, len(top.Leaves), top.Needed(), checked}
	if checked < record.Leaves {
		record.Result = "sampled"
	}
	return report.Forms{Text: func() string { return record.text(byPeer) }, Records: report.One(record)}
}

func (v verified) text(byPeer bool) string {
	number := func(n int) string { return humanize.Comma(int64(n)) }
	solver := "a search"
	if byPeer {
		solver = "the peer"
	}
	var verdict string
	switch {
	case v.Deduced+v.Leaves == 0:
		return render.Escape(v.Folder) + " holds no bound, so there was nothing to check\n"
	case v.Checked == v.Leaves:
		verdict = "is sound: every bound was checked"
	case v.Needed > 0 && v.Checked >= v.Needed:
		verdict = "has sound results, but some of its other bounds were not checked"
	default:
		verdict = "passed a sample, which can miss a false leaf"
	}
	return fmt.Sprintf("%s %s\n", render.Escape(v.Folder), verdict) + render.Table("lr", [][]string{
		{"bounds that follow by the rules", number(v.Deduced)},
		{"leaves, which take a search", number(v.Leaves)},
		{"leaves that the results rest on", number(v.Needed)},
		{"leaves confirmed by " + solver, number(v.Checked)},
	})
}

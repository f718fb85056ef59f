package report

import (
	"strings"
	"testing"
)

type effort struct {
	Nodes uint64 `json:"nodes"`
}

type sample struct {
	Position string `json:"position"`
	Score    *int   `json:"score"`
	Scores   []*int `json:"scores,omitzero" csv:"score_"`
	Best     []int  `json:"best,omitzero"`
	*effort
	Hidden int `json:"-"`
}

func TestEveryFormatFollowsFromTheRecord(t *testing.T) {
	records := Each([]sample{
		{Position: "44", Score: new(-2), Scores: []*int{new(-3), nil}, Best: []int{1, 2}, effort: &effort{7}},
		{Position: "=1\x1b\u009b"},
	})
	for format, want := range map[Format]string{
		Plain: "44 -2 -3 - 1 2 7\n=1\\x1b\\u009b -\nbad error\n",
		Text:  "44 -2 -3 - 1 2 7\n=1\\x1b\\u009b -\n",
		JSON: `{"position":"44","score":-2,"scores":[-3,null],"best":[1,2],"nodes":7}` + "\n" +
			`{"position":"=1\u001b\u009b","score":null}` + "\n" + `{"position":"bad","error":"a, b"}` + "\n",
		CSV: "position,score,score_0,score_1,best,error\n44,-2,-3,,1 2,\n'=1\\x1b\\u009b,,,,,\nbad,,,,,\"a, b\"\n",
	} {
		var out strings.Builder
		printer := Output{Writer: &out, Format: format}.Printer(Header{Records: []any{sample{}, BadInput{}}, Without: []string{"nodes"}, Numbers: []int{0, 1}})
		err, badErr := printer.Print(Forms{Records: records}), printer.PrintBadInput("bad", "a, b")
		if err != nil || badErr != nil || out.String() != want {
			t.Errorf("%s: got\n%s\nwant\n%s\nerrors %v and %v", format, out.String(), want, err, badErr)
		}
	}
}

func TestTextThatASpreadsheetWouldRunStaysText(t *testing.T) {
	for value, want := range map[any]string{-3: "-3", -0.5: "-0.5", "-3..2": "'-3..2", " @A1": "' @A1", "+1": "'+1", "win": "win"} {
		if got := cell(value); got != want {
			t.Errorf("%v gave %q, want %q", value, got, want)
		}
	}
}

func TestSpacedTextsHaveOneBlankLineBetweenThem(t *testing.T) {
	var out strings.Builder
	printer := Output{Writer: &out, Format: Text}.Printer(Header{})
	printer.Spaced = true
	for _, text := range []string{"", "a\n", "", "b\n"} {
		if err := printer.Print(Forms{Text: func() string { return text }}); err != nil {
			t.Fatal(err)
		}
	}
	if got := out.String(); got != "a\n\nb\n" {
		t.Errorf("got %q", got)
	}
}

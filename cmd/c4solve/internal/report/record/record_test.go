package record

import (
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/c4solve/c4solve/position"
)

func TestFormats(t *testing.T) {
	for format, want := range map[Format]string{
		Plain: "-2+3 -18 0.5 -1 - 2\n@a,b - true\n",
		JSON:  `{"text":"-2+3","score":-18,"rate":0.5,"list":[-1,null,2]}` + "\n" + `{"text":"@a,b","rate":null,"extra":true}` + "\n",
		CSV:   "text,score,rate,list\n'-2+3,-18,0.5,'-1 - 2\n\"'@a,b\",,,\n",
	} {
		var out strings.Builder
		w := NewWriter(&out, format)
		for _, fields := range [][]Field{
			{F("text", "-2+3"), F("score", position.Score(-18)), F("rate", 0.5), F("list", []any{-1, nil, 2})},
			{F("text", "@a,b"), F("rate", nil), F("extra", true)},
		} {
			if err := w.Write(fields...); err != nil {
				t.Fatal(err)
			}
		}
		if out.String() != want {
			t.Errorf("%s:\n%s\nwant:\n%s", format, out.String(), want)
		}
	}
}

func TestAnyTextStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{"", "=", " +", "\t-", "\r@"}).Draw(t, "start") + rapid.String().Draw(t, "text")
		write := func(format Format) string {
			var out strings.Builder
			if err := NewWriter(&out, format).Write(F("text", text), F("number", -1)); err != nil {
				t.Fatal(err)
			}
			body := strings.TrimSuffix(strings.TrimPrefix(out.String(), "text,number\n"), "\n")
			if strings.ContainsFunc(body, func(r rune) bool { return !unicode.IsPrint(r) }) {
				t.Fatalf("%s is not one printable line: %q", format, body)
			}
			return body
		}
		write(Plain)

		var object struct{ Text string }
		if err := json.Unmarshal([]byte(write(JSON)), &object); err != nil || object.Text != text {
			t.Fatalf("JSON reads back as %q, %v", object.Text, err)
		}
		cells, err := csv.NewReader(strings.NewReader(write(CSV))).Read()
		if err != nil || cells[1] != "-1" || strings.IndexAny(strings.TrimSpace(cells[0]), "=+-@") == 0 {
			t.Fatalf("CSV reads back as %q, %v", cells, err)
		}
	})
}

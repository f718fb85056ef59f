package notation_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/position/playout"
)

// samples has two records in each form.
func samples(tb testing.TB) map[string][2]string {
	tb.Helper()
	odd, even := played(tb, "43354"), played(tb, "4335")
	return map[string][2]string{
		"moves":         {"4\n", "43354 -2\n"},
		"bad moves":     {"not a game\n", "4444444\n"},
		"grid":          {oddGrid, "\n" + evenGrid},
		"ruled grid":    {"1 2 3 4 5 6 7\n" + layout(oddGrid, "|", "|", "|"), "+-------------+\n" + layout(evenGrid, "|", "|", "|")},
		"json":          {notation.FormatKaggle(odd) + "\n", notation.FormatKaggle(even) + "\n"},
		"indented json": {"{\n \"board\":\n " + flat(oddGrid) + "\n}\n", "{\n \"observation\":\n " + planes(evenGrid, "x", "o") + "\n}\n"},
		"uci":           {notation.FormatUCI(odd, new(position.Win)) + "\n", notation.FormatUCI(even, nil) + "\n"},
		"table":         {"moves,score\n43354,-2\n", "\"4,3\",1\n"},
	}
}

func zipped(text string) string {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return out.String()
}

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestSavedAnyWay(t *testing.T) {
	for form, records := range samples(t) {
		clean := records[0] + records[1]
		expected := transcript(t, strings.NewReader(clean), notation.Options{})
		if len(expected) != 2 {
			t.Fatalf("%s: %q is not two records", form, expected)
		}
		for way, saved := range map[string]string{
			"byte-order mark":   "\uFEFF" + clean,
			"UTF-16LE":          utf16(unicode.LittleEndian, clean),
			"UTF-16BE":          utf16(unicode.BigEndian, clean),
			"CRLF":              respell(clean, "\n", "\r\n"),
			"CR":                respell(clean, "\n", "\r"),
			"no last newline":   strings.TrimSuffix(clean, "\n"),
			"stray spaces":      "  " + respell(clean, "\n", " \t\n  "),
			"comment and blank": clean + "\n;;\n# the end\n",
			"gzip":              zipped(clean),
			"gzipped UTF-16":    zipped(utf16(unicode.LittleEndian, clean)),
		} {
			t.Run(form+"/"+way, func(t *testing.T) {
				checkTranscript(t, transcript(t, strings.NewReader(saved), notation.Options{}), expected)
				checkTranscript(t, transcript(t, iotest.OneByteReader(strings.NewReader(saved)), notation.Options{}), expected)
			})
		}
	}
}

// driver is a program that sends one record, and waits for the answer to it.
type driver struct {
	t    *testing.T
	sent string
}

func (d *driver) Read(buffer []byte) (int, error) {
	if d.sent == "" {
		d.t.Fatal("the reader waits for more than the record")
	}
	n := copy(buffer, d.sent)
	d.sent = d.sent[n:]
	return n, nil
}

func TestNeverWaitsForTheNextRecord(t *testing.T) {
	cases := samples(t)
	cases["games that look like rows"] = [2]string{"1212121\n", "1 2 1 2 2 1 2\n"}
	cases["slips that look like rows"] = [2]string{"10201\n", "1 1 1 1 1 1 1\n"}
	cases["labels after a game"] = [2]string{"1234567\n", "1 2 3 4 5 6 7\n"}
	for form, records := range cases {
		for _, ending := range []string{"\n", "\r\n"} {
			t.Run(form, func(t *testing.T) {
				input := &driver{t: t}
				reader := notation.NewReader(input, notation.Options{})
				for _, record := range records {
					input.sent = respell(record, "\n", ending)
					if rec, err := reader.Read(); rec.Line == 0 {
						t.Fatalf("no record from %q: %v", record, err)
					}
				}
			})
		}
	}
}

func TestLinesAndText(t *testing.T) {
	reader := notation.NewReader(strings.NewReader("# games\n 44 1 \n\n"+oddGrid+"{\n \"moves\": 4\n}\n49\n"), notation.Options{})
	for _, expected := range []struct {
		line int
		text string
	}{{2, "44 1"}, {4, "......./......./......./......./..xx.../..oxo.."}, {10, `{ "moves": 4 }`}, {13, "49"}} {
		if rec, _ := reader.Read(); rec.Line != expected.line || rec.Text != expected.text {
			t.Errorf("line %d, text %q; want %+v", rec.Line, rec.Text, expected)
		}
	}
}

func TestLimitsAndBrokenStreams(t *testing.T) {
	const limit = 1 << 20
	object := `{"moves":"43","note":"` + strings.Repeat("x", 100_000) + `"}`
	whole := zipped("44\n43354")
	runCases(t, []readCase{
		{name: "nothing", input: "\n# only a comment\n", want: want(`fatal: the input holds no position: write "start" for the empty board`)},
		{name: "line at the limit", input: "44" + strings.Repeat(" ", limit-2) + "\n43", want: want("44", "43")},
		{name: "long line", input: "44" + strings.Repeat(" ", 2*limit) + "5\n49", want: want("line 1: the line is longer than the limit of 1 MiB", "line 2: move 2…")},
		{name: "long value", input: `{"note":"` + strings.Repeat("x", limit) + "\"}\n43", want: want("line 1: the JSON value is longer than the limit of 1 MiB", "43")},
		{name: "long list on one line", input: "[" + strings.Repeat(object+",", 11) + object + "]", want: strings.Fields(strings.Repeat("43 ", 12))},
		{name: "long value in a list", input: `[{"note":"` + strings.Repeat("x", limit) + `"}, {"moves": 43}]`, want: want("line 1: the JSON value is longer…", "43")},
		{name: "deep", input: strings.Repeat("[", 1000) + "\n43", want: want("line 1: the JSON ends before…", "43")},
		{name: "binary", input: "44\nPK\x03\x04\x00\x00", want: want("44", "fatal: line 2: the input is not text…")},
		{name: "cut gzip", input: whole[:len(whole)-9], want: want("44", "fatal: the gzip data is cut or damaged…")},
	})

	failure := errors.New("the disk failed")
	broken := io.MultiReader(strings.NewReader("44\n433"), iotest.ErrReader(failure))
	checkTranscript(t, transcript(t, broken, notation.Options{}), want("44", "fatal: the disk failed"))
}

// endless repeats its text for ever.
type endless struct {
	text string
	next int
}

func (e *endless) Read(buffer []byte) (int, error) {
	for i := range buffer {
		buffer[i] = e.text[e.next]
		e.next = (e.next + 1) % len(e.text)
	}
	return len(buffer), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for _, text := range []string{"4", "[", `{"a":`, "\x00"} {
		if _, err := notation.NewReader(&endless{text: text}, notation.Options{}).Read(); err == nil {
			t.Errorf("an endless line of %q was accepted", text)
		}
	}
}

func TestEveryFormReadsBackOnEverySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for size := range position.Sizes() {
		for game := range 4 {
			options := notation.Options{Size: size, ZeroBased: game%2 == 0}
			p, moves := playout.Random(rng, size, rng.IntN(size.Cells()+1))
			for _, text := range []string{
				options.FormatMoves(moves), notation.FormatGrid(p), notation.FormatKaggle(p), notation.FormatUCI(p, nil), notation.FormatUCI(p, new(position.Draw)),
			} {
				rec, err := notation.Parse(text, options)
				if err != nil || rec.Position != p {
					t.Fatalf("%v:\n%s\nreads back as\n%v\nerror: %v", size, text, rec.Position, err)
				}
				checkRecord(t, options, rec)
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	p, moves := playout.Quiet(rand.New(rand.NewPCG(1, 2)), position.Standard(), 30)
	game := notation.Options{}.FormatMoves(moves)
	for _, c := range []struct{ name, header, record string }{
		{"moves", "", game + " -2\n"},
		{"table", "moves,score\n", game + ",-2\n"},
		{"grid", "", notation.FormatGrid(p) + "\n\n"},
		{"kaggle", "", notation.FormatKaggle(p) + "\n"},
		{"uci", "", notation.FormatUCI(p, nil) + "\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			reader := notation.NewReader(io.MultiReader(strings.NewReader(c.header), &endless{text: c.record}), notation.Options{})
			b.ReportAllocs()
			for b.Loop() {
				if _, err := reader.Read(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

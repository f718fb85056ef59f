package notation_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/position/playout"
)

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// symbolSets has the empty cell, then the first and the second player.
var symbolSets = [][3]string{
	{".", "x", "o"}, {"0", "1", "2"}, {"0", "1", "-1"}, {"-1", "0", "1"}, {"0.", "1.", "-1."}, {"0.0", "1.0", "2.0"}, {"2", "0", "1"},
	{"_", "R", "Y"}, {"O", "X", "Y"}, {"-", "X", "O"}, {".", "@", "O"}, {"*", "p", "q"}, {"e", "r", "y"}, {".", "B", "W"}, {"~", "$", "%"},
	{"⚫", "🔴", "🔵"}, {"⚪\uFE0F", "🟡", "🔴"}, {"⬛", "🟥", "🟨"}, {"·", "●", "○"}, {"None", "1", "2"}, {"empty", "yellow", "red"},
	{":white_circle:", ":red_circle:", ":large_blue_circle:"},
}

// drawing is a random way to write boards down.
type drawing struct {
	symbols              [3]string
	byColumn, fromBottom bool
	gap                  string    // between cells
	row                  [2]string // around each row
	between              string    // between rows
	outer                [2]string
	flat                 bool // the rows cannot be told apart
}

func randomDrawing(rng *rand.Rand) drawing {
	d := drawing{symbols: pick(rng, symbolSets...), byColumn: rng.IntN(4) == 0, fromBottom: rng.IntN(3) == 0, between: "\n"}
	gaps := []string{" ", ",", ", ", "\t", ";", "  "}
	tight := !slices.ContainsFunc(d.symbols[:], func(s string) bool { return len([]rune(strings.TrimSuffix(s, "\uFE0F"))) > 1 })
	d.gap = pick(rng, gaps...)
	if tight && rng.IntN(2) == 0 {
		d.gap = ""
	}
	switch rng.IntN(9) {
	case 0:
		d.gap, d.row = pick(rng, "|", " | "), [2]string{"|", "|"}
	case 1:
		d.row = [2]string{"[", "]"}
	case 2, 3:
		d.row, d.between = [2]string{"[", "]"}, pick(rng, "\n ", ",\n       ", ", ", ",\n")
		d.outer = pick(rng, [2]string{"[", "]"}, [2]string{"array([", "], dtype=int8)"}, [2]string{"board = [\n", "\n]"}, [2]string{"tensor([", "])"})
	case 4:
		if tight {
			d.gap, d.between = "", pick(rng, "/", " ")
		}
	case 5:
		if quote := pick(rng, `"`, "'"); tight {
			d.gap, d.row, d.between, d.outer = "", [2]string{quote, quote}, pick(rng, ", ", ",\n "), pick(rng, [2]string{"[", "]"}, [2]string{"{", "}"})
		}
	case 6:
		d.flat, d.between = true, d.gap
		if d.gap != "" && rng.IntN(2) == 0 {
			d.outer = [2]string{"[", "]"}
		}
	}
	return d
}

func (d drawing) emptyIsColumn() bool { return d.symbols[0] == "e" || d.symbols[0] == "2" }

// cellsOf returns the owner of each cell, by column and row.
func cellsOf(p position.Position) [][]position.Player {
	cells := make([][]position.Player, p.Size().Width())
	for column := range cells {
		for row := range p.Size().Height() {
			cells[column] = append(cells[column], p.At(column, row))
		}
	}
	return cells
}

func (d drawing) draw(cells [][]position.Player) string {
	width, height := len(cells), len(cells[0])
	rows := make([][]string, map[bool]int{true: width, false: height}[d.byColumn])
	for i := range height {
		for column := range width {
			row, line := height-1-i, i
			if d.fromBottom {
				row = i
			}
			if d.byColumn {
				line = column
			}
			rows[line] = append(rows[line], d.symbols[cells[column][row]])
		}
	}
	var lines []string
	for _, row := range rows {
		lines = append(lines, d.row[0]+strings.Join(row, d.gap)+d.row[1])
	}
	return d.outer[0] + strings.Join(lines, d.between) + d.outer[1] + "\n"
}

// isAlsoUsual reports that the text is just how another legal board is written
// top row first. No reader can tell the two apart.
func (d drawing) isAlsoUsual(text string, other position.Position) bool {
	d.byColumn, d.fromBottom = false, false
	swapped := d
	swapped.symbols[1], swapped.symbols[2] = d.symbols[2], d.symbols[1]
	return d.draw(cellsOf(other)) == text || swapped.draw(cellsOf(other)) == text
}

// chopped gives its text in pieces of random lengths, as a pipe may.
type chopped struct {
	rng  *rand.Rand
	text string
}

func (c *chopped) Read(buffer []byte) (int, error) {
	if c.text == "" {
		return 0, io.EOF
	}
	length := 1 + c.rng.IntN(min(len(c.text), 40))
	if end := strings.IndexByte(c.text, '\n'); end >= 0 && c.rng.IntN(2) == 0 {
		length = end + 1
	}
	n := copy(buffer, c.text[:length])
	c.text = c.text[n:]
	return n, nil
}

// readAll returns the records that stand at the end, and every error.
func readAll(input io.Reader, options notation.Options) (records []notation.Record, errs []error) {
	for reader := notation.NewReader(input, options); ; {
		rec, err := reader.Read()
		void, isVoid := errors.AsType[*notation.VoidError](err)
		switch _, bad := errors.AsType[*notation.ParseError](err); {
		case isVoid:
			records, errs = records[:len(records)-void.Records], append(errs, err)
		case bad:
			errs = append(errs, err)
		case err == nil:
			records = append(records, rec)
		case errors.Is(err, io.EOF):
			return records, errs
		default:
			return records, append(errs, err)
		}
	}
}

func randomPosition(rng *rand.Rand) position.Position {
	size := position.Standard()
	if rng.IntN(2) == 0 {
		size = pick(rng, slices.Collect(position.Sizes())...)
	}
	p, _ := playout.Random(rng, size, rng.IntN(min(size.Cells(), 50)+1))
	return p
}

func TestRandomLayoutsAreNeverMisread(t *testing.T) {
	const trials = 3000
	rng, read := rand.New(rand.NewPCG(3, 4)), 0
	for range trials {
		p, d := randomPosition(rng), randomDrawing(rng)
		text, options := d.draw(cellsOf(p)), notation.Options{Size: p.Size()}
		whole, errs := readAll(strings.NewReader(text), options)
		if len(whole) == 1 && errs == nil {
			read++
		}
		pieces, _ := readAll(&chopped{rng, text}, options)
		for _, rec := range slices.Concat(whole, pieces) {
			// A row that is a valid game is answered as one if most rows are games.
			isLine := !rec.FromBoard && d.emptyIsColumn()
			if rec.Position != p && !isLine && !d.isAlsoUsual(text, rec.Position) {
				t.Errorf("on %v\n%sis read as\n%v", p.Size(), text, rec.Position)
				break
			}
		}
	}
	// Most of the rest have equal counts, and symbols that do not say who began.
	if read < trials*3/4 {
		t.Errorf("only %d of %d layouts were read", read, trials)
	}
}

func TestOneWrongDiscIsNeverExplainedAway(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		p, d := randomPosition(rng), randomDrawing(rng)
		column := rng.IntN(p.Size().Width())
		cells, top, reason := cellsOf(p), p.ColumnHeight(column), "impossible disc counts"
		switch room := p.Size().Height() - top; {
		case p.Discs() < 3 || room < 2 || d.emptyIsColumn():
			continue
		case rng.IntN(2) == 0:
			cells[column][top+1+rng.IntN(room-1)], reason = p.ToMove(), "floating disc"
		case p.ToMove() == position.Red:
			cells[column][top] = position.Yellow
		default:
			continue
		}
		d.byColumn, d.fromBottom = false, d.fromBottom && !d.flat && p.Discs() > 2*p.Size().Width() && p.Discs() < p.Size().Cells()/2
		text := d.draw(cells)
		records, errs := readAll(strings.NewReader(text), notation.Options{Size: p.Size()})
		if len(records) > 0 || len(errs) != 1 || !strings.Contains(errs[0].Error(), reason) {
			t.Errorf("on %v\n%sgives %d positions and %v, want %q", p.Size(), text, len(records), errs, reason)
		}
	}
}

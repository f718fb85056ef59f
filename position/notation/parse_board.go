package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/internal/plaintext"
	"github.com/c4solve/c4solve/position"
)

// errLegalTurnedOver marks the refusal of a board that is legal the other way up.
var errLegalTurnedOver = errors.New("the board is legal turned over")

// parseBoard returns a board's position, and tells of what had to be guessed.
func (p *parser) parseBoard(b board) (Record, error) {
	b.said.add(p.said)
	if b.said.wayUp == unknownWayUp && p.sawTopFirst != p.sawBottomFirst {
		b.said.wayUp, b.said.wayUpReason = topFirst, "the boards beside it are"
		if p.sawBottomFirst {
			b.said.wayUp = bottomFirst
		}
	}
	c, err := p.choose(b, b.said.wayUp)
	if err != nil {
		p.needsWayUp = p.needsWayUp || errors.Is(err, errLegalTurnedOver)
		return Record{}, err
	}
	p.noteDirection(c, b)
	if c.empty != "" && !isEmpty(c.empty) {
		p.warn("took %s for an empty cell", quote(c.empty))
	}
	p.notePlayers(c, b)
	if b.planes > 0 || c.counts[0] == 0 {
		c.Symbols = [2]Symbol{}
	}
	return c.Record, nil
}

// noteDirection warns of a board that was turned or could have been, and keeps what
// it shows of the input's other boards.
func (p *parser) noteDirection(c choice, b board) {
	isByRows := !b.byColumn && !c.direction.byColumn
	switch isAsked := p.BottomFirst || p.TopFirst; {
	case isByRows && isAsked:
		if b.said.wayUp == bottomFirst && p.TopFirst && b.said.wayUpReason == "" {
			p.warn("the input says that the bottom row is first, but %v overrules it", topFirstSetting)
		}
		return
	case c.direction == p.directions(b)[0], c.counts[0] == 0:
	case c.direction != bottomRowFirst || b.said.wayUp != bottomFirst:
		p.warn("read the board %v: only so does it obey the rules", c.direction)
	case b.said.wayUpReason != "":
		p.warn("read the board bottom row first, as %s", b.said.wayUpReason)
	}
	if !isByRows || c.counts[0] == 0 {
		return
	}
	turned, isLegal := choice{}, false
	if hasOnlyFullColumns(c.Position) {
		var err error
		turned, err = p.decideWhoBegan(p.turnOver(c.reading), b)
		isLegal = err == nil
	}
	switch {
	case !isLegal && c.direction == topRowFirst:
		p.sawTopFirst = true
	case !isLegal:
		p.sawBottomFirst = true
	case b.said.wayUp == unknownWayUp && turned.Position != c.Position && !c.Position.Finished():
		p.needsWayUp = true
		p.warn("read the board top row first, but it is another legal position the other way up: use %v or %v", bottomFirstSetting, topFirstSetting)
	}
}

func hasOnlyFullColumns(p position.Position) bool {
	for column := range p.Size().Width() {
		if height := p.ColumnHeight(column); height != 0 && height != p.Size().Height() {
			return false
		}
	}
	return true
}

// notePlayers warns if the input names another player to move, or no custom says who began.
func (p *parser) notePlayers(c choice, b board) {
	said := b.said.moverOf(c.reading)
	named, toMove := c.playerNamed(said), c.players[c.Position.Discs()%2]
	switch {
	case b.planes > 0 && p.said.namesPlayer() && c.playerNamed(p.said.mover) == "":
		p.warn("did not use the line that names a player, since the planes have no names")
	case b.planes == 3 && c.isEven():
		p.warn("took the first plane of discs for the player who began")
	case b.planes > 0, c.counts[0] == 0:
	case said != "" && named != toMove && (named != "" || c.isEven()) && !c.Position.Finished():
		p.warn("the input says that %s is to move, but the board is read with %s to move", quote(said), quote(toMove))
	case c.Symbols == [2]Symbol{}:
		p.warn("took %s for the player who began", quote(c.players[0]))
	}
}

func (o Options) turnOver(r reading) reading {
	return o.arrange(r.cells, direction{r.direction.byColumn, !r.direction.fromBottom}, r.empty)
}

// choose applies the rules in docs/input.md. The likeliest reading is the first that is
// within one disc of legal, so that a slip is reported and never explained away. Unless
// its direction is the usual one, or the one that the evidence gives, it must have no rival.
func (o Options) choose(b board, said wayUp) (choice, error) {
	all, err := o.readings(b)
	if err != nil {
		return choice{}, err
	}
	likeliest := slices.MinFunc(all, func(a, b reading) int { return a.faults() - b.faults() })
	nearlyLegal := slices.DeleteFunc(all, func(r reading) bool { return r.floating > 1 || r.excess > 1 })
	if len(nearlyLegal) > 0 {
		likeliest = nearlyLegal[0]
	}
	if said == bottomFirst && !o.TopFirst && !b.byColumn && o.suits(b, bottomRowFirst) {
		if c, err := o.decideWhoBegan(o.arrange(likeliest.cells, bottomRowFirst, likeliest.empty), b); !isImpossible(err) {
			return c, err
		}
	}
	if err := o.checkRowsAreNotColumns(b, len(nearlyLegal) > 0); err != nil {
		return choice{}, err
	}

	c, err := o.decideWhoBegan(likeliest, b)
	if isImpossible(err) {
		return c, o.suggestDirection(err, likeliest, nearlyLegal, b)
	}
	if likeliest.direction == o.directions(b)[0] {
		return c, err
	}
	rival, found := o.findRival(likeliest, nearlyLegal, b)
	if !found {
		return c, err
	}
	twoBoards := fmt.Sprintf("the cells make one legal board read %v, and another read %v", likeliest.direction, rival.direction)
	switch {
	case rival.direction.fromBottom != likeliest.direction.fromBottom:
		return c, advise("%s: use %v or %v", twoBoards, bottomFirstSetting, topFirstSetting)
	case rival.direction != likeliest.direction && likeliest.direction == bottomRowFirst:
		return c, advise("%s: use %v for the first, or else %s", twoBoards, bottomFirstSetting, writeAsRows)
	}
	return c, fmt.Errorf("%s: %s", twoBoards, writeAsRows)
}

const writeAsRows = "write it as rows, with the top one first"

// checkRowsAreNotColumns refuses a board that has the shape of this size's columns, but
// is as good or better as the rows of another size.
func (o Options) checkRowsAreNotColumns(b board, isNearlyLegal bool) error {
	asRows, err := position.NewSize(len(b.rows[0]), len(b.rows))
	if err != nil || asRows == o.Size {
		return nil //nolint:nilerr // No board has such rows.
	}
	if _, err := (Options{Size: asRows}).choose(b, unknownWayUp); isNearlyLegal && isImpossible(err) {
		return nil
	}
	return fmt.Errorf("%w; if it lists columns, %s", o.wrongSize("grid", asRows.Width(), asRows.Height()), writeAsRows)
}

// findRival returns a reading that is not ruled out, and gives another board.
func (o Options) findRival(r reading, others []reading, b board) (reading, bool) {
	for _, other := range others {
		if other.board == r.board {
			continue
		}
		if _, err := o.decideWhoBegan(other, b); !isImpossible(err) {
			return other, true
		}
	}
	return reading{}, false
}

// suggestDirection adds to the fault of a reading how else the board may be written.
func (o Options) suggestDirection(fault error, r reading, others []reading, b board) error {
	if !b.byColumn {
		if turned, found := o.findRival(r, []reading{o.turnOver(r)}, b); found {
			remedy := topFirstSetting
			if turned.direction.fromBottom {
				remedy = bottomFirstSetting
			}
			return mark(advise("%v (if the board is written %v, use %v)", fault, turned.direction, remedy), errLegalTurnedOver)
		}
	}
	if rival, found := o.findRival(r, others, b); found {
		return fmt.Errorf("%w (if the board is written %v, %s)", fault, rival.direction, writeAsRows)
	}
	return fault
}

// parseUCI reads cells column by column from the bottom, then perhaps the outcome.
func (p *parser) parseUCI(text string) (Record, error) {
	cells := make([]string, 0, p.Size.Cells())
	var outcome string
	for field := range strings.FieldsFuncSeq(strings.ToLower(text), plaintext.IsSeparator) {
		if len(field) > 1 || isDigits(field) {
			outcome = field
			break
		}
		i := strings.Index("bxo", field)
		if i < 0 {
			return Record{}, fmt.Errorf("cell %d of the UCI row is %s, and not x, o or b", len(cells)+1, quote(field))
		}
		cells = append(cells, ".XO"[i:i+1])
	}
	rec, err := p.parseBoard(board{rows: [][]string{cells}, byColumn: true})
	if err != nil || outcome == "" {
		return rec, err
	}
	i := slices.Index([]string{"loss", "draw", "win"}, strings.TrimSuffix(outcome, "."))
	if i < 0 {
		return rec, fmt.Errorf("the outcome %s is not win, loss or draw", quote(outcome))
	}
	rec.Outcome = new(swapViewpoint(rec.Position, position.Loss+position.Outcome(i)))
	return rec, nil
}

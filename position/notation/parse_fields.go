package notation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/position"
)

// fields holds the text of a table's row, a JSON object or a link's parameters, by [fieldName].
type fields map[string]string

// otherField stands in fields for all those that are not used, and is never empty.
const otherField = "other"

var errTwoGames = errors.New("more than one column is named moves or position, and they differ: rename all but one")

var (
	nameGaps   = strings.NewReplacer("_", "", " ", "", "-", "")
	moverNames = compileLater(`^((current|next|active)player|(player|side)?to(move|play)|(whose|current|player)turn)$`)
	synonyms   = map[string]string{
		"obs": "observation", "observationstring": "observation", "xinrow": "inarow", "cols": "columns", "boardsize": "size",
		"firstplayer": "first", "startingplayer": "first", "previousplayer": "lastplayer",
	}
	// mainNames hold a position, its answers or its mover, and sideNames say something else of it.
	mainNames = []string{"moves", "position", "board", "pos", "score", "move", "mover", "action"}
	sideNames = []string{
		"observation", "grid", "state", "movescore", "scores", "status", "steps", "turn", "player", "first", "lastplayer", "mark",
		"actionmask", "size", "columns", "rows", "width", "height", "inarow", "bottomfirst",
	}
)

// fieldName returns the one name for the fields that mean the same.
func fieldName(name string) string {
	name = nameGaps.Replace(strings.ToLower(name))
	if len(name) > len("moves") && moverNames().MatchString(name) {
		return "mover"
	}
	return cmp.Or(synonyms[name], name)
}

func isOtherName(name string) bool { return !slices.Contains(mainNames, name) }

func isUsedName(name string) bool { return !isOtherName(name) || slices.Contains(sideNames, name) }

func (f fields) hasOtherNames() bool {
	for name := range f {
		if isOtherName(name) {
			return true
		}
	}
	return false
}

var writtenSize = compileLater(`(?i)^(\d{1,3}) ?[x×] ?(\d{1,3})$`)

// forBoardNamedIn returns the options for the board that fields name. It refuses another
// game than four in a row, and another size unless the options accept one.
func (o Options) forBoardNamedIn(f fields, what string) (Options, error) {
	if inARow, ok := f.integer("inarow"); ok && inARow != 4 {
		return o, fmt.Errorf("inarow is %d, but only four in a row can be solved", inARow)
	}
	width, height, isNamed := f.namedSize(o.Size)
	if !isNamed || width == o.Size.Width() && height == o.Size.Height() {
		return o, nil
	}
	size, err := position.NewSize(width, height)
	switch {
	case err != nil:
		return o, fmt.Errorf("the %s is %d wide and %d high: %w", what, width, height, err)
	case !o.AcceptNamedSize:
		return o, mark(o.wrongSize(what, width, height), ErrNamedSize)
	}
	o.Size = size
	return o, nil
}

func (f fields) integer(name string) (int, bool) {
	if f[name] == "" {
		return 0, false
	}
	return parseInteger(f[name])
}

// namedSize returns the size in fields. A side that they leave out is as in usual.
func (f fields) namedSize(usual position.Size) (width, height int, isNamed bool) {
	if f["size"] != "" {
		if match := writtenSize().FindStringSubmatch(f["size"]); match != nil {
			width, _ = strconv.Atoi(match[1])
			height, _ = strconv.Atoi(match[2])
			return width, height, true
		}
	}
	columns, _ := f.integer("columns")
	rows, _ := f.integer("rows")
	if columns != 0 && rows != 0 {
		return columns, rows, true
	}
	// These may measure something else, so they count only if a board can have that size.
	width, _ = f.integer("width")
	height, _ = f.integer("height")
	if width == 0 || height == 0 {
		width, height = cmp.Or(columns, usual.Width()), cmp.Or(rows, usual.Height())
	}
	_, err := position.NewSize(width, height)
	return width, height, err == nil
}

// parseFields reads a position and its answers. Scores has one for each column, or is nil.
func (p *parser) parseFields(f fields, scores []string) (Record, error) {
	rec, err := p.fieldPosition(f)
	if err == nil && !isMissing(f["score"]) {
		err = rec.setScore(f["score"])
	}
	if err == nil && scores != nil {
		err = rec.setColumnScores(scores)
	}
	switch o := p.Options; {
	case err != nil || !o.Chosen:
	case f["action"] != "":
		o.ZeroBased = true
		err = rec.setChosen(o, f["action"])
	case !isMissing(f["move"]):
		err = rec.setChosen(o, f["move"])
	}
	return rec, err
}

func (p *parser) fieldPosition(f fields) (Record, error) {
	moves, game := f["moves"], f["position"]
	// A short number beside a position or a board may be the count of its moves.
	count, err := strconv.Atoi(strings.TrimSuffix(moves[:min(len(moves), len("100.0"))], ".0"))
	mayCount := err == nil && count < 1000 && moves != game
	switch {
	case mayCount && (game != "" || p.isWholeBoard(f["board"])):
		rec, err := p.gameOrBoard(cmp.Or(game, f["board"]), f)
		if err != nil || rec.Position.Discs() == count {
			p.countsMoves = p.countsMoves || err == nil && count > 1
			return rec, err
		}
		if played, _ := p.parseGame(moves); played.Position != rec.Position {
			return rec, errors.New("the moves neither reach the position beside them nor count its discs: remove one of the two")
		}
	case mayCount && p.countsMoves && !p.trustsMoves: // It may be a row of totals.
		return Record{}, notRecognised(cmp.Or(f["board"], moves))
	case mayCount && count >= 7 && count <= p.Size.Cells() && !p.trustsMoves && (f["board"] != "" || f.hasOtherNames()):
		p.trustsMoves = true
		p.warn("read the moves %s as a game; if that field counts the moves, add one that lists them", moves)
	}
	p.trustsMoves = p.trustsMoves || len(moves) > 4
	switch {
	case moves != "" && game != "" && moves != game:
		return Record{}, errTwoGames
	case moves == "" && game == "" && f["board"] != "":
		return p.fieldBoard(f["board"], f)
	}
	return p.gameOrBoard(cmp.Or(moves, game, f["pos"]), f)
}

func (p *parser) gameOrBoard(text string, f fields) (Record, error) {
	moves, result := cutResult(text)
	rec, err := p.parseGame(moves)
	switch {
	case err != nil && p.isWholeBoard(text):
		return p.fieldBoard(text, f)
	case err != nil && roundNumberOf(text) == 1:
		return p.parseRounds(spaceOut(text))
	}
	if doubt := checkResult(rec.Position, result); doubt != "" {
		p.warn("%s", doubt)
	}
	return rec, err
}

// fieldBoard reads a board, with what the other fields say of it.
func (p *parser) fieldBoard(text string, f fields) (Record, error) {
	b, err := p.splitBoard(text)
	if err != nil {
		return Record{}, err
	}
	said := &b.said
	said.mover, said.turn = cmp.Or(f["mover"], said.mover), cmp.Or(f["turn"], f["player"])
	said.began, said.last = f["first"], f["lastplayer"]
	switch {
	case f["bottomfirst"] == "true":
		said.wayUp, said.wayUpReason = bottomFirst, ""
	case f["mark"] != "", f["actionmask"] != "" && b.planes == 2: // Kaggle's and PettingZoo's
		said.wayUp, said.wayUpReason = topFirst, ""
	}
	if b.planes > 0 {
		if mover := cmp.Or(said.mover, said.turn); mover != "" {
			p.warn("took the first plane for the observer's discs, and did not use %s for who is to move", quote(mover))
		}
		// The observer is to move, unless the mask allows no move.
		said.mover = "1"
		if f["actionmask"] != "" && !strings.ContainsAny(f["actionmask"], "1t") {
			said.mover = "2"
		}
	}

	rec, err := p.parseBoard(b)
	mover := rec.Symbols[rec.Position.Discs()%2]
	onlyPlayerDecided := f["mover"] == "" && f["turn"] == "" && f["player"] != "" && mover == rec.Symbols[0] && (mover == '2' || mover == 'O')
	switch {
	case f["mark"] != "" && mover != 0 && !rec.Position.Finished() && f["mark"] != string(mover):
		p.warn("mark is %s, but the discs show that %c is to move", quote(f["mark"]), mover)
	case onlyPlayerDecided:
		p.warn("took player for the one to move, and not for the one who moved last")
	}
	return rec, err
}

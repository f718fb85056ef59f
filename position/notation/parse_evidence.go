package notation

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/c4solve/c4solve/position"
)

// wayUp is which of a board's rows is written first.
type wayUp int

const (
	unknownWayUp wayUp = iota
	topFirst
	bottomFirst
)

// evidence is what the fields or the lines beside a board say of it.
type evidence struct {
	// Whom they say is to move, began, or moved last. A turn may be the player to
	// move, or a count of the moves.
	mover, began, last, turn string
	// doubtfulMover and doubtfulLast may be about another board, or about no player.
	// They decide nothing, but a board is refused if they would change it.
	doubtfulMover, doubtfulLast string

	wayUp wayUp
	// wayUpReason is set if wayUp is a guess, for the warning.
	wayUpReason string
}

func (e evidence) namesPlayer() bool { return e.mover+e.began+e.last+e.turn != "" }

// add takes what another line says. Of two that name a player, the second is doubtful.
func (e *evidence) add(other evidence) {
	if e.namesPlayer() {
		e.addDoubtful(other)
	}
	e.doubtfulMover, e.doubtfulLast = cmp.Or(other.doubtfulMover, e.doubtfulMover), cmp.Or(other.doubtfulLast, e.doubtfulLast)
	e.mover, e.turn = cmp.Or(e.mover, other.mover), cmp.Or(e.turn, other.turn)
	e.began, e.last = cmp.Or(e.began, other.began), cmp.Or(e.last, other.last)
	if other.wayUp != unknownWayUp {
		e.wayUp, e.wayUpReason = other.wayUp, other.wayUpReason
	}
}

func (e *evidence) addDoubtful(other evidence) {
	// On a board where both have as many discs, the one who began is to move.
	e.doubtfulMover = cmp.Or(other.mover, other.turn, other.began, e.doubtfulMover)
	e.doubtfulLast = cmp.Or(other.last, e.doubtfulLast)
}

// moverOf returns whom the evidence names as the player to move in a reading.
func (e evidence) moverOf(r reading) string {
	number, err := strconv.Atoi(e.turn)
	if countsMoves := err == nil && (number > 2 || number == 2 && r.counts[0]+r.counts[1] == 2); countsMoves {
		return e.mover
	}
	return cmp.Or(e.mover, e.turn)
}

// playerNamed returns the token of the player that a name stands for, or "".
func (r reading) playerNamed(name string) string {
	token := canonical(name)
	if token == "0" && slices.Contains(r.players[:], "2") && !slices.Contains(r.players[:], "0") { // an index
		token = "1"
	}
	if !slices.Contains(r.players[:], token) {
		return ""
	}
	return token
}

// beginner returns who began an even board if first is to move or last moved last, or "".
func (r reading) beginner(first, last string) string {
	if token := r.playerNamed(first); token != "" {
		return token
	}
	if token := r.playerNamed(last); token != "" {
		return r.players[1-slices.Index(r.players[:], token)]
	}
	return ""
}

// errUndecided marks the refusal of a board that is legal if it is known who began.
var errUndecided = errors.New("it is not known who began")

func undecided(format string, args ...any) error { return mark(advise(format, args...), errUndecided) }

// isImpossible tells a reading that is ruled out from one that is undecided, or too costly to check.
func isImpossible(err error) bool {
	return err != nil && !errors.Is(err, position.ErrMoveOrderLimit) && !errors.Is(err, errUndecided)
}

// decideWhoBegan returns a reading's position. The player with more discs began. Equal
// counts are settled by the option, the evidence, custom or the rules, in that order.
func (o Options) decideWhoBegan(r reading, b board) (choice, error) {
	if !r.isEven() {
		return o.replay(r)
	}
	if o.First != "" && b.planes == 0 {
		return o.replayAsAsked(r)
	}
	named := r.beginner(cmp.Or(b.said.moverOf(r), b.said.began), b.said.last)
	if named == r.players[1] {
		r = r.swapped()
	}
	isCustom := beginsByCustom(r.players[0], r.players[1])
	isDoubted := r.beginner(b.said.doubtfulMover, b.said.doubtfulLast) == r.players[1]
	chosen, err := o.replay(r)
	if err == nil && (named != "" || isCustom) && !isDoubted {
		return chosen, nil
	}

	other, otherErr := o.replay(r.swapped())
	first, second := nameOf(r.players[0]), nameOf(r.players[1])
	switch {
	case isImpossible(otherErr):
		return chosen, err
	case err == nil && isDoubted:
		return chosen, undecided("cannot tell who began, as a line beside the board may or may not mean that %s is to move: "+
			"keep one such line, with a blank line between it and any other board, or use %v or %v",
			second, setting{"first", r.players[0]}, setting{"first", r.players[1]})
	case named != "" && !other.Position.Finished(): // At the end of a game, programs name either player.
		return chosen, err
	case isCustom && named == "" && b.planes == 0:
		return chosen, undecided("%v (if %s began, use %v)", err, r.players[1], setting{"first", r.players[1]})
	case isImpossible(err):
		return other, otherErr
	}
	return chosen, undecided("cannot tell who began, as %s and %s have as many discs: use %v or %v",
		first, second, setting{"first", first}, setting{"first", second})
}

func (o Options) replayAsAsked(r reading) (choice, error) {
	switch r.playerNamed(o.First) {
	case "":
		return choice{reading: r}, undecided("%v is neither player of this board: they are %s and %s",
			setting{"first", o.First}, nameOf(r.players[0]), nameOf(r.players[1]))
	case r.players[1]:
		r = r.swapped()
	}
	return o.replay(r)
}

package position

import (
	"errors"
	"testing"
)

func TestMoveOrderStopsAtItsLimit(t *testing.T) {
	size, _ := NewSize(8, 15)
	var board Board
	for column, stack := range []string{"oxoxoxox", "xxx", "oxoxoxooxxoxxxo", "ooxoooxxxoxxxox", "oxooxooxxooo"} {
		for row, disc := range stack {
			board = board.With(size, column, row, map[rune]Player{'x': Yellow, 'o': Red}[disc])
		}
	}
	p, err := FromBoard(size, board)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := p.moveOrder(firstAttempt); !errors.Is(err, ErrMoveOrderLimit) {
		t.Errorf("with a low limit: error %v, want ErrMoveOrderLimit", err)
	}
	if _, err := p.MoveOrder(); err != nil {
		t.Errorf("with the real limit: %v", err)
	}
}

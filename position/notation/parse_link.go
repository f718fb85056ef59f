package notation

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

func isLink(text string) bool { return strings.Contains(text, "://") || strings.Contains(text, "pos=") }

// parseLink reads the pos parameter of a lower-case link, on the board that the link names.
func (o Options) parseLink(link string) (Record, error) {
	parameters := fields{}
	for parameter := range strings.FieldsFuncSeq(link, func(char rune) bool { return strings.ContainsRune("?&#<>", char) }) {
		name, value, _ := strings.Cut(parameter, "=")
		name = fieldName(name)
		if _, repeated := parameters[name]; isUsedName(name) && !repeated && strings.Contains(parameter, "=") {
			parameters[name] = value
		}
	}
	if size := parameters["size"]; size != "" && !writtenSize().MatchString(size) {
		return Record{}, fmt.Errorf("the link's size=%s is not columns and rows, such as 7x6", quote(size))
	}
	o, err := o.forBoardNamedIn(parameters, "link's board")
	if err != nil {
		return Record{}, err
	}
	moves, found := parameters["pos"]
	switch {
	case !found:
		return Record{}, errors.New("the link has no pos= parameter, and links are never opened: give the moves or the board in it on their own")
	case o.Size.Width() > 9 && strings.Trim(moves, "abcdefghijklmnop") == "":
	case strings.Trim(moves, digits[1:]) != "":
		return Record{}, fmt.Errorf("the link's pos=%s is not columns counted from 1", quote(moves))
	}
	o.ZeroBased = false
	return o.parseGame(cmp.Or(moves, start))
}

package notation

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// countWords counts the runs of three letters or more.
func countWords(text string) (count int) {
	letters := 0
	for _, char := range text {
		letters++
		if !unicode.IsLetter(char) {
			letters = 0
		}
		if letters == 3 {
			count++
		}
	}
	return count
}

var capitalised = compileLater(`^\W?\p{Lu}\p{Ll}{2,}\b`)

// isProse tells words for people from a mistyped game.
func isProse(text string) bool {
	if countWords(text) == 0 || isLink(text) || strings.HasPrefix(text, start) || isDigits(text[:3]) {
		return false
	}
	return strings.ContainsAny(text, " :") || capitalised().MatchString(text)
}

// isDisc reports a player's symbol or colour.
func isDisc(text string) bool {
	return len(text) <= maxQuoteBytes && symbolOf(canonical(text)) != 0
}

// The first group of each is for "X to move", and the second for "To move: X" or "to_move=X".
var (
	saysWhoBegan     = compileLater(`(?i)([^\s(]+?)\)? (?:began|started|went first|moved first)|(?:first|starting)[ _]?player *[:=] *(.+)`)
	saysWhoMovedLast = compileLater(`(?i)([^\s(]+?)\)? (?:just moved|moved last|played last)|(?:last|prev|previous)[ _]?player *[:=] *(.+)`)
	saysWhoMoves     = compileLater(`(?i)([^\s(]+?)\)?(?:(?: is)? to (?:move|play)|['’]s (?:turn|move)| moves next| is next)|` +
		`(?:turn|to[ _]move|to[ _]play|player|next) *[:=] *(.+)`)
	saysWayUp = compileLater(`(?i)\b(top|bottom)(?: row)?[ -]first\b`)
)

// cues are the words of those patterns. Most prose has none, and is not matched against them.
var cues = []string{"move", "play", "turn", "next", "first", "began", "started"}

// evidenceIn returns what a line says of the board beside it.
func evidenceIn(l *line) (said evidence) {
	if l.kind == discLine {
		return evidence{mover: l.text}
	}
	if l.kind != proseLine && l.kind != unknownLine || len(l.text) > maxTextBytes || !containsAny(strings.ToLower(l.text), cues) {
		return said
	}
	if match := saysWayUp().FindStringSubmatch(l.text); match != nil {
		said.wayUp = topFirst
		if strings.EqualFold(match[1], "bottom") {
			said.wayUp = bottomFirst
		}
	}
	rest := l.text
	if match := saysWhoBegan().FindStringSubmatch(rest); match != nil {
		said.began, rest = playerOf(match, rest), strings.Replace(rest, match[0], "", 1)
	}
	if match := saysWhoMovedLast().FindStringSubmatch(rest); match != nil {
		said.last, rest = playerOf(match, rest), strings.Replace(rest, match[0], "", 1)
	}
	switch match := saysWhoMoves().FindStringSubmatch(rest); {
	case match == nil:
	case match[2] != "" && strings.HasPrefix(strings.ToLower(match[0]), "turn"):
		said.turn = playerOf(match, rest)
	default:
		said.mover = playerOf(match, rest)
	}
	return said
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// playerOf returns the player in a match of one of those patterns. A name may have its
// disc beside it: "@ann's turn 🔴", "🔴 Ann to move", "Next: Ann (X)".
func playerOf(match []string, text string) string {
	if match[2] != "" {
		for word := range strings.FieldsSeq(match[2]) {
			if disc := drawnDisc(word); disc != "" {
				return disc
			}
		}
		return strings.TrimRight(match[2], ".!")
	}
	before, after, _ := strings.Cut(text, match[0])
	player := match[1]
	if words := strings.Fields(before); len(words) > 0 && !isDisc(player) {
		player = cmp.Or(drawnDisc(words[len(words)-1]), player)
	}
	if words := strings.Fields(strings.TrimLeft(after, ":,.!-– ")); len(words) > 0 {
		player = cmp.Or(drawnDisc(words[0]), player)
	}
	return player
}

// drawnDisc returns the disc in a word that can be nothing else: 🔴, :red_circle: or (X).
func drawnDisc(word string) string {
	word = strings.TrimRight(word, ".!,")
	inner := strings.Trim(word, "()")
	isDrawn := isPictogram(strings.TrimSuffix(inner, "\uFE0F")) || strings.HasSuffix(inner, "_circle:")
	if isDisc(inner) && (isDrawn || word == "("+inner+")" && !isDigits(inner)) {
		return inner
	}
	return ""
}

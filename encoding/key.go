package encoding

import (
	"fmt"
	"unicode"

	"github.com/c4solve/c4solve/internal/uint128"
)

// MaxKeyBits is the length of the longest [Key].
const MaxKeyBits = 128

// Key is a string of bits. Keys compare equal if their lengths and bits do, and
// the zero value is the key of no bits.
type Key struct {
	number uint128.Uint128
	length uint8
}

// NewKey returns the key that writes a number in that many bits, and an error
// if it does not fit.
func NewKey(hi, lo uint64, length int) (Key, error) {
	number := uint128.Uint128{Lo: lo, Hi: hi}
	if length > MaxKeyBits || length < number.Len() {
		return Key{}, fmt.Errorf("cannot write a number of %d bits as a key of %d", number.Len(), length)
	}
	return Key{number, uint8(length)}, nil
}

// ParseKey reads a key written as 0s and 1s. It skips white space and
// underscores, which may group the bits.
func ParseKey(text string) (Key, error) {
	var number uint128.Uint128
	length := 0
	for _, symbol := range text {
		switch {
		case symbol == '0' || symbol == '1':
			number = number.Shl(1).Or(uint128.From64(uint64(symbol - '0')))
			length++
		case symbol != '_' && !unicode.IsSpace(symbol):
			return Key{}, fmt.Errorf("a key is written as 0s and 1s, but this one has %q", symbol)
		}
	}
	if length > MaxKeyBits {
		return Key{}, fmt.Errorf("the key has %d bits, and no key has more than %d", length, MaxKeyBits)
	}
	return Key{number, uint8(length)}, nil
}

// Len returns the number of bits.
func (k Key) Len() int { return int(k.length) }

// Number returns the bits read as a number, the last being bit 0 of lo. Keys of
// different lengths can have the same number.
func (k Key) Number() (hi, lo uint64) { return k.number.Hi, k.number.Lo }

// String returns the key as 0s and 1s.
func (k Key) String() string {
	return fmt.Sprintf("%064b%064b", k.number.Hi, k.number.Lo)[MaxKeyBits-k.Len():]
}

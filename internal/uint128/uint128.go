// Package uint128 is the unsigned 128-bit arithmetic behind bitboards and keys.
package uint128

import "math/bits"

// Uint128 is an unsigned number whose arithmetic wraps. It is a struct rather
// than an array because the compiler keeps only structs in registers. The
// exported 128-bit types have the same fields, so converting is free.
type Uint128 struct{ Lo, Hi uint64 }

// From64 widens n.
func From64(n uint64) Uint128 { return Uint128{Lo: n} }

// Bit returns the number with only bit i set.
func Bit(i int) Uint128 { return Uint128{1 << uint(i), 1 << uint(i-64)} }

// Ones returns the number with the lowest n bits set, for n from 0 to 128.
func Ones(n int) Uint128 { return Bit(n).Sub(From64(1)) }

// IsZero reports whether no bit is set.
func (a Uint128) IsZero() bool { return a.Lo|a.Hi == 0 }

// Has reports whether bit i is set.
func (a Uint128) Has(i int) bool { return !a.And(Bit(i)).IsZero() }

// Less reports whether a < b.
func (a Uint128) Less(b Uint128) bool { return a.Hi < b.Hi || a.Hi == b.Hi && a.Lo < b.Lo }

// OnesCount returns the number of set bits.
func (a Uint128) OnesCount() int { return bits.OnesCount64(a.Lo) + bits.OnesCount64(a.Hi) }

// Len returns the number of bits needed to write a.
func (a Uint128) Len() int {
	if a.Hi != 0 {
		return 64 + bits.Len64(a.Hi)
	}
	return bits.Len64(a.Lo)
}

// Bits yields the place of each set bit, from the lowest.
func (a Uint128) Bits(yield func(int) bool) {
	for word, base := a.Lo, 0; base < 128; word, base = a.Hi, base+64 {
		for ; word != 0; word &= word - 1 {
			if !yield(base + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// And returns a & b.
func (a Uint128) And(b Uint128) Uint128 { return Uint128{a.Lo & b.Lo, a.Hi & b.Hi} }

// AndNot returns a &^ b.
func (a Uint128) AndNot(b Uint128) Uint128 { return Uint128{a.Lo &^ b.Lo, a.Hi &^ b.Hi} }

// Or returns a | b.
func (a Uint128) Or(b Uint128) Uint128 { return Uint128{a.Lo | b.Lo, a.Hi | b.Hi} }

// Xor returns a ^ b.
func (a Uint128) Xor(b Uint128) Uint128 { return Uint128{a.Lo ^ b.Lo, a.Hi ^ b.Hi} }

// Shl returns a << n. It needs no branch because Go defines a shift by 64 or
// more, which a negative count becomes, as zero.
func (a Uint128) Shl(n int) Uint128 {
	s := uint(n)
	return Uint128{a.Lo << s, a.Hi<<s | a.Lo>>(64-s) | a.Lo<<(s-64)}
}

// Shr returns a >> n.
func (a Uint128) Shr(n int) Uint128 {
	s := uint(n)
	return Uint128{a.Lo>>s | a.Hi<<(64-s) | a.Hi>>(s-64), a.Hi >> s}
}

// Add returns a + b.
func (a Uint128) Add(b Uint128) Uint128 {
	lo, carry := bits.Add64(a.Lo, b.Lo, 0)
	hi, _ := bits.Add64(a.Hi, b.Hi, carry)
	return Uint128{lo, hi}
}

// Sub returns a - b.
func (a Uint128) Sub(b Uint128) Uint128 {
	lo, borrow := bits.Sub64(a.Lo, b.Lo, 0)
	hi, _ := bits.Sub64(a.Hi, b.Hi, borrow)
	return Uint128{lo, hi}
}

// Mul64 returns a * n.
func (a Uint128) Mul64(n uint64) Uint128 {
	hi, lo := bits.Mul64(a.Lo, n)
	return Uint128{lo, hi + a.Hi*n}
}

// DivMod64 returns a / n and a % n.
func (a Uint128) DivMod64(n uint64) (quotient Uint128, remainder uint64) {
	quotient.Hi, remainder = bits.Div64(0, a.Hi, n)
	quotient.Lo, remainder = bits.Div64(remainder, a.Lo, n)
	return quotient, remainder
}

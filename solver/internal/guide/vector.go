package guide

// vector is [Channels] signed numbers, four to a word, so that one multiplication serves
// four. A word is the sum of its numbers, each times its own power of 2^16. Adding and
// scaling keep that true, although a negative number borrows from the next.
//
// A number that overflowed its 16 bits would spoil an order, alike on every machine, and no score.
type vector struct{ a, b, c, d uint64 }

const (
	everyNumber = 0x0001_0001_0001_0001
	signBits    = 0x8000 * everyNumber
)

func vectorOf(numbers *[Channels]int8) vector {
	word := func(n []int8) uint64 { return uint64(n[0]) + uint64(n[1])<<16 + uint64(n[2])<<32 + uint64(n[3])<<48 }
	return vector{word(numbers[0:]), word(numbers[4:]), word(numbers[8:]), word(numbers[12:])}
}

func (v vector) plus(w vector) vector  { return vector{v.a + w.a, v.b + w.b, v.c + w.c, v.d + w.d} }
func (v vector) times(n uint64) vector { return vector{v.a * n, v.b * n, v.c * n, v.d * n} }

// rectified returns the numbers rounded to that many fewer bits, with 0 for the negative ones.
func (v vector) rectified(shift uint) vector {
	half, kept := uint64(everyNumber)<<(shift&15)>>1, uint64(0x7fff)>>(shift&15)*everyNumber
	word := func(w uint64) uint64 {
		w += signBits + half // Now nothing borrows, and the top bit tells a number that is not negative.
		positive := w & signBits
		return w & (positive - positive>>15) >> (shift & 15) & kept
	}
	return vector{word(v.a), word(v.b), word(v.c), word(v.d)}
}

// plusProduct adds the first rows, each times one of the inputs, which are not negative.
func (v vector) plusProduct(inputs vector, rows []vector) vector {
	for i, word := range [...]uint64{inputs.a, inputs.b, inputs.c, inputs.d} {
		four := (*[4]vector)(rows[4*i:])
		v = v.plus(four[0].times(word & 0xffff)).plus(four[1].times(word >> 16 & 0xffff))
		v = v.plus(four[2].times(word >> 32 & 0xffff)).plus(four[3].times(word >> 48))
	}
	return v
}

// plusByteProduct adds the first eight rows, each times one byte of the inputs.
func (v vector) plusByteProduct(inputs uint64, rows []vector) vector {
	for i := range (*[8]vector)(rows) {
		v = v.plus(rows[i].times(inputs & 0xff))
		inputs >>= 8
	}
	return v
}

// dot returns the sum of the products of v's numbers, which are not negative, with w's.
func (v vector) dot(w vector) (sum int64) {
	weights := [...]uint64{w.a, w.b, w.c, w.d}
	for i, inputs := range [...]uint64{v.a, v.b, v.c, v.d} {
		raised := weights[i] + signBits
		for shift := 0; shift < 64; shift += 16 {
			sum += int64(inputs>>shift&0xffff) * (int64(raised>>shift&0xffff) - 0x8000)
		}
	}
	return sum
}

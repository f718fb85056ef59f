package uint128

import (
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var modulus = new(big.Int).Lsh(big.NewInt(1), 128)

func toBig(a Uint128) *big.Int {
	n := new(big.Int).SetUint64(a.Hi)
	return n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(a.Lo))
}

func draw(t *rapid.T, name string) Uint128 {
	return Uint128{rapid.Uint64().Draw(t, name+".Lo"), rapid.Uint64().Draw(t, name+".Hi")}
}

func TestArithmeticAgreesWithBigInt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := draw(t, "a"), draw(t, "b")
		shift, small := rapid.IntRange(0, 128).Draw(t, "shift"), rapid.Uint64Min(1).Draw(t, "small")
		x, y, z := toBig(a), toBig(b), new(big.Int).SetUint64(small)
		power := new(big.Int).Lsh(big.NewInt(1), uint(shift))
		quotient, remainder := a.DivMod64(small)

		for _, c := range []struct {
			name string
			got  Uint128
			want *big.Int
		}{
			{"And", a.And(b), new(big.Int).And(x, y)},
			{"AndNot", a.AndNot(b), new(big.Int).AndNot(x, y)},
			{"Or", a.Or(b), new(big.Int).Or(x, y)},
			{"Xor", a.Xor(b), new(big.Int).Xor(x, y)},
			{"Add", a.Add(b), new(big.Int).Add(x, y)},
			{"Sub", a.Sub(b), new(big.Int).Sub(x, y)},
			{"Shl", a.Shl(shift), new(big.Int).Lsh(x, uint(shift))},
			{"Shr", a.Shr(shift), new(big.Int).Rsh(x, uint(shift))},
			{"Mul64", a.Mul64(small), new(big.Int).Mul(x, z)},
			{"quotient", quotient, new(big.Int).Div(x, z)},
			{"remainder", From64(remainder), new(big.Int).Mod(x, z)},
			{"Bit", Bit(shift), power},
			{"Ones", Ones(shift), new(big.Int).Sub(power, big.NewInt(1))},
		} {
			if want := new(big.Int).Mod(c.want, modulus); toBig(c.got).Cmp(want) != 0 {
				t.Errorf("%s = %x, want %x", c.name, toBig(c.got), want)
			}
		}

		ones := 0
		for i := range 128 {
			ones += int(x.Bit(i))
			if a.Has(i) != (x.Bit(i) == 1) {
				t.Errorf("Has(%d) = %v", i, a.Has(i))
			}
		}
		if a.OnesCount() != ones || a.Len() != x.BitLen() || a.Less(b) != (x.Cmp(y) < 0) || a.IsZero() != (ones == 0) {
			t.Errorf("OnesCount %d, Len %d, Less %v, IsZero %v", a.OnesCount(), a.Len(), a.Less(b), a.IsZero())
		}
	})
}

func TestBitsYieldsEachSetBitInOrder(t *testing.T) {
	want := []int{0, 5, 63, 64, 127}
	var n Uint128
	for _, bit := range want {
		n = n.Or(Bit(bit))
	}
	if got := slices.Collect(n.Bits); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

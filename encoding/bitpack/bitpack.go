// Package bitpack packs records of one width side by side in 256-bit words, and
// prices the writes.
//
// No record straddles two words. That suits a store which charges by the word,
// such as that of the Ethereum virtual machine (EVM).
package bitpack

import (
	"fmt"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/internal/uint128"
)

// WordBits is the size of a [Word].
const WordBits = 256

// addressBits is the size of an EVM account address.
const addressBits = 160

// Word is 256 bits, element 0 holding bits 0 to 63. Its first record takes the
// lowest bits.
type Word [WordBits / 64]uint64

// Prices are the cost of writing one record to a word.
type Prices struct {
	// First is for a word that holds no record yet, and Later for one that does.
	First, Later int
}

// EVMGas returns the gas prices of EVM storage: 20,000 and then 5,000.
func EVMGas() Prices { return Prices{First: 20_000, Later: 5_000} }

// Packer is a growing list of records.
type Packer struct {
	recordBits int
	records    int
	words      []Word
}

// New returns an empty packer for records of 1 to 128 bits.
func New(recordBits int) (*Packer, error) {
	if recordBits < 1 || recordBits > encoding.MaxKeyBits {
		return nil, fmt.Errorf("a record takes 1 to %d bits, not %d", encoding.MaxKeyBits, recordBits)
	}
	return &Packer{recordBits: recordBits}, nil
}

// PerWord returns how many records a word takes.
func (p *Packer) PerWord() int { return WordBits / p.recordBits }

// FitsBesideAddress reports whether one record fits in the bits that a 160-bit
// player address leaves of a word.
func (p *Packer) FitsBesideAddress() bool { return p.recordBits <= WordBits-addressBits }

// Len returns the number of records.
func (p *Packer) Len() int { return p.records }

// Words returns the packed words, which the caller must not change.
func (p *Packer) Words() []Word { return p.words }

// Append stores a key as the next record. A short key is padded with zeros on
// the left, and one longer than a record is refused.
func (p *Packer) Append(key encoding.Key) error {
	if key.Len() > p.recordBits {
		return fmt.Errorf("a key of %d bits does not fit a record of %d", key.Len(), p.recordBits)
	}
	slot := p.records % p.PerWord()
	if slot == 0 {
		p.words = append(p.words, Word{})
	}
	hi, lo := key.Number()
	record, word := uint128.Uint128{Lo: lo, Hi: hi}, &p.words[len(p.words)-1]
	for limb := range word {
		word[limb] |= shift(record, slot*p.recordBits-64*limb).Lo
	}
	p.records++
	return nil
}

// At returns record i, as a key of the full record width.
func (p *Packer) At(i int) (encoding.Key, error) {
	if i < 0 || i >= p.records {
		return encoding.Key{}, fmt.Errorf("there is no record %d among %d", i, p.records)
	}
	var record uint128.Uint128
	for limb, bits := range p.words[i/p.PerWord()] {
		record = record.Or(shift(uint128.From64(bits), 64*limb-i%p.PerWord()*p.recordBits))
	}
	record = record.And(uint128.Ones(p.recordBits))
	return encoding.NewKey(record.Hi, record.Lo, p.recordBits)
}

// Cost returns what it cost to write the records, one at a time.
func (p *Packer) Cost(prices Prices) int {
	return len(p.words)*prices.First + (p.records-len(p.words))*prices.Later
}

// shift moves a number left, or right if by is negative.
func shift(number uint128.Uint128, by int) uint128.Uint128 {
	if by < 0 {
		return number.Shr(-by)
	}
	return number.Shl(by)
}

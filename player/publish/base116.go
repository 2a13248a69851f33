package publish

// base116Alphabet has the ASCII characters that survive in a script element of a UTF-8 page, and
// in the tools that handle one. Seven of them hold six bytes: the overhead is half that of base64.
// It lacks NUL and CR, which an HTML parser replaces; "<", which could end the element; "&" and
// the double quote, so that it can be an attribute's value; ESC and SUB; and white space.
const base116Alphabet = "\x01\x02\x03\x04\x05\x06\x07\x08\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1c\x1d\x1e\x1f" +
	"!#$%'()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~\x7f"

const (
	bytesPerGroup  = 6
	digitsPerGroup = 7
)

// encodeBase116 returns data as groups of digits, the most significant first. It pads the last
// group with zero bytes, so the decoder in payload.js also needs the length of data.
func encodeBase116(data []byte) []byte {
	const base = uint64(len(base116Alphabet))
	text := make([]byte, 0, (len(data)/bytesPerGroup+1)*digitsPerGroup)
	for ; len(data) > 0; data = data[min(len(data), bytesPerGroup):] {
		var group [bytesPerGroup]byte
		copy(group[:], data)
		var value uint64
		for _, b := range group {
			value = value<<8 | uint64(b)
		}
		var digits [digitsPerGroup]byte
		for i := digitsPerGroup - 1; i >= 0; i-- {
			digits[i] = base116Alphabet[value%base]
			value /= base
		}
		text = append(text, digits[:]...)
	}
	return text
}

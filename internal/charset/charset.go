// Package charset converts text in a named character encoding to UTF-8. It never
// guesses an encoding, and imports no other package of this module.
package charset

import (
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is a character encoding, and the value of an --encoding flag.
// The zero value is UTF-8. A byte order mark in the input overrides the encoding.
type Encoding struct {
	name  string
	codec encoding.Encoding // nil for UTF-8, so that invalid bytes reach the caller unchanged
}

// Set selects the encoding with the given WHATWG or IANA name, in any letter case.
func (e *Encoding) Set(name string) error {
	codec, err := htmlindex.Get(name)
	if err != nil {
		codec, _ = ianaindex.IANA.Encoding(name) // adds DOS code pages such as cp437
	}
	if codec == nil || codec == encoding.Replacement {
		return fmt.Errorf("unknown encoding %.64q; use a name such as windows-1252, latin1, cp437, shift_jis or utf-16le", name)
	}
	if codec == unicode.UTF8 {
		codec = nil
	}
	*e = Encoding{name: name, codec: codec}
	return nil
}

// String returns the name that was given to Set, or "".
func (e Encoding) String() string { return e.name }

// Type returns the placeholder for the flag's value in help text.
func (Encoding) Type() string { return "NAME" }

// Decode returns data as UTF-8, without a byte order mark. It does not validate UTF-8 input.
func (e Encoding) Decode(data []byte) ([]byte, error) {
	decoded, _, err := transform.Bytes(e.newDecoder(), data)
	return decoded, err
}

// NewReader is [Encoding.Decode] for a stream. It suits interactive input: it does not
// wait for more bytes than a character needs.
func (e Encoding) NewReader(input io.Reader) io.Reader {
	return transform.NewReader(input, e.newDecoder())
}

func (e Encoding) newDecoder() transform.Transformer {
	var decoder transform.Transformer = transform.Nop
	if e.codec != nil {
		decoder = e.codec.NewDecoder()
	}
	return &eagerDecoder{Transformer: unicode.BOMOverride(decoder)}
}

// eagerDecoder wraps [unicode.BOMOverride], which waits for three bytes before it decodes
// any. That would delay a first line of one character until the user typed the next.
type eagerDecoder struct {
	transform.Transformer
	hasStarted bool
}

func (d *eagerDecoder) Transform(dst, src []byte, atEOF bool) (dstCount, srcCount int, err error) {
	if !d.hasStarted && len(src) > 0 && len(src) < 3 && src[0] < utf8.RuneSelf && src[len(src)-1] == '\n' {
		atEOF = true // the input is a complete line of ASCII, so it has no byte order mark
	}
	dstCount, srcCount, err = d.Transformer.Transform(dst, src, atEOF)
	d.hasStarted = d.hasStarted || srcCount > 0
	return dstCount, srcCount, err
}

// NewReader converts input from the encoding with the given name to UTF-8.
// It has the signature of [encoding/xml.Decoder.CharsetReader].
func NewReader(name string, input io.Reader) (io.Reader, error) {
	var declared Encoding
	if err := declared.Set(name); err != nil {
		return nil, err
	}
	return declared.NewReader(input), nil
}

package yamldoc

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tilery/internal/diag"
)

// The remedies in the error for text that is not UTF-8.
const (
	encodingFlagHint = "name its encoding with --encoding NAME, such as --encoding windows-1252"
	convertFileHint  = "convert it with `tilery fmt --encoding NAME FILE`, where NAME is its encoding, such as windows-1252"
)

// DecodeText converts data, which is UTF-8 or has a byte order mark, to UTF-8 with LF
// line endings. The error refers to the input by name, and recommends the
// --encoding flag of the current command.
func DecodeText(name, data string) (string, error) {
	text, _, err := decodeText(name, data, encodingFlagHint)
	return text, err
}

// DecodeProjectText is [DecodeText] for a file that Tilery uses in place, such as a script.
// The error recommends converting the file.
func DecodeProjectText(name, data string) (string, error) {
	text, _, err := decodeText(name, data, convertFileHint)
	return text, err
}

func decodeText(name, data, encodingHint string) (string, lineEndingStyle, error) {
	if strings.Contains(data, "\r") || data != "" && data[0] >= utf8.RuneSelf { // the text is then a copy
		if err := checkMemory(name, 2*int64(len(data))); err != nil {
			return "", lineEndingStyle{}, err
		}
	}
	text, err := decodeByteOrderMark(data)
	if err != nil {
		return "", lineEndingStyle{}, diag.Errorf(diag.Pos{File: name}, "this file is not UTF-8 text (%v); %s", err, encodingHint)
	}
	text, lineEndings := normalizeLineEndings(text)
	if utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 {
		return text, lineEndings, nil
	}
	offset := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 })
	return "", lineEndingStyle{}, diag.Errorf(offsetToPos(name, text, offset), "this file is not UTF-8 text; %s", encodingHint)
}

// decodeByteOrderMark converts data to UTF-8 if it starts with a byte order mark.
func decodeByteOrderMark(data string) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// restoreEncoding converts text to the encoding, and adds the byte order mark, of d's file.
func (d *Doc) restoreEncoding(text []byte) ([]byte, error) {
	switch {
	case strings.HasPrefix(d.data, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case strings.HasPrefix(d.data, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case strings.HasPrefix(d.data, "\ufeff"):
		return unicode.UTF8BOM.NewEncoder().Bytes(text)
	}
	return text, nil
}

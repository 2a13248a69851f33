package exchange

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"tilery/internal/charset"
	"tilery/internal/diag"
	"tilery/internal/yamldoc"
)

// xmlEncodingPattern captures the encoding name of an XML declaration. It matches only
// ASCII-compatible input with no byte order mark, which takes precedence.
var xmlEncodingPattern = regexp.MustCompile(`^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"'>]*)["']`)

// DecodeText converts data from [Options.Encoding] to valid UTF-8 with LF line endings.
// fileName is used in errors.
func (j *Job) DecodeText(fileName, data string) (string, error) {
	return decodeText(fileName, data, j.Encoding)
}

// DecodeXML is [Job.DecodeText], except that the encoding in an XML declaration is used
// when [Options.Encoding] is empty. The result keeps its declaration, so an xml.Decoder
// that reads it needs a CharsetReader that returns its input.
func (j *Job) DecodeXML(fileName, data string) (string, error) {
	declaration := xmlEncodingPattern.FindStringSubmatch(data)
	// A declaration that is readable as ASCII is not in UTF-16, whatever it says.
	if declaration == nil || j.Encoding != "" || strings.HasPrefix(strings.ToLower(declaration[1]), "utf-16") {
		return j.DecodeText(fileName, data)
	}
	return decodeText(fileName, data, declaration[1])
}

func decodeText(fileName, data, encodingName string) (string, error) {
	if encodingName != "" && !strings.EqualFold(encodingName, "utf-8") {
		var encoding charset.Encoding
		if err := encoding.Set(encodingName); err != nil {
			return "", diag.Errorf(diag.Pos{File: fileName}, "%v", err)
		}
		decoded, err := encoding.Decode([]byte(data))
		if err != nil {
			return "", diag.Errorf(diag.Pos{File: fileName}, "%v", err)
		}
		data = string(decoded)
	}
	text, err := yamldoc.DecodeText(fileName, data)
	if located, ok := errors.AsType[*diag.Error](err); ok {
		return "", diag.Errorf(located.Pos, "this file is not %s text; name its encoding with --encoding, as in --encoding windows-1252",
			cmp.Or(encodingName, "UTF-8"))
	}
	return text, err
}
